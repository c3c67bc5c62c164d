// Which games a list, a table or a record covers.
import type { GameFilter, Log } from "../../db/log/log.ts";
import type { Title } from "../../domain/log/title.ts";
import { allOrRefuse, orRefusal } from "../../domain/refusal.ts";
import { parseSpan, type Span } from "../../domain/time/span.ts";
import { knownTitle, titleById, titleOption } from "./find.ts";

export const SCOPE_OPTIONS = {
  game: titleOption("Only this game (default: all)"),
  from: { type: "text", description: "From this day, month or year: 1 Sep, March, 2025, yesterday", maxLength: 100 },
  to: { type: "text", description: "Up to and including this day, month or year", maxLength: 100 },
} as const;

export interface Scope {
  /** Undefined for all games. */
  readonly title: Title | undefined;
  readonly span: Span;
}

export const WHOLE_LOG: Scope = { title: undefined, span: {} };

/** As a button carries it. */
type ScopeIds = Readonly<Record<"title" | "from" | "until", number>>;

export function readScope(log: Log, typed: Partial<Record<keyof typeof SCOPE_OPTIONS, string>>, now: Date): Scope {
  const [title, span] = allOrRefuse([
    orRefusal(() => knownTitle(log, typed.game)),
    orRefusal(() => parseSpan(typed.from, typed.to, log.calendar, now)),
  ]);
  return { title, span };
}

export function filterOf({ title, span }: Scope): GameFilter {
  return { ...span, title: title?.id };
}

export function idsOfScope({ title, span }: Scope): ScopeIds {
  return { title: title?.id ?? 0, from: span.from?.getTime() ?? 0, until: span.until?.getTime() ?? 0 };
}

export function scopeOfIds(log: Log, { title, from, until }: ScopeIds): Scope {
  return {
    title: title ? titleById(log, title) : undefined,
    span: { from: from ? new Date(from) : undefined, until: until ? new Date(until) : undefined },
  };
}
