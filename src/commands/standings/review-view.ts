// A review as a poster, from which both its picture and its text are made.
import type { Log } from "../../db/log/log.ts";
import { isSameSide, type OutcomeKind } from "../../domain/log/outcome.ts";
import { seatName } from "../../domain/log/player.ts";
import type { GameResult, ResultSeat, TitleGames } from "../../domain/log/result.ts";
import type { Review } from "../../domain/log/review.ts";
import type { Leaders } from "../../domain/log/standings.ts";
import { topOf } from "../../domain/numbers.ts";
import { formatCount, joinNames, plural } from "../../domain/text.ts";
import { EMBED_LENGTH, embed } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { pictures } from "../../pictures/pictures.ts";
import type { Poster, PosterLine, PosterList, PosterRow } from "../../pictures/poster.ts";
import { playerName, shortTitle } from "../common/game-text.ts";

/** The text has this many times as many rows of each list as the picture. */
const ROWS_FOR_EACH_DRAWN = 2;
const ROWS_IN_A_LINE = 8;

const RESULT_WORDS: Readonly<Record<OutcomeKind, string>> = {
  contest: "",
  draw: "a draw",
  "won together": "won",
  "lost together": "lost",
  played: "played",
};

export function nightPoster(log: Log, review: Review): Poster {
  const { games, titles } = review;
  const players = new Set(games.flatMap(({ seats }) => seats.flatMap(({ player }) => player ?? [])));
  const people = [...players].filter((id) => !log.roster.isRobot(id));
  const counts = [figure(games.length, "game"), figure(titles.length, "title")];
  return {
    heading: "Game night",
    subheading: log.calendar.dayOf(games[0] as GameResult),
    figures: people.length > 0 ? [...counts, figure(people.length, "player")] : counts,
    champions: championsOf(log, review),
    lists: [
      { emoji: "🎲", heading: "Games and winners", rows: games.map((game) => gameRow(log, game)), drawn: 12 },
      { ...recordList(log, review), drawn: 3 },
    ],
    brief: [],
  };
}

function gameRow(log: Log, game: GameResult): PosterRow {
  const { title, outcome, seats } = game;
  const named = seats.length > 1 ? outcome.winners : seats;
  const scores = new Set((named.length > 0 ? named : seats).map(({ score }) => score));
  const [score = null] = scores.size === 1 ? scores : [];
  const words = [RESULT_WORDS[outcome.kind], score !== null && formatCount(score)];
  const sides = named.length > 0 ? [sideNames(log, game, named)] : [];
  return { title: shortTitle(log, title), sides, figure: words.filter(Boolean).join(", ") };
}

export function stretchPoster(log: Log, review: Review, name: string, nights: number): Poster {
  const { games, titles, hIndex } = review;
  const mostPlayed = titles.map(({ title, games: own }) => ({
    title: shortTitle(log, title),
    figure: plural(own.length, "play"),
    bar: own.length / (titles[0] as TitleGames).games.length,
  }));
  const champions = review.titleChampions.map((leaders) => ({
    title: shortTitle(log, leaders.title),
    sides: [namesOf(log, leaders.players)],
    figure: formatWins(leaders),
  }));
  return {
    heading: "In review",
    subheading: name,
    figures: [
      figure(games.length, "play"),
      figure(nights, "night"),
      figure(titles.length, "title"),
      [formatCount(hIndex), "H-index"],
    ],
    champions: championsOf(log, review),
    lists: [
      { emoji: "🎲", heading: "Most played", rows: mostPlayed, drawn: 3 },
      { emoji: "🏆", heading: "Champions by title", rows: titles.length > 1 ? champions : [], drawn: 3 },
      recordList(log, review),
    ],
    brief: briefLines(log, review),
    remark: `H-index: ${plural(hIndex, "title was", "titles were each")} played at least ${hIndex === 1 ? "once" : `${hIndex} times`}.`,
  };
}

function briefLines(log: Log, { newTitles, longestStreak: streak, closest, neglected }: Review): PosterLine[] {
  const newRows = newTitles.map(({ title }) => ({ title: shortTitle(log, title), figure: "" }));
  const streakRow = streak && { sides: [namesOf(log, streak.players)], figure: `${streak.count} wins in a row` };
  const closestRow = closest && {
    title: shortTitle(log, closest.game.title),
    sides: closest.seats.map((seat) => {
      const side = closest.game.seats.filter((mate) => isSameSide(mate, seat));
      return sideNames(log, closest.game, side);
    }),
    figure: closest.scores.map(formatCount).join(" to "),
  };
  const neglectedRow = neglected && {
    title: shortTitle(log, neglected.title),
    figure: `since ${log.calendar.dateOf(neglected.games.at(-1) as GameResult)}`,
  };
  return [
    { emoji: "✨", heading: "New titles", label: "New", rows: newRows },
    { emoji: "🔥", heading: "Longest streak", label: "Streak", rows: streakRow ? [streakRow] : [] },
    { emoji: "⚖️", heading: "Closest game", label: "Closest", rows: closestRow ? [closestRow] : [] },
    { emoji: "💤", heading: "A favourite on the shelf", label: "Shelved", rows: neglectedRow ? [neglectedRow] : [] },
  ];
}

function recordList(log: Log, { records }: Review): PosterList {
  const rows = records.map(({ game, holders, score, before }) => ({
    title: `${shortTitle(log, game.title)}${game.matchRounds ? `, ${plural(game.matchRounds, "round")}` : ""}`,
    sides: holders.length > 0 ? [namesOf(log, holders)] : [],
    figure: `${formatCount(score)} (was ${formatCount(before.score)})`,
  }));
  return { emoji: "🏅", heading: "New records", rows, drawn: 2 };
}

function championsOf(log: Log, { champions }: Review): Poster["champions"] {
  if (!champions) return undefined;
  const label = champions.players.length > 1 ? "Champions" : "Champion";
  return { label, names: namesOf(log, champions.players), figure: formatWins(champions) };
}

function formatWins({ players, count }: Leaders): string {
  return `${plural(count, "win")}${players.length > 1 ? " each" : ""}`;
}

function namesOf(log: Log, ids: readonly number[]): string[] {
  return ids.map((id) => playerName(log, id));
}

function sideNames(log: Log, game: GameResult, side: readonly ResultSeat[]): string[] {
  return side.map((seat) => seatName({ player: log.roster.byId(seat.player ?? 0) ?? null }, game.seats.indexOf(seat)));
}

function figure(count: number, noun: string): [string, string] {
  return [formatCount(count), count === 1 ? noun : `${noun}s`];
}

/** What is empty is left out. */
export async function reviewMessage(given: Poster): Promise<Message> {
  const lists = given.lists.filter(({ rows }) => rows.length > 0);
  let poster = { ...given, lists, brief: given.brief.filter(({ rows }) => rows.length > 0) };
  while (posterText(poster).length > EMBED_LENGTH) {
    const [longest] = topOf(poster.lists, ({ drawn }) => drawn);
    poster = {
      ...poster,
      lists: poster.lists.map((list) => (list === longest ? { ...list, drawn: list.drawn - 1 } : list)),
    };
  }
  const title = `${poster.heading} · ${poster.subheading}`;
  const data = await pictures?.drawPoster(poster);
  // A file that no embed holds is shown above it, and larger.
  const files = data ? [{ name: "review.png", data, description: `${title}. The message has all of it as text.` }] : [];
  return { embeds: [embed(title, posterText(poster))], files };
}

function posterText({ figures, champions, lists, brief, remark }: Poster): string {
  const namesText = (names: readonly string[]): string => `**${joinNames(names.map(escapeMarkdown))}**`;
  const rowText = ({ title, sides = [], figure: last }: PosterRow): string =>
    [title && escapeMarkdown(title), sides.map(namesText).join(" vs "), last].filter(Boolean).join(" · ");
  const listText = ({ emoji, heading, rows, drawn }: PosterList): string => {
    const shown = rows.slice(0, drawn * ROWS_FOR_EACH_DRAWN).map((row) => `▫️ ${rowText(row)}`);
    const more = rows.length - shown.length;
    return lines("", `${emoji} **${heading}**`, ...shown, more > 0 && `-# and ${formatCount(more)} more`);
  };
  const lineText = ({ emoji, heading, rows }: PosterLine): string => {
    const shown = rows.slice(0, ROWS_IN_A_LINE).map(rowText);
    const more = rows.length - shown.length;
    return `${emoji} **${heading}:** ${shown.join(", ")}${more > 0 ? ` and ${formatCount(more)} more` : ""}`;
  };
  return lines(
    figures.map(([count, noun]) => (noun === "H-index" ? `${noun} ${count}` : `${count} ${noun}`)).join(" · "),
    champions && `👑 ${champions.label}: ${namesText(champions.names)} · ${champions.figure}`,
    ...lists.map(listText),
    brief.length > 0 && lines("", ...brief.map(lineText)),
    remark && `-# ${remark}`,
  );
}
