// A reply names a command in backticks. Discord can show it as a link, which starts the command when it is tapped.
import { CONTENT_LENGTH, descriptionRoom } from "./components.ts";
import type { Message } from "./reply.ts";

/** Each command's name as it is typed, with the id that Discord has given it, or its group. */
export type CommandIds = ReadonlyMap<string, string>;

/** A code block or an escaped character is someone's own text, and is passed over. */
const CODE = /```.*?```|\\.|`([^`]*)`/gs;

export function withCommandLinks(message: Message, ids: CommandIds): Message {
  const link = (text: string | undefined, room: number): string | undefined => {
    if (!text?.includes("`/")) return text;
    const linked = text.replace(CODE, (whole, code?: string) => linkOf(code ?? "", ids) ?? whole);
    return linked.length <= room ? linked : text;
  };
  const embeds = message.embeds?.map((embed) => ({
    ...embed,
    description: link(embed.description, descriptionRoom(embed)),
  }));
  return { ...message, content: link(message.content, CONTENT_LENGTH), embeds };
}

/** The command's options stay as they were written. */
function linkOf(code: string, ids: CommandIds): string | undefined {
  const name = [...ids.keys()].find((each) => `${code} `.startsWith(`/${each} `));
  if (!name) return undefined;
  const options = code.slice(`/${name} `.length);
  return `</${name}:${ids.get(name)}>${options && ` \`${options}\``}`;
}
