import { ALL_TIME, type LeaderboardRow, QUALIFYING_GAMES } from "../../domain/guess/leaderboard.ts";
import { type Ranked, ranked } from "../../domain/numbers.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { command } from "../../interactions/command.ts";
import type { Context } from "../../interactions/handler.ts";
import { embed, type Page, pageOf, pager } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";
import { type Message, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { leaderboardPager } from "../custom-ids.ts";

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

interface LeaderboardView {
  readonly period: string;
  readonly page: Page;
  readonly shown: readonly Ranked<LeaderboardRow>[];
  readonly names: ReadonlyMap<string, string>;
  readonly playerCount: number;
  /** The caller has no row until they qualify. */
  readonly caller: { readonly name: string; readonly games: number; readonly row: Ranked<LeaderboardRow> | undefined };
}

function leaderboardMessage({ period, page, shown, names, playerCount, caller }: LeaderboardView): Message {
  const callerName = escapeMarkdown(caller.name);
  const text = lines(
    playerCount === 0 && `Nobody has played ${QUALIFYING_GAMES} games yet. \`/guess start\` deals one.`,
    ...shown.map(
      ({ rank, userId, average, games }) =>
        `${listNumber(rank)}${bold(names.get(userId) ?? "Someone")} · ${average.toFixed(2)} · ${plural(games, "game")}`,
    ),
    "",
    caller.row
      ? `${callerName}, your rank is ${formatCount(caller.row.rank)} of ${formatCount(playerCount)}, with an average of ${caller.row.average.toFixed(2)}.`
      : `${callerName}, play ${plural(QUALIFYING_GAMES - caller.games, "more game")} to qualify.`,
  );
  const title = `Guess a Card · ${period === ALL_TIME ? "all time" : period}`;
  return {
    embeds: [embed(title, text, `By average score · page ${page.number} of ${page.count}`)],
    components: pager(page, (number, slot) => leaderboardPager.id({ period, page: number, slot })),
  };
}
