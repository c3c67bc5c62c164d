import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { Questions } from "../../src/formats/questions.ts";
import { decodeText } from "../../src/formats/text.ts";

test.each([
  ["windows-1252", 1, [true]],
  ["utf-8", 1, []],
  ["utf-8", 11, []],
])(
  "a file in %s of %i MB, whose only accent is at its end, is read rightly or asked about",
  (encoding, megabytes, open) => {
    const bytes = iconv.encode(`${"2021-08-31,Anna,320\n".repeat(50_000 * megabytes)}2021-09-01,Zoë,5`, encoding);
    const questions = new Questions({});
    expect(decodeText(bytes, questions).slice(-16)).toBe("2021-09-01,Zoë,5");
    expect(questions.asked.map(({ isOpen }) => isOpen)).toEqual(open);
  },
);
