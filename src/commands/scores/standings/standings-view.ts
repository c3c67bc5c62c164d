import { isolate } from "../../../domain/isolate.ts";
import { type Ranked, range } from "../../../domain/numbers.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { RATED_GAMES } from "../../../domain/scores/rating.ts";
import type { Contests, Leader, Standing, StandingsOrder, WinRecord } from "../../../domain/scores/standings.ts";
import { formatCount, plural } from "../../../domain/text.ts";
import type { Calendar, Period } from "../../../domain/time/calendar.ts";
import { formatSpan } from "../../../domain/time/span.ts";
import { button, buttonRows, embed, type Page, pager } from "../../../interactions/replies/components.ts";
import { bold, formatPercent, lines, listNumber } from "../../../interactions/replies/markdown.ts";
import type { Message, OutgoingFile } from "../../../interactions/replies/reply.ts";
import { FEWEST_CHARTED_GAMES, pictures } from "../../../pictures/pictures.ts";
import { standingsPager } from "../../custom-ids.ts";
import { titleHeading } from "../log/game-view.ts";
import type { Scope } from "./scope.ts";

export const PERIOD_NAMES = { month: "This month", year: "This year", all: "All time" } as const;
export const CHART_STEPS = 40;
/** A pager slot of its own, for the button that changes the order. */
const ORDER_SLOT = 4;

export interface StandingsView {
  readonly scope: Scope;
  readonly period: Period;
  readonly order: StandingsOrder;
  readonly page: Page;
  readonly shown: readonly Ranked<Standing>[];
  readonly leaders: readonly Leader[];
  readonly playerCount: number;
  readonly players: ReadonlyMap<number, Participant>;
  readonly contests: Contests;
}

export function formatRecord({ wins, shared, games }: WinRecord): string {
  return `${plural(wins, "win")}${shared ? ` (${formatCount(shared)} shared)` : ""} in ${plural(games, "game")} · ${formatPercent(wins, games)}`;
}

function formatWhen({ span, calendar }: Scope, period: Period): string {
  return formatSpan(span, calendar) ?? PERIOD_NAMES[period].toLowerCase();
}

export function noStandingsMessage(scope: Scope, period: Period): Message {
  const dates = formatSpan(scope.span, scope.calendar);
  const when = dates ? ` (${dates})` : `${period === "all" ? "" : ` ${formatWhen(scope, period)}`} yet`;
  return {
    content: `No standings${scope.title ? ` for ${bold(scope.title.name)}` : ""}${when}. They count games with two or more players, and only those with a name. Log one with \`/scores record\`.`,
  };
}

export async function standingsMessage(view: StandingsView): Promise<Message> {
  const { scope, period, order, page, shown } = view;
  const firstUnrated = order === "rating" ? shown.find(({ games }) => games < RATED_GAMES) : undefined;
  const text = lines(
    scope.title && titleHeading(scope.title.name),
    ...shown.flatMap((row) => [row === firstUnrated && `⏳ Under ${RATED_GAMES} games so far:`, rowLines(view, row)]),
  );
  const footer = page.count > 1 ? `Page ${page.number} of ${page.count}` : undefined;
  const chart = order === "wins" ? await chartOf(view) : undefined;

  const { from, until } = scope.span;
  const kept = { period, title: scope.title?.key ?? "", from: from?.getTime() ?? 0, until: until?.getTime() ?? 0 };
  const other = order === "wins" ? "rating" : "wins";
  return {
    embeds: [
      {
        ...embed(`${order === "wins" ? "Standings" : "Ratings"} · ${formatWhen(scope, period)}`, text, footer),
        image: chart && { url: `attachment://${chart.name}` },
      },
    ],
    files: chart ? [chart] : [],
    components: [
      ...pager(page, (number, slot) => standingsPager.id({ ...kept, by: order, page: number, slot })),
      ...buttonRows([button(`By ${other}`, standingsPager.id({ ...kept, by: other, page: 1, slot: ORDER_SLOT }))]),
    ],
  };
}

/** What the table is ordered by, and under it the rest in small print. */
function rowLines(view: StandingsView, row: Ranked<Standing>): string {
  const played = `${formatCount(row.played)} played`;
  // Shared wins are usual in team games, and would make most rows wrap on a phone.
  const record = row.games > 0 ? formatRecord({ ...row, shared: 0 }) : played;
  const [first, second] = view.order === "wins" ? [record, `Rating ${row.rating}`] : [row.rating, record];
  const rest = [
    second,
    row.shared > 0 && plural(row.shared, "shared win"),
    row.games > 0 && row.played > row.games && played,
  ];
  return lines(
    `${listNumber(row.rank)}${bold(nameIn(view, row))} · ${first}`,
    `-# ${rest.filter(Boolean).join(" · ")}`,
  );
}

function nameIn({ players }: StandingsView, { playerId }: Standing): string {
  const player = players.get(playerId);
  return player ? shownName(player) : "Someone";
}

async function chartOf(view: StandingsView): Promise<OutgoingFile | undefined> {
  const { scope, period, playerCount, leaders, contests } = view;
  if (!pictures || contests.count < FEWEST_CHARTED_GAMES) return undefined;
  const when = formatWhen(scope, period);
  const data = await pictures.drawStandingsChart({
    // The heading has the dates already, and they would not fit here.
    subtitle: leaders.length < playerCount ? `top ${leaders.length} of ${formatCount(playerCount)}` : "",
    dates: chartDates(contests, scope.calendar),
    lines: leaders.map((row) => ({
      rank: row.rank,
      name: nameIn(view, row),
      wins: [0, ...row.winsOverTime],
    })),
  });
  const description = `Line chart of wins over time, ${when}. ${leaders.map((row) => `${isolate(nameIn(view, row))}: ${plural(row.wins, "win")}.`).join(" ")}`;
  return { name: "standings.png", data, description };
}

function chartDates({ first, last }: Contests, calendar: Calendar): string[] {
  const isOneDay = calendar.day(new Date(first)) === calendar.day(new Date(last));
  return range(0, CHART_STEPS).map((step) => {
    const instant = new Date(first + ((last - first) * step) / CHART_STEPS);
    return isOneDay ? calendar.minute(instant).slice(-"13:37".length) : calendar.day(instant);
  });
}
