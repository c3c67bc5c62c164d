import type { GameKind } from "../../../domain/scores/game-summary.ts";
import type { HeadToHead } from "../../../domain/scores/head-to-head.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import type { PlayerRecord, TitleTotals } from "../../../domain/scores/player-stats.ts";
import { LOST_CITIES } from "../../../domain/scores/title.ts";
import { formatCount, plural } from "../../../domain/text.ts";
import { formatSpan } from "../../../domain/time/span.ts";
import { embed } from "../../../interactions/replies/components.ts";
import { bold, escapeMarkdown, formatDecimal, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { titleHeading } from "../log/game-view.ts";
import type { Scope } from "./scope.ts";
import { formatRecord } from "./standings-view.ts";

const TITLES_SHOWN = 5;
const KIND_LABELS: Readonly<Record<GameKind, string>> = {
  match: "Matches",
  hand: "Single hands",
  finished: "Finished scores",
};

export interface RecordView {
  readonly name: string;
  readonly scope: Scope;
  readonly record: PlayerRecord;
  readonly nemesisName: string | undefined;
}

/** ` at Azul (since 2025-01-01)`, or nothing for all games of all time. */
function formatScope({ span, calendar }: Scope, title: string | undefined): string {
  const dates = formatSpan(span, calendar);
  return `${title ? ` at ${escapeMarkdown(title)}` : ""}${dates ? ` (${dates})` : ""}`;
}

export function recordMessage({ name, scope, record, nemesisName }: RecordView): Message {
  const { played, games, cooperative, cooperativeWins, streaks, nemesis } = record;
  const favourites = record.titles.slice(0, TITLES_SHOWN);
  const [first, second] = favourites;
  if (!first)
    return { content: `${bold(name)} has no games${formatScope(scope, scope.title?.name) || " in the log yet"}.` };

  const text = lines(
    `${bold(name)}${formatScope(scope, second ? undefined : first.title)}`,
    played > games && `Played: ${plural(played, "game")}`,
    games > 0 && `Record: ${formatRecord(record)}`,
    cooperative > 0 && `Co-operative: won ${formatCount(cooperativeWins)} of ${formatCount(cooperative)}`,
    ...(second ? [] : scoreLines(first)),
    games > 0 && `Win streak: ${streaks.current} (best ${streaks.best})`,
    nemesis &&
      nemesisName &&
      `Nemesis: ${bold(nemesisName)}, who beat ${escapeMarkdown(name)} ${plural(nemesis.wins, "time")}`,
    second && lines("", "Most played:", ...favourites.map(favouriteLines)),
  );
  return { embeds: [embed(undefined, text)] };
}

function favouriteLines(favourite: TitleTotals): string {
  return lines(
    `${titleHeading(favourite.title)} · ${plural(favourite.played, "game")}`,
    ...scoreLines(favourite).map((line) => `-# ${line}`),
  );
}

function scoreLines({ title, kinds }: TitleTotals): string[] {
  return Object.entries(KIND_LABELS).flatMap(([kind, label]) => {
    const row = kinds.find((each) => each.kind === kind);
    if (!row?.scored) return [];
    return `${title === LOST_CITIES ? label : "Scores"}: best ${row.best}, average ${formatDecimal(row.average)} (${plural(row.scored, "game")})`;
  });
}

export function headToHeadMessage(
  player: Participant,
  opponent: Participant,
  scope: Scope,
  record: HeadToHead | undefined,
): Message {
  const [name, other] = [escapeMarkdown(shownName(player)), escapeMarkdown(shownName(opponent))];
  const where = formatScope(scope, scope.title?.name);
  if (!record) return { content: `**${name}** and **${other}** haven't played each other${where || " yet"}.` };

  const { played, games, ahead, behind, averageLead } = record;
  const content = lines(
    `**${name}** vs **${other}**${where} · ${plural(played, "game")}`,
    `${name} ahead: ${formatCount(ahead)}`,
    `${other} ahead: ${formatCount(behind)}`,
    `Tied: ${formatCount(games - ahead - behind)}`,
    played > games && `Co-operative or just played: ${formatCount(played - games)}`,
    averageLead !== null &&
      (averageLead === 0
        ? "On average they score the same."
        : `On average ${averageLead > 0 ? name : other} scores ${formatDecimal(Math.abs(averageLead))} more.`),
  );
  return { content };
}
