import { DateTime, IANAZone } from "luxon";
import { quote, Refusal } from "../refusal.ts";
import { DAY_MS } from "./units.ts";

export const PERIODS = ["month", "year", "all"] as const;
export type Period = (typeof PERIODS)[number];

const CACHED_DAYS = 20_000;

/** Asking Intl for an offset is most of the cost of a date, and nearly every day has only one. */
class CachedZone extends IANAZone {
  private readonly dayOffsets = new Map<number, number>();

  override offset(time: number): number {
    const day = Math.floor(time / DAY_MS);
    const offset = this.offsetAtStartOf(day);
    return offset === this.offsetAtStartOf(day + 1) ? offset : super.offset(time);
  }

  private offsetAtStartOf(day: number): number {
    if (this.dayOffsets.size > CACHED_DAYS) this.dayOffsets.clear();
    const offset = this.dayOffsets.get(day) ?? super.offset(day * DAY_MS);
    this.dayOffsets.set(day, offset);
    return offset;
  }
}

/** When a game was played. */
export interface PlayTime {
  /** It orders the log. For a date that was written, it follows from the place's time zone. */
  readonly playedAt: Date;
  /** A date that was typed or read from a file, as `2021-08-31 13:37:00`. Null for a game that was logged as played now. */
  readonly writtenAt: string | null;
}

const calendars = new Map<string, Calendar>();

/** Days, months and clock times as one place sees them. */
export class Calendar {
  private constructor(readonly zone: IANAZone) {}

  static of(zoneName: string): Calendar {
    const calendar = calendars.get(zoneName) ?? new Calendar(new CachedZone(zoneName));
    calendars.set(zoneName, calendar);
    return calendar;
  }

  local(instant: Date): DateTime {
    // A fixed locale keeps the host's digits and month names out of replies.
    return DateTime.fromMillis(instant.getTime(), { zone: this.zone, locale: "en" });
  }

  /** `2021-08-31 13:37:00` */
  second(instant: Date): string {
    const time = instant.getTime();
    return new Date(time + this.zone.offset(time) * 60_000).toISOString().slice(0, 19).replace("T", " ");
  }

  /** `2021-08-31 13:37` */
  minute(instant: Date): string {
    return this.second(instant).slice(0, 16);
  }

  /** `2021-08-31` */
  day(instant: Date): string {
    return this.second(instant).slice(0, 10);
  }

  /** `2021-08` */
  month(instant: Date): string {
    return this.second(instant).slice(0, 7);
  }

  /** How a game's time reads here, to the second. Only one that was logged as played now moves with the time zone. */
  reading({ playedAt, writtenAt }: PlayTime): string {
    return writtenAt ?? this.second(playedAt);
  }

  /** `Tue 31 Aug 2021` */
  dayOf(game: PlayTime): string {
    return DateTime.fromSQL(this.reading(game), { zone: "utc", locale: "en" }).toFormat("ccc d MMM yyyy");
  }

  /** `31 Aug 2021` */
  dateOf(game: PlayTime): string {
    return this.dayOf(game).slice("Tue ".length);
  }

  /** `13:37`. Undefined for a date that was written without a time, which is stored as noon. */
  timeOf(game: PlayTime): string | undefined {
    return game.writtenAt?.endsWith(" 12:00:00") ? undefined : this.reading(game).slice(11, 16);
  }

  /** The time of a game for which this moment was written down. */
  written(playedAt: Date): PlayTime {
    return { playedAt, writtenAt: this.second(playedAt) };
  }

  /** The moment at which this clock read what was written for a game, perhaps under another time zone. */
  momentOf({ playedAt, writtenAt }: PlayTime): Date {
    if (writtenAt === null || writtenAt === this.second(playedAt)) return playedAt;
    return this.momentAt(Date.parse(`${writtenAt}Z`));
  }

  /** When this clock reads what a clock in UTC reads at `clock`. Of an hour that happens twice, it is the first. */
  momentAt(clock: number): Date {
    const earlier = clock - this.zone.offset(clock - DAY_MS) * 60_000;
    const later = clock - this.zone.offset(clock + DAY_MS) * 60_000;
    const readsSo = (time: number): boolean => time + this.zone.offset(time) * 60_000 === clock;
    return new Date(readsSo(earlier) || !readsSo(later) ? earlier : later);
  }

  /** Undefined for all time. */
  startOf(period: Period, now: Date): Date | undefined {
    return period === "all" ? undefined : this.local(now).startOf(period).toJSDate();
  }
}

const ZONE_NAMES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

function zoneKey(text: string): string {
  return text.trim().toLowerCase().replace(/\s+/g, "_");
}

export function zonesLike(text: string): string[] {
  return ZONE_NAMES.filter((name) => zoneKey(name).includes(zoneKey(text)));
}

/** Reads an IANA name in any case, or just its city. */
export function parseZone(text: string): string {
  const key = zoneKey(text);
  const listed = ZONE_NAMES.filter((name) => zoneKey(name) === key || zoneKey(name).endsWith(`/${key}`));
  if (listed.length === 1) return String(listed[0]);
  // Intl lists one name a zone but accepts them all. Abbreviations are left out: "IST" is three different zones.
  if (key.includes("/") && IANAZone.isValidZone(key)) {
    return new Intl.DateTimeFormat("en", { timeZone: key }).resolvedOptions().timeZone;
  }
  throw new Refusal(
    `${quote(text)} is not a time zone that I know. Each is named after one large city: try your capital, or the largest city that shares your clock, as in \`Europe/Berlin\` or \`America/Los_Angeles\`.`,
  );
}
