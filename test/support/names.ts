import { Doubts } from "../../src/domain/log/doubts.ts";
import { Roster } from "../../src/domain/log/roster.ts";
import { Titles } from "../../src/domain/log/title.ts";
import { Calendar } from "../../src/domain/time/calendar.ts";

/** Each is a name, or the fields of a stored row. Their ids count from 1. */
export function rowsOf(given) {
  const blank = { userId: null, aliases: [], mergedInto: null, isInUse: true };
  return given.map((each, index) => ({
    id: index + 1,
    ...blank,
    ...(typeof each === "string" ? { name: each } : each),
  }));
}

/** What a place with these players knows, when Ana types. */
export function namesOf(players, { members = [], titles = [], isChatOfTwo = false } = {}) {
  const known = [{ userId: "9", name: "Ana" }, ...members].map((each) => ({ username: null, formerKeys: [], ...each }));
  const roster = new Roster(rowsOf(players), known, "9", isChatOfTwo);
  const stored = new Titles(rowsOf(titles).map(({ userId: _, ...title }) => ({ isPlayed: true, ...title })));
  return { roster, titles: stored, doubts: new Doubts(roster, stored), calendar: Calendar.of("UTC") };
}
