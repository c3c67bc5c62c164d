import { asReplacement, isMessageReply, type Message, type Reply, type Responder } from "./reply.ts";

/** Sends a reply's first answer, and then whatever comes after it. */
export async function deliver(reply: Reply, responder: Responder): Promise<void> {
  if (!reply.followUps?.length && !reply.earlier) return responder.respond(reply, false);
  const { followUps = [], earlier, ...first } = reply;
  await responder.respond(first, true);
  for (const message of followUps) await responder.followUp(message);
  if (!earlier) return;
  // Someone may have deleted the earlier message, and then a new one takes its place.
  await responder.edit(asReplacement(earlier.message), earlier.token).catch(() => responder.followUp(earlier.message));
}

export function withoutPings(message: Message): Message {
  return { ...message, allowed_mentions: { parse: [] } };
}

export function withoutMentions(responder: Responder): Responder {
  return {
    respond: (reply, more) =>
      responder.respond(isMessageReply(reply) ? { ...reply, data: withoutPings(reply.data) } : reply, more),
    edit: (message, token) => responder.edit(withoutPings(message), token),
    followUp: (message) => responder.followUp(withoutPings(message)),
  };
}
