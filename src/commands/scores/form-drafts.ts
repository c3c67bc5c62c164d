import { ButtonStyle } from "discord.js";
import type { Db } from "../../db/database.ts";
import { Drafts } from "../../db/drafts.ts";
import { AlreadyCounted } from "../../db/places.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Person } from "../../interactions/call.ts";
import type { Context } from "../../interactions/command.ts";
import { EditConflict, type Revision } from "../../interactions/forms/revision.ts";
import { button, buttonRows, type Field } from "../../interactions/replies/components.ts";
import { escapeOutsideCode } from "../../interactions/replies/markdown.ts";
import { post, privately, type Reply } from "../../interactions/replies/reply.ts";
import { fixButton } from "../custom-ids.ts";

/** What was typed into a form that was then refused. */
export type FormDraft =
  | { readonly form: "add"; readonly typed: readonly string[]; readonly mentioned: readonly Person[] }
  | { readonly form: "calc"; readonly typed: readonly string[] }
  | ({ readonly form: "edit"; readonly game: number } & Revision)
  | ({ readonly form: "round"; readonly game: number; readonly round: number } & Revision);

export function formDrafts({ call, now }: Context, db: Db): Drafts<FormDraft> {
  return new Drafts(db, call.place, now);
}

export function typedIn(fields: readonly Field[], submitted: Readonly<Record<string, string>>): string[] {
  return fields.map(({ id }) => submitted[id] ?? "");
}

/**
 * Answers a refusal with a `Fix it` button that brings back what was typed.
 * `earlier` is the draft that this form was opened from, or 0.
 */
export async function withFixIt(
  context: Context,
  draft: FormDraft,
  earlier: number,
  attempt: () => Promise<Reply>,
): Promise<Reply> {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof AlreadyCounted) throw error;
    const drafts = formDrafts(context, context.db);
    // Having been told of the other edit, the person may now replace it.
    const content = error instanceof EditConflict ? { ...draft, prefills: error.prefills } : draft;
    // Under a new id, because phones show the first prefill that they ever saw for a form's id.
    const id = await drafts.add({ userId: context.call.user.id, content, file: null });
    if (earlier) await drafts.delete(earlier);
    const components = buttonRows([button("Fix it", fixButton.id({ draft: id }), ButtonStyle.Primary)]);
    return post(privately({ content: escapeOutsideCode(error.message), components }));
  }
}

/** Uses up a draft in the commit that saves it, so that its `Fix it` cannot save it again. */
export async function consumeDraft(context: Context, tx: Db, id: number): Promise<void> {
  if (id && !(await formDrafts(context, tx).delete(id))) {
    throw new Refusal("That form was sent before. Check `/scores list`, and press Fix it if it is still needed.");
  }
}
