// Anyone who meets a Discord application can add it. This keeps the bot, and its host's disk, to its owner's circle.
import type { Db } from "../db/database.ts";
import { directMessagePlace, isServer } from "../db/places.ts";
import { isKnownInServedServer, isServed, markServed } from "../db/served-places.ts";
import { Refusal, spelling } from "../domain/refusal.ts";
import { MINUTE_MS } from "../domain/time/units.ts";
import type { Call } from "./call.ts";

/** Who runs the bot, as its application on Discord says. */
export interface Operator {
  /** The application's owner, or the members of its team. */
  readonly ids: readonly string[];
  /** Of the owner, or of the team's. */
  readonly username: string;
  readonly privacyPolicyUrl: string | undefined;
}

/** The places that the operator has added by setting. */
export type Serve = "everyone" | readonly string[];

export class Access {
  /** The places that were found served in this minute, so that a move costs no query of its own. */
  private readonly served = new Set<string>();
  private minute = 0;

  constructor(
    private readonly db: Db,
    readonly operator: Operator,
    private readonly serve: Serve,
  ) {}

  /** Refuses a stranger. Anyone else's call makes its place served, for everyone there. */
  async admit(call: Call, now: Date): Promise<void> {
    const { place, user, input } = call;
    this.forgetEarlierMinutes(now);
    if (this.served.has(place)) return;
    if (!(await isServed(this.db, place))) {
      if (!(await this.isInvited(call))) throw this.refusal(call);
      // Someone who is still typing has not used the bot yet.
      if (input.kind === "autocomplete") return;
      await markServed(this.db, place);
    }
    // An erasure deletes a person's own place at once.
    if (place !== directMessagePlace(user.id)) this.served.add(place);
  }

  /** Whether everyone in the place may use the bot. It changes nothing. */
  async serves(place: string): Promise<boolean> {
    return this.isListed(place) || (await isServed(this.db, place));
  }

  private isListed(place: string): boolean {
    return this.serve === "everyone" || this.serve.includes(place);
  }

  private forgetEarlierMinutes(now: Date): void {
    const minute = Math.floor(now.getTime() / MINUTE_MS);
    if (minute !== this.minute) this.served.clear();
    this.minute = minute;
  }

  private async isInvited({ place, user }: Call): Promise<boolean> {
    if (this.isListed(place) || this.operator.ids.includes(user.id)) return true;
    return !isServer(place) && (await isKnownInServedServer(this.db, user.id));
  }

  private refusal({ place }: Call): Refusal {
    const whose = `I belong to ${spelling(`@${this.operator.username}`)}, and I don't serve this ${isServer(place) ? "server" : "chat"} yet.`;
    const bySetting = `add \`${place}\` to my \`SERVE\` setting`;
    const wayIn = isServer(place)
      ? `Ask them to send \`/scores list\` here once, or to ${bySetting}.`
      : `Send \`/scores list\` once in a server that I do serve, or ask them to ${bySetting}.`;
    return new Refusal(`${whose}\n${wayIn}`);
  }
}
