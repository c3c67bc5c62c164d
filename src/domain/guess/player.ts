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
    /** The game in progress, or else the last one. */
    readonly game: Game | null = null,
    /** The day of the daily card that they were dealt last. */
    readonly lastDaily: string | null = null,
  ) {}

  get name(): string {
    return this.chosenName ?? this.discordName;
  }

  get unfinishedGame(): Game | undefined {
    return this.game && !this.game.session.isOver ? this.game : undefined;
  }

  /** It rises with every guess and never repeats, so a button with another turn is out of date. */
  get turn(): number {
    return this.allTime.gamesPlayed * TURNS_PER_GAME + (this.unfinishedGame?.session.guesses.length ?? -1);
  }

  named(text: string): Player {
    return new Player(this.discordName, parseChosenName(text), this.allTime, this.series, this.game, this.lastDaily);
  }

  /** An unfinished game is never replaced, so a bad start cannot be thrown away. */
  deal(card: Card, deal: Deal): Player {
    if (this.unfinishedGame) return this;
    const game = { ...deal, session: new GuessSession(card) };
    return new Player(this.discordName, this.chosenName, this.allTime, this.series, game, deal.day ?? this.lastDaily);
  }

  guess(phase: Phase, value: number): Player {
    const game = this.unfinishedGame;
    if (!game) throw noGameRunning();
    const session = game.session.guess(phase, value);
    const count = (results: Results): Results => (session.isOver ? addResult(results, session) : results);
    const [allTime, series] = [count(this.allTime), count(this.series)];
    return new Player(this.discordName, this.chosenName, allTime, series, { ...game, session }, this.lastDaily);
  }

  stop(): Player {
    if (this.series.gamesPlayed === 0) return this;
    return new Player(this.discordName, this.chosenName, this.allTime, NO_RESULTS, this.game, this.lastDaily);
  }

  toString(): string {
    return [this.name, ...describeResults(this.allTime)].join("\n");
  }
}

export function describeResults({ gamesPlayed, gamesWon, highestScore }: Results): string[] {
  return [`Games played: ${gamesPlayed}`, `Games won: ${gamesWon}`, `Highest score: ${highestScore ?? "none yet"}`];
}
