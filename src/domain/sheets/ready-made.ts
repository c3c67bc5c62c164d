// The games whose sheets come with the bot. Rows are written as in `Set up`, and the facts are the rulebooks'.
import { matchKey } from "../text.ts";
import { parseRow } from "./row.ts";
import type { Setup } from "./setup.ts";

interface Entry extends Omit<Setup, "rows"> {
  readonly name: string;
  /** Other names of the same game. */
  readonly also?: readonly string[];
  readonly rows?: string;
  readonly lowestWins?: true;
}

const QWIXX_CROSSES = "0 1 3 6 10 15 21 28 36 45 55 66 78";

const ENTRIES: readonly Entry[] = [
  { name: "6 nimmt!", also: ["6 nimmt", "Take 5", "Take 5!"], target: 66, lowestWins: true },
  {
    name: "7 Wonders",
    also: ["Seven Wonders"],
    rows: "Military, Coins /3, Wonder, Blue, Yellow, Purple, Science = science",
    tie: { rule: "the most coins", rows: ["Coins"] },
  },
  {
    name: "7 Wonders Duel",
    also: ["7 Wonders: Duel"],
    rows: "Blue, Green, Yellow, Purple, Wonders, Progress, Coins /3, Military",
    tie: { rule: "the most points from blue cards", rows: ["Blue"] },
  },
  {
    name: "Agricola",
    rows: `Fields = -1 -1 1 2 3 4, Pastures = -1 1 2 3 4, Grain = -1 1 1 1 2 2 3 3 4, Vegetables = -1 1 2 3 4,
      Sheep = -1 1 1 1 2 2 3 3 4, Boar = -1 1 1 2 2 3 3 4, Cattle = -1 1 2 2 3 3 4, Unused spaces x-1,
      Fenced stables x1, Clay rooms x1, Stone rooms x2, People x3, Begging x-3, Cards, Bonuses`,
    tie: { rule: "the most building resources in the revised edition, and is otherwise shared" },
  },
  {
    name: "Azul",
    rows: "Track, Full rows x2, Full columns x7, Full colours x10",
    tie: { rule: "the most full rows", rows: ["Full rows"] },
  },
  {
    name: "Cascadia",
    rows: "Bears, Elk, Salmon, Hawks, Foxes, Habitats, Habitat bonuses, Nature tokens",
    tie: { rule: "the most nature tokens", rows: ["Nature tokens"] },
  },
  {
    name: "Catan",
    also: ["Settlers of Catan", "The Settlers of Catan"],
    rows: "Settlements x1, Cities x2, Longest road = 0 2, Largest army = 0 2, Point cards x1",
  },
  { name: "Codenames", rows: "Scores" },
  {
    name: "Everdell",
    rows: "Cards, Point tokens, Prosperity, Journey, Events",
    tie: { rule: "the most events, and then the most resources" },
  },
  { name: "Farkle", target: 10_000, goesOn: true },
  { name: "Flip 7", target: 200 },
  { name: "Gin Rummy", target: 100, goesOn: true },
  { name: "Hearts", target: 100, lowestWins: true },
  {
    name: "Patchwork",
    rows: "Buttons, Special tile = 0 7, Empty spaces x-2",
    tie: { rule: "whoever finished first" },
  },
  {
    name: "Qwixx",
    rows: `Red = ${QWIXX_CROSSES}, Yellow = ${QWIXX_CROSSES}, Green = ${QWIXX_CROSSES}, Blue = ${QWIXX_CROSSES},
      Misthrows x-5`,
  },
  { name: "Rummy 500", also: ["500 Rummy"], target: 500 },
  {
    name: "Sagrada",
    rows: "Public goals, Private goal, Favours x1, Gaps x-1",
    tie: { rule: "the best private goal, and then the most favours", rows: ["Private goal", "Favours"] },
  },
  { name: "Scrabble" },
  { name: "Skull King", rounds: 10 },
  { name: "Skyjo", target: 100, lowestWins: true },
  { name: "Spades", target: 500 },
  {
    name: "Terraforming Mars",
    rows: "Rating, Awards, Milestones x5, Greeneries x1, Cities, Cards",
    tie: { rule: "the most money" },
  },
  {
    name: "Ticket to Ride",
    rows: "Routes, Finished tickets, Unfinished tickets x-1, Longest path = 0 10",
    // The rule counts tickets, and the row has their points.
    tie: { rule: "the most finished tickets, and then the longest path" },
  },
  { name: "Uno", target: 500 },
  {
    name: "Wingspan",
    rows: "Birds, Bonus cards, Round goals, Eggs, Cached food, Tucked cards",
    tie: { rule: "the most unused food" },
  },
  {
    name: "Yahtzee",
    rows: `Ones, Twos, Threes, Fours, Fives, Sixes, Bonus = 35 from 63, Three of a kind, Four of a kind,
      Full house = 0 25, Small straight = 0 30, Large straight = 0 40, Yahtzee = 0 50, Chance, Further Yahtzees x100`,
  },
];

export interface ReadyMade {
  readonly name: string;
  /** Its own name, and the others. */
  readonly names: readonly string[];
  readonly lowestWins: boolean;
  readonly setup: Setup;
}

export const READY_MADE: readonly ReadyMade[] = ENTRIES.map(({ name, also = [], lowestWins, rows, ...rest }) => ({
  name,
  names: [name, ...also],
  lowestWins: lowestWins === true,
  setup: rows ? { rows: rows.split(",").map(parseRow), ...rest } : rest,
}));

const BY_KEY = new Map(READY_MADE.flatMap((game) => game.names.map((name) => [matchKey(name), game] as const)));

export function readyMade(name: string): ReadyMade | undefined {
  return BY_KEY.get(matchKey(name));
}
