import { codeBlock } from "discord.js";
import type { Input } from "../call.ts";
import { CONTENT_LENGTH } from "../replies/components.ts";
import { lines } from "../replies/markdown.ts";
import type { Message } from "../replies/reply.ts";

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
