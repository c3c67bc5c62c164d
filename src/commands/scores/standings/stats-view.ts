import { sum } from "../../../domain/numbers.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import {
  type GameKind,
  type HeadToHead,
  type KindTotals,
  mostPlayed,
  type SeatResult,
  type TitleTotals,
} from "../../../domain/scores/player-stats.ts";
import { LOST_CITIES } from "../../../domain/scores/title.ts";
import { winStreaks } from "../../../domain/streaks.ts";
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
  /** Oldest first. */
  readonly results: readonly SeatResult[];
  readonly totals: readonly KindTotals[];
  readonly nemesis: { readonly name: string; readonly wins: number } | undefined;
}

/** ` at Azul (since 2025-01-01)`, or nothing for all games of all time. */
function formatScope({ span, calendar }: Scope, title: string | undefined): string {
  const dates = formatSpan(span, calendar);
  return `${title ? ` at ${escapeMarkdown(title)}` : ""}${dates ? ` (${dates})` : ""}`;
}

export function recordMessage({ name, scope, results, totals, nemesis }: RecordView): Message {
  const favourites = mostPlayed(totals).slice(0, TITLES_SHOWN);
  const [first, second] = favourites;
  if (!first)
    return { content: `${bold(name)} has no games${formatScope(scope, scope.title?.name) || " in the log yet"}.` };

  const won = results.map((result) => result !== "lost");
  const wins = won.filter(Boolean).length;
  const streaks = winStreaks(won);
  const shared = results.filter((result) => result === "shared").length;
  const total = (key: "played" | "cooperative" | "cooperativeWins"): number => sum(totals.map((row) => row[key]));
  const text = lines(
    `${bold(name)}${formatScope(scope, second ? undefined : first.title)}`,
    total("played") > won.length && `Played: ${plural(total("played"), "game")}`,
    won.length > 0 && `Record: ${formatRecord({ games: won.length, wins, shared })}`,
    total("cooperative") > 0 &&
      `Co-operative: won ${formatCount(total("cooperativeWins"))} of ${formatCount(total("cooperative"))}`,
    ...(second ? [] : scoreLines(first)),
    won.length > 0 && `Win streak: ${streaks.current} (best ${streaks.best})`,
    nemesis && `Nemesis: ${bold(nemesis.name)}, who beat ${escapeMarkdown(name)} ${plural(nemesis.wins, "time")}`,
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
