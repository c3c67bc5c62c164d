import fc from "fast-check";
import { DateTime } from "luxon";
import { describe, expect, test } from "vitest";
import { orRefusal, Refusal } from "../../src/domain/refusal.ts";
import { Calendar, parseZone } from "../../src/domain/time/calendar.ts";
import { orderShownBy, parseDate, parseFileDate } from "../../src/domain/time/parse-date.ts";

const berlin = Calendar.of("Europe/Berlin");
const now = new Date("2021-11-07T09:15:00Z"); // A Sunday, 10:15 in Berlin.
const typed = (text) => berlin.minute(parseDate(text, berlin, now));

describe("a typed date", () => {
  test.each([
    ["2021-08-31 13:37", "2021-08-31 13:37"],
    ["2021-08-31T11:37:00.000Z", "2021-08-31 13:37"],
    ["2021-08-31 08:07 -03:30", "2021-08-31 13:37"],
    ["2021-08-31", "2021-08-31 12:00"],
    ["20210831", "2021-08-31 12:00"],
    ["31 Aug 2021", "2021-08-31 12:00"],
    ["Tuesday, August 31st, 2021 at 1:37 PM", "2021-08-31 13:37"],
    ["31. März 2021", "2021-03-31 12:00"],
    ["2021 Aug 31", "2021-08-31 12:00"],
    ["31/08/2021", "2021-08-31 12:00"],
    ["8/31/99 12am", "1999-08-31 00:00"],
    ["31-08-21", "2021-08-31 12:00"],
    ["5.5.2021", "2021-05-05 12:00"],
    ["31 Aug", "2021-08-31 12:00"],
    ["24.12.", "2020-12-24 12:00"],
    ["２０２１－０８－３１", "2021-08-31 12:00"],
    ["today", "2021-11-07 10:15"],
    ["2021-11-07", "2021-11-07 10:15"],
    ["9:30", "2021-11-07 09:30"],
    ["Yesterday", "2021-11-06 12:00"],
    ["friday 8pm", "2021-11-05 20:00"],
    ["sunday", "2021-11-07 10:15"],
    ["last sunday", "2021-10-31 12:00"],
    ["3 days ago", "2021-11-04 12:00"],
    ["2 weeks ago", "2021-10-24 12:00"],
    ["a week ago", "2021-10-31 12:00"],
    ["two days ago", "2021-11-05 12:00"],
    ["the day before yesterday", "2021-11-05 12:00"],
    ["yesterday evening", "2021-11-06 19:00"],
    ["Gestern Abend.", "2021-11-06 19:00"],
    ["last night", "2021-11-06 21:00"],
    ["last night at 8:30", "2021-11-06 20:30"],
    ["on Friday afternoon", "2021-11-05 15:00"],
    ["31 Aug, morning", "2021-08-31 09:00"],
    ["8pm yesterday", "2021-11-06 20:00"],
    ["thurs", "2021-11-04 12:00"],
    ["earlier today", "2021-11-07 10:15"],
    ["this morning", "2021-11-07 09:00"],
    ["this morning 8:30", "2021-11-07 08:30"],
    ["this evening", "2021-11-07 10:15"],
    ["2 hours ago", "2021-11-07 08:15"],
    ["an hour ago", "2021-11-07 09:15"],
    ["half an hour ago", "2021-11-07 09:45"],
    ["20min ago", "2021-11-07 09:55"],
    ["4.10.2021", "2021-10-04 12:00"],
    ["4.10.", "2021-10-04 12:00"],
    ["8.31.2021", "2021-08-31 12:00"],
    ["Tuesday 8.30pm", "2021-11-02 20:30"],
    ["8.10 pm Tuesday", "2021-11-02 20:10"],
    ["Tuesday 20.30", "2021-11-02 20:30"],
    ["Tuesday 8.30", "2021-11-02 08:30"],
    ["yesterday at 20.10", "2021-11-06 20:10"],
    ["4.10.2021 20.05", "2021-10-04 20:05"],
    ["Dienstag 20.10 Uhr", "2021-11-02 20:10"],
    ["hier 20h30", "2021-11-06 20:30"],
    ["9.45", "2021-11-07 09:45"],
    ["20.10", "2021-10-20 12:00"],
  ])("%s is %s", (text, minute) => {
    expect(typed(text)).toBe(minute);
  });

  test.each([
    ["01/02/2021", "could be day-first or month-first. Write `1 Feb 2021` or `2 Jan 2021`."],
    ["4.12.2021", "is in the future"],
    ["tomorrow morning", "is in the future"],
    ["21-08-15", "could be day-first or month-first"],
    ["2021-11-08", "is in the future"],
    ["today 11:00", "is in the future"],
    ["tomorrow", "is in the future"],
    ["2021-02-30", "not a date"],
    ["29 Feb", "not a date"],
    ["2021-08-31 25:00", "not a date"],
    ["2021-08-31 13:00 pm", "not a date"],
    ["Tuesday 20.10", "Write `20:10` for the time"],
    ["soon", "not a date"],
    ["1921-08-31", "before 1970"],
  ])("%s is refused", (text, reason) => {
    expect(() => typed(text)).toThrow(reason);
  });

  test("any past minute comes back from each way of writing it, in any zone", () => {
    const zones = fc.constantFrom(
      "UTC",
      "Europe/Berlin",
      "America/St_Johns",
      "Australia/Lord_Howe",
      "Pacific/Kiritimati",
    );
    const formats = fc.constantFrom(
      "yyyy-MM-dd HH:mm",
      "yyyy/M/d H:mm:ss",
      "d MMM yyyy HH:mm",
      "MMMM d, yyyy h:mm a",
      "ccc d-MMM-yy H:mm",
    );
    fc.assert(
      fc.property(
        fc.date({ min: new Date("1980-01-01"), max: now, noInvalidDate: true }),
        zones,
        formats,
        (date, zone, format) => {
          const local = DateTime.fromJSDate(date, { zone }).setLocale("en");
          const calendar = Calendar.of(zone);
          expect(calendar.minute(parseDate(local.toFormat(format), calendar, now))).toBe(
            local.toFormat("yyyy-MM-dd HH:mm"),
          );
        },
      ),
    );
  });

  test("any text is a past date or is refused", () => {
    const nearly = fc.array(fc.constantFrom(..."0123-/.: ", "2021", "aug", "pm", "z")).map((parts) => parts.join(""));
    fc.assert(
      fc.property(fc.oneof(nearly, fc.string({ unit: "binary" })), (text) => {
        const date = orRefusal(() => parseDate(text, berlin, now));
        if (!(date instanceof Refusal)) expect(date.getTime()).toBeLessThanOrEqual(now.getTime());
      }),
    );
  });

  test("in the hour that happens twice means the first, and in the one that is skipped moves on", () => {
    expect(parseDate("2021-10-31 02:30", berlin, now).toISOString()).toBe("2021-10-31T00:30:00.000Z");
    expect(typed("2021-03-28 02:30")).toBe("2021-03-28 03:30");
  });
});

describe("a date in a file", () => {
  const read = (text, order) => berlin.minute(parseFileDate(text, berlin, now, order).playedAt);

  test("follows its column's order, and means the same at any time of reading", () => {
    expect([read("1/2/2021", "day-first"), read("1/2/2021", "month-first"), read("2021-11-07", "day-first")]).toEqual([
      "2021-02-01 12:00",
      "2021-01-02 12:00",
      "2021-11-07 12:00",
    ]);
    expect(() => read("yesterday")).toThrow("not a date");
    expect(() => read("31 Aug")).toThrow("has no year");
    expect(() => read("2021-11-09")).toThrow("in the future");
    expect(() => parseFileDate("29 Feb", berlin, now, undefined, 2021)).toThrow("not a date");
  });

  test.each([
    ["2021-03-28 02:30", "2021-03-28 02:30:00", "2021-03-28T01:30Z"],
    ["2021-10-31 02:30", "2021-10-31 02:30:00", "2021-10-31T00:30Z"],
    ["2021-10-31 02:30+01:00", "2021-10-31 02:30:00", "2021-10-31T01:30Z"],
    ["2021-10-31 12:00", "2021-10-31 12:00:00", "2021-10-31T11:00Z"],
    ["Thu Apr 01 2021 00:00:00 GMT+0900 (Japan Standard Time)", "2021-04-01 00:00:00", "2021-03-31T22:00Z"],
    ["2021-04-01T23:00:00Z", "2021-04-02 01:00:00", "2021-04-01T23:00Z"],
  ])("%s reads as it is written, unless it is a stamp in UTC", (text, writtenAt, moment) => {
    expect(parseFileDate(text, berlin, now)).toEqual({ writtenAt, playedAt: new Date(moment) });
  });

  test("tells what it can about the order", () => {
    expect(["31/8/2021", "8/31/2021", "1/2/2021", "5/5/2021", "2021-01-02"].map(orderShownBy)).toEqual([
      "day-first",
      "month-first",
      "either",
      undefined,
      undefined,
    ]);
  });
});

describe("a time zone", () => {
  test.each([
    ["europe/berlin", "Europe/Berlin"],
    ["new york", "America/New_York"],
    ["utc", "UTC"],
    ["US/Pacific", "America/Los_Angeles"],
  ])("%s is %s", (text, zone) => {
    expect(parseZone(text)).toBe(zone);
  });

  test.each(["IST", "+02:00", "Mars/Olympus", ""])("%j is refused", (text) => {
    expect(() => parseZone(text)).toThrow("not a time zone");
  });

  test("every listed name is read back as itself, in any case", () => {
    const names = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
    fc.assert(
      fc.property(names, (name) => {
        expect(parseZone(name.toUpperCase())).toBe(name);
      }),
    );
  });

  test("keeps its offsets right over more days than it remembers", () => {
    const calendar = Calendar.of("Asia/Kathmandu");
    const noons = Array.from({ length: 21_000 }, (_, day) =>
      calendar.minute(new Date((6000 + day + 0.5) * 86_400_000)).slice(-5),
    );
    expect(new Set(noons)).toEqual(new Set(["17:45"]));
  });
});
