import { InteractionResponseType } from "discord.js";
import type { Stores } from "../../db/stores.ts";
import { sum } from "../../domain/numbers.ts";
import { Refusal } from "../../domain/refusal.ts";
import { withDeadline } from "../../runtime/deadline.ts";
import { asReplacement, isPrivate, type Message, post, privately, type Responder } from "../replies/reply.ts";
import type { Job } from "./job.ts";

const PROGRESS_AFTER_MS = 1800;
const PROGRESS_EVERY_MS = 2000;
/** A larger upload might not reach Discord within the first answer's three seconds. */
const LARGEST_FIRST_ANSWER = 256 * 1024;

/**
 * Quick work gets one answer, like any command, which keeps its refusals private. Slow work shows its progress
 * and then edits that. `explain` turns a failure into a private message.
 */
export async function runJob(
  { placeholder, work }: Job,
  stores: Stores,
  responder: Responder,
  elapsedMs: number,
  explain: (error: unknown) => Promise<Message>,
): Promise<void> {
  const isUpdate = placeholder.type === InteractionResponseType.UpdateMessage;
  let progress = placeholder.data.content;
  let acknowledged = false;
  // Buttons stay while the work runs, so that they are still there if the process is killed.
  const showProgress = (): Promise<void> => {
    // A lost progress report must not stop the result from being sent.
    if (acknowledged) return responder.edit({ content: progress }).catch(() => {});
    acknowledged = true;
    return responder.respond(
      { type: placeholder.type, data: privately({ content: progress }, isPrivate(placeholder.data)) },
      true,
    );
  };

  const working = work(stores, (text) => {
    progress = text;
  }).then(
    (messages) => ({ messages }),
    async (error: unknown) => ({ failure: await explain(error), isRefused: error instanceof Refusal }),
  );
  let result: Awaited<typeof working> | undefined;
  try {
    for (let wait = PROGRESS_AFTER_MS - elapsedMs; !result; wait = PROGRESS_EVERY_MS) {
      result = await withDeadline(Math.max(wait, 0), working).catch(() => showProgress().then(() => undefined));
    }
  } finally {
    await working; // Even if Discord is out of reach, shutdown must wait for it.
  }

  if ("failure" in result) {
    if (!acknowledged) return responder.respond(post(result.failure), false);
    // After a fault, the commit may have succeeded although its confirmation was lost.
    await responder.edit({ content: result.isRefused ? "That didn't go through." : "I couldn't confirm that." });
    return responder.followUp(result.failure);
  }

  const [first, ...rest] = result.messages;
  if (!acknowledged && sum((first.files ?? []).map(({ data }) => data.length)) > LARGEST_FIRST_ANSWER)
    await showProgress();
  if (acknowledged) await responder.edit(asReplacement(first));
  else
    await responder.respond({ type: placeholder.type, data: isUpdate ? asReplacement(first) : first }, rest.length > 0);
  for (const message of rest) await responder.followUp(message);
}
