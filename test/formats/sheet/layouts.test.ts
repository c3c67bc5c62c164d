import { describe, expect, test } from "vitest";
import { read, summary } from "../../support/read.ts";

/** Rows are parted by ` / `, so that a sheet fits a line. */
const sheet = (text) => text.replaceAll(" / ", "\n");
const reads = (cases) =>
  test.each(cases)("%s", async (text, expected, choices) => {
    expect(await summary(sheet(text), choices)).toEqual(expected);
  });

const ONE = "2022-03-14 Ida 32, Tom -12";
const TWO = [ONE, "2022-03-15 Ida 15, Tom 40"];
const MATCH = "2022-03-14 Ida 47, Tom 39";

describe("a column a player", () => {
  reads([
    ["Date,Ida's score,Score (Tom),foo / 2022-03-14,32,-12,7", [ONE, "foo is not headed as the other scores are"]],
    ["Date,Ida R1,Ida R2,Tom R1,Tom R2 / 2022-03-14,32,15,-12,51", [MATCH]],
    ["Date,Ida R1,Ida R2,Ida total,Tom R1,Tom R2,Tom total / 2022-03-14,32,15,47,-12,51,39", [MATCH]],
    ["Date,Ida,Tom,Winner,Loser,Location / 2022-03-14,32,-12,I,T,home", [`${ONE} → 1`]],
    ["Date,Game,Ida,Tom,Winner / 2022-03-14,Hearts,26,104,Ida & Tom", ["2022-03-14 Hearts: Ida 26, Tom 104 → 1,2"]],
    ["Date,Ida's faction,Ida,Tom's faction,Tom / 2022-03-14,Cats,32,Birds,-12", expect.arrayContaining([ONE])],
    [
      "Date,Time,Game,Ida,Tom,Duration / 2022-03-14,20:15,7 Wonders,1,5,0:45 / 2022-03-14,21:15,1830,9,5,1:45",
      ["2022-03-14 20:15 7 Wonders: Ida 1, Tom 5", "2022-03-14 21:15 1830: Ida 9, Tom 5"],
    ],
    [
      "Datum;Spiel;Ida;Tom / 14.03.2022;Azul;1;5 / ;;7;2",
      ["2022-03-14 Azul: Ida 1, Tom 5", "2022-03-14 Azul: Ida 7, Tom 2"],
    ],
    [
      "Date,Game,Ida,Tom / 2022-03-14,Azul,1,5 / 2022-03-15,Go,7,2 / 2022-03-16,,3,3",
      expect.arrayContaining(["Row 4: It does not say which game was played."]),
    ],
    [
      "Date,Name,Match,Ida,Tom / 2022-03-14,first,A,32,-12 / 2022-03-15,rematch,B,15,40",
      [...TWO, "Name may name the games"],
    ],
    ["Date,Ida,Tom,Cook,Driver / 2022-03-14,32,-12,Gran,Ben / 2022-03-15,15,40,Ben,Gran", expect.arrayContaining(TWO)],
    ["Date,Ida 1,Ida 2,Tom 1,Tom 2 / 2022-03-14,32,15,-12,51", [MATCH]],
    ["Pvm,Peli,Ida,Tom / 14.3.2022,Azul,32,-12", [ONE, "Peli may name the games"]],
    ["Pvm,Peli,Ida,Tom / 14.3.2022,Azul,32,-12", ["2022-03-14 Azul: Ida 32, Tom -12"], { columns: { 1: true } }],
    ["Pvm,Peli,Ida,Tom / 14.3.2022,Lost Cities,32,-12 / 15.3.2022,Azul,1,2", [ONE, "2022-03-15 Azul: Ida 1, Tom 2"]],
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

describe("a column in doubt is left out, and counts when it is ticked", () => {
  const GAMES = [32, 15, 7, 60, -3, 21, 11].map((ida, at) => [ida, [-12, 40, 9, 2, 18, 77, 5][at]]);
  test.each([
    ["Nro", (_, at) => at + 101, "counts up"],
    ["Summa", ([ida, tom]) => ida + tom, "equals the sum of “Ida” and “Tom”"],
    ["Разница", ([ida, tom]) => tom - ida, "equals the difference of “Ida” and “Tom”"],
    ["Fark", ([ida, tom]) => Math.abs(ida - tom), "equals the difference of “Ida” and “Tom”"],
    ["最高", (scores) => Math.max(...scores), "equals the highest score"],
    [
      "Toplam",
      (_, at) => GAMES.slice(0, at + 1).reduce((total, [ida]) => total + ida, 0),
      "is a running total of “Ida”",
    ],
    ["Sarja", (_, at) => 44_000 + at * at, "only moves one way"],
    ["Osallistujat", () => 2, "never changes"],
    ["Uusi", (_, at) => at % 2, "has only 0 and 1"],
    ["bggId", (_, at) => (at * 7) % 5, "is headed like an id"],
    ["Dauer", (_, at) => (at * 7) % 5, "is not headed like a name"],
    ["Ida won", (_, at) => (at * 7) % 5, "is not headed like a name"],
  ])("%s", async (heading, value, doubt) => {
    const rows = GAMES.map((scores, at) => `2022-03-1${at},${scores},${value(scores, at)}`);
    const text = [`Date,Ida,Tom,${heading}`, ...rows].join("\n");
    const games = GAMES.map(([ida, tom], at) => `2022-03-1${at} Ida ${ida}, Tom ${tom}`);
    expect(await summary(text)).toEqual([...games, `${heading} ${doubt}`]);
    expect(await summary(text, { columns: { 3: true } })).toEqual(
      games.map((game, at) => `${game}, ${heading} ${value(GAMES[at], at)}`),
    );
  });
});

describe("name and score pairs", () => {
  reads([
    ["Datum;Sieger;Punkte Sieger;Verlierer;Punkte Verlierer / 14.03.2022;Ida;32;Tom;-12", [`${ONE} → 1`]],
    ["Date;Gagnant;Points;Perdant;Points / 14/03/2022;Ida;32;Tom;-12", [`${ONE} → 1`]],
    ["Pvm;Voittaja;Voittajan pisteet;Häviäjä;Häviäjän pisteet / 14.3.2022;Ida;32;Tom;-12", [ONE]],
    ["Pvm;Pelaaja 1;Pelaaja 2;Pisteet 1;Pisteet 2 / 14.3.2022;Ida;Tom;32;-12", [ONE]],
    ["Date,Player #1,Score #1,Player #2,Score #2 / 2022-03-14,Ida,32,Tom,-12", [ONE]],
    ["date,playera,playerb,scorea,scoreb / 2022-03-14,Ida,Tom,32,-12", [ONE]],
    ["Date,Winner,Score,2nd,Score,3rd,Score / 2022-03-14,Ida,32,Tom,-12,Gran,-20", [`${ONE}, Gran -20 → 1`]],
    ["Date,Game,Winner,Loser,Kesto / 2022-03-14,Chess,Ida,Tom,45", ["2022-03-14 Chess: Ida, Tom → 1"]],
    ["Date,Home,Away,Away score,Home score / 2022-03-14,Ida,Tom,-12,32", [ONE]],
    ["date,p1,p2,p1_score,p2_score,p1_wagers,turns,game_id / 2022-03-14,Ida,Tom,32,-12,3,44,7", [ONE]],
    ["Date,Player 1,Score 1,Player 2,Score 2,Winner,Winning score / 2022-03-14,Ida,32,Tom,-12,Ida,32", [`${ONE} → 1`]],
    [
      "Timestamp,Date played,Your name,Player 1 name,Player 1 score,Player 2 name,Player 2 score,Fun? (1-5) / 3/20/2022 10:00:00,3/14/2022,Ida,Ida,32,Tom,-12,5",
      [ONE],
    ],
    ["Date,Game,Loser,Winner / 2022-03-14,Chess,Ida,Tom", ["2022-03-14 Chess: Ida, Tom → 2"]],
    [
      "Date,Game,Player 1,Player 2,Winner / 2022-03-14,Chess,Ida,Tom,Tom / ,,Ida,Tom,draw",
      ["2022-03-14 Chess: Ida, Tom → 2", "2022-03-14 Chess: Ida, Tom → 1,2"],
    ],
    [
      "Date,Round,Player 1,Score 1,Player 2,Score 2 / 2022-03-14,1,Ida,32,Tom,-12 / ,2,,5,,40 / ,3,Tom,11,Ida,10",
      [MATCH],
    ],
    ["Date,Player 1,Score 1,Player 2,Score 2 / 2022-03-14,Ida,32,Tom,", ["Row 2: “Tom” has no score."]],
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
    ["Date,Player,Score,Notes / 2022-03-14,Ida,32, / ,Tom,-12,final", [ONE]],
    [`${long} / 2022-03-14,Total,20`, [ONE, "Row 4: It is labelled “Total”, so it is no game."]],
    ["Date,Player,Score / 2022-03-14,Ida,32 / 2022-03-15,Ida,15 / 2022-03-14,Tom,-12 / 2022-03-15,Tom,40", TWO],
    ["id,Date,Player,Score / 1,2022-03-14,Ida,32 / 2,,Tom,-12 / 3,2022-03-15,Ida,15 / 4,,Tom,40", TWO],
    [
      "Date,Game,Round,Player,Score / 2022-03-14,1,1,Ida,32 / ,,1,Tom,-12 / ,,2,Ida,15 / ,,2,Tom,51 / ,2,1,Ida,7 / ,,1,Tom,8",
      [MATCH, "2022-03-14 Ida 7, Tom 8"],
    ],
    [
      "Date,Player,R1,R2,Total / 2022-03-14,Ida,30,1,32 / 2022-03-14,Tom,-6,-6,-12",
      [ONE, "The rounds of “Ida” make 31, but the total of 32 counts."],
    ],
    ["Date,Player,Birds,Eggs,Total / 2022-03-14,Ida,30,2,32 / 2022-03-14,Tom,-20,8,-12", [ONE]],
    ["Date,Game,Name,Points,Rank / 2022-03-14,Hearts,Ida,90,2 / ,,Tom,12,1", ["2022-03-14 Hearts: Ida 90, Tom 12 → 2"]],
    ["Date,Game,Player,Won / 2022-03-14,Pandemic,Ida,no / ,,Tom,no", ["2022-03-14 Pandemic: Ida, Tom → nobody"]],
    ["Pvm,Pelaaja,Pisteet / 14.03.2022,Ida,32 / 14.03.2022,Tom,-12", ["Asks: names"]],
    ["Pvm,Pelaaja,Pisteet / 14.03.2022,Ida,32 / 14.03.2022,Tom,-12", [ONE], { names: "1" }],
    [
      "日付,名前,一,二,三,合計 / 2022年3月14日,Ida,32,5,10,47 / 2022年3月14日,Tom,-12,40,11,39",
      [MATCH],
      { names: "1" },
    ],
  ]);
});

describe("rounds", () => {
  const rounds = "Date,Round,Ida,Tom / 2022-03-14,1,32,-12 / 2022-03-14,2,15,51";
  const finnish = "Pvm;Kierros;Ida;Tom / 14.03.2022;1;32;-12 / ;2;15;51 / ;1;10;11 / ;2;1;15";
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
    [`${rounds} / 2022-03-14,4,1,1`, [expect.stringContaining("one may be missing")], { rows: "rounds" }],
    [`${rounds} / 2022-03-14,3,,0`, [MATCH, "Not everyone has a score in each round."]],
    [rounds, [ONE, "2022-03-14 Ida 15, Tom 51", "Round is not headed like a name"], { rows: "games" }],
    ["Date,Round,Ida,Tom / 2022-03-14,1,32,-12 / 2022-03-15,2,15,40", ["Asks: rows"]],
    ["Date,Game,Ida,Tom / 2022-03-14,1,32,-12 / 2022-03-14,1,15,51", ["Asks: rows"]],
    [
      "Date,Game,Round,Ida,Tom / 2022-03-14,7,1,32,-12 / ,1,2,15,51",
      [expect.stringContaining("different game numbers")],
      { rows: "rounds" },
    ],
    [",Ida,Tom / Round 1,32,-12 / Round 2,15,51 / Total,47,39", [MATCH], { date: "2022-03-14" }],
    [finnish, ["Asks: rows"]],
    [finnish, [MATCH, "2022-03-14 Ida 11, Tom 26"], { rows: "rounds" }],
  ]);
});

describe("dates", () => {
  const dated = "Date,Ida,Tom / 2022-03-14,32,-12 / 2022-03-15,15,40";
  const days = async (cells, choices) =>
    (await summary(`Date,Ida\n${cells.map((cell, at) => `${cell},${(at * 7) % 5}`).join("\n")}`, choices)).map((line) =>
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
    [`${dated} / soon,1,1 / ,2,9`, [...TWO, expect.stringContaining("“soon”"), expect.stringContaining("“soon”")]],
    ["Date,Ida,Tom / ,32,-12 / 2022-03-15,15,40", [TWO[1], "Row 2: It has no date."]],
    ["Date,Ida,Tom / ,32,-12 / 2022-03-15,15,40", TWO, { date: "2022-03-14" }],
    ["Our games, since 2022;; / Ида;Том / 32,0;-12,0", ["2022-03-14 Ида 32, Том -12"], { date: "2022-03-14" }],
  ]);

  test("a year that is given, or written once, runs on over New Year, whichever way the sheet is sorted", async () => {
    const winter = ["2021-12-20", "2021-12-28", "2022-01-03"];
    expect((await read("Date,Ida\n20 Dec,1")).sheet.lacks).toMatchObject({ year: true, date: false });
    expect(await days(["20 Dec", "28 Dec", "3 Jan"], { year: 2021 })).toEqual(winter);
    expect(await days(["20.12.2021", "28.12.", "3.1."])).toEqual(winter);
    expect(await days(["1/3", "12/28", "12/20"], { year: 2022 })).toEqual(winter.toReversed());
    expect(await days(["5 Jan", "3 Sep"], { year: 2021 })).toEqual(["2021-01-05", "2021-09-03"]);
  });
});

test.each([
  ["Nimi,14.3.2022,15.3.2022 / Ida,32,5 / Tom,-12,40", "run across, along row 1"],
  ["Spieler,Spiel 1,Spiel 2,Summe / Ida,32,5,37 / Tom,-12,40,28", "run across, along row 1"],
  ["Player,Wins,Losses / Ida,3,4 / Tom,4,3", "No column of this sheet has scores in it. I saw “Player”, “Wins”"],
  ["Nr;Datum;Anzahl Spieler;Ort / 1;14.03.2022;2;Küche", "No column of this sheet has scores"],
  ["Date,Round 1,Round 2,Total / 2022-03-14,32,5,37", "has the names that go with its scores"],
  ["date,user_id,score,opponent_score / 2022-03-14,7,30,20", "has the names that go with its scores"],
  ["Date,Ida,Tom / 2022-03-14,W,L / 2022-03-15,L,W", "No column of this sheet has scores"],
  ["Date,Winner,Score / 2022-03-14,Ida,32", "“Winner” has no partner"],
  ["Date,Opponent,My score,Their score / 2022-03-14,Ida,3,4", "“Opponent” has no partner"],
  ["Date,Player 1,Player 2,Winner,Winner score,Loser score / 2022-03-14,Ida,Tom,Tom,9,4", "“Player 2” has no partner"],
  ["<html><body><table><tr><td>Ida</td></tr></table></body></html>", "XML or a web page"],
])("%s is refused, with what was seen", async (text, reason) => {
  await expect(read(sheet(text))).rejects.toThrow(reason);
});
