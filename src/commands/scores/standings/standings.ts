import { Refusal } from "../../../domain/refusal.ts";
import type { StandingsOrder } from "../../../domain/scores/standings.ts";
import { PERIODS, type Period } from "../../../domain/time/calendar.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { pageOf } from "../../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { MAX_LINES } from "../../../pictures/pictures.ts";
import { standingsPager } from "../../custom-ids.ts";
import { titleByKey } from "../titles/find-title.ts";
import { filterOf, readScope, SCOPE_OPTIONS, type Scope } from "./scope.ts";
import { CHART_STEPS, noStandingsMessage, PERIOD_NAMES, standingsMessage } from "./standings-view.ts";

/** That fills one phone screen. */
const PAGE_SIZE = 8;

export const standings = command({
  name: "scores standings",
  description: "Who is ahead, by wins or by rating",
  options: {
    period: { type: "choice", description: "Default: all time", choices: PERIOD_NAMES },
    ...SCOPE_OPTIONS,
    by: { type: "choice", description: "The order (default: wins)", choices: { wins: "wins", rating: "rating" } },
  },
  async run({ period = "all", by = "wins", ...options }, context) {
    if (period !== "all" && (options.from || options.to))
      throw new Refusal("Give `period`, or else `from` and `to`, but not both.");
    return showStandings(context, await readScope(context, options), period, by, 1);
  },
});

export const standingsPages = standingsPager.handle(async ({ period, page, by, title, from, until }, context) => {
  const { stores } = context;
  const scope = {
    title: title ? await titleByKey(stores, title) : undefined,
    span: { from: from ? new Date(from) : undefined, until: until ? new Date(until) : undefined },
    calendar: await stores.calendar(),
  };
  return showStandings(
    context,
    scope,
    PERIODS.find((each) => each === period) ?? "all",
    by === "rating" ? by : "wins",
    page,
  );
});

async function showStandings(
  { call, stores, now }: Context,
  scope: Scope,
  period: Period,
  order: StandingsOrder,
  wantedPage: number,
): Promise<Reply> {
  const from = scope.calendar.startOf(period, now) ?? scope.span.from;
  const chart = { lines: order === "wins" ? MAX_LINES : 0, steps: CHART_STEPS };
  const { table, contests, leaders } = await stores.scoreRecords.standings({ ...filterOf(scope), from }, order, chart);
  if (table.length === 0) return redraw(call, noStandingsMessage(scope, period));

  const page = pageOf(table.length, PAGE_SIZE, wantedPage);
  const shown = table.slice(page.offset, page.offset + PAGE_SIZE);
  const players = await stores.roster.byIds([...shown, ...leaders].map(({ playerId }) => playerId));
  const playerCount = table.length;
  return redraw(
    call,
    await standingsMessage({ scope, period, order, page, shown, leaders, playerCount, players, contests }),
  );
}
