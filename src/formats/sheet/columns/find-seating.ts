// Which of the three layouts a sheet has.
import type { Refusal } from "../../../domain/refusal.ts";
import { nameKey } from "../../../domain/text.ts";
import type { Choices } from "../../choices.ts";
import type { Table } from "../header.ts";
import { columnAPlayer } from "./column-a-player.ts";
import { findNames, isWinnerOrLoser } from "./names.ts";
import { findPairs, pairsOf } from "./pairs.ts";
import type { Column } from "./roles.ts";
import { findRowName, rowAPlayer } from "./row-a-player.ts";
import { ScorePicker } from "./score-columns.ts";
import { noPartner, noScores, type Seating } from "./seating.ts";

export function findSeating(table: Table, columns: readonly Column[], choices: Choices): Seating {
  const figures = columns.filter(({ role }) => role === "score" || role === "own scores");
  const sheet = { table, columns, figures, picker: new ScorePicker(table.rows, choices.columns ?? {}) };
  const names = findNames(columns, figures, table.rows);
  const pairs = findPairs(names, figures);
  if (pairs.length > 0) return pairsOf(sheet, pairs);

  const scores = figures.filter(({ holds }) => holds !== "nothing");
  const own = scores.filter(({ heading }) => heading.name);
  // Beside columns that could be two players', unpaired names under unknown headings are the hosts or the like.
  const isUnlike = own.length > 1 && !haveWordInCommon(own);
  const players = names.filter((name) => !isWinnerOrLoser(name) && (name.role === "name" || !isUnlike));
  const sides = players.length > 1 || own.length > 1 ? players : names;
  // Names that are left without scores may only be a game's sides, where a column says who won.
  const halfAGame = (name: Column | undefined): Refusal => (scores.length > 0 ? noPartner(name) : noScores(table));
  if (sides.length > 1 && (players.length !== 1 || sides.some(({ heading }) => heading.means.has("loser")))) {
    const hasWinner = columns.some(({ role, holds }) => role === "winner" && holds === "text");
    if (!hasWinner || scores.some(({ role }) => role === "score")) throw halfAGame(sides.at(-1));
    const unscored = sides.map((name) => ({ name, figures: [] }));
    return pairsOf(sheet, unscored);
  }
  const name = findRowName(sheet, players[0], choices);
  if (name) return rowAPlayer(sheet, name);
  if (names.length > 0 && own.length < 2) throw halfAGame(names[0]);
  return columnAPlayer(sheet);
}

function haveWordInCommon(columns: readonly Column[]): boolean {
  const words = columns.flatMap(({ heading }) => nameKey(heading.text).split(" "));
  return new Set(words).size < words.length;
}
