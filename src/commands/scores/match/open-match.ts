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
import { editableSheetMessage } from "./sheet-view.ts";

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
    const [players, calendar] = await Promise.all([PlayerResolver.begin(locked, call.user), locked.calendar()]);
    const { pair, blank, playedAt, despite } = await plan(locked, players);
    const game = newGame({ playedAt: playedAt ?? now, ...matchFields(blank, pair) }, { at: now, by: players.caller });
    const [first, second] = pair;
    const open = first && second && (await locked.games.newestOpenMatchBetween(first.id, second.id));
    if (open && open.id !== despite) return alreadyOpenMessage(open, calendar, blank, playedAt);

    const [opened, tellsZone] = await Promise.all([locked.games.add(game), locked.takeZoneNotice()]);
    const text = lines(matchGuestsLine(players.newGuests), tellsZone && zoneLine(calendar));
    return { game: opened, calendar, note: { text } };
  });
  return post("game" in result ? await editableSheetMessage(result) : result);
}
