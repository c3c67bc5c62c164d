import { topOf } from "../numbers.ts";
import { quote, Refusal } from "../refusal.ts";
import { parseName } from "../text.ts";
import type { Card } from "./card.ts";
import { PENALTIES, type Phase } from "./position.ts";
import { GuessSession } from "./session.ts";

export interface Results {
  readonly gamesPlayed: number;
  readonly gamesWon: number;
  /** Null before the first game, because the highest score can be negative. */
  readonly highestScore: number | null;
}

export interface Deal {
  readonly dealtAt: Date;
  readonly isPrivate: boolean;
  /** Set when the card is a day's shared one. */
  readonly day: string | null;
}

export interface Game extends Deal {
  readonly session: GuessSession;
  /** How many games the player had been dealt, which tells this one from their others. */
  readonly dealtBefore: number;
}

const NO_RESULTS: Results = { gamesPlayed: 0, gamesWon: 0, highestScore: null };
const TURNS_PER_GAME = PENALTIES.suit.length + PENALTIES.number.length + 1;

function addResult(results: Results, { isWon, score }: GuessSession): Results {
  return {
    gamesPlayed: results.gamesPlayed + 1,
    gamesWon: results.gamesWon + Number(isWon),
    highestScore: Math.max(results.highestScore ?? score, score),
  };
}

/** It rises with every guess and never repeats, so a button with another turn is out of date. */
export function turnOf({ dealtBefore, session }: Game): number {
  return dealtBefore * TURNS_PER_GAME + session.guesses.length;
}

export function noGameRunning(): Refusal {
  return new Refusal("You have no game running. Deal one with `/guess start`.");
}

export function parseChosenName(text: string): string {
  const name = parseName(text);
  // Several scripts cannot be spelt without combining marks and joiners.
  if (!/^\p{L}[\p{L}\p{M}\p{Join_Control}]*$/u.test(name)) {
    throw new Refusal(`The name ${quote(name)} must be letters only, such as \`Ana\`.`);
  }
  return name;
}

export class Player {
  constructor(
    readonly discordName: string,
    readonly chosenName: string | null = null,
    readonly allTime: Results = NO_RESULTS,
    /** The games since the player last stopped. */
    readonly series: Results = NO_RESULTS,
    /** The game that was shown last. It may be over. */
    readonly game: Game | null = null,
    /** The day of the daily card that they were dealt last. */
    readonly lastDaily: string | null = null,
    /** Their other unfinished games, the last shown first. */
    readonly setAside: readonly Game[] = [],
  ) {}

  get name(): string {
    return this.chosenName ?? this.discordName;
  }

  /** The last shown first, which is the one that a typed guess goes to. */
  get unfinishedGames(): readonly Game[] {
    return this.game && !this.game.session.isOver ? [this.game, ...this.setAside] : this.setAside;
  }

  named(text: string): Player {
    return this.with({ chosenName: parseChosenName(text) });
  }

  /** The unfinished game to pick up in place of such a deal, so that a bad start cannot be thrown away. */
  gameBefore(day: Deal["day"]): Game | undefined {
    // Nothing stands before the daily card.
    if (day) return this.unfinishedGames.find((game) => game.day === day);
    return topOf(this.unfinishedGames, ({ dealtBefore }) => -dealtBefore)[0];
  }

  deal(card: Card, deal: Deal): Player {
    const unfinished = this.gameBefore(deal.day);
    if (unfinished) return this.showing(unfinished);
    const dealtBefore = this.allTime.gamesPlayed + this.unfinishedGames.length;
    const game = { ...deal, dealtBefore, session: new GuessSession(card) };
    return this.with({ game, lastDaily: deal.day ?? this.lastDaily, setAside: this.unfinishedGames });
  }

  showing(game: Game): Player {
    if (game === this.game) return this;
    return this.with({ game, setAside: this.unfinishedGames.filter((other) => other !== game) });
  }

  guess(phase: Phase, value: number): Player {
    const [game, ...setAside] = this.unfinishedGames;
    if (!game) throw noGameRunning();
    const session = game.session.guess(phase, value);
    const count = (results: Results): Results => (session.isOver ? addResult(results, session) : results);
    return this.with({
      allTime: count(this.allTime),
      series: count(this.series),
      game: { ...game, session },
      setAside,
    });
  }

  /** A board's button. One that is out of date only shows its game again, if that is still running. */
  press(turn: number, value: number): Player {
    const game = this.unfinishedGames.find(({ dealtBefore }) => dealtBefore === Math.floor(turn / TURNS_PER_GAME));
    if (!game) return this;
    const shown = this.showing(game);
    return turnOf(game) === turn ? shown.guess(game.session.position.phase, value) : shown;
  }

  stop(): Player {
    return this.series.gamesPlayed === 0 ? this : this.with({ series: NO_RESULTS });
  }

  private with(changes: Partial<Player>): Player {
    const { discordName, chosenName, allTime, series, game, lastDaily, setAside } = { ...this, ...changes };
    return new Player(discordName, chosenName, allTime, series, game, lastDaily, setAside);
  }

  toString(): string {
    return [this.name, ...describeResults(this.allTime)].join("\n");
  }
}

export function describeResults({ gamesPlayed, gamesWon, highestScore }: Results): string[] {
  return [`Games played: ${gamesPlayed}`, `Games won: ${gamesWon}`, `Highest score: ${highestScore ?? "none yet"}`];
}
