// The date that was given to a command, as its buttons carry it. 0 means none.
import type { Calendar, PlayTime } from "../../domain/time/calendar.ts";
import type { Context } from "../../interactions/handler.ts";

export function idOfTime(time: PlayTime | undefined): number {
  return time?.writtenAt ? time.playedAt.getTime() : 0;
}

export function timeOfId(playedAt: number, calendar: Calendar): PlayTime | undefined {
  return playedAt ? calendar.written(new Date(playedAt)) : undefined;
}

/** As a form's field holds it. */
export async function dateOfId(playedAt: number, { stores }: Context): Promise<string | undefined> {
  return playedAt ? (await stores.calendar()).minute(new Date(playedAt)) : undefined;
}
