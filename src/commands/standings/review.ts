import type { Log } from "../../db/log/log.ts";
import { nightsOf, reviewOf } from "../../domain/log/review.ts";
import { Refusal } from "../../domain/refusal.ts";
import { formatSpan, parseSpan, type Span } from "../../domain/time/span.ts";
import { DAY_MS, HOUR_MS } from "../../domain/time/units.ts";
import { command } from "../../interactions/command.ts";
import { type Message, post } from "../../interactions/replies/reply.ts";
import { SCOPE_OPTIONS } from "../common/scope.ts";
import { nightPoster, reviewMessage, stretchPoster } from "./review-view.ts";

const PERIOD_NAMES = {
  night: "Latest game night",
  month: "This month",
  "last-month": "Last month",
  year: "This year",
  "last-year": "Last year",
  all: "All time",
} as const;

/** Two dates, also where the clocks go back between them. */
const AROUND_A_NIGHT_MS = 2 * DAY_MS + HOUR_MS;

export const review = command({
  name: "scores review",
  description: "A game night, a month or a year in one picture",
  options: {
    period: { type: "choice", description: "Default: the latest game night", choices: PERIOD_NAMES },
    from: SCOPE_OPTIONS.from,
    to: SCOPE_OPTIONS.to,
  },
  async run({ period, from, to }, { stores, now }) {
    if (period && (from || to)) throw new Refusal("Give `period`, or else `from` and `to`, but not both.");
    const log = await stores.log();
    if (from || to) return post(await stretchReview(log, parseSpan(from, to, log.calendar, now)));
    if (period === "all") return post(await stretchReview(log, {}));
    if (!period || period === "night") return post(await nightReview(log));
    const words = PERIOD_NAMES[period];
    return post(await stretchReview(log, parseSpan(words, words, log.calendar, now)));
  },
});

async function nightReview(log: Log): Promise<Message> {
  const all = await log.results({});
  const night = nightsOf(all, log.calendar).at(-1);
  if (!night) return { content: "No games to review yet. `/scores add` scores your first." };
  return reviewMessage(nightPoster(log, reviewOf(night, all.slice(0, -night.length), log)));
}

async function stretchReview(log: Log, span: Span): Promise<Message> {
  const { from, until } = span;
  const [games, earlier] = await Promise.all([log.results(span), from ? log.results({ until: from }) : []]);
  const name = stretchName(log, span);
  if (games.length === 0) return { content: `No games to review (${name}). \`/scores list\` shows what the log has.` };
  const found = reviewOf(games, earlier, log);
  const nights = nightsOf(games, log.calendar).length;
  const length = from && (until ?? games.at(-1)?.playedAt ?? from).getTime() - from.getTime();
  if (nights === 1 && length !== undefined && length <= AROUND_A_NIGHT_MS)
    return reviewMessage(nightPoster(log, found));
  // Over all time, every title is new.
  return reviewMessage(stretchPoster(log, from ? found : { ...found, newTitles: [] }, name, nights));
}

/** `2025`, `March 2025`, or the dates. */
function stretchName({ calendar }: Log, span: Span): string {
  const start = span.from && calendar.local(span.from);
  const isWhole = (unit: "year" | "month"): boolean =>
    Number(start?.startOf(unit)) === Number(start) && Number(start?.plus({ [unit]: 1 })) === Number(span.until);
  if (start && isWhole("year")) return start.toFormat("yyyy");
  if (start && isWhole("month")) return start.toFormat("MMMM yyyy");
  return formatSpan(span, calendar) ?? "All time";
}
