import { and, eq, exists, gt, gte, isNotNull, isNull, lte, min, or, type SQL, sql } from "drizzle-orm";
import { Card } from "../../domain/guess/card.ts";
import { earliestOpenDay, weekEndedBy } from "../../domain/guess/daily.ts";
import { nextRecapAt, nextTryAt, type RecapStop, recapDue } from "../../domain/guess/recap.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import { DAY_MS } from "../../domain/time/units.ts";
import type { Db } from "../database.ts";
import { dailyCards, places } from "../schema.ts";

export interface DueRecap {
  readonly place: string;
  readonly channelId: string;
  readonly day: string;
  readonly tries: number;
  /** When the earliest try began that may have reached the channel. */
  readonly unsureSince: Date | null;
}

const IS_ON = and(isNotNull(places.recapChannelId), isNull(places.recapStop));

/** The recaps of every place. No schedule is stored, so a change of time zone or of the clocks has none to mend. */
export class RecapQueue {
  constructor(
    private readonly db: Db,
    private readonly hostZone: string,
  ) {}

  /** Every process gets them in the same order, with first tries ahead of repeats. */
  async due(now: Date, limit: number): Promise<DueRecap[]> {
    const mornings = (await this.zones()).flatMap(({ zone }) => {
      const morning = recapDue(Calendar.of(zone ?? this.hostZone), now);
      return morning ? { zone: zone ?? "", ...morning } : [];
    });
    if (mornings.length === 0) return [];
    for (const { zone, day } of mornings) await this.closeWeek(zone, day);
    return this.db
      .select({
        place: places.id,
        channelId: sql<string>`${places.recapChannelId}`,
        day: dailyCards.day,
        tries: dailyCards.recapTries,
        unsureSince: dailyCards.recapUnsureSince,
      })
      .from(places)
      .innerJoin(
        sql`json_to_recordset(${JSON.stringify(mornings)}::text::json) as morning(zone text, day text, "dueAt" timestamptz)`,
        sql`morning.zone = coalesce(${places.timeZone}, '') and morning."dueAt" >= ${places.recapSince}`,
      )
      .innerJoin(dailyCards, and(eq(dailyCards.placeId, places.id), eq(dailyCards.day, sql`morning.day`)))
      .where(and(IS_ON, or(eq(dailyCards.recapTries, 0), lte(dailyCards.recapRetryAt, now))))
      .orderBy(dailyCards.recapTries, places.id)
      .limit(limit);
  }

  /** A recap's tries are kept with its day's card, so a week that was played needs one for its Sunday. */
  private async closeWeek(zone: string, day: string): Promise<void> {
    const monday = weekEndedBy(day);
    if (!monday) return;
    await this.db.execute(sql`
      insert into ${dailyCards} (place_id, day, suit, number)
      select id, ${day}, 1 + floor(random() * 4), 1 + floor(random() * 13) from ${places}
      where ${IS_ON} and coalesce(time_zone, '') = ${zone}
        and (select max(day) from ${dailyCards} where place_id = places.id and day between ${monday} and ${day}) < ${day}
      order by id
      on conflict do nothing`);
  }

  /** When a recap next comes due, or is to be tried again. Undefined while no place has one. */
  async nextAfter(now: Date): Promise<Date | undefined> {
    const zones = await this.zones();
    if (zones.length === 0) return undefined;
    const mornings = zones.map(({ zone }) => nextRecapAt(Calendar.of(zone ?? this.hostZone), now));
    // Only yesterday's recap is ever tried, which spares reading every card that was dealt.
    const yesterday = earliestOpenDay(new Date(now.getTime() - DAY_MS));
    const [retry] = await this.db
      .select({ at: min(dailyCards.recapRetryAt) })
      .from(places)
      .innerJoin(dailyCards, and(eq(dailyCards.placeId, places.id), gte(dailyCards.day, yesterday)))
      .where(and(IS_ON, gt(dailyCards.recapRetryAt, now)));
    const times = retry?.at ? [...mornings, retry.at] : mornings;
    return new Date(Math.min(...times.map(Number)));
  }

  private zones(): Promise<{ zone: string | null }[]> {
    return this.db.selectDistinct({ zone: places.timeZone }).from(places).where(IS_ON);
  }

  /** Begins a try, and gives the day's card. Undefined if another process was first, or the setting has changed. */
  async claim(recap: DueRecap, now: Date): Promise<Card | undefined> {
    const isOpen = or(eq(dailyCards.recapTries, 0), isNotNull(dailyCards.recapRetryAt));
    const isWanted = exists(
      this.db
        .select()
        .from(places)
        .where(and(IS_ON, settingOf(recap))),
    );
    const [row] = await this.db
      .update(dailyCards)
      .set({
        recapTries: recap.tries + 1,
        recapRetryAt: nextTryAt(recap.tries, now),
        recapUnsureSince: recap.unsureSince ?? now,
      })
      .where(and(cardOf(recap), eq(dailyCards.recapTries, recap.tries), isOpen, isWanted))
      .returning();
    return row && new Card(row.suit, row.number);
  }

  /** Records that no try before `now` reached the channel. */
  async markUnposted(recap: DueRecap, now: Date): Promise<void> {
    await this.db.update(dailyCards).set({ recapUnsureSince: now }).where(cardOf(recap));
  }

  /** Ends the tries at this day's recap. */
  async settle(recap: DueRecap): Promise<void> {
    await this.db.update(dailyCards).set({ recapRetryAt: null, recapUnsureSince: null }).where(cardOf(recap));
  }

  /** Ends the place's recaps, until someone switches them on again. */
  async stop(recap: DueRecap, recapStop: RecapStop): Promise<void> {
    await this.db.update(places).set({ recapStop }).where(settingOf(recap));
  }
}

function settingOf({ place, channelId }: DueRecap): SQL | undefined {
  return and(eq(places.id, place), eq(places.recapChannelId, channelId));
}

function cardOf({ place, day }: DueRecap): SQL | undefined {
  return and(eq(dailyCards.placeId, place), eq(dailyCards.day, day));
}
