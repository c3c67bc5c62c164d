// What a person is told when a call fails. It tells a mistake from a fault, and a busy bot from a database that is away.
import { randomBytes } from "node:crypto";
import { codeBlock } from "discord.js";
import { DISK_FULL, isOutage, isTimeout } from "../db/database.ts";
import type { DatabaseHealth } from "../db/health.ts";
import { Refusal } from "../domain/refusal.ts";
import { DeadlineError } from "../runtime/deadline.ts";
import { errorCode } from "../runtime/fatal.ts";
import { describeError, type Log } from "../runtime/log.ts";
import type { Input } from "./call.ts";
import { RateLimited } from "./rate-limit.ts";
import { CONTENT_LENGTH } from "./replies/components.ts";
import { lines, refusalText } from "./replies/markdown.ts";
import type { Message } from "./replies/reply.ts";

export type InteractionResult = "ok" | "refused" | "limited" | "busy" | "outage" | "fault" | "undelivered";

interface Explanation {
  readonly result: InteractionResult;
  readonly content: string;
}

/** The commit may have succeeded, so the wording allows for both. */
const UNSURE =
  "so I can't tell whether that was saved. In a moment, check with `/guess start` or `/scores list` before you repeat it.";

/** What the person is told, and what the operator is. */
const TROUBLES = {
  fault: { result: "fault", told: `Something went wrong on my side, ${UNSURE}`, logged: "A command failed" },
  away: { result: "outage", told: `My database isn't answering, ${UNSURE}`, logged: "The database did not answer" },
  slow: { result: "busy", told: `I'm very busy, and that took too long, ${UNSURE}`, logged: "A query timed out" },
  full: {
    result: "outage",
    told: "My disk is almost full, so I had to stop there. What was saved before is safe. Try again once the bot's host has freed some space.",
    logged: "The database's disk is full, or almost. Free some space.",
  },
} as const;

export async function explainFailure(
  error: unknown,
  { route, health, log }: { readonly route: string; readonly health: DatabaseHealth; readonly log: Log },
): Promise<Explanation> {
  if (error instanceof Refusal) {
    return { result: error instanceof RateLimited ? "limited" : "refused", content: refusalText(error) };
  }

  const isAway = isTimeout(error) && !(await health.isAnswering());
  const trouble = isAway ? "away" : troubleBehind(error);
  const { result, told, logged } = TROUBLES[trouble];
  const reference = randomBytes(4).toString("hex");
  log.error({ reference, route, error: describeError(error) }, logged);
  if (trouble === "away") void health.watchOutage();
  return { result, content: `${told}\n-# For the bot's host: reference ${reference}` };
}

function troubleBehind(error: unknown): keyof typeof TROUBLES {
  if (errorCode(error) === DISK_FULL) return "full";
  if (isTimeout(error)) return "slow";
  return error instanceof DeadlineError || isOutage(error) ? "away" : "fault";
}

/** A form stopped by an outage, a fault or the rate limit has no draft, so the reply hands back what was typed. */
export function withTypedText(explanation: string, input: Input): Message {
  const typed = input.kind === "control" ? Object.values(input.fields).filter((text) => text.trim() !== "") : [];
  if (typed.length === 0) return { content: explanation };

  const introduction = lines(explanation, "Here is what you typed:");
  const content = lines(introduction, ...typed.map((text) => codeBlock(text)));
  const staysText = !typed.some((text) => text.includes("```"));
  if (staysText && content.length <= CONTENT_LENGTH) return { content };
  return { content: introduction, files: [{ name: "typed.txt", data: Buffer.from(typed.join("\n\n")) }] };
}
