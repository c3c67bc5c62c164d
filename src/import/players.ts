import type { KnownPlayer } from "../db/scores/roster.ts";
import { quote, Refusal } from "../domain/refusal.ts";
import type { Participant } from "../domain/scores/logged-game.ts";
import type { IncomingPlayer } from "../formats/incoming.ts";

/** Matches a file's names to a place's players. Those not known yet get provisional, negative ids. */
export class ImportPlayers {
  private readonly members = new Map<string, Participant>();
  private readonly byKey = new Map<string, KnownPlayer[]>();
  private lastId = 0;

  constructor(known: readonly KnownPlayer[]) {
    for (const player of known) this.add(player);
  }

  find(incoming: IncomingPlayer | null): Participant | null {
    if (!incoming) return null;
    const { name, key, userId } = incoming;
    const create = (): Participant => this.add({ id: --this.lastId, name, userId: userId ?? null, keys: [key] });
    if (userId) return this.members.get(userId) ?? create();

    const namesakes = this.byKey.get(key) ?? [];
    if (userId === null) {
      // An exported guest matches that guest, or whoever they were merged into, but never a member of the same name.
      const guest = namesakes.find((player) => player.userId === null && player.keys[0] === key);
      return guest ?? namesakes.find(({ keys }) => keys.includes(key, 1)) ?? create();
    }
    if (namesakes.length > 1) {
      throw new Refusal(
        `${namesakes.length} players here are called ${quote(name)}. Join them with \`/scores merge\`, or rename this one in the file.`,
      );
    }
    return namesakes[0] ?? create();
  }

  private add(player: KnownPlayer): Participant {
    if (player.userId) this.members.set(player.userId, player);
    for (const key of new Set(player.keys)) this.byKey.set(key, [...(this.byKey.get(key) ?? []), player]);
    return player;
  }
}
