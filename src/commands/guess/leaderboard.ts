import { ALL_TIME, QUALIFYING_GAMES } from "../../domain/guess/leaderboard.ts";
import { ranked } from "../../domain/numbers.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import { pageOf } from "../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../interactions/replies/reply.ts";
import { leaderboardPager } from "../custom-ids.ts";
import { leaderboardMessage } from "./leaderboard-view.ts";

const PAGE_SIZE = 10;

export const leaderboard = command({
  name: "guess leaderboard",
  description: `Best average scores, from ${QUALIFYING_GAMES} games on`,
  options: {
    period: { type: "choice", description: "Default: this month", choices: { month: "This month", all: "All time" } },
  },
  async run({ period }, context) {
    return showLeaderboard(
      context,
      period === ALL_TIME ? ALL_TIME : (await context.stores.calendar()).month(context.now),
      1,
    );
  },
});

export const leaderboardPages = leaderboardPager.handle(({ period, page }, context) =>
  showLeaderboard(context, period, page),
);

/** `period` names its month, such as `2021-08`, so that an old message still pages through that month. */
async function showLeaderboard({ call, stores }: Context, period: string, wantedPage: number): Promise<Reply> {
  const { guessRecords } = stores;
  const table = ranked(await guessRecords.totals(period, QUALIFYING_GAMES), ({ average }) => average);
  const page = pageOf(table.length, PAGE_SIZE, wantedPage);
  const shown = table.slice(page.offset, page.offset + PAGE_SIZE);
  const names = await guessRecords.names([call.user.id, ...shown.map(({ userId }) => userId)]);

  const row = table.find(({ userId }) => userId === call.user.id);
  const games = row?.games ?? (await guessRecords.gamesPlayed(period, call.user.id));
  const caller = { name: names.get(call.user.id) ?? call.user.name, games, row };
  return redraw(call, leaderboardMessage({ period, page, shown, names, playerCount: table.length, caller }));
}
