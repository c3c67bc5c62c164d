// `Again` asks only for a new result. It is then recorded as if the title and the names had been typed.
import { orRefusal, Refusal } from "../../../domain/refusal.ts";
import type { Play } from "../../../domain/scores/logged-game.ts";
import { formatPlayerList } from "../../../domain/scores/notation/player-list.ts";
import { hasScores, isCooperative } from "../../../domain/scores/winners.ts";
import { PICK_SEPARATOR } from "../../../interactions/call.ts";
import { type Field, Form, LABEL_LENGTH } from "../../../interactions/forms/form.ts";
import { plainName } from "../../../interactions/replies/components.ts";
import { repeatButton, repeatForm } from "../../custom-ids.ts";
import { gameById } from "../find-game.ts";
import { seatName } from "../log/game-view.ts";
import { recordGame } from "./record.ts";
import { formatChosenWinner, LIST_LENGTH, RECORD_FORM } from "./record-form.ts";
import { readPickedWinner, seatsFingerprint, winnerOptions } from "./winner-picks.ts";

/** A form has five fields, and the winner takes one. A larger table shares a single field. */
const SCORE_FIELDS = 4;
const SCORE_LENGTH = 200;

// These need no rights over the earlier game, because anyone may record one of any players.
export const againControls = [
  repeatButton.handle(async ({ game: id }, { stores }) => {
    const game = await gameById(stores, id);
    const form = againForm(game);
    const title = `Again: ${plainName(game.title, LABEL_LENGTH - "Again: ".length)}`;
    const values = form.read({ scores: playerList(game, {}) });
    return form.open(repeatForm.id({ game: id, seats: seatsFingerprint(game) }), title, values);
  }),

  repeatForm.handle(async ({ game: id, seats, fields }, context) => {
    const game = await gameById(context.stores, id);
    const winner = orRefusal(() => readPickedWinner(fields.winner ? fields.winner.split(PICK_SEPARATOR) : []));
    const typed = RECORD_FORM.read({
      game: game.title,
      players: fields.scores ?? playerList(game, fields),
      winner: winner instanceof Refusal ? "" : formatChosenWinner(game, winner),
    });
    const changed =
      seats === seatsFingerprint(game)
        ? undefined
        : new Refusal("That game changed while your form was open. Press Fix it to check who has which score.");
    return recordGame(context, { typed, repeats: id, doubt: winner instanceof Refusal ? winner : changed });
  }),
];

function playerList({ seats }: Play, fields: Partial<Record<string, string>>): string {
  return formatPlayerList(
    seats.map((seat, index) => ({ name: seatName(seat, index), score: fields[`score${index + 1}`] })),
  );
}

function againForm(game: Play): Form<string> {
  const winner: Field = {
    label: "Who won?",
    placeholder:
      hasScores(game) && !isCooperative(game) ? "The best score, unless you pick" : "Pick one, or a whole team",
    options: winnerOptions(game),
    mostPicks: game.seats.length,
    // Left to its scores, a co-operative game would be logged as a contest.
    isRequired: isCooperative(game),
  };
  const scoreOf = (name: string): Field => ({
    label: plainName(name, LABEL_LENGTH),
    placeholder: hasScores(game) ? "57, or 20 + 37" : "57, or nothing",
    maxLength: SCORE_LENGTH,
  });
  const scores =
    game.seats.length > SCORE_FIELDS
      ? { scores: { label: "Scores", placeholder: "me 71, Ben 64", maxLength: LIST_LENGTH, isMultiline: true } }
      : Object.fromEntries(game.seats.map((seat, index) => [`score${index + 1}`, scoreOf(seatName(seat, index))]));
  // What decided the last game comes first.
  return new Form<string>(hasScores(game) && !game.chosenWinner ? { ...scores, winner } : { winner, ...scores });
}
