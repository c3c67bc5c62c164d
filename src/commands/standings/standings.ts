import type { Log } from "../../db/log/log.ts";
import { isolate } from "../../domain/isolate.ts";
import { shownName } from "../../domain/log/player.ts";
import {
  countOverTime,
  RATED_GAMES,
  Standings,
  type StandingsOrder,
  type TableRow,
} from "../../domain/log/standings.ts";
import { range } from "../../domain/numbers.ts";
import { Refusal } from "../../domain/refusal.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { type Calendar, PERIODS, type Period } from "../../domain/time/calendar.ts";
import { formatSpan } from "../../domain/time/span.ts";
import { command } from "../../interactions/command.ts";
import {
  type ActionRow,
  button,
  buttonRows,
  embed,
  type Page,
  pageOf,
  pager,
} from "../../interactions/replies/components.ts";
import { bold, lines, listNumber } from "../../interactions/replies/markdown.ts";
import { type Message, type OutgoingFile, post, redraw } from "../../interactions/replies/reply.ts";
import { FEWEST_CHARTED_GAMES, MAX_LINES, pictures } from "../../pictures/pictures.ts";
import { titleHeading } from "../common/game-text.ts";
import { filterOf, idsOfScope, readScope, SCOPE_OPTIONS, type Scope, scopeOfIds } from "../common/scope.ts";
import { standingsPager } from "../custom-ids.ts";
import { formatRecord } from "./stats.ts";

const PERIOD_NAMES = { month: "This month", year: "This year", all: "All time" } as const;
/** That fills one phone screen. */
const PAGE_SIZE = 8;
const CHART_STEPS = 40;
/** A pager slot of its own, for the button that changes the order. */
const ORDER_SLOT = 4;

export const standings = command({
  name: "scores standings",
  description: "Who is ahead, by wins or by rating",
  options: {
    period: { type: "choice", description: "Default: all time", choices: PERIOD_NAMES },
    ...SCOPE_OPTIONS,
    by: { type: "choice", description: "The order (default: wins)", choices: { wins: "wins", rating: "rating" } },
  },
  async run({ period = "all", by = "wins", ...options }, { stores, now }) {
    if (period !== "all" && (options.from || options.to)) {
      throw new Refusal("Give `period`, or else `from` and `to`, but not both.");
    }
    const log = await stores.log();
    return post(await standingsMessage(log, { scope: readScope(log, options, now), period, order: by, page: 1 }, now));
  },
});

export const standingsPages = standingsPager.handle(async (ids, { call, stores, now }) => {
  const log = await stores.log();
  const scope = scopeOfIds(log, ids);
  const period = PERIODS.find((each) => each === ids.period) ?? "all";
  const order = ids.by === "rating" ? "rating" : "wins";
  return redraw(call, await standingsMessage(log, { scope, period, order, page: ids.page }, now));
});

interface StandingsRequest {
  readonly scope: Scope;
  readonly period: Period;
  readonly order: StandingsOrder;
  readonly page: number;
}

async function standingsMessage(log: Log, request: StandingsRequest, now: Date): Promise<Message> {
  const { scope, period, order } = request;
  const from = log.calendar.startOf(period, now) ?? scope.span.from;
  const isRobot = (id: number): boolean => log.roster.byId(id)?.isRobot === true;
  const counted = await log.tally({ ...filterOf(scope), from }, new Standings(isRobot));
  const table = counted.table(order);
  const dates = formatSpan(scope.span, log.calendar);
  const when = dates ?? PERIOD_NAMES[period].toLowerCase();
  if (table.length === 0) {
    const what = scope.title ? ` for ${bold(scope.title.name)}` : "";
    const yet = period === "all" ? "yet" : `${when} yet`;
    return {
      content: `No standings${what} ${dates ? `(${dates})` : yet}. They count games with a result or a second player, and only those with a name. Log one with \`/scores record\`.`,
    };
  }

  const page = pageOf(table.length, PAGE_SIZE, request.page);
  const shown = table.slice(page.offset, page.offset + PAGE_SIZE);
  const firstUnrated = order === "rating" ? shown.find(({ games }) => games < RATED_GAMES) : undefined;
  const text = lines(
    scope.title && titleHeading(scope.title.name),
    ...shown.flatMap((row) => [
      row === firstUnrated && `⏳ Under ${RATED_GAMES} games so far:`,
      rowLines(log, row, order),
    ]),
  );
  const heading = `${order === "wins" ? "Standings" : "Ratings"} · ${when}`;
  const footer = page.count > 1 ? `Page ${page.number} of ${page.count}` : undefined;
  const chart = order === "wins" ? await chartOf(log, table, counted.contestTimes, when) : undefined;
  return {
    embeds: [{ ...embed(heading, text, footer), image: chart && { url: `attachment://${chart.name}` } }],
    files: chart ? [chart] : [],
    components: controls(request, page),
  };
}

function controls({ scope, period, order }: StandingsRequest, page: Page): ActionRow[] {
  const kept = { period, ...idsOfScope(scope) };
  const other = order === "wins" ? "rating" : "wins";
  return [
    ...pager(page, (number, slot) => standingsPager.id({ ...kept, by: order, page: number, slot })),
    ...buttonRows([button(`By ${other}`, standingsPager.id({ ...kept, by: other, page: 1, slot: ORDER_SLOT }))]),
  ];
}

/** What the table is ordered by, and under it the rest in small print. */
function rowLines(log: Log, row: TableRow, order: StandingsOrder): string {
  const played = `${formatCount(row.played)} played`;
  // With the shared wins and the draws, most rows would wrap on a phone.
  const record = row.games > 0 ? formatRecord({ ...row, shared: 0, draws: 0 }) : played;
  const [first, second] = order === "wins" ? [record, `Rating ${row.rating}`] : [row.rating, record];
  const rest = [
    second,
    row.shared > 0 && plural(row.shared, "shared win"),
    row.draws > 0 && plural(row.draws, "draw"),
    row.games > 0 && row.played > row.games && played,
  ];
  return lines(`${listNumber(row.rank)}${bold(nameIn(log, row))} · ${first}`, `-# ${rest.filter(Boolean).join(" · ")}`);
}

/** A player may have been added or erased since the names were read. */
function nameIn({ roster }: Log, { playerId }: TableRow): string {
  const player = roster.byId(playerId);
  return player ? shownName(player) : "Someone";
}

async function chartOf(
  log: Log,
  table: readonly TableRow[],
  times: readonly number[],
  when: string,
): Promise<OutgoingFile | undefined> {
  if (!pictures || times.length < FEWEST_CHARTED_GAMES) return undefined;
  const leaders = table.slice(0, MAX_LINES).filter(({ games }) => games > 0);
  const first = Number(times[0]);
  const last = Number(times.at(-1));
  const data = await pictures.drawStandingsChart({
    // The heading has the dates already, and they would not fit here.
    subtitle: leaders.length < table.length ? `top ${leaders.length} of ${formatCount(table.length)}` : "",
    dates: chartDates(first, last, log.calendar),
    lines: leaders.map((row) => ({
      rank: row.rank,
      name: nameIn(log, row),
      wins: [0, ...countOverTime(row.winTimes, first, last, CHART_STEPS)],
    })),
  });
  const totals = leaders.map((row) => `${isolate(nameIn(log, row))}: ${plural(row.wins, "win")}.`);
  return { name: "standings.png", data, description: `Line chart of wins over time, ${when}. ${totals.join(" ")}` };
}

function chartDates(first: number, last: number, calendar: Calendar): string[] {
  const isOneDay = calendar.day(new Date(first)) === calendar.day(new Date(last));
  return range(0, CHART_STEPS).map((step) => {
    const instant = new Date(first + ((last - first) * step) / CHART_STEPS);
    return isOneDay ? calendar.minute(instant).slice(-"13:37".length) : calendar.day(instant);
  });
}
