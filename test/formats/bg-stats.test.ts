import { expect, test } from "vitest";
import { read, summary } from "../support/read.ts";

const PLAYERS = [
  { id: 1, name: "Ida" },
  { id: 2, name: "Tom" },
  { id: 9, name: "Anonymous player", isAnonymous: true },
];

/** A seat is `[player, score, winner]`, and then any other fields. */
function file(game, seats, play = {}, players = PLAYERS) {
  const playerScores = seats.map(([playerRefId, score, winner, more]) => ({ playerRefId, score, winner, ...more }));
  return JSON.stringify({
    plays: [{ uuid: "a", gameRefId: 7, playDate: "2022-03-14 12:00:00", playerScores, ...play }],
    games: [{ id: 7, name: "Azul", bggId: 230_802, highestWins: true, ...game }],
    players,
  });
}
const result = async (...given) => (await summary(file(...given))).map((line) => line.replace("2022-03-14 ", ""));

test.each([
  [
    "a broken tie",
    {},
    [
      [1, "5", false],
      [2, "5", true],
    ],
    "Azul: Ida 5, Tom 5 → 2",
  ],
  [
    "winners as 0 and 1",
    {},
    [
      [1, "", 1],
      [2, null, 0],
    ],
    "Azul: Ida, Tom → 1",
  ],
  [
    "no result",
    {},
    [
      [1, "", false],
      [2, "", false],
    ],
    "Azul: Ida, Tom",
  ],
  [
    "a team of placeholders",
    {},
    [
      [1, null, true],
      [9, null, true],
      [9, null, false],
    ],
    "Azul: Ida, ?, ? → 1,2",
  ],
  [
    "a win together",
    { cooperative: true },
    [
      [1, null, true],
      [2, null, true],
    ],
    "Azul: Ida, Tom → everyone",
  ],
  [
    "a loss together",
    {},
    [
      [1, null, false],
      [2, null, false],
    ],
    "Azul: Ida, Tom → nobody",
    { scoringSetting: 4 },
  ],
  [
    "a traitor's win",
    { cooperative: true },
    [
      [1, null, false],
      [2, null, true],
    ],
    "Azul: Ida, Tom → 2",
  ],
  ["a lost solo game", {}, [[1, "40", false]], "Azul: Ida 40 → nobody"],
  [
    "a game's lowest score",
    { highestWins: false },
    [
      [1, 3, true],
      [2, 9, false],
    ],
    "Azul (lowest): Ida 3, Tom 9 → 1",
  ],
  [
    "a play's lowest score",
    {},
    [
      [1, 3, true],
      [2, 9, false],
    ],
    "Azul (lowest): Ida 3, Tom 9 → 1",
    { scoringSetting: 2 },
  ],
  ["a game without points", { highestWins: false }, [[1, null, true]], "Azul: Ida → everyone", { scoringSetting: 99 }],
  [
    "an expansion",
    { isExpansion: true },
    [[1, "1", true]],
    "Azul: Ida 1 → everyone",
    { expansionPlays: [{ gameRefId: 7 }] },
  ],
  ["a translated Lost Cities", { name: "Les Cités Perdues", bggId: 50 }, [[1, "1", true]], "Ida 1 → everyone"],
  ["a home-made Lost Cities", { name: "lost cities", bggId: 0 }, [[1, "1", true]], "Ida 1 → everyone"],
  [
    "its namesake",
    { name: "Lost Cities", bggId: 42_487 },
    [[1, "1", true]],
    "Lost Cities (BGG 42487): Ida 1 → everyone",
  ],
  ["an ignored play", {}, [[1, "1", true]], "Play 1 (2022-03-14): It is marked as ignored.", { ignored: true }],
  ["no players", {}, [], "Play 1 (2022-03-14): It has 0 players, and a game has 1 to 20."],
])("%s", async (_, game, seats, expected, play) => {
  expect(await result(game, seats, play)).toEqual([expected]);
});

test.each([
  ["15+16+8-30", 9],
  ["40+12+", 52],
  ["30--5", 35],
  ["-7 + -2", -9],
  ["9.+9", 18],
  ["1 240", 1240],
  ["12.5+0.25", 12.75],
  [`${" ".repeat(900_000)}5`, 5],
])("sum %# is added up", async (score, expected) => {
  expect(await result({}, [[1, score, true]])).toEqual([`Azul: Ida ${expected} → everyone`]);
});

test.each(["12.555", "3*4", "49-46ish", "-", `1${" ".repeat(900_000)}1`])(
  "score %# is left out and reported, and its play is kept",
  async (score) => {
    expect(
      await result({}, [
        [1, score, true],
        [2, "3", false],
      ]),
    ).toEqual(["Azul: Ida, Tom 3 → 1", expect.stringMatching(/^The score of “Ida” is left out\. .{20,90}$/)]);
  },
);

/** Ida and Tom, each as a score and `*` for a win. */
const pair = (text) => text.split(" ").map((seat, at) => [at + 1, seat.replace(/[-*]/g, ""), seat.endsWith("*")]);

test.each([
  ["5* 5*", { cooperative: true }, 1, "Ida 5, Tom 5 → everyone"],
  ["5* 5*", {}, 0, "Ida 5, Tom 5 → draw"],
  ["-* -*", {}, 0, "Ida, Tom → everyone"],
  ["5 3", {}, 1, "Ida 5, Tom 3"],
  ["5 3", { cooperative: true }, 0, "Ida 5, Tom 3 → nobody"],
  ["5 5", {}, 0, "Ida 5, Tom 5 → nobody"],
  ["5 3", {}, 9, "Ida, Tom (No result. Scores: 5, 3)"],
  ["- -", { cooperative: true }, 12, "Ida, Tom"],
  ["5 3*", {}, 14, "Ida 5, Tom 3 → 2"],
])("the result of %s in a game of %o under setting %i", async (seats, game, scoringSetting, expected) => {
  expect(await result(game, pair(seats), { scoringSetting })).toEqual([`Azul: ${expected}`]);
});

test("teams count where the play uses them, and ranks where they say more than the scores", async () => {
  const seats = (...scores) =>
    [1, 2, 9].map((id, at) => [id, scores[at], at < 2, { team: at < 2 ? "0" : "1", rank: at < 2 ? 1 : 2 }]);
  expect(await result({}, seats(), { usesTeams: true })).toEqual(["Azul: Ida t1 #1, Tom t1 #1, ? #2 → 1,2"]);
  expect(await result({}, seats("9", "9", "4"))).toEqual(["Azul: Ida 9, Tom 9, ? 4 → 1,2"]);
  expect(await result({}, seats("9", "9", "9"))).toEqual(["Azul: Ida 9 #1, Tom 9 #1, ? 9 #2 → 1,2"]);
});

test("a comment, a variant and roles make the note, and what is not kept is named", async () => {
  const seats = [
    [1, "0", true, { role: "Cats" }],
    [2, "", false, { role: "" }],
  ];
  const more = {
    comments: "Close!",
    board: "Winter",
    locationRefId: 3,
    durationMin: 0,
    expansionPlays: [],
    scoresheet: "{}",
  };
  const { games, notKept } = await read(file({}, seats, more));
  expect([games[0].note, notKept]).toEqual(["Close!\nVariant: Winter\nRoles: Cats 0 (won), –", ["locations"]]);
  expect((await read(file({}, seats, { comments: "🎲".repeat(5000) }))).games[0].note).toBe(`${"🎲".repeat(999)}…`);
});

test("namesakes are lettered by their ids, around a letter that is taken, and a long name is cut", async () => {
  const players = [
    [5, "sam"],
    [2, "Sam"],
    [3, "Sam (B)"],
    [4, "x".repeat(40)],
  ].map(([id, name]) => ({ id, name }));
  const { games, namesakes } = await read(file({}, [[2], [3], [5], [4]], {}, players));
  expect(games[0].seats.map(({ player }) => player.name)).toEqual(["Sam", "Sam (B)", "sam (C)", "x".repeat(32)]);
  expect(namesakes).toEqual(["sam (C)"]);
});

test("a name of 20,000 combining marks costs its plays, and says why", async () => {
  expect(await result({}, [[1]], {}, [{ id: 1, name: `a${"\u0301\u0323".repeat(10_000)}` }])).toEqual([
    expect.stringContaining("Its `name` is over 1,000 characters"),
  ]);
});
