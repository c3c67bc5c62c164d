import { describe, expect, test } from "vitest";
import { read, readAnswering, summary } from "../../support/read.ts";

/** Rows are parted by ` / `, so that a sheet fits a line. */
const sheet = (text) => text.replaceAll(" / ", "\n");
const reads = (cases) =>
  test.each(cases)("%s", async (text, expected, said) => {
    expect(await summary(sheet(text), said)).toEqual(expected);
  });

const ONE = "2022-03-14 Ida 32, Tom -12";
const TWO = [ONE, "2022-03-15 Ida 15, Tom 40"];
const MATCH = "2022-03-14 Ida 47, Tom 39";

describe("what is open, where Ida and Tom are known", () => {
  const PAIRS = "Date,Game,Player 1,Score 1,Player 2,Score 2";
  test.each([
    ["Date,Game,Ida,Tom,Winner,Notes,Location / 2022-03-14,Go,32,-12,Ida,fun,home", []],
    [`${PAIRS},Minutes / 2022-03-14,Go,Kim,3,Lou,4,45`, []],
    ["Date,Game,Player,Score / 2022-03-14,Go,Kim,3 / 2022-03-14,Go,Lou,4", []],
    ["Date,Game,Round,Ida,Tom / 2022-03-14,Go,1,32,-12 / ,,2,15,51", []],
    ["Date,Game,Player,Score / 2022-03-14,Go,A,3 / ,,B,4 / ,,C,5 / ,,D,6", ["rows"]],
    ["Date,Game,Game no,Player,Score / 2022-03-14,Go,1,A,3 / ,,,B,4 / ,,,C,5 / ,,,D,6", []],
    ["Date,Game,Ida,Tom,Kim / 2022-03-14,Go,32,-12,7", ["columns"]],
    ["Date,Game,Ida,Tom,Min / 2022-03-14,Go,32,-12,7", ["columns"]],
    ["Date,Game,Ida,Tom,Ida total / 2022-03-14,Go,32,-12,32", ["columns"]],
    ["Date,Game,Ida,Tom / 2022-03-14,Go,x,x", ["columns"]],
    ["Pvm,Game,Ida,Tom / 2022-03-14,Go,32,-12", ["columns"]],
    ["Date,Time,Game,Ida,Tom / 2022-03-14,0:45,Go,32,-12", ["columns"]],
    ["Date,Game,Name,Ida,Tom / 2022-03-14,Go,rematch,32,-12", ["columns"]],
    ["Date,Game,Ida,,Date,Tom / 2022-03-14,Go,32,,2022-03-15,4", ["columns"]],
    [`${PAIRS},Kolmas,Pisteet / 2022-03-14,Go,Kim,3,Lou,4,Max,5`, ["columns"]],
    ["Date,Game,Player 1,Player 2,Player 3,Player 4,Score 1,Score 2 / 2022-03-14,Go,Al,Bo,Cy,Di,3,4", ["columns"]],
    ["Date,Ida,Tom / 2022-03-14,32,-12", ["title", "lowest"]],
    ["Date,Game,Ida,Tom / 2022-03-14,Go,1,2", ["numbers"]],
    ["Date,Game,Ida,Tom / 2022-03-14,Go,1.250,3", ["separator"]],
    ["Date,Game,Ida,Tom / 1/2/2022,Go,32,3", ["order"]],
    ["Date,Game,Ida,Tom,Winner / 2022-03-14,Go,32,3,Ida / 2022-03-15,Go,32,3,Tom", ["winner"]],
    ["Date,Game,Ida,Tom,Winner / 2022-03-14,Go,32,3,Ida / 2022-03-15,Go,32,3,Tmo", ["winner"]],
    ["Date,Game,Ida,Tom,Winner / 2022-03-14,Go,32,3,Tom", ["lowest"]],
    ["Date,Game,Name,Rank,Score / 2022-03-14,Go,Al,1,9 / ,,Bo,2,3 / ,,Cy,3,7", ["winner"]],
    [`${PAIRS} / 2022-03-14,Go,Kim & Al,3,Lou & Bo,4`, ["several"]],
    [`${PAIRS} / 2022-03-14,Go,Kim,3,Lou,4 / 2022-03-14,Go,Lou,4,Kim,3`, ["rows"]],
    ["Date,Game,Player,Score / 2022-03-14,Go,Kim,3 / 2022-03-15,Go,Lou,4", ["rows"]],
    [`Round,${PAIRS} / 1,2022-03-14,Go,Kim,3,Lou,4 / 2,2022-03-14,Go,Kim,5,Max,6`, ["rows"]],
    ["2022-03-13,Go,5,6 / Date,Game,Ida,Tom / 2022-03-14,Go,32,3", ["header"]],
  ])("%s", async (text, open) => {
    expect((await readAnswering(sheet(text), { players: ["Ida", "Tom"] })).asked).toEqual(open);
  });
});

describe("a column a player", () => {
  reads([
    ["Date,Ida's score,Score (Tom),foo / 2022-03-14,32,-12,7", [ONE], { roles: { foo: "none" } }],
    ["Date,Ida R1,Ida R2,Tom R1,Tom R2 / 2022-03-14,32,15,-12,51", [MATCH]],
    ["Date,Ida R1,Ida R2,Ida total,Tom R1,Tom R2,Tom total / 2022-03-14,32,15,47,-12,51,39", [MATCH]],
    ["Date,Ida,Tom,IDA / 2022-03-14,32,-12,7", ["Two columns have the scores of “Ida”. Leave one out."]],
    ["Date,Ida,Tom,Winner / 2022-03-14,32,-12,Ida.", [`${ONE} → 1`]],
    ["Date,Ida,Tom,,Date,Kim,Sam / 2022-03-14,32,-12,,2022-09-01,3,4", [ONE]],
    ["Date,Ida,Tom,Winner,Loser,Location / 2022-03-14,32,-12,I,T,home", [`${ONE} → 1`]],
    ["Date,Game,Ida,Tom,Winner / 2022-03-14,Hearts,26,104,Ida & Tom", ["2022-03-14 Hearts: Ida 26, Tom 104 → 1,2"]],
    ["Date,Ida,Tom,Winner / 2022-03-14,32,-12,Ida / 2022-03-15,15,40,Ida", TWO, { winner: "score" }],
    ["Date,Ida's faction,Ida,Tom's faction,Tom / 2022-03-14,Cats,32,Birds,-12", [ONE]],
    ["Date,Ida,Tom / 2022-03-14,2nd,1st", ["2022-03-14 Ida #2, Tom #1"]],
    ["Date,Ida,Tom / 2022-03-14,2,1", ["2022-03-14 Ida 2, Tom 1"], { numbers: "scores" }],
    ["Date,Ida,Tom / 2022-03-14,D,D / 2022-03-15,L,L", ["2022-03-14 Ida, Tom → draw", "2022-03-15 Ida, Tom → nobody"]],
    ['Date,Ida,Tom / 2022-03-14,"1,250",3', ["2022-03-14 Ida 1.25, Tom 3"], { separator: "decimals" }],
    [
      "Date,Time,Game,Ida,Tom,Duration / 2022-03-14,20:15,7 Wonders,1,5,0:45 / 2022-03-14,21:15,1830,9,5,1:45",
      ["2022-03-14 20:15 7 Wonders: Ida 1, Tom 5", "2022-03-14 21:15 1830: Ida 9, Tom 5"],
    ],
    [
      "Datum;Spiel;Ida;Tom / ;Azul;; / 14.03.2022;;1;5 / 15.03.2022;;7;2",
      ["2022-03-14 Azul: Ida 1, Tom 5", "2022-03-15 Azul: Ida 7, Tom 2"],
    ],
    ["Date,Name,Ida,Tom / 2022-03-14,first,32,-12", [ONE], { roles: { Name: "none", Tom: "score" } }],
    ["Date,Ida,Tom,Cook,Driver / 2022-03-14,32,-12,Gran,Ben / 2022-03-15,15,40,Ben,Gran", TWO],
    ["Pvm,Peli,Ida,Tom / 14.3.2022,Azul,32,-12", ["2022-03-14 Azul: Ida 32, Tom -12"], { roles: { Peli: "title" } }],
  ]);

  test.each([
    "Max",
    "Ronda",
    "Data",
    "Ji Won",
    "Mr Day",
    "Sam K",
    "Sam R",
    "Dag",
    "ida_k",
    "R",
    "N",
    "P",
    "🎲",
    "Player 2",
    "小明",
  ])("%s is a player", async (name) => {
    expect(await summary(`Date,Sam,${name}\n2022-03-14,32,1\n2022-03-15,5,40`)).toEqual([
      `2022-03-14 Sam 32, ${name} 1`,
      `2022-03-15 Sam 5, ${name} 40`,
    ]);
  });
});

describe("names in cells", () => {
  const TEAMS = "2022-03-14 Ida 10 t1, Tom 10 t1, Uma 6 t2, Vic 6 t2";
  reads([
    ["Datum;Sieger;Punkte Sieger;Verlierer;Punkte Verlierer / 14.03.2022;Ida;32;Tom;-12", [`${ONE} → 1`]],
    ["Date;Gagnant;Points;Perdant;Points / 14/03/2022;Ida;32;Tom;-12", [`${ONE} → 1`]],
    [
      "Pvm;Voittaja;V pisteet;Häviäjä;H pisteet / 14.3.2022;Ida;32;Tom;-12",
      [ONE],
      { roles: { Voittaja: "name", Häviäjä: "name" } },
    ],
    ["Pvm;Pelaaja 1;Pelaaja 2;Pisteet 1;Pisteet 2 / 14.3.2022;Ida;Tom;32;-12", [ONE]],
    ["Date,Player #1,Score #1,Player #2,Score #2 / 2022-03-14,Ida,32,Tom,-12", [ONE]],
    ["date,playera,playerb,scorea,scoreb / 2022-03-14,Ida,Tom,32,-12", [ONE]],
    ["Date,Winner,Score,2nd,Score,3rd,Score / 2022-03-14,Ida,32,Tom,-12,Gran,-20", [`${ONE}, Gran -20 → 1`]],
    ["Date,Game,Winner,Loser,Kesto / 2022-03-14,Chess,Ida,Tom,45", ["2022-03-14 Chess: Ida, Tom → 1"]],
    ["Date,Home,Away,Away score,Home score,Winner / 2022-03-14,Ida,Tom,-12,32,home", [`${ONE} → 1`]],
    ["date,p1,p2,p1_score,p2_score,p1_wagers,turns,game_id / 2022-03-14,Ida,Tom,32,-12,3,44,7", [ONE]],
    ["Date,Player 1,Score 1,Player 2,Score 2,Winner,Winning score / 2022-03-14,Ida,32,Tom,-12,Ida,32", [`${ONE} → 1`]],
    [
      "Timestamp,Date played,Your name,Player 1 name,Player 1 score,Player 2 name,Player 2 score,Fun? (1-5) / 3/20/2022 10:00:00,3/14/2022,Ida,Ida,32,Tom,-12,5",
      [ONE],
    ],
    ["Date,Game,Loser,Winner / 2022-03-14,Chess,Ida,Tom", ["2022-03-14 Chess: Ida, Tom → 2"]],
    [
      "Date,Player 1,Player 2,Winner / 2022-03-14,Ida,Tom,Tom / ,Ida,Tom,draw",
      ["2022-03-14 Ida, Tom → 2", "2022-03-14 Ida, Tom → draw"],
    ],
    [
      "Date,Player,Opponent,Result / 2022-03-14,Ida,Tom,L / 2022-03-15,Ida,Tom,W",
      ["2022-03-14 Ida, Tom → 2", "2022-03-15 Ida, Tom → 1"],
    ],
    ["Date,Player 1,Player 2,Score / 2022-03-14,Ida,Tom,47-39", [MATCH]],
    [
      "Date,Round,Player 1,Score 1,Player 2,Score 2 / 2022-03-14,1,Ida,32,Tom,-12 / ,2,Ida,5,Tom,40 / ,3,Tom,11,Ida,10",
      [MATCH],
    ],
    ["Date,Player 1,Score 1,Player 2,Score 2 / 2022-03-14,Ida,32,Tom,", ["Row 2: “Tom” has no score."]],
    ["Date,Team 1,Score 1,Team 2,Score 2 / 2022-03-14,Ida & Tom,10,Uma and Vic,6", [TEAMS]],
    ["Date,Players,Scores / 2022-03-14,Ida & Tom vs Uma & Vic,10:6", [TEAMS]],
    ['Date,Players,Result / 2022-03-14,"Ida, Tom",lost', ["2022-03-14 Ida, Tom → nobody"]],
    [
      'Date,Players,Score / 2022-03-14,"Ida, Tom",71',
      [expect.stringContaining("a number for each of 2")],
      { several: "rivals" },
    ],
    ['Date,Winner,Loser / 2022-03-14,"Doe, Jo",Tom', ["2022-03-14 Doe, Jo, Tom → 1"], { several: "name" }],
    ["2022-03-14,Ida,32,Tom,-12", [ONE], { roles: { "Column 2": "name", "Column 4": "name" } }],
    [
      "Date,Player 1,Player 2,Winner,Winner score,Loser score / 2022-03-14,Ida,Tom,Tom,9,4",
      ["I can't tell which names “Winner score” goes with."],
      { roles: { "Winner score": "score", "Loser score": "score" } },
    ],
  ]);
});

describe("a row a player", () => {
  const long = "Date,Player,Score / 2022-03-14,Ida,32 / 2022-03-14,Tom,-12";
  reads([
    ["Fecha,Jugador,Ronda 1,Ronda 2,Ronda 3 / 14/03/2022,Ida,32,5,10 / 14/03/2022,Tom,-12,40,11", [MATCH]],
    [`${long} / 2022-03-14,Tom,3 / 2022-03-14,Ida,4`, [ONE, "2022-03-14 Tom 3, Ida 4"]],
    [`${long} /  / 2022-03-14,Gran,3 / 2022-03-14,Ben,4`, [ONE, "2022-03-14 Gran 3, Ben 4"]],
    [`${long} / 2022-03-14,Gran,3 / 2022-03-14,Ida,4`, [expect.stringContaining("Rows 2 to 5: I can't tell where")]],
    [`${long} / 2022-03-14,Gran,3,0`, [expect.stringContaining("Rows 2 to 4: It has more cells than the header")]],
    [`${long} / 2022-03-14,Total,20`, [ONE, "Row 4: It is labelled “Total”, so it is no game."]],
    [
      "Date,Game,Player,Score / 2022-03-14,Go,A,3 / ,,B,4 / ,Uno,A,5 / ,,B,6 / ,Go,C,7 / ,,D,8",
      ["2022-03-14 Go: A 3, B 4", "2022-03-14 Uno: A 5, B 6", "2022-03-14 Go: C 7, D 8"],
    ],
    ["Date,Round,Player,Score / 2022-03-14,1,Ida,32 / ,2,Ida,15 /  / ,1,Tom,-12 / ,2,Tom,51", [MATCH]],
    [
      `${long} / ,,points / see you`,
      [ONE, "Row 4: It has no scores.", "Row 5: It has no scores."],
      { players: ["Ida"] },
    ],
    [`${long} / 2022-03-14,Gran,3 / 2022-03-14,Ben,4`, [`${ONE}, Gran 3, Ben 4`]],
    [`${long} / 2022-03-14,Gran,3 / 2022-03-14,Ben,4`, [ONE, "2022-03-14 Gran 3, Ben 4"], { rows: "pair" }],
    [long, ["2022-03-14 Ida 32", "2022-03-14 Tom -12"], { rows: "game" }],
    ["Date,Player,Score,Notes / 2022-03-14,Ida,32, / ,Tom,-12,final", [`${ONE} (final)`]],
    ["Date,Player,Score / 2022-03-14,Ida,32 / 2022-03-15,Ida,15 / 2022-03-14,Tom,-12 / 2022-03-15,Tom,40", TWO],
    ["id,Date,Player,Score / 1,2022-03-14,Ida,32 / 2,,Tom,-12 / 3,2022-03-15,Ida,15 / 4,,Tom,40", TWO],
    [
      "Date,Game,Round,Player,Score / 2022-03-14,1,1,Ida,32 / ,,1,Tom,-12 / ,,2,Ida,15 / ,,2,Tom,51 / ,2,1,Ida,7 / ,,1,Tom,8",
      [MATCH, "2022-03-14 Ida 7, Tom 8"],
    ],
    ["Date,Player,Birds,Eggs,Total / 2022-03-14,Ida,30,2,32 / 2022-03-14,Tom,-20,8,-12", [ONE]],
    [
      "Date,Game,Name,Points,Rank / 2022-03-14,Hearts,Ida,90,2 / ,,Tom,12,1",
      ["2022-03-14 Hearts (lowest): Ida 90 #2, Tom 12 #1"],
    ],
    ["Date,Game,Player,Won / 2022-03-14,Pandemic,Ida,no / ,,Tom,no", ["2022-03-14 Pandemic: Ida, Tom → nobody"]],
    [
      "Date,Player,Team,Winner / 2022-03-14,Ida,Red,Red / ,Tom,Blue, / ,Uma,red,",
      ["2022-03-14 Ida t1, Tom, Uma t1 → 1,3"],
    ],
    ["Pvm,Pelaaja,Pisteet / 14.03.2022,Ida,32 / 14.03.2022,Tom,-12", [ONE]],
    [
      "日付,名前,一,二,合計 / 2022年3月14日,Ida,32,15,47 / 2022年3月14日,Tom,-12,51,39",
      [MATCH],
      { columns: ["日付: date", "名前: names", "合計: scores"] },
    ],
  ]);
});

describe("rounds", () => {
  const rounds = "Date,Round,Ida,Tom / 2022-03-14,1,32,-12 / 2022-03-14,2,15,51";
  reads([
    [
      "Datum;Runde;Ida;Tom / 14.03.2022;1;32;-12 / ;2;15;51 / ;Summe;47;39 / 15.03.2022;1;5;30 / ;2;10;10 / ;;15;40",
      [MATCH, TWO[1]],
    ],
    [
      "Date,Partie,Manche,Ida,Tom / 2022-03-14 23:50,1,1,32,-12 / 2022-03-15 00:10,1,2,15,51",
      ["2022-03-14 23:50 Ida 47, Tom 39"],
    ],
    [`${rounds} / ,Total,48,39`, ["Rows 2 to 4: The rounds of “Ida” make 47, but row 4 has 48."]],
    [`${rounds} / 2022-03-14,4,1,1`, [expect.stringContaining("one may be missing")], { rows: "round" }],
    [rounds, [ONE, "2022-03-14 Ida 15, Tom 51"], { rows: "game" }],
    ["Date,Round,Ida,Tom,Winner / 2022-03-14,1,32,-12,Ida / ,2,15,51,Tom", [MATCH]],
    ["Date,Round,Ida,Tom / 2022-03-14,1,32,-12 / 2022-03-15,2,15,40", TWO],
    ["Date,Game,Ida,Tom / 2022-03-14,1,32,-12 / 2022-03-14,1,15,51", [MATCH]],
    [",Ida,Tom / Round 1,32,-12 / Round 2,15,51 / Total,47,39", [MATCH]],
    [
      "Ida,Tom / 32,-12 / 15,51 / 47,39",
      [MATCH, "Row 4: It adds up the rows above it, so it is no game."],
      { rows: "round" },
    ],
    [
      "Pvm;Kierros;Ida;Tom / 14.03.2022;1;32;-12 / ;2;15;51 / ;1;10;11 / ;2;1;15",
      [MATCH, "2022-03-14 Ida 11, Tom 26"],
      { roles: { Kierros: "round" } },
    ],
  ]);
});

describe("dates", () => {
  const dated = "Date,Ida,Tom / 2022-03-14,32,-12 / 2022-03-15,15,40";
  const days = async (cells, said) =>
    (await summary(`Date,Ida\n${cells.map((cell, at) => `${cell},${(at * 7) % 5}`).join("\n")}`, said)).map((line) =>
      line.slice(0, 10),
    );
  reads([
    ["Date,Ida,Tom / 14.03.2022,, / ,32,-12 / 15.03.2022,, / ,15,40", TWO],
    [`${dated} / ,47,28`, [...TWO, "Row 4: It adds up the rows above it, so it is no game."]],
    [`${dated} /  / ,1,1`, [...TWO, "Row 5: It has no date, and stands apart from the games above."]],
    [
      `${dated} / Schnitt,23,14 / ,1,1`,
      [...TWO, expect.stringContaining("“Schnitt”"), expect.stringContaining("no date")],
    ],
    [`${dated} / soon,1,7 / ,2,9`, [...TWO, expect.stringContaining("“soon”"), expect.stringContaining("“soon”")]],
    ["Date,Ida,Tom / ,32,-12 / 2022-03-15,15,40", [TWO[1], "Row 2: It has no date."]],
    ["Date,Ida,Tom / ,32,-12 / 2022-03-15,15,40", TWO, { date: "2022-03-14" }],
    ["Our games, since 2022;; / Ида;Том / 32,0;-12,0", ["2022-03-14 Ида 32, Том -12"]],
  ]);

  test("a year that is given, or written once, runs on over New Year, whichever way the sheet is sorted", async () => {
    const winter = ["2021-12-20", "2021-12-28", "2022-01-03"];
    expect(await days(["20 Dec", "28 Dec", "3 Jan"], { year: "2021" })).toEqual(winter);
    expect(await days(["20.12.2021", "28.12.", "3.1."])).toEqual(winter);
    expect(await days(["1/3", "12/28", "12/20"], { year: "2022" })).toEqual(winter);
    expect(await days(["5 Jan", "3 Sep"], { year: "2021" })).toEqual(["2021-01-05", "2021-09-03"]);
  });
});

test.each([
  ["Nimi,14.3.2022,15.3.2022 / Ida,32,5 / Tom,-12,40", "run across, along row 1"],
  ["Spieler,Spiel 1,Spiel 2,Summe / Ida,32,5,37 / Tom,-12,40,28", "run across, along row 1"],
  ["Player,Wins,Losses / Ida,3,4 / Tom,4,3", "under “Player”, “Wins”"],
  ["Nr;Datum;Anzahl Spieler;Ort / 1;14.03.2022;2;Küche", "no players and results"],
  ["Date,Round 1,Round 2,Total / 2022-03-14,32,5,37", "no players and results"],
  ["<html><body><table><tr><td>Ida</td></tr></table></body></html>", "XML or a web page"],
])("%s is refused, with what was seen", async (text, reason) => {
  await expect(read(sheet(text))).rejects.toThrow(reason);
});
