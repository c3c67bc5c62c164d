// The rules for entering a game and for changing it afterwards.

import { quote, Refusal } from "../refusal.ts";
import { containsName } from "../text.ts";
import {
  isOpenMatch,
  type LoggedGame,
  mostSeats,
  type Participant,
  type Play,
  playersOf,
  type Stamp,
  type StoredGame,
} from "./logged-game.ts";
import { PlayerScore } from "./player-score.ts";
import { LOST_CITIES } from "./title.ts";
import { bestSeats, type ChosenWinner, isCooperative, isFullyScored, winnersOf } from "./winners.ts";

/** The store or the file that the game comes from gives it its uid. */
export function newGame(play: Play, entered: Stamp): Omit<LoggedGame, "uid"> {
  checkPlay(play);
  return { ...play, entered, edited: null };
}

/** Filling in an open match is still part of entering it. Any later change is an edit. */
export function changeGame<Game extends LoggedGame>(game: Game, play: Play, stamp: Stamp): Game {
  checkPlay(play);
  const changed = { ...game, ...play };
  if (!isOpenMatch(game)) {
    if (isOpenMatch(play)) {
      throw new Refusal(
        "This match is in the log, so a round cannot be blank. Type `0` for no score, or use `/scores remove`.",
      );
    }
    return { ...changed, edited: stamp };
  }
  if (isOpenMatch(play)) return changed;

  // A match that was given no date counts as played when it enters the log, like any other game.
  const isUndated = play.playedAt.getTime() === game.entered.at.getTime();
  return { ...changed, playedAt: isUndated ? stamp.at : play.playedAt, entered: { ...game.entered, at: stamp.at } };
}

interface Caller {
  readonly user: { readonly id: string };
  readonly isModerator: boolean;
}

function isInvolved(game: LoggedGame, userId: string): boolean {
  return [game.entered.by, ...playersOf(game)].some((player) => player?.userId === userId);
}

export function mayChange(game: LoggedGame, { user, isModerator }: Caller): boolean {
  return isModerator || isInvolved(game, user.id);
}

export function requireMayChange(game: LoggedGame, caller: Caller): void {
  if (mayChange(game, caller)) return;
  const wayIn = isOpenMatch(game) ? " If you are playing, ask one of them to press `Details` and pick you." : "";
  throw new Refusal(`Only this game's players, the person who entered it, or a moderator can do that.${wayIn}`);
}

/** The guest in an open match who may be this member. `Ben` fits `Ben K` too, as Discord names are often longer. */
export function guestNamedLike(
  game: StoredGame,
  user: { readonly id: string; readonly name: string },
): Participant | undefined {
  if (!isOpenMatch(game) || game.isRemoved || isInvolved(game, user.id)) return undefined;
  const guests = playersOf(game).flatMap((player) =>
    player && !player.userId && containsName(user.name, player.name) ? player : [],
  );
  return guests.sort((a, b) => b.name.length - a.name.length)[0];
}

/**
 * Takes over who won according to another program. It is stored only where the scores would not say the same, and
 * it never overrules the rules of Lost Cities.
 */
export function withSaidWinner(play: Play, chosenWinner: ChosenWinner): Play {
  const said = { ...play, chosenWinner };
  if (isCooperative(said)) return play.title === LOST_CITIES ? play : said;
  const scoresDecide = play.title === LOST_CITIES || winnersOf(said).join() === bestSeats(play).join();
  return isFullyScored(play) && scoresDecide ? play : said;
}

export function checkPlay(play: Play): void {
  checkSeats(play);
  if (play.title === LOST_CITIES) checkLostCities(play);
  else if (play.sheet || play.seats.some(({ result }) => result instanceof PlayerScore))
    throw new Refusal(`Only a game of ${LOST_CITIES} has hands and rounds.`);
}

function checkLostCities(play: Play): void {
  const defiesScores = play.chosenWinner && isFullyScored(play) && winnersOf(play).join() !== bestSeats(play).join();
  if (play.lowestWins || isCooperative(play) || defiesScores) {
    throw new Refusal(
      `In ${LOST_CITIES} the highest score wins, and ties share the win. Leave \`winner\` and \`lowest\` out, or give your variant a title of its own.`,
    );
  }
}

function checkSeats(play: Play): void {
  const { title, seats, chosenWinner } = play;
  if (seats.length < 1 || seats.length > mostSeats(title)) {
    const game = title === LOST_CITIES ? `A game of ${LOST_CITIES}` : "A game";
    throw new Refusal(`${game} has 1 to ${mostSeats(title)} players, not ${seats.length}.`);
  }
  const unseated = chosenWinner ? winnersOf(play).find((seat) => !seats[seat - 1]) : undefined;
  if (unseated !== undefined) throw new Refusal(`The winner is seat ${unseated}, which this game does not have.`);
  const named = seats.flatMap(({ player }) => player ?? []);
  const twice = named.find((player, index) => named.findIndex(({ id }) => id === player.id) < index);
  if (twice) throw new Refusal(`${quote(twice.name)} sits twice in this game. Each player takes one seat.`);
}
