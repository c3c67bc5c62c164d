import { createHash } from "node:crypto";
import { fitName, nameKey } from "../../domain/text.ts";
import type { Person } from "../../interactions/call.ts";

/** The same name is the same person in every run. */
export function personCalled(name: string): Person {
  const id = createHash("sha256").update(nameKey(name)).digest().readBigUInt64BE() >> 1n;
  return { id: String(id), name: fitName(name) };
}
