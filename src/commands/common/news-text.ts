// What a game's message says about the rest of the log: its news, and its players' ratings.
import type { Log } from "../../db/log/log.ts";
import type { StoredGame } from "../../domain/log/game.ts";
import { impactOf, type News, type RatingChange } from "../../domain/log/news.ts";
import type { BrokenRecord } from "../../domain/log/records.ts";
import { type GameResult, resultOf } from "../../domain/log/result.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { bestText, playerNames, shortTitle } from "./game-text.ts";

const BESTS_TOLD = 3;

export interface Told {
  /** The game's number in the log. */
  readonly number: number;
  readonly news?: string;
}

/** `others` spares a read of the rest of the log. */
export async function tellOf(log: Log, game: StoredGame, others?: readonly GameResult[]): Promise<Told> {
  const rest = others ?? (await log.results({ except: game.id }));
  const result = resultOf(game);
  const { number, news, ratings } = impactOf(result, rest, log);
  const ratingText = ({ playerId, rating, change }: RatingChange): string => {
    const sign = change > 0 ? "+" : "";
    return `${playerNames(log, [playerId])} ${rating} (${change === 0 ? "±" : sign}${change})`;
  };
  const text = lines(
    ...news.map((item) => newsLine(log, result, item)),
    ratings.length > 0 && `-# Ratings: ${ratings.map(ratingText).join(" · ")}`,
  );
  return { number, news: text || undefined };
}

function newsLine(log: Log, game: GameResult, news: News): string {
  const who = (players: readonly number[]): string => `**${playerNames(log, players)}**`;
  const title = escapeMarkdown(shortTitle(log, game.title));
  const over = game.matchRounds ? ` over ${plural(game.matchRounds, "round")}` : "";
  switch (news.kind) {
    case "record":
      return `🏅 A new group record${over}: ${bestText(log, news.record)}! It was ${bestText(log, news.record.before)}.`;
    case "personal best": {
      const personalText = ({ holders, score, before }: BrokenRecord): string =>
        `${who(holders)}, ${formatCount(score)} (was ${formatCount(before.score)})`;
      const more = news.bests.length > BESTS_TOLD ? `, and ${news.bests.length - BESTS_TOLD} more` : "";
      return `⭐ A personal best${over} for ${news.bests.slice(0, BESTS_TOLD).map(personalText).join(", and for ")}${more}.`;
    }
    case "first win":
      return `🎉 A first win at ${title} for ${who(news.players)}!`;
    case "streak":
      return `🔥 A streak of ${formatCount(news.count)} wins for ${who(news.players)}.`;
    case "streak ended":
      return `🧊 That ends a streak of ${formatCount(news.count)} wins for ${who(news.players)}.`;
    case "leader":
      return `👑 A new leader: ${who(news.players)}, with ${formatCount(news.count)} wins in all.`;
    case "round number":
      return `🎈 That was the ${formatCount(news.count)}th game in this log.`;
    case "round number of title":
      return `🎈 That was the ${formatCount(news.count)}th play of ${title}.`;
  }
}
