import { ButtonStyle } from "discord.js";
import { isolate } from "../../domain/isolate.ts";
import type { Refusal } from "../../domain/refusal.ts";
import type { Person } from "../../interactions/call.ts";
import { button, buttonRows } from "../../interactions/replies/components.ts";
import { escapeOutsideCode, lines } from "../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../interactions/replies/reply.ts";
import { fixButton } from "../custom-ids.ts";

/** About one phone screen, and well within a message. */
const MISTAKES_LENGTH = 900;

export function refusalMessage({ message }: Refusal, draft: number, mentioned: readonly Person[]): Message {
  // Nobody typed a mention's id, so it is quoted by name.
  const byName = message.replace(/<@!?(\d+)>/g, (raw, userId: string) => {
    const person = mentioned.find(({ id }) => id === userId);
    return person ? `@${isolate(person.name.replaceAll("`", "'"))}` : raw;
  });
  const mistakes = byName.split("\n").map(escapeOutsideCode);
  const shown = mistakes.filter(
    (_, index) => index === 0 || mistakes.slice(0, index + 1).join().length <= MISTAKES_LENGTH,
  );
  return privately({
    content: [...shown, ...(shown.length < mistakes.length ? ["…and more."] : [])].join("\n\n"),
    components: buttonRows([button("Fix it", fixButton.id({ draft }), ButtonStyle.Primary)]),
  });
}

export const FIXED_MESSAGE = privately({ content: "Fixed and saved. The message that you started from shows it." });

/** A second public sheet would stand beside one that can no longer be edited, so this one is private. */
export function fixedLateMessage(message: Message): Message {
  const note =
    "Fixed and saved. The message that you started from is too old for me to update, and catches up with its next change.";
  return privately({ ...message, content: lines(note, message.content), components: [] });
}
