import type { Draft } from "../../db/drafts.ts";
import { AlreadyCounted } from "../../db/places.ts";
import type { DraftOrigin } from "../../db/schema.ts";
import type { Stores } from "../../db/stores.ts";
import { Refusal } from "../../domain/refusal.ts";
import type { MatchSeat } from "../../domain/scores/match.ts";
import { type Person, TOKEN_MS } from "../../interactions/call.ts";
import type { FormValues } from "../../interactions/forms/form.ts";
import { EditConflict } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { holdOrigin, type Message, post, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { FIXED_MESSAGE, fixedLateMessage, refusalMessage } from "./fix-it-view.ts";

/** What was typed into a form that was then refused, by field name. */
export type FormDraft = { readonly typed: Partial<FormValues<string>> } & (
  | { readonly form: "add"; readonly mentioned: readonly Person[] }
  | { readonly form: "record"; readonly mentioned: readonly Person[]; readonly repeats: number }
  | { readonly form: "calc" }
  | { readonly form: "import"; readonly upload: number; readonly asks: string }
  | { readonly form: "edit" | "edit record" | "details"; readonly game: number; readonly prefills: string }
  | { readonly form: "round"; readonly game: number; readonly round: number; readonly prefills: string }
  | {
      readonly form: "cards";
      readonly game: number;
      readonly round: number;
      readonly seat: MatchSeat;
      readonly prefills: string;
    }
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
 * Shows what `attempt` returns, or answers its refusal with a `Fix it` button that brings back what was typed.
 * A form that changes a game replaces the message that it was opened from, also when that takes a second try.
 * `earlier` is the draft that this form was opened from, or 0.
 */
export async function withFixIt(
  context: Context,
  draft: FormDraft,
  earlier: number,
  attempt: () => Promise<Message>,
): Promise<Reply> {
  const { call, stores, now } = context;
  const changesGame = "game" in draft;
  const held = changesGame && earlier ? (await stores.drafts.get(earlier))?.origin : undefined;
  try {
    const message = await attempt();
    if (held) return replaceHeld(context, held, message);
    return changesGame ? redraw(call, message) : post(message);
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof AlreadyCounted) throw error;
    // Having been told of the other edit, the person may now replace it.
    const content = error instanceof EditConflict ? { ...draft, prefills: error.prefills } : draft;
    const holds = changesGame && call.origin?.isPrivate === false;
    const origin = holds ? { token: call.token, at: now.getTime() } : held;
    const refusal = await keepForFixIt(context, content, earlier, error, origin);
    return holds ? holdOrigin(refusal) : post(refusal);
  }
}

/** Stores what was typed, and words the refusal with its `Fix it` button. */
export async function keepForFixIt(
  { call, stores }: Context,
  content: FormDraft,
  earlier: number,
  refusal: Refusal,
  origin?: DraftOrigin | null,
): Promise<Message> {
  // The draft gets a new id, because phones show the first prefill that they ever saw for a form's id.
  const id = await stores.drafts.add({ userId: call.user.id, content, file: null, origin });
  if (earlier) await stores.drafts.delete(earlier);
  return refusalMessage(refusal, id, call.mentioned);
}

/** `Fix it` is on a private message, so the public one is reached with the token of the form that was refused. */
function replaceHeld({ call, now }: Context, { token, at }: DraftOrigin, message: Message): Reply {
  if (now.getTime() - at < TOKEN_MS) return { ...redraw(call, FIXED_MESSAGE), earlier: { token, message } };
  return redraw(call, fixedLateMessage(message));
}

/** Deletes a draft in the commit that saves it, so that its `Fix it` cannot save it again. */
export async function consumeDraft(locked: Stores, id: number): Promise<void> {
  if (id && !(await locked.drafts.delete(id))) {
    throw new Refusal("That form was sent before. Check `/scores list`, and press Fix it if it is still needed.");
  }
}
