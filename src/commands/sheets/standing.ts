// How a sheet of any kind stands, in words.
import type { Play, StoredGame } from "../../domain/log/game.ts";
import { bestScorers, outcomeOf, sidesOf, tiedAtTop } from "../../domain/log/outcome.ts";
import { PointsSheet } from "../../domain/sheets/points-sheet.ts";
import type { ScoreSheet } from "../../domain/sheets/score-sheet.ts";
import { sheetOf } from "../../domain/sheets/sheet-game.ts";
import { formatCount, plural } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { namesIn } from "../common/game-text.ts";

const NAMED_LEADERS = 3;

export interface Standing {
  /** Undefined while the totals cannot be compared. */
  readonly sentence?: string;
  /** A word for each side that is not behind. */
  readonly verdicts: readonly (string | undefined)[];
}

/** `Ana`, or `Ana & Ben`, for each side. */
export function sideNames(game: Play, format: (name: string) => string = String): string[] {
  return sidesOf(game).map((side) => format(namesIn(game, side).join(" & ")));
}

/** A person may have named another winner than the totals would. */
export function standingOf(game: StoredGame, sheet: ScoreSheet, names: readonly string[]): Standing {
  const sides = sidesOf(game);
  const { kind, winners } = outcomeOf(game);
  const isOpen = game.state === "open";
  const ahead = isOpen ? bestScorers(game) : winners;
  const top = sheet.sides.filter((side) => sides[side]?.some((seat) => ahead.includes(seat)));
  const forTop = (word: string): Standing["verdicts"] =>
    sheet.sides.map((side) => (top.includes(side) ? word : undefined));
  const forAll = (word: string): Standing["verdicts"] => sheet.sides.map(() => word);

  if (isOpen && (sheet.isBlank || sheet.isLopsided || sides.length === 1)) return { verdicts: [] };
  if (isOpen && top.length === sides.length) return { sentence: "All level.", verdicts: forAll("level") };
  const tied = tiedAtTop(game).flat();
  if (!isOpen && tied.length > 0 && sheet instanceof PointsSheet && sheet.setup.tie) {
    const verdicts = sides.map((side) => (side.some((seat) => tied.includes(seat)) ? "tied" : undefined));
    return { sentence: "It is a tie!", verdicts };
  }
  if (!isOpen && kind === "draw") return { sentence: "A draw!", verdicts: forAll("draw") };
  if (!isOpen && kind === "won together") return { sentence: "Won!", verdicts: forAll("★ won") };
  if (!isOpen && kind !== "contest") return { sentence: kind === "played" ? undefined : "Lost.", verdicts: [] };

  const verdicts = forTop(isOpen ? "leads" : "★ winner");
  const [first = 0, second] = top;
  if (second !== undefined) {
    const who = top.length > NAMED_LEADERS ? String(top.length) : top.map((side) => names[side]).join(" and ");
    return { sentence: `${who} share the ${isOpen ? "lead" : "win"}.`, verdicts };
  }
  const verb = `${isOpen ? "lead" : "win"}${sides[first]?.length === 1 ? "s" : ""}`;
  const lead = leadOf(first, sheet, game.lowestWins);
  return {
    sentence: `${names[first]} ${verb}${lead > 0 ? ` by ${formatCount(lead)}` : ""}${isOpen ? "." : "!"}`,
    verdicts,
  };
}

/** How far a side is ahead of the next. It is 0 or less for one that is not. */
function leadOf(side: number, { totals }: ScoreSheet, lowestWins: boolean): number {
  const merits = totals.map((total) => (total === null ? null : lowestWins ? -total : total));
  const others = merits.filter((merit, other) => other !== side && merit !== null).map(Number);
  return others.length > 0 ? Number((Number(merits[side]) - Math.max(...others)).toFixed(2)) : 0;
}

/** `1 of 3 rounds done · opened 2021-08-31 13:37` */
export function progressOf(game: StoredGame, calendar: Calendar): string {
  const sheet = sheetOf(game);
  const done = sheet.completeRows.length;
  const setup = sheet instanceof PointsSheet ? sheet.setup : { rounds: sheet.rows.length, rows: undefined };
  const [count, noun] = setup.rows ? [sheet.askedRows.length, "row"] : [setup.rounds, "round"];
  const progress = count && done <= count ? `${done} of ${plural(count, noun)}` : plural(done, noun);
  return `${progress} done · opened ${calendar.minute(game.enteredAt)}`;
}
