import { Roster } from "../../../db/scores/roster.ts";
import { ScoreRecords } from "../../../db/scores/score-records.ts";
import { range, ranked } from "../../../domain/numbers.ts";
import { type Standing, standings as tableOf, winsOverTime } from "../../../domain/scores/standings.ts";
import { formatCount, plural } from "../../../domain/text.ts";
import { PERIODS, type Period } from "../../../domain/time/calendar.ts";
import { type Context, calendarOf, command } from "../../../interactions/command.ts";
import { embed, pageOf, pager } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, formatPercent, lines, listNumber } from "../../../interactions/replies/markdown.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { drawStandingsChart, MAX_LINES } from "../../../pictures/standings-chart.ts";
import { standingsPager } from "../../custom-ids.ts";

const PAGE_SIZE = 30;
const STEPS = 40;
const PERIOD_NAMES = { month: "This month", year: "This year", all: "All time" } as const;

export const standings = command({
  name: "scores standings",
  description: "Who is ahead, with a chart of wins over time",
  options: { period: { type: "choice", description: "Default: all time", choices: PERIOD_NAMES } },
  run: ({ period = "all" }, context) => show(context, period, 1),
});

export const standingsPages = standingsPager.handle(({ period, page }, context) =>
  show(context, PERIODS.find((each) => each === period) ?? "all", page),
);

export function recordOf({ wins, shared, games }: Omit<Standing, "playerId">): string {
  return `${plural(wins, "win")}${shared ? ` (${formatCount(shared)} shared)` : ""} in ${plural(games, "game")} · ${formatPercent(wins, games)}`;
}

async function show(context: Context, period: Period, wantedPage: number): Promise<Reply> {
  const { call, db, now } = context;
  const calendar = await calendarOf(context);
  const since = calendar.startOf(period, now);
  const records = new ScoreRecords(db, call.place);
  const span = await records.span(since);
  const tallied = span ? await records.countWins(since, span, STEPS) : { games: [], wins: [] };
  const table = ranked(tableOf(tallied), ({ wins, games }) => `${wins} ${games}`);
  const periodName = PERIOD_NAMES[period].toLowerCase();
  if (!span || table.length === 0) {
    const when = period === "all" ? "" : ` ${periodName}`;
    return redraw(call, {
      content: `No standings${when} yet. They count games with two or more players, and only those with a name. Start one with \`/scores match\`.`,
    });
  }

  const page = pageOf(table.length, PAGE_SIZE, wantedPage);
  const [shown, leaders] = [table.slice(page.offset, page.offset + PAGE_SIZE), table.slice(0, MAX_LINES)];
  const players = await new Roster(db, call.place).byIds([...shown, ...leaders].map(({ playerId }) => playerId));
  const nameOf = ({ playerId }: Standing): string => players.get(playerId)?.name ?? "Someone";

  const length = span.last.getTime() - span.first.getTime();
  const isOneDay = calendar.day(span.first) === calendar.day(span.last);
  const dates = range(0, STEPS).map((step) => {
    const instant = new Date(span.first.getTime() + (length * step) / STEPS);
    return isOneDay ? calendar.minute(instant).slice(-"13:37".length) : calendar.day(instant);
  });
  const data = await drawStandingsChart({
    subtitle:
      leaders.length < table.length
        ? `${periodName} · top ${leaders.length} of ${formatCount(table.length)}`
        : periodName,
    dates,
    lines: leaders.map((row) => ({
      rank: row.rank,
      name: nameOf(row),
      wins: [0, ...winsOverTime(tallied, row.playerId, STEPS)],
    })),
  });
  const description = `Line chart of wins over time, ${periodName}. ${leaders.map((row) => `${nameOf(row)}: ${plural(row.wins, "win")}.`).join(" ")}`;
  const text = lines(
    ...shown.map((row) => `${listNumber(row.rank)}**${escapeMarkdown(nameOf(row))}** · ${recordOf(row)}`),
  );
  const footer = page.count > 1 ? `Page ${page.number} of ${page.count}` : undefined;
  return redraw(call, {
    embeds: [{ ...embed(`Standings · ${periodName}`, text, footer), image: { url: "attachment://standings.png" } }],
    files: [{ name: "standings.png", data, description }],
    components: pager(page, (number, slot) => standingsPager.id({ period, page: number, slot })),
  });
}
