import { InteractionResponseType } from "discord.js";
import { type CommandIds, withCommandLinks } from "./command-links.ts";
import { asReplacement, isMessageReply, type Message, post, type Reply, type Responder } from "./reply.ts";

/**
 * Sends a reply's first answer, and then whatever comes after it. If a part fails, it tries the notice that
 * `noticeOf` gives, and then throws the failure.
 */
export async function deliver(
  reply: Reply,
  responder: Responder,
  noticeOf: (error: unknown) => Message | undefined,
): Promise<void> {
  const { followUps = [], earlier, ...first } = reply;
  const update = first.type === InteractionResponseType.UpdateMessage ? first.data : undefined;
  let isAnswered = false;
  try {
    await responder.respond(first, followUps.length > 0 || earlier !== undefined || update?.ifOutdated !== undefined);
    isAnswered = true;
    for (const message of followUps) await responder.followUp(message);
    if (update) await catchUp(update, responder);
    if (!earlier) return;
    // Someone may have deleted the earlier message, and then a new one takes its place.
    await responder.edit(asReplacement(earlier.message), earlier.token).then(
      () => catchUp(earlier.message, responder, earlier.token),
      () => responder.followUp(earlier.message),
    );
  } catch (error) {
    const notice = noticeOf(error);
    if (notice)
      await Promise.allSettled([isAnswered ? responder.followUp(notice) : responder.respond(post(notice), false)]);
    throw error;
  }
}

/** Whichever edit lands last is checked after that, so the message ends up current. */
async function catchUp(shown: Message, responder: Responder, token?: string): Promise<void> {
  const newer = await shown.ifOutdated?.();
  if (!newer) return;
  await responder.edit(asReplacement(newer), token);
  await catchUp(newer, responder, token);
}

export function withoutPings(message: Message): Message {
  return { ...message, allowed_mentions: { parse: [] } };
}

/** Gives a responder whose messages ping nobody, and have their commands as links. */
export function withFinalTouches(responder: Responder, commandIds: CommandIds): Responder {
  const finish = (message: Message): Message => withoutPings(withCommandLinks(message, commandIds));
  return {
    respond: (reply, more) =>
      responder.respond(isMessageReply(reply) ? { ...reply, data: finish(reply.data) } : reply, more),
    edit: (message, token) => responder.edit(finish(message), token),
    followUp: (message) => responder.followUp(finish(message)),
  };
}
