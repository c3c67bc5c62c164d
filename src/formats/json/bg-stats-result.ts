// How a play of BG Stats ended, and its note. The meaning of its settings is inferred from public exports.
import { fitNote, MAX_SEATS } from "../../domain/log/game.ts";
import { type ChosenWinner, hasOneSide, hasScores } from "../../domain/log/outcome.ts";
import type { FileGame } from "../incoming.ts";
import { MAX_CELL_LENGTH } from "../limits.ts";
import type { BgPlay } from "./bg-stats.ts";

type Seats = FileGame["seats"];
type Scores = NonNullable<BgPlay["playerScores"]>;

/** A play's `scoringSetting`. Any other value leaves it to the game. */
const SETTINGS = { highest: [1, 3], lowest: [2], together: [4, 5, 6], noResult: [9, 12, 14] };

export function resultOf(
  played: BgPlay,
  scored: Seats,
  game: { readonly isLowest: boolean; readonly isCooperative: boolean },
): Pick<FileGame, "seats" | "lowestWins" | "saidWinner" | "note"> {
  const scores = played.playerScores ?? [];
  const isSet = (setting: keyof typeof SETTINGS): boolean => SETTINGS[setting].includes(Number(played.scoringSetting));
  const isTogether = game.isCooperative || isSet("together");
  const lowestWins = isSet("lowest") || (game.isLowest && !isSet("highest") && !isTogether);
  const seats = played.usesTeams ? withTeams(scored, scores) : scored;

  if (isSet("noResult") && !scores.some(({ winner }) => winner)) {
    // In the log, scores would name a winner. So they are kept in the note.
    const reached = hasScores({ seats }) && `No result. Scores: ${seats.map(({ score }) => score ?? "–").join(", ")}`;
    return { seats: seats.map((seat) => ({ ...seat, score: null })), lowestWins, note: noteOf(played, seats, reached) };
  }
  const placed = isTogether ? seats : withPlaces(seats, scores, lowestWins);
  return { seats: placed, lowestWins, saidWinner: winnersIn(placed, scores, isTogether), note: noteOf(played, seats) };
}

/** Teams are numbered, as typed ones are. A team of one is none. */
function withTeams(seats: Seats, scores: Scores): Seats {
  const labels = scores.map(({ team }) => team ?? "");
  const teams = [...new Set(labels.filter((label, at) => label !== "" && labels.indexOf(label) !== at))];
  const inOrder = teams.sort((a, b) => labels.indexOf(a) - labels.indexOf(b));
  return seats.map((seat, at) => {
    const number = inOrder.indexOf(String(labels[at])) + 1;
    return number > 0 ? { ...seat, team: String(number) } : seat;
  });
}

/** The app ranks every scored play by itself, so ranks are kept only where they say more than the scores. */
function withPlaces(seats: Seats, scores: Scores, lowestWins: boolean): Seats {
  const ranks = scores.map(({ rank }) => Number(rank));
  const placed = seats.map((seat, at) => {
    const rank = Number(ranks[at]);
    return { ...seat, place: Number.isInteger(rank) && rank >= 1 && rank <= MAX_SEATS ? rank : null };
  });
  const saysMore = placed.some((seat) =>
    placed.some((other) => {
      if (seat.place === null || other.place === null || seat.place >= other.place) return false;
      if (seat.score === null || other.score === null) return true;
      return lowestWins ? seat.score >= other.score : seat.score <= other.score;
    }),
  );
  return saysMore && ranks.includes(1) ? placed : seats;
}

/** Undefined leaves it to places and scores, and without those the game was only played. */
function winnersIn(seats: Seats, scores: Scores, isTogether: boolean): ChosenWinner | undefined {
  const winners = scores.flatMap(({ winner }, index) => (winner ? index + 1 : []));
  const isOneSide = isTogether || hasOneSide({ seats });
  const isLevel = seats.every(({ score }) => score !== null && score === seats[0]?.score);
  if (winners.length === seats.length) return isLevel && !isOneSide ? "draw" : "everyone";
  if (winners.length > 0) return winners;
  return isOneSide || (isLevel && seats.every(({ place }) => place === null)) ? "nobody" : undefined;
}

/** A role stands beside its score and not its player's name, which an erasure could not take out of a note. */
function noteOf({ comments, board, playerScores }: BgPlay, seats: Seats, first: string | false = false): string | null {
  const short = (text: string | null | undefined): string => (text ?? "").slice(0, 2 * MAX_CELL_LENGTH).trim();
  const scores = playerScores ?? [];
  const isShared = scores.every(({ winner }) => winner);
  const roles = scores.map(({ role, winner }, at) =>
    [short(role) || "–", seats[at]?.score, winner && !isShared && "(won)"]
      .filter((part) => part || part === 0)
      .join(" "),
  );
  const parts = [
    first,
    short(comments),
    short(board) && `Variant: ${short(board)}`,
    scores.some(({ role }) => short(role)) && `Roles: ${roles.join(", ")}`,
  ];
  return fitNote(parts.filter(Boolean).join("\n"));
}
