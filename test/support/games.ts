// Values for the domain's tests.
import { BLANK_PLAY, BLANK_SEAT } from "../../src/domain/log/game.ts";

/** A seat is a score, null for none, or some of its fields. Players are numbered from 1 unless given. */
export function playOf(seats, fields = {}) {
  return {
    ...BLANK_PLAY,
    title: 1,
    lowestWins: false,
    playedAt: 0,
    writtenAt: null,
    seats: seats.map((seat, index) => ({
      ...BLANK_SEAT,
      player: index + 1,
      ...(typeof seat === "object" ? seat : { score: seat }),
    })),
    ...fields,
  };
}

export const WON = { isNamedWinner: true };

export function tallied(tally, games) {
  for (const game of games) tally.add(game);
  return tally;
}
