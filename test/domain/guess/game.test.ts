import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Card, NUMBERS, numberLabel, parseNumber, parseSuit, SUITS } from "../../../src/domain/guess/card.ts";
import { Player } from "../../../src/domain/guess/player.ts";
import { Position } from "../../../src/domain/guess/position.ts";
import { RandomNumber } from "../../../src/domain/guess/random-number.ts";
import { GuessSession } from "../../../src/domain/guess/session.ts";
import { bestAverage, bestGuesses, worstSlip } from "../../../src/domain/guess/solver.ts";
import { range, sum } from "../../../src/domain/numbers.ts";
import { orRefusal, Refusal } from "../../../src/domain/refusal.ts";

const DECK = SUITS.flatMap((suit) => NUMBERS.map((number) => new Card(suit, number)));
const DEAL = { dealtAt: new Date(0), isPrivate: false, day: null };

const after = (session, guess) => session.guess(session.position.phase, guess);

/** Visits every way that the game can go on from here, repeated and ruled-out guesses included. */
function walk(session, visit, choicesAt = ({ choices }) => choices) {
  if (session.isOver) return visit(session);
  for (const guess of choicesAt(session.position)) walk(after(session, guess), visit, choicesAt);
}

/**
 * The tree has some 18 million leaves. What follows the suit phase depends only on the points it leaves, so
 * every suit phase is walked, and then every number phase from each of those points, for every number.
 */
function walkWholeTree(visit) {
  const openings = new Map();
  const walkSuits = (session) => {
    if (session.position.phase === "suit") return SUITS.map((suit) => walkSuits(after(session, suit)));
    openings.set(session.score, session);
    return visit(after(session, session.card.number));
  };
  for (const card of DECK) walkSuits(new GuessSession(card));
  expect([...openings.keys()].sort((a, b) => a - b)).toEqual([10, 25, 35, 40]);
  for (const { card, guesses } of openings.values()) {
    for (const number of NUMBERS) walk(new GuessSession(new Card(card.suit, number), guesses), visit);
  }
}

describe("the whole game tree", () => {
  test("ends on exactly 19 scores, and no slip is too small to show", () => {
    const [won, lost] = [new Set(), new Set()];
    let leastCost = Number.POSITIVE_INFINITY;
    walkWholeTree((session) => {
      (session.isWon ? won : lost).add(session.score);
      leastCost = Math.min(leastCost, worstSlip(session.moves)?.cost ?? leastCost);
    });
    const sorted = (...sets) => [...new Set(sets.flatMap((set) => [...set]))].sort((a, b) => a - b);
    expect(sorted(won, lost)).toEqual([-15, -10, -5, 0, 2, 5, 8, 10, 15, 17, 20, 23, 25, 27, 32, 33, 35, 38, 40]);
    expect(sorted(lost)).toEqual([-15, -10, -5, 0]);
    expect(Math.min(...won)).toBe(2);
    expect(leastCost).toBeGreaterThan(0.05);
  });

  test("best play, whichever best guess it takes, has no slip", () => {
    const seen = new Set();
    const note = ({ moves }) => seen.add(worstSlip(moves));
    for (const card of DECK) walk(new GuessSession(card), note, bestGuesses);
    expect([...seen]).toEqual([undefined]);
  });
});

describe("the solver", () => {
  test("wins 23 games in 26 and averages 15.5", () => {
    const games = [];
    for (const card of DECK)
      walk(
        new GuessSession(card),
        (game) => games.push(game),
        (position) => bestGuesses(position).slice(0, 1),
      );
    expect(games.filter(({ isWon }) => isWon).length / games.length).toBe(23 / 26);
    expect(sum(games.map(({ score }) => score)) / games.length).toBe(15.5);
    expect(bestAverage(Position.start)).toBeCloseTo(15.5, 9);
  });

  test.each([
    [[4], 40, 28, range(6, 8)],
    [[1, 4], 35, 23, range(6, 8)],
    [[1, 2, 4], 25, 13, range(6, 8)],
    [[1, 2, 3], 10, -2, range(4, 10)],
  ])("after the suits %j, on %i points, averages %i", (suits, points, average, best) => {
    const { position } = new GuessSession(new Card(4, 1), suits);
    expect(position.points).toBe(points);
    expect(bestAverage(position)).toBeCloseTo(average, 9);
    expect(bestGuesses(position)).toEqual(best);
  });

  test("names the guess that cost most", () => {
    const slipIn = (card, guesses) => worstSlip(new GuessSession(card, guesses).moves);
    expect(slipIn(new Card(1, 1), [1, 1])).toMatchObject({ move: { guess: 1, from: { phase: "number" } }, better: 7 });
    // With three suits left, a fresh one averages (23 + 13 - 2) / 3, and a repeat (13 - 2 - 2) / 3.
    const repeat = slipIn(new Card(4, 7), [1, 1, 4, 7]);
    expect(repeat.move).toMatchObject({ guess: 1, from: { phase: "suit", misses: 1 } });
    expect(repeat.cost).toBeCloseTo((23 + 13 - 2) / 3 - (13 - 2 - 2) / 3, 9);
  });
});

describe("a game", () => {
  test("hides the suit until it is hit or missed three times", () => {
    const suitAfter = (...guesses) => new GuessSession(new Card(4, 9), guesses).board.suit;
    expect([suitAfter(), suitAfter(1, 2), suitAfter(4), suitAfter(1, 1, 1)]).toEqual([undefined, undefined, 4, 4]);
  });

  test("refuses a guess for the other phase", () => {
    expect(() => new GuessSession(new Card(1, 1)).guess("number", 1)).toThrow("The suit comes first");
    expect(() => new GuessSession(new Card(1, 1), [1]).guess("suit", 1)).toThrow("The suit is settled");
  });

  test("cannot be built from impossible facts", () => {
    expect(() => new Card(5, 1)).toThrow(RangeError);
    expect(() => new Card(1, 14)).toThrow(RangeError);
    expect(() => new GuessSession(new Card(1, 1), [5])).toThrow(RangeError);
    expect(() => new GuessSession(new Card(1, 1), [1, 1, 1])).toThrow(RangeError);
  });

  test("draws each card from one outcome of chance", () => {
    const drawn = range(0, 51).map((outcome) =>
      String(Card.draw((limit) => (limit === 4 ? outcome % 4 : Math.floor(outcome / 4)))),
    );
    expect(new Set(drawn).size).toBe(52);
    expect([drawn[1], drawn[26], drawn[51]]).toEqual(["Ace of Diamonds", "7 of Clubs", "King of Spades"]);
    expect([new RandomNumber(6, () => 0).next(), new RandomNumber(6, (limit) => limit - 1).next()]).toEqual([1, 6]);
  });
});

describe("a player", () => {
  const play = (player, ...guesses) =>
    guesses.reduce(
      (now, guess) => now.guess(now.game.session.position.phase, guess),
      player.deal(new Card(4, 13), DEAL),
    );

  test("has a negative highest score if that is the highest", () => {
    const player = play(play(new Player("Ana"), 1, 2, 4, 1, 2, 3, 4), 1, 2, 3, 1, 2, 3);
    expect(String(player)).toBe("Ana\nGames played: 2\nGames won: 0\nHighest score: -10");
  });

  test("starts a new series on stopping, and keeps the record and the unfinished game", () => {
    const stopped = play(play(new Player("Ana"), 4, 13), 1).stop();
    expect([stopped.series.gamesPlayed, stopped.allTime.gamesPlayed, stopped.unfinishedGames[0].session.score]).toEqual(
      [0, 1, 35],
    );
    expect(stopped.deal(new Card(1, 1), DEAL)).toBe(stopped);
    expect(stopped.stop()).toBe(stopped);
  });

  test.each(["Ana", "Zoë", "Zoe\u0308", "Иван", "田中", "अनीता", "a".repeat(32)])("may be called %s", (name) => {
    expect(new Player("x").named(` ${name} `).name).toBe(name.normalize("NFC"));
  });

  test.each(["", "  ", "Ana1", "Ana Lee", "*Ana*", "\u0301", "\u3164", "a".repeat(33)])(
    "may not be called %j",
    (name) => {
      expect(() => new Player("x").named(name)).toThrow(Refusal);
    },
  );
});

describe("typed guesses", () => {
  const mangled = (text) =>
    fc
      .tuple(fc.mixedCase(fc.constant(text)), fc.constantFrom("", " ", "\u00a0"))
      .map(([cased, space]) => space + cased + space);
  const spelt = (lists) =>
    fc.oneof(...lists.flatMap((list, index) => list.map((text) => fc.tuple(mangled(text), fc.constant(index + 1)))));

  test("a suit is read in any spelling and case", () => {
    const spellings = [
      ["h", "heart", "hearts", "♥", "♥️", "❤️", "♡"],
      ["d", "diamond", "diamonds", "♦", "♦️"],
      ["c", "club", "clubs", "♣", "♣️"],
      ["s", "spade", "spades", "♠", "♠️", "ｓ"],
    ];
    fc.assert(
      fc.property(spelt(spellings), ([text, suit]) => {
        expect(parseSuit(text)).toBe(suit);
      }),
    );
  });

  test("a number is read in any spelling and case", () => {
    const names = { 1: ["ace", "１"], 11: ["jack"], 12: ["queen", "１２"], 13: ["king"] };
    const spellings = NUMBERS.map((number) => [String(number), numberLabel(number), ...(names[number] ?? [])]);
    fc.assert(
      fc.property(spelt(spellings), ([text, number]) => {
        expect(parseNumber(text)).toBe(number);
      }),
    );
  });

  test.each(["0", "14", "-1", "1.5", "1e1", "", "constructor", "H"])("%j is no number", (text) => {
    expect(() => parseNumber(text)).toThrow("Type 1 to 13");
  });

  test("any text gives a valid guess or a refusal", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        expect(orRefusal(() => parseSuit(text))).toBeOneOf([expect.any(Refusal), ...SUITS]);
        expect(orRefusal(() => parseNumber(text))).toBeOneOf([expect.any(Refusal), ...NUMBERS]);
      }),
    );
  });
});
