// Discord wants a first answer within three seconds. One that would miss them is held, and the real one follows.
import { InteractionResponseType } from "discord.js";
import { DEADLINES_MS } from "../runtime/deadline.ts";
import type { Call } from "./call.ts";
import {
  asReplacement,
  type FirstAnswer,
  isMessageReply,
  isPrivate,
  type Message,
  type MessageReply,
  post,
  privately,
  type Responder,
} from "./replies/reply.ts";

const WORKING = { content: "Working on it…" };
const FORM_TOO_LATE = privately({ content: "That took too long for a form to open. Please try it again." });
const DEFERRED_UPDATE = { type: InteractionResponseType.DeferredMessageUpdate } as const;
const LARGEST_FIRST_FILE = 256 * 1024;

/**
 * For a call that is still running: an import, or one that has to wait. `isDiscreet` is for one that others may not
 * be meant to see. The responder that it returns turns the real answer into an edit or a follow-up.
 */
export async function sayWorking({ origin }: Call, responder: Responder, isDiscreet: boolean): Promise<Responder> {
  if (!origin) {
    await responder.respond(post(privately(WORKING, isDiscreet)), true);
    return afterPlaceholder(responder, isDiscreet);
  }
  // A pressed message stays as it is, because the answer may turn out not to replace it.
  await responder.respond(DEFERRED_UPDATE, true);
  if (!isDiscreet) await responder.followUp(privately(WORKING));
  return afterFirstAnswer(responder, responder.followUp);
}

/** Whether the reply has files that might not reach Discord in the time that is left. */
export function isSlowUpload(reply: FirstAnswer, elapsedMs: number): reply is MessageReply {
  const files = (isMessageReply(reply) && reply.data.files) || [];
  return files.some(({ data }) => data.length > LARGEST_FIRST_FILE || elapsedMs >= DEADLINES_MS.upload);
}

/** For a reply that is ready, but for its upload. It returns a responder as `sayWorking` does. */
export async function defer({ type, data }: MessageReply, responder: Responder): Promise<Responder> {
  if (type === InteractionResponseType.UpdateMessage) {
    await responder.respond(DEFERRED_UPDATE, true);
    return afterFirstAnswer(responder, responder.followUp);
  }
  const { flags } = privately({}, isPrivate(data));
  await responder.respond({ type: InteractionResponseType.DeferredChannelMessageWithSource, data: { flags } }, true);
  return afterPlaceholder(responder, isPrivate(data));
}

/** An edit cannot change who sees a message. */
function afterPlaceholder(responder: Responder, isPlaceholderPrivate: boolean): Responder {
  return afterFirstAnswer(responder, async (message) => {
    if (isPrivate(message) === isPlaceholderPrivate) return responder.edit(asReplacement(message));
    await responder.edit({ content: isPlaceholderPrivate ? "Here it is:" : "I've answered that privately." });
    await responder.followUp(message);
  });
}

function afterFirstAnswer(responder: Responder, show: (message: Message) => Promise<void>): Responder {
  const respond = async (reply: FirstAnswer): Promise<void> => {
    if (reply.type === InteractionResponseType.UpdateMessage) await responder.edit(asReplacement(reply.data));
    if (reply.type === InteractionResponseType.ChannelMessageWithSource) await show(reply.data);
    if (reply.type === InteractionResponseType.Modal) await show(FORM_TOO_LATE);
  };
  return { ...responder, respond };
}
