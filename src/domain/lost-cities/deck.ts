import { sum } from "../numbers.ts";
import { CARD_NUMBERS, COLOURS, WAGERS_PER_COLOUR } from "./expedition.ts";
import { FinishedScore, type PlayerScore, type Score } from "./player-score.ts";

/** Every numbered card of the largest deck, lowest first. */
const NUMBERED_CARDS = CARD_NUMBERS.flatMap((number) => COLOURS.map(() => number));

/** Whether some cards of one deck have these counts. A finished score has no counts to contradict it. */
export function deckCouldMake(result: Score): boolean {
  if (result instanceof FinishedScore) return true;
  const { cards, points, wagers } = result;
  const numbered = cards - wagers;
  if (wagers > COLOURS.length * WAGERS_PER_COLOUR || numbered < 0 || numbered > NUMBERED_CARDS.length) return false;
  const [lowest, highest] = [NUMBERED_CARDS.slice(0, numbered), NUMBERED_CARDS.toReversed().slice(0, numbered)];
  return points >= sum(lowest) && points <= sum(highest);
}

/** Counts that are more than one expedition has are as likely to be the scores of three rounds. */
export function areUnlikely(counts: PlayerScore): boolean {
  const { cards, points, wagers } = counts;
  const isTooMuch = cards - wagers > CARD_NUMBERS.length || points > sum(CARD_NUMBERS) || wagers > WAGERS_PER_COLOUR;
  return isTooMuch || !deckCouldMake(counts);
}
