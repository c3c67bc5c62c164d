import { setImmediate } from "node:timers/promises";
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

const CHART = { name: "Ana", counts: [[3, 5]] };

test("a move's card waits for one chart at most, however many were asked for before it", async () => {
  let drawn = 0;
  const charts = Array.from({ length: 8 }, () => pictures.drawScoresChart(CHART).then(() => drawn++));
  await setImmediate();
  await pictures.drawCard({ suit: 1, number: 7 });
  expect(drawn).toBeLessThanOrEqual(1);
  await Promise.all(charts);
  expect(drawn).toBe(8);
});

test("a picture that fails does not stop the next", async () => {
  const [failed, next] = await Promise.allSettled([{}, CHART].map(pictures.drawScoresChart));
  expect([failed.status, next.status]).toEqual(["rejected", "fulfilled"]);
});
