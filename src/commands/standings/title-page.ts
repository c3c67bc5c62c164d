// What the standings of one title say besides their table.
import type { APIEmbed } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import { isCompetitive, isCooperative } from "../../domain/log/outcome.ts";
import { bestOfRows, recordsOf, usualWinningScore } from "../../domain/log/records.ts";
import type { GameResult } from "../../domain/log/result.ts";
import type { Title } from "../../domain/log/title.ts";
import { plural } from "../../domain/text.ts";
import type { Span } from "../../domain/time/span.ts";
import { embed } from "../../interactions/replies/components.ts";
import { escapeMarkdown, formatDecimal, lines } from "../../interactions/replies/markdown.ts";
import { bestText, titleHeading } from "../common/game-text.ts";
import { formatWinsAndLosses, kindLabel } from "./record-text.ts";

/** The rest of a message's embeds is kept for the heading and the table. */
const ROWS_LENGTH = 2600;

export function titleFacts(log: Log, title: Title, games: readonly GameResult[], { from, until }: Span): string {
  const together = games.filter(({ outcome }) => isCooperative(outcome));
  const won = together.filter(({ outcome }) => outcome.winners.length > 0);
  const label = games.some(({ outcome }) => isCompetitive(outcome)) ? "Co-op or solo: " : "";
  const records = recordsOf(games, log);
  const scoreLines = records.map(({ kind, best }) => {
    const usual = usualWinningScore(games, kind);
    const of = records.length > 1 || kind !== "total" ? ` (${kindLabel(kind).toLowerCase()})` : "";
    return lines(
      `🏅 ${from || until ? "Best score" : "Record"}${of}: ${bestText(log, best)}, ${log.calendar.dateOf(best.game)}`,
      usual !== undefined && `🎯 Usual winning score: ${formatDecimal(usual)}`,
    );
  });
  return lines(
    `${titleHeading(title.name)}${title.lowestWins ? " · lowest wins" : ""}`,
    `${plural(games.length, "play")}, last on ${log.calendar.dayOf(games.at(-1) as GameResult)}`,
    together.length > 0 && `🤝 ${label}${formatWinsAndLosses(won.length, together.length)}`,
    ...scoreLines,
  );
}

/** The games must have been read with their sheets. */
export function rowsEmbeds(log: Log, games: readonly GameResult[]): APIEmbed[] {
  const bests = bestOfRows(games, log);
  const rows = bests.map((best) => `▫️ ${escapeMarkdown(best.name)}: ${bestText(log, best)}`);
  while (lines(...rows).length > ROWS_LENGTH) rows.pop();
  const footer = rows.length < bests.length ? `And ${plural(bests.length - rows.length, "more row")}` : undefined;
  return rows.length > 0 ? [embed("Best on the sheet", lines(...rows), footer)] : [];
}
