// A review as a poster, from which both its picture and its text are made.
import type { Log } from "../../db/log/log.ts";
import type { OutcomeKind } from "../../domain/log/outcome.ts";
import type { GameResult } from "../../domain/log/result.ts";
import type { Review } from "../../domain/log/review.ts";
import { formatCount, joinNames, plural } from "../../domain/text.ts";
import { cutToFit, EMBED_LENGTH, embed } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { pictures } from "../../pictures/pictures.ts";
import type { Poster, PosterRow, PosterSection } from "../../pictures/poster.ts";
import { playerName, shortTitle } from "../common/game-text.ts";

/** How many rows of a list the text has. The picture has room for fewer. */
const MOST_ROWS = { games: 25, others: 5 };
const DRAWN_ROWS = { games: 12, others: 3 };

const RESULT_WORDS: Readonly<Record<OutcomeKind, string>> = {
  contest: "",
  draw: "a draw",
  "won together": "won",
  "lost together": "lost",
  played: "played",
};

export function nightPoster(log: Log, review: Review): Poster {
  const { games, titles } = review;
  const gameRow = ({ title, outcome, seats }: GameResult): PosterRow => {
    const { kind, winners } = outcome;
    const named = kind === "contest" ? winners : seats.length === 1 ? seats : [];
    const scores = new Set((named.length > 0 ? named : seats).map(({ score }) => score));
    const [score = null] = scores.size === 1 ? scores : [];
    const words = [RESULT_WORDS[kind], score !== null && formatCount(score)];
    return {
      title: shortTitle(log, title),
      sides:
        named.length > 0
          ? [
              namesOf(
                log,
                named.map(({ player }) => player),
              ),
            ]
          : [],
      figure: words.filter(Boolean).join(", "),
    };
  };
  return {
    heading: "Game night",
    subheading: log.calendar.dayOf(games[0] as GameResult),
    figures: [figure(games.length, "game"), figure(titles.length, "title"), ...playerFigure(log, games)],
    champions: championsOf(log, review),
    sections: [
      { ...section("🎲", "Games and winners", games.map(gameRow)), most: MOST_ROWS.games, drawn: DRAWN_ROWS.games },
      recordSection(log, review),
    ],
  };
}

export function stretchPoster(log: Log, review: Review, name: string, nights: number): Poster {
  const { games, titles, newTitles, titleChampions, longestStreak, closest, hIndex, neglected } = review;
  const mostPlays = Number(titles[0]?.games.length);
  const playsRow = (title: number, plays: number): PosterRow => ({
    title: shortTitle(log, title),
    figure: plural(plays, "play"),
  });
  const mostPlayed = titles.map(({ title, games: own }) => ({
    ...playsRow(title, own.length),
    bar: own.length / mostPlays,
  }));
  const byTitle = titleChampions.map(({ title, players, count }) => ({
    title: shortTitle(log, title),
    sides: [namesOf(log, players)],
    figure: plural(count, "win"),
  }));
  const streakRow = longestStreak && {
    sides: [namesOf(log, longestStreak.players)],
    figure: `${plural(longestStreak.count, "win")} in a row`,
  };
  const closestRow = closest && {
    title: shortTitle(log, closest.game.title),
    sides: closest.sides.map((side) =>
      namesOf(
        log,
        side.map(({ player }) => player),
      ),
    ),
    figure: closest.scores.map(formatCount).join(" to "),
  };
  const neglectedRow = neglected && {
    title: shortTitle(log, neglected.title),
    figure: `last on ${log.calendar.dateOf(neglected.games.at(-1) as GameResult)}`,
  };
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
    sections: [
      section("🎲", "Most played", mostPlayed),
      section("🏆", "Champions by title", titles.length > 1 ? byTitle : []),
      recordSection(log, review),
      section(
        "✨",
        "New titles",
        newTitles.map(({ title, games: own }) => playsRow(title, own.length)),
      ),
      section("🔥", "Longest streak", [streakRow]),
      section("⚖️", "Closest game", [closestRow]),
      section("💤", "A favourite that is waiting", [neglectedRow]),
    ],
    remark: `H-index ${hIndex}: ${plural(hIndex, "title was", "titles were each")} played at least ${plural(hIndex, "time")}.`,
  };
}

function namesOf(log: Log, ids: readonly (number | null)[]): string[] {
  return ids.map((id) => playerName(log, id));
}

function figure(count: number, noun: string): [string, string] {
  return [formatCount(count), count === 1 ? noun : `${noun}s`];
}

function playerFigure({ roster }: Log, games: readonly GameResult[]): [string, string][] {
  const ids = new Set(games.flatMap(({ seats }) => seats.flatMap(({ player }) => player ?? [])));
  const people = [...ids].filter((id) => !roster.byId(id)?.isRobot);
  return people.length > 0 ? [figure(people.length, "player")] : [];
}

function section(emoji: string, heading: string, rows: readonly (PosterRow | undefined)[]): PosterSection {
  const given = rows.filter((row) => row !== undefined);
  return { emoji, heading, rows: given, most: MOST_ROWS.others, drawn: DRAWN_ROWS.others };
}

function championsOf(log: Log, { champions }: Review): Poster["champions"] {
  if (!champions) return undefined;
  const isShared = champions.players.length > 1;
  return {
    label: isShared ? "Champions" : "Champion",
    names: namesOf(log, champions.players),
    figure: `${plural(champions.count, "win")}${isShared ? " each" : ""}`,
  };
}

function recordSection(log: Log, { records }: Review): PosterSection {
  const rows = records.map(({ game, holders, score, before }) => ({
    title: shortTitle(log, game.title),
    sides: [namesOf(log, holders)],
    figure: `${formatCount(score)} (was ${formatCount(before.score)})`,
  }));
  return section("🏅", "New records", rows);
}

export async function reviewMessage(given: Poster): Promise<Message> {
  const sections = given.sections.filter(({ rows }) => rows.length > 0);
  let most = MOST_ROWS.games;
  while (posterText({ ...given, sections }, most).length > EMBED_LENGTH) most--;
  const poster = { ...given, sections: sections.map((each) => ({ ...each, drawn: Math.min(each.drawn, most) })) };
  const title = `${poster.heading} · ${poster.subheading}`;
  const data = await pictures?.drawPoster(poster);
  // A file that no embed holds is shown above them, and at full width.
  const files = data ? [{ name: "review.png", data, description: `${title}. The message has all of it as text.` }] : [];
  return { embeds: [embed(title, posterText(poster, most))], files };
}

function posterText({ figures, champions, sections, remark }: Poster, mostRows: number): string {
  const namesText = (names: readonly string[]): string =>
    `**${joinNames(names.map((name) => escapeMarkdown(cutToFit(name, 32))))}**`;
  const rowText = ({ title, sides = [], figure: last }: PosterRow): string => {
    const parts = [title && escapeMarkdown(title), sides.map(namesText).join(" vs "), last];
    return `▫️ ${parts.filter(Boolean).join(" · ")}`;
  };
  const sectionText = ({ emoji, heading, rows, most }: PosterSection): string => {
    const shown = rows.slice(0, Math.min(most, mostRows));
    const more = rows.length > shown.length && `-# and ${formatCount(rows.length - shown.length)} more`;
    return lines("", `${emoji} **${heading}**`, ...shown.map(rowText), more);
  };
  return lines(
    figures.map(([count, noun]) => (noun === "H-index" ? `${noun} ${count}` : `${count} ${noun}`)).join(" · "),
    champions && `👑 ${champions.label}: ${namesText(champions.names)} · ${champions.figure}`,
    ...sections.map(sectionText),
    remark && lines("", `-# ${remark}`),
  );
}
