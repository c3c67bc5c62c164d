import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePlayerReference } from "../../../src/domain/log/player.ts";
import { deckCouldMake } from "../../../src/domain/lost-cities/deck.ts";
import { parseEntry } from "../../../src/domain/lost-cities/entry.ts";
import { PlayerScore } from "../../../src/domain/lost-cities/player-score.ts";
import { inField, orRefusal, quote, Refusal } from "../../../src/domain/refusal.ts";
import { containsName, fitName, nameKey, normalizeInput, parseName } from "../../../src/domain/text.ts";
import cases from "../../fixtures/scoring-cases.json" with { type: "json" };

describe("PlayerScore", () => {
  test.each(cases.players)(
    "$cards cards, $points points, $wagers wagers: $score",
    ({ cards, points, wagers, score }) => {
      const result = orRefusal(() => new PlayerScore(cards, points, wagers).score);
      expect(result instanceof Refusal ? "invalid" : result).toBe(score);
    },
  );

  test.each([
    [7, 30, 1, 20],
    [8, 30, 1, 40],
    [3, 19, 2, -3],
    [3, 20, 2, 0],
    [3, 21, 2, 3],
    [8, 19, 2, 17],
    [0, 0, 0, 0],
    [1, 0, 0, -20],
    [2, 1000, 3, 3920],
    [1e6, 1e6, 1e6, 999_981_000_000],
  ])("at the boundary %i %i %i scores %i", (cards, points, wagers, score) => {
    expect(new PlayerScore(cards, points, wagers).score).toBe(score);
  });

  test.each([-1, 1_000_001, 1.5, Number.NaN])("refuses %d in each field, by name", (value) => {
    expect(() => new PlayerScore(value, 1, 1)).toThrow(
      `Cards cannot be ${value}. Use a whole number from 0 to 1,000,000.`,
    );
    expect(() => new PlayerScore(1, value, 1)).toThrow(`Points cannot be ${value}`);
    expect(() => new PlayerScore(1, 1, value)).toThrow(`Wagers cannot be ${value}`);
  });

  test("refuses points or wagers without cards", () => {
    expect(() => new PlayerScore(0, 1, 0)).toThrow("With 0 cards");
    expect(() => new PlayerScore(0, 0, 1)).toThrow("With 0 cards");
  });

  test.each([
    [true, [0, 0, 0], [4, 15, 1], [10, 30, 2], [18, 0, 18], [72, 324, 18], [2, 4, 0], [2, 20, 0]],
    [false, [57, 32, 31], [19, 0, 19], [2, 1000, 3], [55, 330, 0], [2, 3, 0], [2, 21, 0], [1, 1, 1]],
  ])("it is %s that a deck could make these counts", (expected, ...all) => {
    expect(all.map((counts) => deckCouldMake(new PlayerScore(...counts)))).toEqual(all.map(() => expected));
  });

  test("shows its arithmetic", () => {
    const shown = [new PlayerScore(10, 30, 2), new PlayerScore(4, 15, 1), new PlayerScore(0, 0, 0)].map(
      ({ arithmetic }) => arithmetic,
    );
    expect(shown).toEqual(["(30 - 20) × 3 + 20 = 50", "(15 - 20) × 2 = -10", "no cards = 0"]);
  });
});

describe("a typed player", () => {
  const read = (text) => [parseEntry(text).name, String(parseEntry(text).result)];

  test.each([
    ["4 15 1", "", "4 15 1"],
    ["Ana 10, 30, 2", "Ana", "10 30 2"],
    ["me 0", "me", "0 0 0"],
    ["@Ben 8/40/1", "@Ben", "8 40 1"],
    ["<@123> 8 40 1", "<@123>", "8 40 1"],
    ["Ana = 57", "Ana", "= 57"],
    ["=-0", "", "= 0"],
    ["Ana＝−１２", "Ana", "= -12"],
    ["Ana = – 12", "Ana", "= -12"],
    ["Table 2: 4 15 1", "Table 2", "4 15 1"],
    ["a:b: 4 15 1", "a:b", "4 15 1"],
    ["R2D2 4 15 1", "R2D2", "4 15 1"],
    ["Mary Jo\u00a04\u300015、１", "Mary Jo", "4 15 1"],
    ["علي ٤ ١٥ ۱", "علي", "4 15 1"],
    ["Ana = 1000000000000", "Ana", "= 1000000000000"],
    ["Tom 57", "Tom", "= 57"],
    ["Tom 10+3*3+2*2+7", "Tom", "= 30"],
    ["Tom 12 * 3", "Tom", "= 36"],
    ["Tom: 57.", "Tom", "= 57"],
    ["Table 2: -12", "Table 2", "= -12"],
    ["Tom 20+30 - 5", "Tom", "= 45"],
    ["Table 2: -20 + -5", "Table 2", "= -25"],
    ["Tom = 30-12", "Tom", "= 18"],
    ["Tom 20 + 30 = 50", "Tom", "= 50"],
    ["Ana 4 15 1。", "Ana", "4 15 1"],
    ["me red ww 2 5 8", "me", "5 15 2"],
    ["Tom blue 4 6 9", "Tom", "3 19 0"],
    ["Tom 57 points.", "Tom", "= 57"],
    ["Tom minus 12", "Tom", "= -12"],
    ["Tom 30 - 12", "Tom", "= 18"],
    ["Tom: 30-12", "Tom", "= 18"],
    ["Tom red 5 8 = -7", "Tom", "2 13 0"],
    ["Team 1 2 = 5", "Team 1 2", "= 5"],
    ["Tom 🔴5 8", "Tom", "2 13 0"],
    ["Tom red 2/5/8", "Tom", "3 15 0"],
    ["me red 9", "me", "1 9 0"],
    ["Tom, ww 2 5 8", "Tom", "5 15 2"],
    ["Tom red two wagers 9", "Tom", "3 9 2"],
    ["<@123> 🔴 w 2-6 🔵 9 10", "<@123>", "= -1"],
    ["Jack White red 5 8", "Jack White", "2 13 0"],
    ["Jack: white 3 9 2", "Jack", "3 14 0"],
    ["Jack White: 3/9/2", "Jack White", "3 9 2"],
    ["Jack White 4 15 1", "Jack White", "4 15 1"],
    ["Jack White 2 1000 3", "Jack White", "2 1000 3"],
    ["Malcolm X 57", "Malcolm X", "= 57"],
    ["Red 5: 4 15 1", "Red 5", "4 15 1"],
    ["O'Green 2 5 8", "O'Green", "2 5 8"],
  ])("%s", (text, name, result) => {
    expect(read(text)).toEqual([name, result]);
  });

  test.each([
    ["Ana", "can't read"],
    ["Ana 4 15", "`Ana = 4 + 15`"],
    ["Ana 3 -40 -10 65", "“Ana 3 -40 -10 65” has 4 numbers"],
    ["Ana 3 -40 -10", "`Ana = 3 - 40 - 10`"],
    ["Betty White", "can't read"],
    ["Ana 10 Ben 20", "can't read"],
    ["Ana 4 20+30", "can't read"],
    ["Ana 20+30 = 60", "I make it 50"],
    ["Ana 4-15-1", "`Ana = 4-15-1`, or `Ana 4 15 1`"],
    ["Ana - 12", "`Ana = - 12`, or `Ana 12`"],
    ["Ana 30-12", "or give each player their own field"],
    ["Jack White 3 9 2", "`Jack: white 2 3 9` for the hand, or `Jack White: 3/9/2` for the name"],
    ["Violet 8", "`me: purple 8` for the hand, or `Violet = 8` for the name"],
    ["Tom red 5 8 11", "There is no card 11"],
    ["Tom red 5 8 bule 4 6 9", "“bule” is not a card"],
    ["Tom red 5 8 blue 4 15 1", "There is no card 15"],
    ["Tom 2 5 red 4 6 9", "can't read"],
    ["Table 2 4 15 1", "needs a colon"],
    ["Ana 4 -15 1", "Points cannot be -15"],
    ["Ana 4 15.5 1", "Points cannot be 15.5"],
    ["Ana 4 - 15 1", "can't read"],
    ["Ana 4 1e3 0", "can't read"],
    ["Ana 4 15 x1 0", "can't read"],
    ["Ana 4 l5 0", "can't read"],
    ["Ana = 4 15 1", "can't read"],
    ["Ana: 4 x 1", "can't read"],
    ["Ana = 1.5", "A score cannot be 1.5"],
    ["Ana = 1000000000001", "within ±1,000,000,000,000"],
  ])("%s is refused", (text, reason) => {
    expect(() => parseEntry(text)).toThrow(reason);
  });

  const count = (min) => fc.integer({ min, max: 1e6 });

  test("separators and full-width digits change nothing", () => {
    const separator = fc.constantFrom(" ", ",", ", ", "/", " / ", "\u00a0", "\u3000", "，");
    const wide = (text) => text.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));
    fc.assert(
      fc.property(
        count(1),
        count(0),
        count(0),
        separator,
        separator,
        fc.boolean(),
        (cards, points, wagers, first, second, isWide) => {
          const numbers = `${cards}${first}${points}${second}${wagers}`;
          expect(read(`Zoë ${isWide ? wide(numbers) : numbers}`)).toEqual(["Zoë", `${cards} ${points} ${wagers}`]);
        },
      ),
    );
  });

  test("any text is read or refused", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        expect(normalizeInput(text)).toHaveLength(text.length);
        expect(orRefusal(() => parsePlayerReference(parseEntry(text).name || text))).toBeInstanceOf(Object);
      }),
    );
  });
});

describe("names", () => {
  test.each([
    ["sam", "SAM"],
    ["Zoë", "ZOE\u0308"],
    ["Straße", "STRASSE"],
    ["Ｓａｍ", "sam"],
    ["Sa\u200bm", "Sam"],
    ["Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"],
  ])("%s matches %s", (first, second) => {
    expect(nameKey(first)).toBe(nameKey(second));
  });

  test("keep their accents, and lose line breaks and direction overrides", () => {
    expect(nameKey("Zoë")).not.toBe(nameKey("Zoe"));
    expect(parseName("Zoë\n1. \u202eAna\0\ud83d")).toBe("Zoë 1. Ana");
    expect([fitName("\u200b"), fitName("🎲".repeat(40))]).toEqual(["Player", "🎲".repeat(32)]);
  });

  test("are found in a text only as whole words", () => {
    const texts = ["ED 4 15", "@ed=3", "Ed4 15", "me and Ed's dad", "Fred 4 15", "red 5", "Eddie", "Ed\u0301", ""];
    expect(texts.filter((text) => containsName(text, "Ed"))).toEqual(texts.slice(0, 4));
    const others = ["mary  jo 🎲 0", "Mary 0", "Table 21: 0"];
    expect(others.filter((text) => ["Mary Jo🎲", "Table 2"].some((name) => containsName(text, name)))).toEqual([
      others[0],
    ]);
  });

  test("are quoted short and on one line", () => {
    expect(quote(`a\n\`${"b".repeat(50)}`)).toBe(`“a '${"b".repeat(37)}…”`);
  });
});

test("a fault is never dressed up as a refusal", () => {
  const fault = () => JSON.parse("{");
  expect(() => orRefusal(fault)).toThrow(SyntaxError);
  expect(() => inField("Date", fault)).toThrow(SyntaxError);
});
