// What was typed for a command or a form waits as a draft if it is refused, or if its names need a question.
import { ButtonStyle } from "discord.js";
import { DRAFT_CAPS, DRAFT_DAYS } from "../../db/drafts.ts";
import type { LockedLog } from "../../db/log/locked-log.ts";
import { AlreadyCounted } from "../../db/places.ts";
import type { DraftOrigin } from "../../db/schema.ts";
import type { Stores } from "../../db/stores.ts";
import { isolate } from "../../domain/isolate.ts";
import { type Answer, OpenQuestions, type Question } from "../../domain/log/doubts.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { MENTION, type Person, TOKEN_MS } from "../../interactions/call.ts";
import type { FormValues } from "../../interactions/forms/form.ts";
import { EditConflict } from "../../interactions/forms/revision.ts";
import type { Context } from "../../interactions/handler.ts";
import { button, buttonRows } from "../../interactions/replies/components.ts";
import { escapeOutsideCode, lines } from "../../interactions/replies/markdown.ts";
import {
  holdOrigin,
  isPrivate,
  type Message,
  post,
  privately,
  type Reply,
  redraw,
} from "../../interactions/replies/reply.ts";
import { type Asked, questionMessage, type Resume, unanswered } from "./name-question.ts";

/** About one phone screen, and well within a message. */
const MISTAKES_LENGTH = 900;
/** A name with one of these would not be read back as one name. */
const UNSPELLABLE = /[\d:=,;&+/]/;
const ANSWERED = privately({ content: lines("Saved.", "-# `/scores aliases` shows the names that I remember.") });

export interface FormDraft {
  readonly typed: Partial<FormValues<string>>;
  /** Empty unless the form corrects what is stored. It is then a revision. */
  readonly prefills: string;
  readonly asked?: Asked;
}

/** What someone has sent. It has `asked` when it comes back with an answer. */
export interface Entry extends Partial<FormDraft> {
  readonly typed: FormDraft["typed"];
  /** The draft that it comes from, or 0. */
  readonly draft: number;
}

export interface Attempt extends Entry {
  /** The id of a button that opens this form with a draft. An entry that has no form has none. */
  fixId?(draft: number): string;
  /** An entry that has no names needs none. */
  readonly resume?: Resume;
}

/** Undefined for the id 0, which a form that opens afresh has. */
export async function loadDraft({ call, stores }: Context, id: number): Promise<FormDraft | undefined> {
  if (id === 0) return undefined;
  const draft = await stores.drafts.get<FormDraft>(id);
  if (draft?.userId === call.user.id && !draft.file) return draft.content;
  throw new Refusal(
    `That entry was sent again or erased since, or is too old: I keep a person's last ${DRAFT_CAPS.forms.person} and a group's last ${DRAFT_CAPS.forms.place}, for ${DRAFT_DAYS} days. Use the newest Fix it, or start afresh.`,
  );
}

/** Deletes a draft in the commit that saves it, so that its `Fix it` cannot save it again. */
export async function consumeDraft(locked: Stores, id: number): Promise<void> {
  if (id && !(await locked.drafts.delete(id))) {
    throw new Refusal("That form was sent before. Check `/scores list`, and press Fix it if it is still needed.");
  }
}

/** Changes the log by an entry, with the answers that it has. `sentAt` is the moment that its dates count from. */
export function changeByEntry<T>(
  { stores, now }: Context,
  { draft, asked }: Entry,
  work: (log: LockedLog, sentAt: Date, locked: Stores) => Promise<T>,
): Promise<T> {
  return stores.changeLog(async (log, locked) => {
    await consumeDraft(locked, draft);
    log.doubts.answers = asked?.answers ?? [];
    return work(log, asked ? new Date(asked.at) : now, locked);
  });
}

/**
 * Shows what `save` returns, or answers its refusal with `Fix it` or a question. A revision replaces the message
 * that it was opened from, also when that takes a second try.
 */
export async function withFixIt(context: Context, attempt: Attempt, save: () => Promise<Message>): Promise<Reply> {
  const { call, stores, now } = context;
  const isRevision = Boolean(attempt.prefills);
  const held = isRevision && attempt.draft ? await stores.drafts.origin(attempt.draft) : undefined;
  try {
    const message = await save();
    if (held) return replaceHeld(context, held, message);
    if (attempt.asked && !isPrivate(message)) return { ...redraw(call, ANSWERED), followUps: [message] };
    return isRevision || attempt.asked ? redraw(call, message) : post(message);
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof AlreadyCounted) throw error;
    if (!attempt.fixId && !(error instanceof OpenQuestions)) throw error;
    // Having been told of the other edit, the person may now replace it.
    const kept = error instanceof EditConflict ? { ...attempt, prefills: error.prefills } : attempt;
    const holds = isRevision && call.origin?.isPrivate === false;
    const origin = holds ? { token: call.token, at: now.getTime() } : held;
    const refusal = await keepForFixIt(context, kept, error, origin);
    if (attempt.asked) return redraw(call, refusal);
    return holds ? holdOrigin(refusal) : post(refusal);
  }
}

/** Stores what was typed, and words the refusal with its buttons. */
export async function keepForFixIt(
  context: Context,
  attempt: Attempt,
  refusal: Refusal,
  origin?: DraftOrigin | null,
): Promise<Message> {
  const { call, stores, now } = context;
  const { typed, prefills = "", draft, fixId } = attempt;
  const questions = refusal instanceof OpenQuestions ? refusal.questions : undefined;
  const asked = questions && askedOf(attempt, questions, now);
  const content: FormDraft = { typed: await withMentionsSpelt(context, typed), prefills, asked };
  // The draft gets a new id, because phones show the first prefill that they ever saw for a form's id.
  const id = await stores.drafts.add({ userId: call.user.id, content, file: null, origin });
  if (draft) await stores.drafts.delete(draft);
  const fixIt = fixId ? [button("Fix it", fixId(id), questions ? undefined : ButtonStyle.Primary)] : [];
  if (questions) return questionMessage(questions, id, fixIt);
  return privately({ content: mistakesText(refusal, call.mentioned), components: buttonRows(fixIt) });
}

function askedOf({ resume, asked }: Attempt, questions: readonly Question[], now: Date): Asked | undefined {
  const isAskedAgain = (answer: Answer): boolean =>
    questions.some(({ kind, name }) => kind === answer.kind && name === answer.name);
  const given = asked?.answers.filter((answer) => !isAskedAgain(answer)) ?? [];
  return resume && { resume, at: asked?.at ?? now.getTime(), answers: [...questions.map(unanswered), ...given] };
}

/** A form would show a mention as its raw id, so it becomes `@Ben` wherever that means the same member. */
async function withMentionsSpelt({ call, stores }: Context, typed: FormDraft["typed"]): Promise<FormDraft["typed"]> {
  if (!Object.values(typed).join().match(MENTION)) return typed;
  await stores.remember([...call.mentioned, call.user]);
  const { roster } = await stores.log();
  const spell = (raw: string, userId: string, at: number, text: string): string => {
    const name = [call.user, ...call.mentioned].find(({ id }) => id === userId)?.name;
    const meant = name && !UNSPELLABLE.test(name) ? orRefusal(() => roster.fit(`@${name}`).sure) : undefined;
    if (meant instanceof Refusal || meant?.userId !== userId) return raw;
    return /^[-\d<]/.test(text.slice(at + raw.length)) ? `@${name} ` : `@${name}`;
  };
  return Object.fromEntries(Object.entries(typed).map(([field, text]) => [field, text?.replace(MENTION, spell)]));
}

function mistakesText({ message }: Refusal, mentioned: readonly Person[]): string {
  // Nobody typed a mention's id, so it is quoted by name.
  const byName = message.replace(MENTION, (raw, userId: string) => {
    const person = mentioned.find(({ id }) => id === userId);
    return person ? `@${isolate(person.name.replaceAll("`", "'"))}` : raw;
  });
  const mistakes = byName.split("\n").map(escapeOutsideCode);
  const fits = (count: number): boolean => count === 1 || mistakes.slice(0, count).join().length <= MISTAKES_LENGTH;
  const shown = mistakes.filter((_, index) => fits(index + 1));
  if (shown.length < mistakes.length) shown.push("…and more.");
  return shown.join("\n\n");
}

/** `Fix it` is on a private message, so the public one is reached with the token of the form that was refused. */
function replaceHeld({ call, now }: Context, { token, at }: DraftOrigin, message: Message): Reply {
  if (now.getTime() - at < TOKEN_MS) {
    const fixed = privately({ content: "Saved. The message that you started from shows it." });
    return { ...redraw(call, fixed), earlier: { token, message } };
  }
  // A second public sheet would stand beside one that can no longer be edited, so this one is private.
  const late =
    "Saved. The message that you started from is too old for me to update, and catches up with its next change.";
  return redraw(call, privately({ ...message, content: lines(late, message.content), components: [] }));
}
