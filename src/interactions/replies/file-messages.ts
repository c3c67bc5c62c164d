import { type Message, type OutgoingFile, privately } from "./reply.ts";

/** Each file gets its own message, because Discord limits the size of a whole message as well. */
export function fileMessages(
  content: string,
  [first, ...rest]: readonly OutgoingFile[],
  isPrivate = false,
): [Message, ...Message[]] {
  const parts = rest.length > 0 ? ` It comes in ${rest.length + 1} parts.` : "";
  return [
    privately({ content: content + parts, files: first && [first] }, isPrivate),
    ...rest.map((file, index) =>
      privately({ content: `Part ${index + 2} of ${rest.length + 1}`, files: [file] }, isPrivate),
    ),
  ];
}
