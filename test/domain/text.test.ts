import { expect, test } from "vitest";
import { joinNames } from "../../src/domain/text.ts";

test("up to three names are joined, and more are counted", () => {
  const joined = ["A", "AB", "ABC", "ABCD"].map((letters) => joinNames([...letters]));
  expect(joined).toEqual(["A", "A & B", "A, B & C", "A, B & 2 more"]);
});
