import { createHash } from "node:crypto";
import type { Person } from "../../commands/call.ts";
import { fitName, nameKey } from "../../domain/text.ts";

/** The same name is the same person in every run. */
export function personCalled(name: string): Person {
  const id = createHash("sha256").update(nameKey(name)).digest().readBigUInt64BE() >> 1n;
  return { id: String(id), name: fitName(name) };
}
