// `Again`, which asks only for the next result of the same game and players.
import type { Play, Seat } from "../../domain/log/game.ts";
import {
  type ChosenWinner,
  chosenWinnerOf,
  hasFinish,
  hasScores,
  isCooperative,
  outcomeOf,
  sidesOf,
} from "../../domain/log/outcome.ts";
import { formatWinner, showsWhoSitsOut } from "../../domain/log/typed-play.ts";
import { formatSide } from "../../domain/log/write-players.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { type Field, FORM_FIELDS, Form, LABEL_LENGTH, picksIn } from "../../interactions/forms/form.ts";
import { OPTION_LENGTH, plainName } from "../../interactions/replies/components.ts";
import { DATE_FIELD, DATE_OPTION, gameById } from "../common/find.ts";
import { nameOf, namesIn } from "../common/game-text.ts";
import { readPickedWinner, seatsFingerprint, winnerOptions } from "../common/who-won.ts";
import { repeatButton, repeatForm } from "../custom-ids.ts";
import { LIST_LENGTH } from "./play-form.ts";
import { recordGame } from "./record.ts";

const SCORE_LENGTH = 200;

type Fields = Partial<Record<string, string>>;

export const againControls = [
  // It needs no rights over the earlier game, because anyone may record one of any players.
  repeatButton.handle(async ({ game: id }, { stores }) => {
    const game = await gameById(await stores.log(), id);
    const form = againForm(game);
    const title = `Again: ${plainName(game.title.name, LABEL_LENGTH - "Again: ".length)}`;
    const values = form.read({ scores: playerList(game, {}) });
    return form.open(repeatForm.id({ game: id, seats: seatsFingerprint(game) }), title, values);
  }),

  repeatForm.handle(async ({ game: id, seats, fields }, context) => {
    const game = await gameById(await context.stores.log(), id);
    const winner = orRefusal(() => readPickedWinner(picksIn(fields.winner)));
    const typed = {
      game: game.title.name,
      players: fields.scores ?? playerList(game, fields),
      winner: winner instanceof Refusal ? "" : formatWinner(game, withPlayingMates(game, winner, fields)),
      date: fields.date ?? "",
    };
    const changed = new Refusal(
      "That game changed while your form was open. Press Fix it to check who has which score.",
    );
    const mistake = winner instanceof Refusal ? winner : seats === seatsFingerprint(game) ? undefined : changed;
    return recordGame(context, { typed, draft: 0 }, { lowest: "", repeats: id, repeated: game, mistake });
  }),
];

function numberOf(game: Play, seat: Seat): number {
  return game.seats.indexOf(seat) + 1;
}

/** Each side without those who sat out. */
function playingSides(game: Play, { absent }: Fields): Seat[][] {
  return sidesOf(game).map((side) => side.filter((seat) => !picksIn(absent).includes(String(numberOf(game, seat)))));
}

/** A team is picked by its first seat, whose player may have sat out. */
function withPlayingMates(game: Play, winner: ChosenWinner, fields: Fields): ChosenWinner {
  if (typeof winner === "string") return winner;
  const playing = playingSides(game, fields);
  return sidesOf(game).flatMap((side, index) => {
    const [first] = side as [Seat];
    return winner.includes(numberOf(game, first)) ? numberOf(game, playing[index]?.[0] ?? first) : [];
  });
}

function playerList(game: Play, fields: Fields): string {
  const sides = playingSides(game, fields).flatMap((side, index) =>
    side.length > 0 ? formatSide(namesIn(game, side), fields[`score${index + 1}`] ?? "") : [],
  );
  return sides.join("\n");
}

/** A form has five fields, so it asks for what decided the last game, and for the rest as far as there is room. */
function againForm(game: Play): Form<string> {
  const sides = sidesOf(game);
  const wasCooperative = isCooperative(outcomeOf(game));
  const hadFinishes = game.seats.some(hasFinish);
  const scoresDecide = hadFinishes && !chosenWinnerOf(game);
  const winner: Field = {
    label: "Who won?",
    placeholder: hadFinishes && !wasCooperative ? "The best score, unless you pick" : "Pick one or more",
    options: winnerOptions(game),
    mostPicks: sides.length,
    // Left to its scores, a co-operative game would be logged as a contest.
    isRequired: wasCooperative,
  };
  const date = { ...DATE_FIELD, description: DATE_OPTION.description };
  // An empty score says that a player sat out, but not where some had none, nor who of a team.
  const needsAbsent = game.seats.length > 2 && (!game.seats.every(hasFinish) || sides.length < game.seats.length);
  const last: Record<string, Field> = needsAbsent ? { absent: absentField(game), date } : { date };
  const room = FORM_FIELDS - Object.keys(last).length;
  const scores = Object.fromEntries(sides.map((side, index) => [`score${index + 1}`, scoreField(game, side)]));

  if (sides.length < room)
    return new Form(scoresDecide ? { ...scores, winner, ...last } : { winner, ...scores, ...last });
  if (sides.length === room && scoresDecide) return new Form({ ...scores, ...last });
  if (!hadFinishes) return new Form<string>({ winner, ...last });
  const description = showsWhoSitsOut(game) ? "Leave a score empty if they sat out" : "Delete whoever sat out";
  const list = {
    label: "Scores",
    description,
    placeholder: "me 71, Ben 64",
    maxLength: LIST_LENGTH,
    isMultiline: true,
  };
  return new Form<string>(scoresDecide ? { scores: list, winner, date } : { winner, scores: list, date });
}

function scoreField(game: Play, side: readonly Seat[]): Field {
  const example = hasScores(game) || !game.seats.some(hasFinish) ? "57, or 20 + 37" : "1st, 2nd and so on";
  return {
    label: plainName(namesIn(game, side).join(" & "), LABEL_LENGTH),
    placeholder: showsWhoSitsOut(game) ? `${hasScores(game) ? "57" : "2nd"}, or empty if they sat out` : example,
    maxLength: SCORE_LENGTH,
  };
}

function absentField(game: Play): Field {
  const options = game.seats.map((seat) => ({
    label: plainName(nameOf(game, seat), OPTION_LENGTH),
    value: String(numberOf(game, seat)),
  }));
  return { label: "Who sat out?", placeholder: "Nobody", options, mostPicks: options.length - 1 };
}
