// Elo, for games of any number of seats.

export const FIRST_RATING = 1000;
/** With fewer competitive games, a rating says too little to rank by. */
export const RATED_GAMES = 5;
const MOST_CHANGE = 16;

/**
 * How far each seat's rating moves. Each winner beats each seat that did not win, and when all win, each pair
 * draws. Other pairs have no result. `winners` are seats, counted from 1.
 */
export function ratingChanges(ratings: readonly number[], winners: readonly number[]): number[] {
  const isDraw = winners.length === ratings.length;
  return ratings.map((own, seat) => {
    const hasWon = winners.includes(seat + 1);
    const result = isDraw ? 0.5 : Number(hasWon);
    const surprise = ratings.reduce((total, other, otherSeat) => {
      const hasResult = isDraw || winners.includes(otherSeat + 1) !== hasWon;
      return hasResult ? total + result - expectedResult(own, other) : total;
    }, 0);
    return (MOST_CHANGE / (ratings.length - 1)) * surprise;
  });
}

function expectedResult(own: number, other: number): number {
  return 1 / (1 + 10 ** ((other - own) / 400));
}
