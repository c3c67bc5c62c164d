import fc from "fast-check";
import { expect, test } from "vitest";
import { nextRecapAt, nextTryAt, recapDue } from "../../../src/domain/guess/recap.ts";
import { Calendar } from "../../../src/domain/time/calendar.ts";
import { DAY_MS } from "../../../src/domain/time/units.ts";

test("in any zone, yesterday's recap is due from 09:00 until midnight, and the next one at the next 09:00", () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const times = fc.date({ min: new Date("2020-01-01"), max: new Date("2030-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(zones, times, (zone, now) => {
      const calendar = Calendar.of(zone);
      const [today, time] = calendar.minute(now).split(" ");
      const due = recapDue(calendar, now);
      const yesterday = new Date(Date.parse(today) - DAY_MS).toISOString().slice(0, 10);
      expect(due && [due.day, calendar.second(due.dueAt)]).toEqual(
        time < "09:00" ? undefined : [yesterday, `${today} 09:00:00`],
      );
      const tomorrow = new Date(Date.parse(today) + DAY_MS).toISOString().slice(0, 10);
      expect(calendar.second(nextRecapAt(calendar, now))).toBe(`${due ? tomorrow : today} 09:00:00`);
    }),
  );
});

test("the pause between tries doubles, up to half an hour", () => {
  expect([0, 1, 4, 5, 40].map((tries) => nextTryAt(tries, new Date(0)) / 60_000)).toEqual([1, 2, 16, 30, 30]);
});
