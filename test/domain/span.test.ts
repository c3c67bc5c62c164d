import { expect, test } from "vitest";
import { Calendar } from "../../src/domain/time/calendar.ts";
import { formatSpan, parseSpan } from "../../src/domain/time/span.ts";

const berlin = Calendar.of("Europe/Berlin");
const now = new Date("2021-11-07T09:15:00Z"); // A Sunday, 10:15 in Berlin.
const read = (from, to) => formatSpan(parseSpan(from, to, berlin, now), berlin);

test.each([
  ["2020", "2020", "2020-01-01 to 2020-12-31"],
  ["last year", "last year", "2020-01-01 to 2020-12-31"],
  ["2021-03", "Mai 2021", "2021-03-01 to 2021-05-31"],
  ["December", "February", "2020-12-01 to 2021-02-28"],
  ["1 Sep", "31 Dec", "2021-09-01 to 2021-12-31"],
  ["September", "march.", "2021-09-01 to 2022-03-31"],
  ["2021-09-01", "2022-06-30", "2021-09-01 to 2022-06-30"],
  ["yesterday", "yesterday", "2021-11-06"],
  ["last night", "last night", "2021-11-06"],
  ["friday 6pm", "saturday 2am", "2021-11-05 18:00 to 2021-11-06 02:00"],
  ["today", undefined, "since 2021-11-07"],
  ["2 hours ago", undefined, "since 2021-11-07 08:15"],
  [undefined, "this month", "up to 2021-11-30"],
  [undefined, undefined, undefined],
])("from %s to %s is %s", (from, to, expected) => {
  expect(read(from, to)).toBe(expected);
});

test("a day is the place's own, also when its clocks change", () => {
  expect(parseSpan("31 Oct", "31 Oct", berlin, now)).toEqual({
    from: new Date("2021-10-30T22:00Z"),
    until: new Date("2021-10-31T23:00Z"),
  });
});

test.each([
  ["2021", "2020", "`to` “2020” is before `from` “2021”"],
  ["2023", "1 May", "is before"],
  ["soon", "3/4/2021", /from: “soon” is not a date.*\nto: .*day-first or month-first/],
  ["1200", undefined, "Check the year"],
  [undefined, "9999-12-31", "Check the year"],
])("from %s to %s is refused", (from, to, reason) => {
  expect(() => read(from, to)).toThrow(reason);
});
