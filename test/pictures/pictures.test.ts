import { createCanvas } from "@napi-rs/canvas";
import { expect, onTestFinished, test, vi } from "vitest";
import { Card, NUMBERS, SUITS } from "../../src/domain/guess/card.ts";
import { drawableName } from "../../src/pictures/canvas.ts";
import { drawCard } from "../../src/pictures/card.ts";
import { pictures } from "../../src/pictures/pictures.ts";

test("each of the 52 cards has its own picture", async () => {
  const drawn = await Promise.all(SUITS.flatMap((suit) => NUMBERS.map((number) => drawCard(new Card(suit, number)))));
  expect(new Set(drawn.map((picture) => picture.toString("base64"))).size).toBe(52);
});

test("a name is never drawn as boxes", () => {
  const noFontHasThis = "\u{10fffd}";
  const drawn = ["Żółć Ωμέγα Иван", "007", `Ana ${noFontHasThis}`, `${noFontHasThis}2`].map((name) =>
    drawableName(name, "Player 1"),
  );
  expect(drawn).toEqual(["Żółć Ωμέγα Иван", "007", "Ana", "Player 1"]);
});

test("a view's picture is drawn on another thread", async () => {
  const encode = vi.spyOn(Object.getPrototypeOf(createCanvas(1, 1)), "encode");
  onTestFinished(() => encode.mockRestore());
  const card = { suit: 1, number: 7 };
  expect(await pictures.drawCard(card)).toEqual(await drawCard(card));
  expect(encode).toHaveBeenCalledTimes(1);
});
