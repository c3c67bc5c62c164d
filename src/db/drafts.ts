import { and, eq, gt, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { Refusal } from "../domain/refusal.ts";
import { DAY_MS } from "../domain/time/units.ts";
import type { Db } from "./database.ts";
import { type DraftContent, type DraftOrigin, drafts } from "./schema.ts";

export const DRAFT_DAYS = 7;

/** How many are kept. A new one pushes out the oldest, since nobody would go looking for an old one to cancel. */
export const DRAFT_CAPS = { forms: { person: 50, place: 500 }, files: { person: 3, place: 5 } };

export function oldestLiveDraft(now: Date): Date {
  return new Date(now.getTime() - DRAFT_DAYS * DAY_MS);
}

export interface Draft<Content extends DraftContent> {
  readonly userId: string;
  readonly content: Content;
  readonly file: Buffer | null;
  readonly origin?: DraftOrigin | null;
}

/** Unfinished input in one place: what `Fix it` brings back, and files that wait for `Import`. */
export class Drafts {
  constructor(
    private readonly db: Db,
    private readonly place: string,
    private readonly now: Date,
  ) {}

  async add(draft: Draft<DraftContent>): Promise<number> {
    const [row] = await this.db
      .insert(drafts)
      .values({ ...draft, placeId: this.place, createdAt: this.now })
      .returning({ id: drafts.id });
    const [caps, isSameKind] = draft.file
      ? [DRAFT_CAPS.files, isNotNull(drafts.file)]
      : [DRAFT_CAPS.forms, isNull(drafts.file)];
    const beyond = (whose: SQL, cap: number): SQL =>
      sql`(select place_id, id from ${drafts} where ${whose} and ${isSameKind} order by id desc offset ${cap})`;
    // The person's own go first, which may already make room in the place.
    for (const old of [
      beyond(eq(drafts.userId, draft.userId), caps.person),
      beyond(eq(drafts.placeId, this.place), caps.place),
    ]) {
      await this.db.delete(drafts).where(sql`(place_id, id) in ${old}`);
    }
    return Number(row?.id);
  }

  /** The caller knows the kind of content from the control that holds the id. */
  async get<Content extends DraftContent>(id: number): Promise<Draft<Content> | undefined> {
    const [row] = await this.db.select().from(drafts).where(this.live(id));
    refuseErased(row?.content);
    return row as Draft<Content> | undefined;
  }

  /** Without the file, which may be large. */
  async content<Content extends DraftContent>(id: number): Promise<Content | undefined> {
    const [row] = await this.db.select({ content: drafts.content }).from(drafts).where(this.live(id));
    refuseErased(row?.content);
    return row?.content as Content | undefined;
  }

  async origin(id: number): Promise<DraftOrigin | undefined> {
    const [row] = await this.db.select({ origin: drafts.origin }).from(drafts).where(this.live(id));
    return row?.origin ?? undefined;
  }

  async update(id: number, content: DraftContent): Promise<void> {
    await this.db.update(drafts).set({ content }).where(this.live(id));
  }

  /** False if it was gone already. */
  async delete(id: number): Promise<boolean> {
    return (await this.db.delete(drafts).where(this.live(id)).returning({ id: drafts.id })).length > 0;
  }

  private live(id: number): SQL | undefined {
    return and(eq(drafts.placeId, this.place), eq(drafts.id, id), gt(drafts.createdAt, oldestLiveDraft(this.now)));
  }
}

function refuseErased(content: DraftContent | undefined): void {
  if (!content || !("isErased" in content)) return;
  throw new Refusal(
    "That was deleted, because it held someone who has since erased their data with `/privacy delete`. Please start afresh.",
  );
}
