// Any call can be slow: an import, or one that has to wait. It then says so, and is answered when it is done.
import { InteractionResponseType } from "discord.js";
import type { Call } from "./call.ts";
import { deliver } from "./replies/deliver.ts";
import {
  asReplacement,
  type FirstAnswer,
  isPrivate,
  type Message,
  post,
  privately,
  type Reply,
  type Responder,
} from "./replies/reply.ts";

const WORKING = { content: "Working on it…" };
const FORM_TOO_LATE = privately({ content: "That took too long for a form to open. Please try it again." });

/** `isDiscreet` is for a call that others may not be meant to see. */
export async function answerLate(
  call: Call,
  responder: Responder,
  finishing: Promise<Reply>,
  isDiscreet: boolean,
): Promise<void> {
  // Even if Discord is out of reach, shutdown must wait for the work.
  const held = await holdAnswer(call, responder, isDiscreet).finally(() => finishing);
  await deliver(await finishing, held);
}

/** Gives Discord its first answer. The responder that it returns turns the real one into an edit or a follow-up. */
async function holdAnswer({ origin }: Call, responder: Responder, isDiscreet: boolean): Promise<Responder> {
  // A pressed message stays as it is, because the answer may turn out not to replace it.
  const deferral = { type: InteractionResponseType.DeferredMessageUpdate } as const;
  await responder.respond(origin ? deferral : post(privately(WORKING, isDiscreet)), true);
  if (origin && !isDiscreet) await responder.followUp(privately(WORKING));

  const show = async (message: Message): Promise<void> => {
    if (origin) return responder.followUp(message);
    if (isPrivate(message) === isDiscreet) return responder.edit(asReplacement(message));
    await responder.edit({ content: isDiscreet ? "Here it is:" : "I've answered that privately." });
    await responder.followUp(message);
  };
  const respond = async (reply: FirstAnswer): Promise<void> => {
    if (reply.type === InteractionResponseType.UpdateMessage) await responder.edit(asReplacement(reply.data));
    if (reply.type === InteractionResponseType.ChannelMessageWithSource) await show(reply.data);
    if (reply.type === InteractionResponseType.Modal) await show(FORM_TOO_LATE);
  };
  return { ...responder, respond };
}
