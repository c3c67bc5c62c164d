import { GuessRecords } from "../../db/guess/guess-records.ts";
import { ranked } from "../../domain/numbers.ts";
import { formatCount, plural } from "../../domain/text.ts";
import { type Context, calendarOf, command } from "../../interactions/command.ts";
import { embed, pageOf, pager } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines, listNumber } from "../../interactions/replies/markdown.ts";
import { type Reply, redraw } from "../../interactions/replies/reply.ts";
import { leaderboardPager } from "../custom-ids.ts";

const QUALIFYING_GAMES = 10;
const PAGE_SIZE = 10;
const ALL_TIME = "all";

export const leaderboard = command({
  name: "guess leaderboard",
  description: `Best average scores, from ${QUALIFYING_GAMES} games on`,
  options: {
    period: { type: "choice", description: "Default: this month", choices: { month: "This month", all: "All time" } },
  },
  async run({ period }, context) {
    return show(context, period === ALL_TIME ? ALL_TIME : (await calendarOf(context)).month(context.now), 1);
  },
});

export const leaderboardPages = leaderboardPager.handle(({ period, page }, context) => show(context, period, page));

/** `period` is a month such as `2021-08`, so that an old message keeps paging through its own. */
async function show({ call, db }: Context, period: string, wantedPage: number): Promise<Reply> {
  const records = new GuessRecords(db, call.place);
  const table = ranked(await records.totals(period, QUALIFYING_GAMES), ({ average }) => average);
  const page = pageOf(table.length, PAGE_SIZE, wantedPage);
  const shown = table.slice(page.offset, page.offset + PAGE_SIZE);
  const names = await records.names([call.user.id, ...shown.map(({ userId }) => userId)]);

  const own = table.find(({ userId }) => userId === call.user.id);
  const missing = own ? 0 : QUALIFYING_GAMES - (await records.gamesPlayed(period, call.user.id));
  const caller = escapeMarkdown(names.get(call.user.id) ?? call.user.name);
  const text = lines(
    table.length === 0 && `Nobody has played ${QUALIFYING_GAMES} games yet. \`/guess start\` deals one.`,
    ...shown.map(
      ({ rank, userId, average, games }) =>
        `${listNumber(rank)}**${escapeMarkdown(names.get(userId) ?? "Someone")}** · ${average.toFixed(2)} · ${plural(games, "game")}`,
    ),
    "",
    own
      ? `${caller}, your rank is ${formatCount(own.rank)} of ${formatCount(table.length)}, with an average of ${own.average.toFixed(2)}.`
      : `${caller}, play ${plural(missing, "more game")} to qualify.`,
  );
  return redraw(call, {
    embeds: [
      embed(
        `Guess a Card · ${period === ALL_TIME ? "all time" : period}`,
        text,
        `By average score · page ${page.number} of ${page.count}`,
      ),
    ],
    components: pager(page, (target, slot) => leaderboardPager.id({ period, page: target, slot })),
  });
}
