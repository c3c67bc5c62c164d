import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COLOURS } from "../../../src/domain/lost-cities/expedition.ts";
import { parseHand } from "../../../src/domain/lost-cities/hand-notation.ts";
import { Match } from "../../../src/domain/lost-cities/match.ts";
import { cardsOnOffer, pickedHand } from "../../../src/domain/lost-cities/picked-cards.ts";
import { parseRoundEntry } from "../../../src/domain/lost-cities/round-entry.ts";
import { range, sum } from "../../../src/domain/numbers.ts";
import { orRefusal, Refusal } from "../../../src/domain/refusal.ts";
import cases from "../../fixtures/scoring-cases.json" with { type: "json" };

test.each(cases.expeditions)("the expedition $cards scores $score", ({ cards, score }) => {
  expect(parseHand(cards.join(" ")).score).toBe(score);
});

test.each(cases.hands)("the hand $expeditions totals $total", ({ expeditions, total }) => {
  expect(parseHand(expeditions.map((cards, index) => `${COLOURS[index]} ${cards.join(" ")}`).join("\n")).score).toBe(
    total,
  );
});

const OTHER_NAMES = {
  yellow: ["Gelb", "jaune", "amarillo", "🟡"],
  blue: ["Blau", "bleu", "azul", "🟦"],
  white: ["Weiß", "WEISS", "blanc", "blanco", "grey", "⚪️"],
  green: ["Grün", "gru\u0308n", "vert", "verde", "💚"],
  red: ["Rot", "rouge", "rojo", "volcano", "❤️"],
  purple: ["lila", "violet", "morado", "púrpura", "🟣"],
};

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

  function write({ colour, wagers, numbers }, draw, mayOmitColour) {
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
    const spelt = Array(wagers).fill(oneOf("wager", "Handshake", "Wette", "pari", "apuesta", "🤝"));
    const counted = wagers > 0 ? [`${wagers} wagers`] : [];
    const shuffled = [
      ...oneOf(marks, [marks.join("")], spelt, counted),
      ...draw(fc.shuffledSubarray, cards, { minLength: cards.length }),
    ];
    const head = oneOf(
      mayOmitColour ? "" : `${colour} - `,
      ...OTHER_NAMES[colour].map((name) => `${name} `),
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
      fc.property(
        legalHand,
        fc.gen(),
        fc.constantFrom("\n", ";", "; ", "\r\n", ";\n", " ", ", ", ". ", " and "),
        (hand, draw, between) => {
          const text = hand.map((cards) => write(cards, draw, /[;\n]/.test(between))).join(between);
          const read = parseHand(text + draw(fc.constantFrom, "", "."));
          expect(read.score).toBe(recount(hand));
          expect(parseRoundEntry(String(read), 6)).toEqual(read);
        },
      ),
    );
  });

  test("any legal hand is the same tapped and typed, and comes back ticked", () => {
    fc.assert(
      fc.property(legalHand, fc.gen(), (hand, draw) => {
        const ids = hand.flatMap(({ colour, wagers, numbers }) => {
          const offered = cardsOnOffer(colour);
          const someWagers = draw(
            fc.shuffledSubarray,
            offered.filter(({ number }) => !number),
            { minLength: wagers, maxLength: wagers },
          );
          return [...offered.filter(({ number }) => numbers.includes(number)), ...someWagers].map(({ id }) => id);
        });
        const typed = parseHand(hand.map((cards) => write(cards, draw, false)).join("; "));
        const tapped = pickedHand(ids);
        expect([tapped.score, typed.score]).toEqual([recount(hand), recount(hand)]);
        const ticked = COLOURS.flatMap((colour) => cardsOnOffer(colour, typed)).filter(({ isPicked }) => isPicked);
        expect(pickedHand(ticked.map(({ id }) => id))).toEqual(tapped);

        // All that is on offer to the opponent can be held beside it, and is the rest of the deck.
        const rest = COLOURS.flatMap((colour) => cardsOnOffer(colour, undefined, tapped)).map(({ id }) => id);
        expect([orRefusal(() => pickedHand(rest).checkAgainst(tapped)), rest.length + ids.length]).toEqual([
          undefined,
          72,
        ]);
      }),
    );
  });

  test.each([
    ["red x 2 5 8", "red w 2 5 8"],
    ["red wager 5 8", "red w 5 8"],
    ["red 5 8 10 w", "red w 5 8 10"],
    ["red 2 3 w", "red w 2 3"],
    ["red 5 8 w w 2", "red ww 2 5 8"],
    ["red 1 wager 5", "red w 5"],
    ["rouge deux poignées de main 5", "red ww 5"],
    ["red 2 ww 5", "red ww 2 5"],
    ["red2+5+8blue9", "red 2 5 8\nblue 9"],
    ["w 2 5 8 red 9 10 blue", "red w 2 5 8\nblue 9 10"],
    ["red 2 -6", "red 2 3 4 5 6"],
  ])("%s is %j", (text, stored) => {
    expect(String(parseHand(text))).toBe(stored);
  });

  test("every expedition that a sheet can hold is read back as it was stored", () => {
    const stored = ["", "red"].flatMap((colour) =>
      range(1, 4 * 512 - 1).map((cards) =>
        [colour, "w".repeat(cards % 4), ...range(2, 10).filter((number) => (cards >> number) & 1)]
          .filter(Boolean)
          .join(" "),
      ),
    );
    expect(stored.map((line) => String(parseHand(line).expeditions))).toEqual(stored);
  });

  test("names ten mistakes at most", () => {
    expect(orRefusal(() => parseHand(range(11, 99).join(" "))).message.split("\n")).toHaveLength(10);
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
    ["red 5 8 10 x 2", "“x 2” could be a count of wagers"],
    ["red 5 8 10 × 4", "“× 4” could be a count of wagers"],
    ["red 2 x 5 8", "“2 x” could be a count of wagers"],
    ["red 5 8 3 Wager", "“3 Wager” could be a count of wagers"],
    ["red wagers 5 8", "does not say how many"],
    ["red two 5", "“two” is not a card"],
    ["2 5 red 8", "which cards are in which colour"],
    ["3 −40 −10 65", "“3 −40 −10 65” could be scores or cards"],
    ["red 2 - 5 - 8", "“2 - 5 - 8” could be single cards"],
    ["red 2..6", "“2..6” is not a card"],
    ["red 5-", "“5-” is not a card"],
    ["red 9.10", "“9.10” is not a card"],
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
    ["8.", 8],
    ["2-6", 0],
    ["= 2-6", -4],
    ["3 - 40 - 10 + 65", 18],
    ["5+5", 10],
    ["2+3*4", 14],
  ])("takes %s as %i", (text, score) => {
    expect(parseRoundEntry(text, 5).score).toBe(score);
  });

  test("refuses a sum that could be cards, with both spellings", () => {
    expect(() => parseRoundEntry("2+5+8", 5)).toThrow("Write `= 2+5+8` for scores, or `2 5 8` for cards.");
  });

  test("cannot be cut short before a round is complete", () => {
    expect(() => Match.fromCells(5, [["5", ""]]).cutShort()).toThrow("nothing to log");
  });

  test("is complete when no entry is blank, and 0 is not blank", () => {
    const isComplete = (second) => Match.fromCells(5, [["0", second]]).isOver;
    expect([isComplete("0"), isComplete(" ")]).toEqual([true, false]);
  });

  test("cannot compare expeditions that have no colour", () => {
    expect(Match.fromCells(5, [["5 6", "5 6"]]).totals).toEqual([-9, -9]);
  });

  test("has 1 to 5 rounds, and 5 or 6 colours", () => {
    expect(() => Match.open(0)).toThrow("1 to 5 rounds");
    expect(() => Match.open(6)).toThrow("1 to 5 rounds");
    expect(() => Match.open(3, 7)).toThrow("5 or 6 colours");
    expect(() => Match.fromCells(5, [["", "", ""]])).toThrow("two players, not 3");
  });
});
