import { createHash } from "node:crypto";
import { quote, Refusal } from "../../domain/refusal.ts";

const FINGERPRINT_LENGTH = 8;

/**
 * One person's changes to a prefilled form. The form's id carries a fingerprint of each prefill, which shows
 * both which fields they touched and whether someone else has changed those meanwhile.
 */
export interface Revision {
  /** Null where the field was left as it was. */
  readonly typed: readonly (string | null)[];
  readonly prefills: string;
}

/** Someone else changed a field that this revision changes too. */
export class EditConflict extends Refusal {
  constructor(
    message: string,
    /** Fingerprints of what is there now. */
    readonly prefills: string,
  ) {
    super(message);
  }
}

function fingerprint(text: string): string {
  const evened = text.replace(/\r\n?/g, "\n").trim();
  return createHash("sha256").update(evened).digest("base64url").slice(0, FINGERPRINT_LENGTH);
}

function prefillAt(prefills: string, field: number): string {
  return prefills.slice(field * FINGERPRINT_LENGTH, (field + 1) * FINGERPRINT_LENGTH);
}

/** What a form opens with: what is stored now, overlaid with a refused revision's changes. */
export function prefill(current: readonly string[], refused?: Revision): { values: string[]; prefills: string } {
  const wasTyped = (field: number): boolean => typeof refused?.typed[field] === "string";
  return {
    values: current.map((text, field) => refused?.typed[field] ?? text),
    prefills: current
      .map((text, field) => (refused && wasTyped(field) ? prefillAt(refused.prefills, field) : fingerprint(text)))
      .join(""),
  };
}

export function revise(submitted: readonly string[], prefills: string): Revision {
  return {
    prefills,
    typed: submitted.map((text, field) => (fingerprint(text) === prefillAt(prefills, field) ? null : text)),
  };
}

export function refuseClash(
  { typed, prefills }: Revision,
  current: readonly string[],
  labels: readonly string[],
): void {
  const clashes = current.flatMap((text, field) => {
    const mine = typed[field];
    if (typeof mine !== "string" || [prefillAt(prefills, field), fingerprint(mine)].includes(fingerprint(text)))
      return [];
    return `${labels[field]} is now ${text ? quote(text) : "empty"}`;
  });
  if (clashes.length === 0) return;
  throw new EditConflict(
    `Someone changed this while your form was open: ${clashes.join(", ")}. I kept theirs. To replace it, press Fix it and send yours again.`,
    prefill(current).prefills,
  );
}
