// What the calculator hands to the log, which knows Lost Cities only as one title among others.
import { BLANK_PLAY, BLANK_SEAT, type Play, type Seat } from "../log/game.ts";
import type { Player } from "../log/player.ts";
import type { Titles } from "../log/title.ts";
import { nameKey } from "../text.ts";
import type { PlayTime } from "../time/calendar.ts";
import { PlayerScore, type Score } from "./player-score.ts";

export const LOST_CITIES = "Lost Cities";

export function namesLostCities(text: string): boolean {
  return nameKey(text) === LOST_CITIES.toLowerCase();
}

export function seatWith(player: Player | null, result: Score): Seat {
  const hand =
    result instanceof PlayerScore ? { cards: result.cards, points: result.points, wagers: result.wagers } : null;
  return { ...BLANK_SEAT, player, score: result.score, hand };
}

/** The counts behind a seat's score, if it has any. */
export function tallyOf({ hand }: Pick<Seat, "hand">): PlayerScore | undefined {
  return hand ? new PlayerScore(hand.cards, hand.points, hand.wagers) : undefined;
}

/** In the calculator the highest score wins, whatever the title's rule has become. */
export function calculatedPlay(titles: Titles, seats: readonly Seat[], time: PlayTime): Play {
  return { ...BLANK_PLAY, ...time, title: titles.take(LOST_CITIES, false), lowestWins: false, seats };
}
