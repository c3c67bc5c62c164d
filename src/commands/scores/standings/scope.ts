// Which games a table or a record covers.

import { allOrRefuse, keepRefusal, orRefusal } from "../../../domain/refusal.ts";
import type { GameFilter } from "../../../domain/scores/game-summary.ts";
import type { Title } from "../../../domain/scores/title.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { parseSpan, type Span } from "../../../domain/time/span.ts";
import type { Context } from "../../../interactions/handler.ts";
import { knownTitle, TITLE_FILTER } from "../titles/find-title.ts";

export const SCOPE_OPTIONS = {
  game: TITLE_FILTER,
  from: { type: "text", description: "From this day, month or year: 1 Sep, March, 2025, yesterday", maxLength: 100 },
  to: { type: "text", description: "Up to and including this day, month or year", maxLength: 100 },
} as const;

export interface Scope {
  /** Undefined for all games. */
  readonly title: Title | undefined;
  readonly span: Span;
  readonly calendar: Calendar;
}

export async function readScope(
  { stores, now }: Context,
  { game, from, to }: Partial<Record<keyof typeof SCOPE_OPTIONS, string>>,
): Promise<Scope> {
  const [calendar, found] = await Promise.all([stores.calendar(), knownTitle(stores, game).catch(keepRefusal)]);
  const [title, span] = allOrRefuse([found, orRefusal(() => parseSpan(from, to, calendar, now))]);
  return { title, span, calendar };
}

export function filterOf({ title, span }: Scope): GameFilter {
  return { ...span, titleKey: title?.key };
}
