import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "../../src/formats/text.ts";

test.each([
  ["windows-1252", 1],
  ["utf-8", 1],
  ["utf-8", 11],
])("a file in %s of %i MB, whose only accent is at its end, is read rightly", (encoding, megabytes) => {
  const text = `${"2021-08-31,Anna,320\n".repeat(50_000 * megabytes)}2021-09-01,Zoë,5`;
  expect(decodeText(iconv.encode(text, encoding)).text.slice(-16)).toBe("2021-09-01,Zoë,5");
});
