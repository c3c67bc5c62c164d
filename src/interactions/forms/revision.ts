import { quote, Refusal } from "../../domain/refusal.ts";
import { FINGERPRINT_LENGTH, fingerprint } from "../../runtime/fingerprint.ts";
import type { Form, FormValues } from "./form.ts";

/**
 * One person's changes to a prefilled form. The form's id carries a fingerprint of each prefill, which shows
 * both which fields they touched and whether someone else has changed those meanwhile.
 */
export interface Revision<Name extends string> {
  /** Only the fields that were changed. */
  readonly typed: Partial<FormValues<Name>>;
  /** The fingerprints, joined in the order of the fields. */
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

type Names<Name extends string> = Pick<Form<Name>, "names">;

function fingerprintIn<Name extends string>(prefills: string, form: Names<Name>, name: Name): string {
  const start = form.names.indexOf(name) * FINGERPRINT_LENGTH;
  return prefills.slice(start, start + FINGERPRINT_LENGTH);
}

/** What a form opens with: the current values, overlaid with a refused revision's changes. */
export function prefill<Name extends string>(
  form: Form<Name>,
  current: FormValues<Name>,
  refused?: Revision<Name>,
): { values: FormValues<Name>; prefills: string } {
  const fingerprints = form.names.map((name) =>
    refused?.typed[name] === undefined ? fingerprint(current[name]) : fingerprintIn(refused.prefills, form, name),
  );
  return { values: { ...current, ...refused?.typed }, prefills: fingerprints.join("") };
}

export function toRevision<Name extends string>(
  form: Names<Name>,
  submitted: Partial<FormValues<NoInfer<Name>>>,
  prefills: string,
): Revision<Name> {
  const typed: Partial<Record<Name, string>> = {};
  for (const name of form.names) {
    const text = submitted[name];
    if (text !== undefined && fingerprint(text) !== fingerprintIn(prefills, form, name)) typed[name] = text;
  }
  return { typed, prefills };
}

export function refuseConflict<Name extends string>(
  form: Form<Name>,
  { typed, prefills }: Revision<Name>,
  current: FormValues<Name>,
  describe = (name: Name): string => form.fields[name].label,
): void {
  const conflicts = form.names.flatMap((name) => {
    const [mine, theirs] = [typed[name], current[name]];
    if (mine === undefined) return [];
    if ([fingerprintIn(prefills, form, name), fingerprint(mine)].includes(fingerprint(theirs))) return [];
    return `${describe(name)} is now ${theirs ? quote(theirs) : "empty"}`;
  });
  if (conflicts.length === 0) return;
  throw new EditConflict(
    `Someone changed this while your form was open: ${conflicts.join(", ")}. I kept theirs. To replace it, press Fix it and send yours again.`,
    prefill(form, current).prefills,
  );
}
