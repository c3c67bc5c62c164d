import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText, textChunks } from "../../src/formats/text.ts";

test.each(["utf-8", "windows-1252"])("a long file in %s whose only accent is at its end is read whole", (encoding) => {
  const text = `${"2021-08-31,Ana,32\n".repeat(50_000)}2021-09-01,Zoë,5`;
  expect(decodeText(iconv.encode(text, encoding)).slice(-16)).toBe("2021-09-01,Zoë,5");
});

test("no chunk ends in half a character", () => {
  const text = `a\n${"🎲".repeat(70_000)}`;
  const chunks = [...textChunks(text)].map((chunk) => Buffer.from(chunk));
  expect(chunks).toHaveLength(3);
  expect(String(Buffer.concat(chunks))).toBe(text);
});
