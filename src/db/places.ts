import { eq, sql } from "drizzle-orm";
import type { RecapSetting } from "../domain/guess/recap.ts";
import { Refusal } from "../domain/refusal.ts";
import type { Db } from "./database.ts";
import { places, receipts } from "./schema.ts";

/** What the stores need to know of an interaction. */
export interface Caller {
  readonly id: string;
  readonly place: string;
  readonly user: Named;
  readonly mentioned: readonly Named[];
  /** Set only in a chat of two. It has the other person, if Discord says who that is. */
  readonly chatOfTwo?: { readonly other: Named | undefined };
}

export interface Named {
  readonly id: string;
  readonly name: string;
  readonly username?: string;
}

export class AlreadyCounted extends Refusal {
  constructor() {
    super("That one was already counted.");
  }
}

export function directMessagePlace(userId: string): string {
  return `dm:${userId}`;
}

/** Direct messages between people, or a group's. */
export function chatPlace(channelId: string): string {
  return `chat:${channelId}`;
}

export function isServer(place: string): boolean {
  return /^\d+$/.test(place);
}

export async function timeZoneOf(db: Db, place: string): Promise<string | undefined> {
  const [row] = await db.select({ timeZone: places.timeZone }).from(places).where(eq(places.id, place));
  return row?.timeZone ?? undefined;
}

export type ImportAnswers = typeof places.$inferSelect.importAnswers;

export async function importAnswersOf(db: Db, place: string): Promise<ImportAnswers> {
  const [row] = await db.select({ answers: places.importAnswers }).from(places).where(eq(places.id, place));
  return row?.answers ?? [];
}

export async function setImportAnswers(db: Db, place: string, importAnswers: ImportAnswers): Promise<void> {
  await db.update(places).set({ importAnswers }).where(eq(places.id, place));
}

/** Undefined while the recap is off. */
export async function recapSettingOf(db: Db, place: string): Promise<RecapSetting | undefined> {
  const [row] = await db.select().from(places).where(eq(places.id, place));
  return row?.recapChannelId ? { channelId: row.recapChannelId, stop: row.recapStop } : undefined;
}

export async function setRecapChannel(db: Db, place: string, channelId: string | null, now: Date): Promise<void> {
  const recap = { recapChannelId: channelId, recapSince: channelId ? now : null, recapStop: null };
  await db.update(places).set(recap).where(eq(places.id, place));
}

export async function markToldZone(db: Db, place: string): Promise<void> {
  await db.update(places).set({ wasToldZone: true }).where(eq(places.id, place));
}

/** Holds the place's row until the transaction ends, which puts all changes to its log in one order. */
export async function lockPlace(tx: Db, id: string): Promise<void> {
  // An update that is ruled out still locks the row.
  await tx.insert(places).values({ id }).onConflictDoUpdate({ target: places.id, set: { id }, setWhere: sql`false` });
}

/** Refuses an interaction that has written before. */
export async function takeReceipt(tx: Db, interactionId: string): Promise<void> {
  const taken = await tx.insert(receipts).values({ id: interactionId }).onConflictDoNothing().returning();
  if (taken.length === 0) throw new AlreadyCounted();
}
