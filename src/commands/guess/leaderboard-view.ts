import { ALL_TIME, type LeaderboardRow, QUALIFYING_GAMES } from "../../domain/guess/leaderboard.ts";
import type { Ranked } from "../../domain/numbers.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { embed, type Page, pager } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { leaderboardPager } from "../custom-ids.ts";

export interface LeaderboardView {
  readonly period: string;
  readonly page: Page;
  readonly shown: readonly Ranked<LeaderboardRow>[];
  readonly names: ReadonlyMap<string, string>;
  readonly playerCount: number;
  /** The caller has no row until they qualify. */
  readonly caller: { readonly name: string; readonly games: number; readonly row: Ranked<LeaderboardRow> | undefined };
}

export function leaderboardMessage({ period, page, shown, names, playerCount, caller }: LeaderboardView): Message {
  const callerName = escapeMarkdown(caller.name);
  const text = lines(
    playerCount === 0 && `Nobody has played ${QUALIFYING_GAMES} games yet. \`/guess start\` deals one.`,
    ...shown.map(
      ({ rank, userId, average, games }) =>
        `${listNumber(rank)}${bold(names.get(userId) ?? "Someone")} · ${average.toFixed(2)} · ${plural(games, "game")}`,
    ),
    "",
    caller.row
      ? `${callerName}, your rank is ${formatCount(caller.row.rank)} of ${formatCount(playerCount)}, with an average of ${caller.row.average.toFixed(2)}.`
      : `${callerName}, play ${plural(QUALIFYING_GAMES - caller.games, "more game")} to qualify.`,
  );
  const title = `Guess a Card · ${period === ALL_TIME ? "all time" : period}`;
  return {
    embeds: [embed(title, text, `By average score · page ${page.number} of ${page.count}`)],
    components: pager(page, (number, slot) => leaderboardPager.id({ period, page: number, slot })),
  };
}
