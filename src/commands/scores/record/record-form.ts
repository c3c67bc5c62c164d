import { MAX_SEATS, type Play } from "../../../domain/scores/logged-game.ts";
import { formatPlayerList } from "../../../domain/scores/notation/player-list.ts";
import { formatWinnerList } from "../../../domain/scores/notation/winner-list.ts";
import type { ChosenWinner } from "../../../domain/scores/winners.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { Form, type FormValues } from "../../../interactions/forms/form.ts";
import { GAME_FORM } from "../log/game-form.ts";
import { seatName } from "../log/game-view.ts";
import { TITLE_INPUT_LENGTH } from "../titles/find-title.ts";

/** Room for each seat's longest name and score. */
export const LIST_LENGTH = MAX_SEATS * 150;

/** The form that records any game, and the one that edits it. */
export const RECORD_FORM = new Form({
  game: { label: "Game", placeholder: "Azul", maxLength: TITLE_INPUT_LENGTH },
  players: {
    label: "Players",
    description: "Names, each with a score if there is one",
    placeholder: "me 71, Ben 64, Cara 50",
    maxLength: LIST_LENGTH,
    isMultiline: true,
  },
  winner: {
    label: "Winner",
    description: "Names, or for a co-op game: everyone or nobody",
    placeholder: "Whoever has the best score",
    maxLength: LIST_LENGTH,
  },
  lowest: {
    label: "Best score",
    placeholder: "As before in this game, or else highest",
    options: [
      { label: "Highest wins", value: "false" },
      { label: "Lowest wins", value: "true" },
    ],
  },
  date: { ...GAME_FORM.fields.date, description: undefined },
});

export type RecordField = keyof typeof RECORD_FORM.fields;
export type RecordValues = FormValues<RecordField>;

export function recordValuesOf(game: Play, calendar: Calendar): RecordValues {
  return {
    game: game.title,
    players: formatPlayerList(
      game.seats.map((seat, index) => ({ name: seatName(seat, index), score: seat.result?.score })),
    ),
    winner: formatChosenWinner(game, game.chosenWinner),
    lowest: String(game.lowestWins),
    date: calendar.minute(game.playedAt),
  };
}

export function formatChosenWinner({ seats }: Play, chosen: ChosenWinner | null): string {
  if (typeof chosen === "string") return chosen;
  return formatWinnerList(seats.map(seatName).filter((_, index) => chosen?.includes(index + 1)));
}
