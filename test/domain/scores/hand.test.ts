import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range, sum } from "../../../src/domain/numbers.ts";
import { orRefusal, Refusal } from "../../../src/domain/refusal.ts";
import { COLOURS } from "../../../src/domain/scores/expedition.ts";
import { parseHand } from "../../../src/domain/scores/hand-notation.ts";
import { Match, parseRoundEntry } from "../../../src/domain/scores/match.ts";
import cases from "../../fixtures/scoring-cases.json" with { type: "json" };

test.each(cases.expeditions)("the expedition $cards scores $score", ({ cards, score }) => {
  expect(parseHand(cards.join(" ")).score).toBe(score);
});

test.each(cases.hands)("the hand $expeditions totals $total", ({ expeditions, total }) => {
  expect(parseHand(expeditions.map((cards, index) => `${COLOURS[index]} ${cards.join(" ")}`).join("\n")).score).toBe(
    total,
  );
});

describe("a hand's notation", () => {
  const expedition = fc
    .record({ wagers: fc.nat(3), numbers: fc.subarray(range(2, 10)) })
    .filter(({ wagers, numbers }) => wagers + numbers.length > 0);
  const legalHand = fc
    .shuffledSubarray([...COLOURS], { minLength: 1 })
    .chain((colours) => fc.tuple(...colours.map((colour) => expedition.map((cards) => ({ colour, ...cards })))));

  /** Written apart from the product's formula, on purpose. */
  const recount = (hand) =>
    sum(
      hand.map(({ wagers, numbers }) => (sum(numbers) - 20) * (wagers + 1) + (wagers + numbers.length >= 8 ? 20 : 0)),
    );

  function write({ colour, wagers, numbers }, draw) {
    const oneOf = (...options) => draw(fc.constantFrom, ...options);
    const runs = [];
    for (const number of numbers) {
      if (runs.at(-1)?.[1] === number - 1 && oneOf(true, false)) runs.at(-1)[1] = number;
      else runs.push([number, number]);
    }
    const marks = Array.from({ length: wagers }, () => oneOf("w", "x", "W", "X"));
    const cards = runs.map(([first, last]) =>
      first === last ? String(first) : `${first}${oneOf("-", "–", " - ")}${last}`,
    );
    const tokens = [...(oneOf(true, false) ? marks : [marks.join("")]), ...cards];
    const shuffled = draw(fc.shuffledSubarray, tokens, { minLength: tokens.length });
    const head = oneOf(
      "",
      `${colour} `,
      `${colour}: `,
      `${colour.toUpperCase()}:`,
      `${colour[0]}: `,
      `${colour[0].toUpperCase()} : `,
    );
    return head + shuffled.join(oneOf(" ", ", ", ",", "\u00a0"));
  }

  test("any legal hand, written in any allowed way, scores the same, and so does its stored form", () => {
    fc.assert(
      fc.property(legalHand, fc.gen(), fc.constantFrom("\n", ";", "; ", "\r\n", ";\n"), (hand, draw, between) => {
        const read = parseHand(hand.map((cards) => write(cards, draw)).join(between));
        expect(read.score).toBe(recount(hand));
        expect(parseRoundEntry(String(read), 6)).toEqual(read);
      }),
    );
  });

  test("any text is a possible hand or is refused", () => {
    const nearly = fc.array(fc.constantFrom(..."wx0123459-;:, ", "red", "b", "10")).map((parts) => parts.join(""));
    fc.assert(
      fc.property(fc.oneof(nearly, fc.string({ unit: "binary" })), (text) => {
        const hand = orRefusal(() => parseHand(text));
        if (hand instanceof Refusal) return;
        expect(hand.score).toBeGreaterThanOrEqual(-80 * 6);
        expect(hand.score).toBeLessThanOrEqual(156 * 6);
      }),
    );
  });

  test.each([
    ["x2", "Write `ww` for two wagers"],
    ["2-5-8", "Write `2 5 8` for single cards"],
    ["8-2", "lowest first"],
    ["2-999999999999", "There is no card 999999999999"],
    ["red 5 blue 6", "must start its own expedition"],
    ["r 5", "its initial with a colon"],
    ["5 5", "The card 5 is there twice"],
    ["w w w w", "There is no fourth wager"],
    [" ; ", "The hand is empty"],
  ])("%s is refused", (text, reason) => {
    expect(() => parseHand(text)).toThrow(reason);
  });
});

describe("a match", () => {
  test.each([
    ["18", 18],
    ["-12", -12],
    ["= 8", 8],
    ["−3", -3],
    ["8", 8],
    ["8;", -12],
    ["red 8", -12],
  ])("takes %s as %i", (text, score) => {
    expect(parseRoundEntry(text, 5).score).toBe(score);
  });

  test("is complete when no entry is blank, and 0 is not blank", () => {
    const isComplete = (second) => Match.fromSheet({ colours: 5, rounds: [["0", second]] }).isComplete;
    expect([isComplete("0"), isComplete(" ")]).toEqual([true, false]);
  });

  test("cannot compare expeditions that have no colour", () => {
    expect(Match.fromSheet({ colours: 5, rounds: [["5 6", "5 6"]] }).totals.map(({ score }) => score)).toEqual([
      -9, -9,
    ]);
  });

  test("has 1 to 5 rounds, and 5 or 6 colours", () => {
    expect(() => Match.open(0)).toThrow("1 to 5 rounds");
    expect(() => Match.open(6)).toThrow("1 to 5 rounds");
    expect(() => Match.open(3, 7)).toThrow("5 or 6 colours");
    expect(() => Match.open().round(4)).toThrow("no round 4");
  });
});
