import { type OutgoingFile, post, privately, type Reply } from "./reply.ts";

/** Each file gets its own message, because Discord limits the size of a whole message as well. */
export function postFiles(content: string, [first, ...rest]: readonly OutgoingFile[], isPrivate = false): Reply {
  const parts = rest.length > 0 ? ` It comes in ${rest.length + 1} parts.` : "";
  const followUps = rest.map((file, index) =>
    privately({ content: `Part ${index + 2} of ${rest.length + 1}`, files: [file] }, isPrivate),
  );
  return { ...post(privately({ content: content + parts, files: first && [first] }, isPrivate)), followUps };
}
