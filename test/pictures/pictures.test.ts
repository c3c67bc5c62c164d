import { expect, test } from "vitest";
import { Card, NUMBERS, SUITS } from "../../src/domain/guess/card.ts";
import { drawableName } from "../../src/pictures/canvas.ts";
import { drawCard } from "../../src/pictures/card.ts";

test("each of the 52 cards has its own picture", async () => {
  const pictures = await Promise.all(
    SUITS.flatMap((suit) => NUMBERS.map((number) => drawCard(new Card(suit, number)))),
  );
  expect(new Set(pictures.map((picture) => picture.toString("base64"))).size).toBe(52);
});

test("a name is never drawn as boxes", () => {
  const noFontHasThis = "\u{10fffd}";
  const drawn = ["Żółć Ωμέγα Иван", "007", `Ana ${noFontHasThis}`, `${noFontHasThis}2`].map((name) =>
    drawableName(name, "Player 1"),
  );
  expect(drawn).toEqual(["Żółć Ωμέγα Иван", "007", "Ana", "Player 1"]);
});
