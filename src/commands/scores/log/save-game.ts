// Saving a game that was typed, new or edited. Both need the place's lock.
import type { Stores } from "../../../db/stores.ts";
import { newGame } from "../../../domain/scores/game-changes.ts";
import { type LoggedGame, type Play, resultsKey, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { hasScores } from "../../../domain/scores/winners.ts";
import { DAY_MS } from "../../../domain/time/units.ts";
import type { PlayerResolver } from "../players/resolve.ts";
import type { SavedGame } from "./saved-view.ts";

/** How far back to look for the same game, logged by someone else at the table. */
const RECENT_GAMES = 20;

export async function logGame(locked: Stores, players: PlayerResolver, play: Play, now: Date): Promise<SavedGame> {
  // Without scores, the same result twice in an evening is usual, and whoever logs both knows that.
  const couldBeSame = ({ entered }: LoggedGame): boolean =>
    now.getTime() - entered.at.getTime() < DAY_MS && (hasScores(play) || entered.by?.id !== players.caller.id);
  const key = resultsKey(play);
  const [recent, game, log, tellsZone] = await Promise.all([
    locked.games.lastEntered(RECENT_GAMES),
    locked.games.add(newGame(play, { at: now, by: players.caller })),
    locked.games.index(),
    locked.takeZoneNotice(),
  ]);
  const twin = recent.find((other) => couldBeSame(other) && resultsKey(other) === key);
  return {
    game,
    number: log.numberOf(game),
    newGuests: players.newGuests,
    twin: twin && { game: twin, number: log.numberOf(twin) },
    tellsZone,
  };
}

export async function saveEdit(
  locked: Stores,
  players: PlayerResolver,
  before: StoredGame,
  play: Play,
  now: Date,
): Promise<SavedGame> {
  const [game, log] = await Promise.all([players.saveChange(before, play, now), locked.games.index()]);
  return { game, number: log.numberOf(game), newGuests: players.newGuests, before };
}
