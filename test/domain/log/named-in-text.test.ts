import { expect, test } from "vitest";
import { namesPlayer } from "../../../src/domain/log/named-in-text.ts";

test.each([
  ["will", "Will", true],
  ["Ana 1st Will 2nd", "Will", true],
  ["Ana\nWill\nBen", "Will", true],
  ["Ana and Will vs Ben", "Will", true],
  ["Will red ww 2", "Will", true],
  ["me 1, big ben 🎲: 2", "Big Ben 🎲", true],
  ["Last Will 41", "Will", false],
  ["Will Smith 41", "Will", false],
  ["Willa 41", "Will", false],
])("%j names %s: %s", (text, name, expected) => {
  expect(namesPlayer(text, name)).toBe(expected);
});
