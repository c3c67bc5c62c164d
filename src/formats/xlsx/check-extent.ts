import { Refusal } from "../../domain/refusal.ts";
import { formatCount } from "../../domain/text.ts";

const MAX_CELLS = 10_000_000;
const PLACE = /<(?:\w+:)?(?:row|c)\s[^<>]*?(?<=\s)r\s*=\s*["']([^"'<>]*)["'][^<>]*>/g;

/** The library fills in every cell up to the farthest one, so one stray cell could make billions. */
export function checkExtent(worksheet: string): void {
  let [rows, columns] = [1, 1];
  for (const [tag, place = ""] of worksheet.matchAll(PLACE)) {
    const [, letters = "", digits] = /^([A-Z]{0,3})(\d{1,7})$/.exec(place) ?? [];
    if (!digits) throw damaged();
    // A cell or a row that has only a format closes itself, and is not filled in.
    if (tag.endsWith("/>") || !letters) continue;
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  if (rows * columns > MAX_CELLS) {
    throw new Refusal(
      `A sheet of this workbook reaches to row ${formatCount(rows)} and column ${formatCount(columns)}, and the limit is ${formatCount(MAX_CELLS)} cells. Delete what stands far from the games.`,
    );
  }
}

export function damaged(): Refusal {
  return new Refusal("This workbook is damaged or cut off. Open it, and save it again as .xlsx or CSV.");
}
