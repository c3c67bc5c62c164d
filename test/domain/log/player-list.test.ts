import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readItems } from "../../../src/domain/log/list-items.ts";
import { parsePlayerList } from "../../../src/domain/log/player-list.ts";
import { formatPlayerList, formatWinnerList } from "../../../src/domain/log/write-players.ts";
import { range } from "../../../src/domain/numbers.ts";
import { orRefusal, Refusal } from "../../../src/domain/refusal.ts";
import { fitName, nameKey } from "../../../src/domain/text.ts";

function knowing(names) {
  const has = (name) => names.map(nameKey).includes(nameKey(name));
  return { has, hasLike: (name) => has(name) || ["Zoe", "Lou", "Zoe Lou"].includes(name) };
}
const KNOWN = knowing(["Ana", "Ben", "Ben 2", "Agent 47", "Smith, Jo", "Mum & Dad", "007"]);
const read = (text) =>
  parsePlayerList(text, KNOWN)
    .map(
      ({ name, score, team, place }) =>
        `${team ? `${team}:` : ""}${name}${score === null ? "" : `=${score}`}${place ? `#${place}` : ""}`,
    )
    .join("|");

describe("a list of players", () => {
  test.each([
    ["me 71, <@1> 64, Cara 50", "me=71|<@1>=64|Cara=50"],
    ["me 71,<@1>64;Cara:50\r\nDev = -3", "me=71|<@1>=64|Cara=50|Dev=-3"],
    ["me 71 <@1>  64 Cara 50.", "me=71|<@1>=64|Cara=50"],
    ["Me: 71. Ben: 64. ", "Me=71|Ben=64"],
    ["，me　７１，Ben −５", "me=71|Ben=-5"],
    ["me 71 points, Ben (64), Cara 5VP", "me=71|Ben=64|Cara=5"],
    ["me 15+16+8-30, Ben 30 - 12, Cara: 30-12", "me=9|Ben=18|Cara=18"],
    ["me 71, Ben, Cara 0", "me=71|Ben|Cara=0"],
    ["me, Ben and Cara", "me|Ben|Cara"],
    ["me vs Ben", "me|Ben"],
    ["me <@1> <@2><@3> Ana @Cara", "me|<@1>|<@2>|<@3>|Ana|@Cara"],
    ["me & Ben 12 vs. Cara/Dev + Eve 9", "1:me=12|1:Ben=12|2:Cara=9|2:Dev=9|2:Eve=9"],
    ["me & Ben 12, Cara & Dev 9", "1:me=12|1:Ben=12|2:Cara=9|2:Dev=9"],
    ["me and Ben vs Cara and Dev", "1:me|1:Ben|2:Cara|2:Dev"],
    ["me 5 & Ben 7 vs Cara 9", "1:me=5|1:Ben=7|Cara=9"],
    ["me 71 and Ben 64", "me=71|Ben=64"],
    ["me 1st, Ben 2nd place 40, Cara 15.5 (3rd)", "me#1|Ben=40#2|Cara=15.5#3"],
    ["me 15.5 Cara 0.25.", "me=15.5|Cara=0.25"],
    ["me 12 Cara and Dev 9", "me=12|1:Cara=9|1:Dev=9"],
    ["me, Ben, and Cara 50", "me|Ben|Cara=50"],
    ["me &", "me"],
    ["Ana, vs Ben", "Ana|Ben"],
    ["Mary Ann 3, R2D2 4, Jean-Luc 5, Dr. Who 6, 李雷 7", "Mary Ann=3|R2D2=4|Jean-Luc=5|Dr. Who=6|李雷=7"],
    ["Table 2: 57, 50 Cent: 3, Ana Ben:", "Table 2=57|50 Cent=3|Ana Ben"],
    ["agent 47, Smith, Jo 3, Mum & Dad 4, 007 5", "agent 47|Smith, Jo=3|Mum & Dad=4|007=5"],
    ["Agent 47 12, Ben 2: 5, Ben: 2", "Agent 47=12|Ben 2=5|Ben=2"],
    ["Sam (#12) 5, Sam (guest) 4", "Sam (#12)=5|Sam (guest)=4"],
    ["Red: me, Ben; Blue: Cara, Dev", "1:me|1:Ben|2:Cara|2:Dev"],
    ["Team 1: me & Ben 12, Team 2: Cara and Dev 9", "1:me=12|1:Ben=12|2:Cara=9|2:Dev=9"],
    ["Red 12: me, Ben vs Blue 9: Cara, Dev 4", "1:me=12|1:Ben=12|2:Cara=9|2:Dev=4"],
    ["Red:\nme\nBen\n\nBlue:\nCara\nDev", "1:me|1:Ben|2:Cara|2:Dev"],
    ["Fox = me\nHounds = @Ben, <@1>", "me|1:@Ben|1:<@1>"],
    ["Table 2:\nme\nBen", "Table 2|me|Ben"],
    ["me 1,250,000, Ben 1 250 000, Cara 1.250.000, Dev 1’250", "me=1250000|Ben=1250000|Cara=1250000|Dev=1250"],
    ["me 41,5, Ben 1,250.75,Cara 1.250,5; Dev -0,25", "me=41.5|Ben=1250.75|Cara=1250.5|Dev=-0.25"],
    ["me 12 500, Agent 47 120, Kim 3 000, Lou: 4 500", "me=12500|Agent 47=120|Kim=3000|Lou=4500"],
    ["me 10+3*3+2*2+7", "me=30"],
    ["me 3 x 4, Ben 2×-3, Cara (10 + 3) * 2 - (1 - 5), Dev 0.1*3", "me=12|Ben=-6|Cara=30|Dev=0.3"],
    ["me 21-15 Ben", "me=21|Ben=15"],
    ["me vs Ben 21:15", "me=21|Ben=15"],
    ["Kim 21 – 15 <@1>.", "Kim=21|<@1>=15"],
    ["me 21 vs 15 Ben", "me=21|Ben=15"],
    ["me, Ben 2,5-1,5 Cara & Dev", "1:me=2.5|1:Ben=2.5|2:Cara=1.5|2:Dev=1.5"],
    ["me & Ben vs Cara & Dev 21 - 15", "1:me=21|1:Ben=21|2:Cara=15|2:Dev=15"],
    ["me, Ben and Cara 3:2:1", "me=3|Ben=2|Cara=1"],
    ["me vs Ben: 21-15", "me=21|Ben=15"],
    ["me v Ben (21/15)", "me=21|Ben=15"],
    ["me 21 to 15 Ben", "me=21|Ben=15"],
    ["me, Ben: 30-12", "me|Ben=18"],
    ["Red:me,Ben,Team Blue:Cara,Dev", "1:me|1:Ben|2:Cara|2:Dev"],
    ["Red Foxes: me, Ben; Blue Jays: Cara", "1:me|1:Ben|Cara"],
    ["Kim $1,250,000, Lou 40 €, Max -(2+3)", "Kim=1250000|Lou=40|Max=-5"],
    ["me, Ben 30 - 12", "me|Ben=18"],
    ["me 30 - 12 vs Ben", "me=18|Ben"],
    ["me 5 vs Ben 30 - 12", "me=5|Ben=18"],
    ["me vs Agent 47:12", "me|Agent 47=12"],
    ["me 71 Sam 64, Tom 5", "me=71|Sam=64|Tom=5"],
    ["Ana 71 Ben 64, Tom 5", "Ana=71|Ben=64|Tom=5"],
    ["Zoe Lou 5", "Zoe Lou=5"],
    [" , ", ""],
    // The name's own limit refuses this one later.
    [`${"x".repeat(101)}\nBen`, `${"x".repeat(101)}|Ben`],
  ])("%s", (text, expected) => {
    expect(read(text)).toBe(expected);
  });

  test.each([
    ["me 12.5555", "up to two decimals"],
    ["me 1.000", "could be thousands or decimals"],
    ["me 1,200, Ben 900", "Write `1200` or `1.2`"],
    ["me 1.200", "Write `1200` or `1.2`"],
    ["me 10,20,30", "as one score"],
    ["me 12, 5", "does not start with a name"],
    ["Table 2 157", "`Table: 2157` or `Table 2: 157`"],
    ["Ana 3 X 5", "I can't read"],
    ["Agent 47 Jr 71, Tom 64", "`Agent 47 Jr: 71` for one, or `Agent 47, Jr 71` for two"],
    ["Tom 64\nKim 2 Ben", "could be one player or two"],
    ["Ben 21:15, Cara 3", "I can't read “Ben 21:15”"],
    ["me & Ben 21-15", "could be a minus"],
    ["Ana v Ben", "Put a comma between players"],
    ["Lou Zoe", "Put a comma between players"],
    ["Red (me, Ben) 12, Blue (Cara, Dev) 9", "Write teams like"],
    ["Players: me 5, Ben 7", "whether “Players” is a team"],
    ["Ana: Ben, Cara; Dev: Eve", "whether “Ana” is a team"],
    ["Red: me, Kim Blue: Cara, Dev", "whether “Kim Blue” is a team"],
    ["Red: 12 me, Ben; Blue: 9 Cara, Dev", "whether “Red” is a team"],
    ["Red - me, Ben; Blue - Cara, Dev", "Nobody here is called “Red - me”"],
    ["Red - Ana, Ben; Blue - Cara, Dev", "Nobody here is called “Red - Ana”"],
    ["Team Red me & Ben, Team Blue Cara & Dev", "Nobody here is called “Team Red me”"],
    ["Agent 47 Jr 71 vs Tom 64", "could be one player or two"],
    ["21-15 Kim", "does not start with a name"],
    ["Red: Blue: me, Ben", "whether “Red” is a team"],
    ["Red: me vs Ben; Blue: Cara", "whether “Red” is a team"],
    [
      range(1, 41)
        .map((number) => `P${number}x`)
        .join(),
      "at most 20 players",
    ],
    ["71 me, 64 Ben", "The name comes first"],
    ["me 4 15 1, Ben 3", "I can't read “me 4 15 1”"],
    ["Ana 1st 5 2nd", "I can't read the place"],
    ["Ana 0th", "from `1st` to `20th`"],
    ["me, Ben vs Cara, Dev", "who is in a team"],
    ["me 71 - Ben 64", "I can't read"],
    ["<@1>'s 5", "I can't read"],
    ["Ana - 71", "could be a minus or only a dash"],
    ["me 71-64", "could be a minus"],
    ["me 71 won, Ben 3", "whether “won” is a player"],
    ["<@1> Smith 50", "whether “Smith” is a player"],
    ["Ana Ben me", "Put a comma between players"],
    ["me71", "a space before a score"],
    ["Ben-5", "a space before a score"],
    ["Ben 2", "Both “Ben 2” and “Ben” play here"],
    ["me 9999999999999", "within ±1,000,000,000,000"],
    [
      range(1, 21)
        .map((number) => `P${number}x`)
        .join(),
      "at most 20 players",
    ],
  ])("%s is refused", (text, reason) => {
    expect(() => read(text)).toThrow(reason);
  });

  const awkward = fc.constantFrom(
    "me",
    "nobody",
    "a, b",
    "a",
    "b",
    "a 1",
    "a: 1",
    "-",
    "7",
    "x vs y",
    "a.",
    "&",
    "+a",
    ", c",
    "<@1>;",
  );
  const names = fc.uniqueArray(
    fc.oneof(awkward, fc.string({ unit: "grapheme" }).map(fitName), fc.string().map(fitName)),
    {
      minLength: 1,
      maxLength: 20,
      selector: nameKey,
    },
  );

  const finish = fc.record(
    {
      score: fc.option(fc.integer().map((hundredths) => hundredths / 100)),
      place: fc.option(fc.integer({ min: 1, max: 20 }), { freq: 2 }),
    },
    { noNullPrototype: true },
  );

  test("reads back as it is written into a form, whatever the names", () => {
    fc.assert(
      fc.property(names, fc.infiniteStream(finish), fc.nat(3), (all, finishes, teams) => {
        // The first names are paired into teams, where that leaves them an opponent.
        const teamOf = (index) =>
          index < 2 * teams && (index | 1) < all.length && all.length > 2 ? String(1 + (index >> 1)) : null;
        const players = all.map((name, index) => ({ name, team: teamOf(index), ...finishes.next().value }));
        expect(new Set(parsePlayerList(formatPlayerList(players), knowing(all)))).toEqual(new Set(players));
        expect(readItems(formatWinnerList(all), knowing(all)).map(({ name }) => name)).toEqual(all);
      }),
    );
  });

  test("reads back as one team, whatever each of them scored", () => {
    // With a player called `&`, the joiner before a name that starts with a colon reads as that player, and is refused.
    const isAmbiguous = (all) => all.includes("&") && all.some((name) => name.startsWith(":"));
    const several = names.filter((all) => all.length > 1 && !isAmbiguous(all));
    fc.assert(
      fc.property(several, fc.infiniteStream(finish), (all, finishes) => {
        const players = all.map((name) => ({ name, team: "1", ...finishes.next().value }));
        const read = parsePlayerList(formatPlayerList(players), knowing(all), { wasOneTeam: true });
        expect(new Set(read)).toEqual(new Set(players));
      }),
    );
  });

  test("is read or refused, whatever is typed", () => {
    const piece = fc.constantFrom("me", "Ben", "<@1>", "@", "7", " and ", " vs ", ...` ,;:=&+-/().\n\u200b，x`);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
        const players = orRefusal(() => parsePlayerList(pieces.join(""), KNOWN));
        if (!(players instanceof Refusal)) for (const { name } of players) expect(name).not.toBe("");
      }),
      { numRuns: 1000 },
    );
  });
});
