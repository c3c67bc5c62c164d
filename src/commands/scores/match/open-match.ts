import type { Stores } from "../../../db/stores.ts";
import { newGame } from "../../../domain/scores/game-changes.ts";
import { matchFields, type Participant } from "../../../domain/scores/logged-game.ts";
import type { Match } from "../../../domain/scores/match.ts";
import type { Context } from "../../../interactions/handler.ts";
import { lines } from "../../../interactions/replies/markdown.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { zoneLine } from "../log/saved-view.ts";
import { PlayerResolver } from "../players/resolve.ts";
import { alreadyOpenMessage, matchGuestsLine } from "./open-match-view.ts";
import { showSheet } from "./show-sheet.ts";

export interface MatchPlan {
  readonly pair: readonly (Participant | null)[];
  readonly blank: Match;
  /** Undefined for a match that is being played now. */
  readonly playedAt?: Date;
  /** The open match between the two that the caller was offered, and passed over. */
  readonly despite?: number;
}

/** Posts a new sheet, unless the two have an open one to go on with. `plan` runs while the place is locked. */
export async function openMatch(
  { call, stores, now }: Context,
  plan: (locked: Stores, players: PlayerResolver) => Promise<MatchPlan>,
): Promise<Reply> {
  const result = await stores.change(async (locked) => {
    const players = await PlayerResolver.begin(locked, call.user);
    const { pair, blank, playedAt, despite } = await plan(locked, players);
    const game = newGame({ playedAt: playedAt ?? now, ...matchFields(blank, pair) }, { at: now, by: players.caller });
    const [first, second] = pair;
    const open = first && second && (await locked.games.newestOpenMatchBetween(first.id, second.id));
    if (open && open.id !== despite) return alreadyOpenMessage(open, await locked.calendar(), blank, playedAt);

    const text = lines(
      matchGuestsLine(players.newGuests),
      (await locked.takeZoneNotice()) && zoneLine(await locked.calendar()),
    );
    return { opened: await locked.games.add(game), note: { text } };
  });
  return post("opened" in result ? await showSheet(stores, result.opened, result.note) : result);
}
