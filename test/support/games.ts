// Values for the domain's tests.
import { BLANK_PLAY, BLANK_SEAT } from "../../src/domain/log/game.ts";
import { rowsOf, withOutcome } from "../../src/domain/log/result.ts";
import { DAY_MS } from "../../src/domain/time/units.ts";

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

/** Games as the log's figures read them, a day apart unless they have a time. */
export function resultsOf(games) {
  return games.map((game, index) =>
    withOutcome({
      ...game,
      rows: rowsOf(game.sheet),
      id: index + 1,
      playedAt: new Date(game.playedAt || (index + 1) * DAY_MS),
    }),
  );
}

/** Player 99 is a robot, and the lowest score wins title 2. */
export const NAMES = {
  roster: { isRobot: (id) => id === 99 },
  titles: { byId: (id) => ({ lowestWins: id === 2 }) },
};
