import type { Log } from "../../db/log/log.ts";
import { isolate } from "../../domain/isolate.ts";
import {
  countOverTime,
  RATED_GAMES,
  SHORTEST_STREAK,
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
import { playerName, titleHeading } from "../common/game-text.ts";
import { filterOf, idsOfScope, readScope, SCOPE_OPTIONS, type Scope, scopeOfIds } from "../common/scope.ts";
import { standingsPager } from "../custom-ids.ts";
import { formatRecord, formatWinsAndLosses, otherPlays, ratingScope } from "./record-text.ts";
import { rowsEmbeds, titleFacts } from "./title-page.ts";

const PERIOD_NAMES = { month: "This month", year: "This year", all: "All time" } as const;
/** That fills one phone screen. */
const PAGE_SIZE = 8;
const CHART_STEPS = 40;
/** A pager slot of its own, for the button that changes the order. */
const ORDER_SLOT = 4;

export const standings = command({
  name: "scores standings",
  description: "Who is ahead, and the records of each game",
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
  const { scope, period } = request;
  const { title } = scope;
  const span = { ...scope.span, from: log.calendar.startOf(period, now) ?? scope.span.from };
  const opensTitle = title !== undefined && request.page === 1;
  const games = await log.results(filterOf({ title, span }), opensTitle);
  const counted = new Standings(games, log.roster);
  const hasRatings = counted.contestTimes.length > 0;
  const order = hasRatings ? request.order : "wins";
  const table = counted.table(order);
  const dates = formatSpan(scope.span, log.calendar);
  const when = dates ?? PERIOD_NAMES[period].toLowerCase();
  if (title ? games.length === 0 : table.length === 0) {
    const what = title ? ` for ${bold(title.name)}` : "";
    const yet = period === "all" ? "yet" : `${when} yet`;
    return {
      content: `No standings${what} ${dates ? `(${dates})` : yet}. They count games with a result or a second player, and only those with a name. Log one with \`/scores record\`.`,
    };
  }

  const page = pageOf(table.length, PAGE_SIZE, request.page);
  const shown = table.slice(page.offset, page.offset + PAGE_SIZE);
  const firstUnrated = order === "rating" ? shown.find((row) => row.games < RATED_GAMES) : undefined;
  // A stretch that is over cannot say who is on a streak now.
  const hasStreaks = !span.until || span.until > now;
  const rowLines = (row: TableRow): string => {
    const figures = row.games > 0 ? ratedText(row, order, hasStreaks) : unratedText(row, hasRatings);
    return `${listNumber(row.rank)}${bold(playerName(log, row.playerId))} · ${figures}`;
  };
  const text = lines(
    title && (opensTitle ? lines(titleFacts(log, title, games, span), "") : titleHeading(title.name)),
    ...shown.flatMap((row) => [row === firstUnrated && `⏳ Under ${RATED_GAMES} games so far:`, rowLines(row)]),
  );
  const heading = `${order === "wins" ? "Standings" : "Ratings"} · ${when}`;
  const footer = lines(
    hasRatings && ratingScope({ title, span }),
    page.count > 1 && `Page ${page.number} of ${page.count}`,
  );
  const chart = order === "wins" ? await chartOf(log, table, counted.contestTimes, when) : undefined;
  const image = chart && { url: `attachment://${chart.name}` };
  return {
    embeds: [{ ...embed(heading, text.trimEnd(), footer), image }, ...(opensTitle ? rowsEmbeds(log, games) : [])],
    files: chart ? [chart] : [],
    components: controls({ ...request, order }, page, hasRatings),
  };
}

function controls({ scope, period, order }: StandingsRequest, page: Page, hasRatings: boolean): ActionRow[] {
  const kept = { period, ...idsOfScope(scope) };
  const other = order === "wins" ? "rating" : "wins";
  const reorder = button(`By ${other}`, standingsPager.id({ ...kept, by: other, page: 1, slot: ORDER_SLOT }));
  return [
    ...pager(page, (number, slot) => standingsPager.id({ ...kept, by: order, page: number, slot })),
    ...buttonRows(hasRatings ? [reorder] : []),
  ];
}

/** For a player without a competitive game, who has no rating. */
function unratedText({ played, cooperative, cooperativeWins }: TableRow, hasRatings: boolean): string {
  const parts = [
    cooperative > 0 && `${hasRatings ? "co-op or solo: " : ""}${formatWinsAndLosses(cooperativeWins, cooperative)}`,
    played > cooperative && `${plural(played - cooperative, "game")} with no result`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** What the table is ordered by, and under it the rest in small print. */
function ratedText(row: TableRow, order: StandingsOrder, hasStreaks: boolean): string {
  // With the shared wins and the draws, most rows would wrap on a phone.
  const record = formatRecord({ ...row, shared: 0, draws: 0 });
  const [first, second] = order === "wins" ? [record, `Rating ${row.rating}`] : [row.rating, record];
  const streak = row.streaks.current;
  const rest = [
    second,
    hasStreaks && streak >= SHORTEST_STREAK && `🔥 streak of ${formatCount(streak)}`,
    row.shared > 0 && plural(row.shared, "shared win"),
    row.draws > 0 && plural(row.draws, "draw"),
    row.played > row.games && `also ${otherPlays(row).join(", ")}`,
  ];
  return lines(String(first), `-# ${rest.filter(Boolean).join(" · ")}`);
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
      name: playerName(log, row.playerId),
      wins: [0, ...countOverTime(row.winTimes, first, last, CHART_STEPS)],
    })),
  });
  const totals = leaders.map((row) => `${isolate(playerName(log, row.playerId))}: ${plural(row.wins, "win")}.`);
  return { name: "standings.png", data, description: `Line chart of wins over time, ${when}. ${totals.join(" ")}` };
}

function chartDates(first: number, last: number, calendar: Calendar): string[] {
  const isOneDay = calendar.day(new Date(first)) === calendar.day(new Date(last));
  return range(0, CHART_STEPS).map((step) => {
    const instant = new Date(first + ((last - first) * step) / CHART_STEPS);
    return isOneDay ? calendar.minute(instant).slice(-"13:37".length) : calendar.day(instant);
  });
}
