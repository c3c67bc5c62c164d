// Entering and correcting one player's hand in a match by tapping its cards.
import { Hand } from "../../../domain/scores/hand.ts";
import { matchOf, type StoredGame } from "../../../domain/scores/logged-game.ts";
import type { MatchSeat, RoundEntry } from "../../../domain/scores/match.ts";
import { parseRoundEntry } from "../../../domain/scores/notation/round-entry.ts";
import { LABEL_LENGTH } from "../../../interactions/forms/form.ts";
import { prefill, type Revision, toRevision } from "../../../interactions/forms/revision.ts";
import { plainName } from "../../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../../interactions/replies/reply.ts";
import { cardsButton, cardsForm, correctHandMenu } from "../../custom-ids.ts";
import { withFixIt } from "../form-drafts.ts";
import { onSheet } from "../match/on-sheet.ts";
import { namesOf } from "../match/sheet-view.ts";
import { showSheet } from "../match/show-sheet.ts";
import { openCardsForm, readCardsForm } from "./cards-form.ts";
import { openRoundForm } from "./round.ts";
import { FIELD_OF, formValuesOf, ROUND_FORM, type RoundField, saveRound } from "./save-round.ts";

export const cardsControls = [
  cardsButton.handle(({ game: id, seat }, context) =>
    onSheet(context, id, async (game) => {
      // The round is found now, because the pressed sheet may be out of date.
      const round = matchOf(game).nextRoundFor(toSeat(seat));
      return round
        ? openHandForm(game, round, toSeat(seat), 0)
        : redraw(context.call, await showSheet(context.stores, game));
    }),
  ),

  correctHandMenu.handle(({ game: id, picked }, context) =>
    onSheet(context, id, (game) => {
      const [round = 0, seat] = String(picked[0]).split(":").map(Number);
      const entry = matchOf(game).round(round)[toSeat(seat)];
      return canBeTapped(entry) ? openHandForm(game, round, toSeat(seat), 0) : openRoundForm(game, round, 0);
    }),
  ),

  cardsForm.handle(({ game, round, seat, prefills, draft, fields }, context) => {
    // A player may lay no card at all, and that scores 0.
    const hand = String(readCardsForm(fields)) || "0";
    const revision = toRevision(ROUND_FORM, { [FIELD_OF[toSeat(seat)]]: hand }, prefills);
    return withFixIt(context, { form: "cards", game, round, seat: toSeat(seat), ...revision }, draft, () =>
      saveRound(context, { game, round, revision, draft }),
    );
  }),
];

export function openHandForm(
  game: StoredGame,
  round: number,
  seat: MatchSeat,
  draft: number,
  refused?: Revision<RoundField>,
): Reply {
  const match = matchOf(game);
  const other = seat === 0 ? 1 : 0;
  const { values, prefills } = prefill(ROUND_FORM, formValuesOf(match.round(round)), refused);
  const [own, theirs] = [parseRoundEntry(values[FIELD_OF[seat]], match.colours), match.round(round)[other]];
  const names = namesOf(game);
  const title = (name: string): string => `Round ${round}: ${name}'s cards`;
  return openCardsForm(
    cardsForm.id({ game: game.id, round, seat, prefills, draft }),
    title(plainName(names[seat], LABEL_LENGTH - title("").length)),
    {
      colours: match.colours,
      own: own instanceof Hand ? own : undefined,
      opponent: theirs instanceof Hand ? { name: names[other], hand: theirs } : undefined,
    },
  );
}

/** A total, or cards without their colour, would show as an empty form, and be lost by sending it. */
function canBeTapped(entry: RoundEntry): boolean {
  return entry instanceof Hand ? entry.expeditions.every(({ colour }) => colour) : !entry?.score;
}

function toSeat(index: number | undefined): MatchSeat {
  return index ? 1 : 0;
}
