import { spelling } from "../../domain/refusal.ts";
import type { Operator } from "../../interactions/access.ts";
import { link } from "../../interactions/replies/markdown.ts";

/** Whom to tell of a problem, and their privacy policy. The console has no operator. */
export function operatorNote(operator: Operator | undefined): string | undefined {
  if (!operator) return undefined;
  const { username, privacyPolicyUrl } = operator;
  const policy = privacyPolicyUrl ? ` ${link("Privacy policy", privacyPolicyUrl)}` : "";
  return `-# A problem? Tell ${spelling(`@${username}`)}, who runs this bot.${policy}`;
}
