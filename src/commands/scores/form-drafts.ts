import { ButtonStyle } from "discord.js";
import type { Draft } from "../../db/drafts.ts";
import { AlreadyCounted } from "../../db/places.ts";
import type { Stores } from "../../db/stores.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { Person } from "../../interactions/call.ts";
import type { FormValues } from "../../interactions/forms/form.ts";
import { EditConflict } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { button, buttonRows } from "../../interactions/replies/components.ts";
import { escapeOutsideCode } from "../../interactions/replies/markdown.ts";
import { post, privately, type Reply } from "../../interactions/replies/reply.ts";
import { fixButton } from "../custom-ids.ts";

/** What was typed into a form that was then refused, by field name. */
export type FormDraft = { readonly typed: Partial<FormValues<string>> } & (
  | { readonly form: "add"; readonly mentioned: readonly Person[] }
  | { readonly form: "calc" }
  | { readonly form: "edit"; readonly game: number; readonly prefills: string }
  | { readonly form: "round"; readonly game: number; readonly round: number; readonly prefills: string }
);

export async function loadFormDraft({ drafts }: Stores, id: number): Promise<Draft<FormDraft> | undefined> {
  const draft = await drafts.get<FormDraft>(id);
  return draft && { ...draft, content: withFieldNames(draft.content) };
}

/** Version 0.1.0 stored the fields as a list, with null for an unchanged one. Its backups can bring those back. */
function withFieldNames(draft: FormDraft): FormDraft {
  if (!Array.isArray(draft.typed)) return draft;
  const names = draft.form === "calc" ? ["hand"] : ["player1", "player2", "player3", "player4", "date"];
  const fields = draft.typed.flatMap((text: string | null, index) => (text === null ? [] : [[names[index], text]]));
  return { ...draft, typed: Object.fromEntries(fields) };
}

/**
 * Answers a refusal with a `Fix it` button that brings back what was typed.
 * `earlier` is the draft that this form was opened from, or 0.
 */
export async function withFixIt(
  { call, stores }: Context,
  draft: FormDraft,
  earlier: number,
  attempt: () => Promise<Reply>,
): Promise<Reply> {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof AlreadyCounted) throw error;
    // Having been told of the other edit, the person may now replace it.
    const content = error instanceof EditConflict ? { ...draft, prefills: error.prefills } : draft;
    // The draft gets a new id, because phones show the first prefill that they ever saw for a form's id.
    const id = await stores.drafts.add({ userId: call.user.id, content, file: null });
    if (earlier) await stores.drafts.delete(earlier);
    const components = buttonRows([button("Fix it", fixButton.id({ draft: id }), ButtonStyle.Primary)]);
    return post(privately({ content: escapeOutsideCode(error.message), components }));
  }
}

/** Deletes a draft in the commit that saves it, so that its `Fix it` cannot save it again. */
export async function consumeDraft(locked: Stores, id: number): Promise<void> {
  if (id && !(await locked.drafts.delete(id))) {
    throw new Refusal("That form was sent before. Check `/scores list`, and press Fix it if it is still needed.");
  }
}
