// An erasure takes the person's own drafts, and other people's that hold them.
import { and, eq, inArray, or, sql } from "drizzle-orm";
import { memberRef } from "../domain/log/doubts.ts";
import { namesPlayer } from "../domain/log/named-in-text.ts";
import { containsName, matchKey } from "../domain/text.ts";
import type { Db } from "./database.ts";
import { type DraftContent, drafts } from "./schema.ts";

/** The fields of a form that take players. A title or a note has a person only by a mention. */
const PLAYER_FIELD = /^(players?\d*|winner)$/;

/** The row stays, so that its button can say what became of it. */
const EMPTIED = { content: { isErased: true }, file: null, origin: null } as const;

/** A mention means them in any place, but a name only in the places that know them. */
export async function eraseDrafts(
  tx: Db,
  userId: string,
  names: readonly string[],
  knownIn: readonly string[],
): Promise<void> {
  await tx
    .update(drafts)
    .set({ ...EMPTIED, userId: "" })
    .where(eq(drafts.userId, userId));

  const candidates = await tx
    .select({ placeId: drafts.placeId, id: drafts.id, content: drafts.content })
    .from(drafts)
    .where(or(inArray(drafts.placeId, knownIn), sql`strpos(${drafts.content}::text, ${userId}) > 0`));
  for (const { placeId, id, content } of candidates) {
    if (!holds(content, userId, knownIn.includes(placeId) ? names : [])) continue;
    await tx
      .update(drafts)
      .set(EMPTIED)
      .where(and(eq(drafts.placeId, placeId), eq(drafts.id, id)));
  }
}

function holds(content: DraftContent, userId: string, names: readonly string[]): boolean {
  if ("isErased" in content) return false;
  if ("fileName" in content) {
    // Its question about names may offer them.
    if (JSON.stringify(content).includes(`"${memberRef(userId)}"`)) return true;
    const keys = [userId, ...names.map(matchKey)];
    // A file with too many names to list is taken to hold them.
    return content.nameKeys?.some((key) => keys.includes(matchKey(key))) ?? true;
  }
  if (content.asked?.answers.some(({ offered }) => offered.includes(memberRef(userId)))) return true;
  const mentions = [userId, ...names.map((name) => `@${name}`)];
  return Object.entries(content.typed).some(([field, text = ""]) => {
    if (!PLAYER_FIELD.test(field)) return mentions.some((mention) => containsName(text, mention));
    return containsName(text, userId) || names.some((name) => namesPlayer(text, name));
  });
}
