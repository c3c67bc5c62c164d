import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { MANAGE_MESSAGES } from "../../support/discord/member.ts";
import { add, enterRound, record, removeGame, standings, wholeLog } from "../../support/play.ts";
import { fillRows, openSheet, setUp } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

const HOW_IT_WORKS = expect.stringMatching(/^Everyone starts at 1000\. You take points .* ones\.$/);

describe.each(ENGINES)("who is ahead (%s)", (engine) => {
  const table = useTable(engine);

  test("tied winners all count; solo games and unnamed seats do not; five games get a chart", async () => {
    const { ana } = table;
    await add(ana, "me = 99");
    await add(ana, "= 1", "= 2");
    expect((await ana.run("/scores standings")).text).toContain("No standings yet");
    await add(ana, "me = 40", "Sam = 40", "Kim = -12");
    await add(ana, "Sam = 5", "= 1");
    expect((await ana.run("/scores standings")).text.split("\n").slice(1)).toEqual([
      ...["1. Sam · 2 wins in 2 games · 100%", "Rating 1012 · 1 shared win"],
      ...["2. Ana · 1 win in 1 game · 100%", "Rating 1004 · 1 shared win · also 1 with no result"],
      ...["3. Kim · 0 wins in 1 game · 0%", "Rating 992"],
    ]);
    for (const score of [1, 2, 3]) {
      expect((await ana.run("/scores standings")).files.length).toBe(0);
      await add(ana, `Kim = ${score}`, "= 9");
    }
    expect((await ana.run("/scores standings")).files[0].description).toBe(
      "Line chart of wins over time, all time. Sam: 2 wins. Ana: 1 win. Kim: 0 wins.",
    );
  });

  test("a removal takes the standings back, and Undo forward again", async () => {
    const { ana } = table;
    await add(ana, "me = 2", "Sam = 1");
    const before = await standings(ana);
    await add(ana, "me = 1", "Sam = 2", "Kim = 2");
    const withIt = await standings(ana);
    const removed = await removeGame(ana, 2);
    expect(await standings(ana)).toEqual(before);
    await ana.press(removed, "Undo");
    expect(await standings(ana)).toEqual(withIt);
    expect(withIt).not.toEqual(before);
  });

  test("everyone has a rating, and a button or `by` orders by it, with those under five games last", async () => {
    const { ana } = table;
    for (const _ of range(1, 2)) await record(ana, "Chess", "Kim, Lee", { winner: "Kim" });
    for (const winner of ["me", "me", "me", "Sam", "Sam"]) await record(ana, "Go", "me, Sam", { winner });
    await record(ana, "Pandemic", "me, Dev", { winner: "everyone" });
    const byWins = await ana.run("/scores standings");
    expect(byWins.text).toContain("1. Ana · 3 wins in 5 games · 60%\nRating 1005 · also 1 co-op or solo\n2. Kim");
    const byRating = await ana.press(byWins, "By rating");
    expect(byRating.text.split("\n").filter((line) => !line.includes("%"))).toEqual([
      ...["Ratings · all time", "1. Ana · 1005", "2. Sam · 995", "⏳ Under 5 games so far:"],
      ...["3. Kim · 1016", "4. Lee · 984", "5. Dev · co-op or solo: 1 win, 0 losses"],
    ]);
    expect((await ana.run("/scores standings", { by: "rating" })).text).toBe(byRating.text);
    expect((await ana.press(byRating, "By wins")).text).toBe(byWins.text);
  });

  test("`game`, `from` and `to` narrow the table, the stats and the buttons, by the place's clock", async () => {
    const { mod } = table;
    await mod.run("/settings", { timezone: "Europe/Berlin" });
    for (const date of ["2019-12-31 23:59", "2020-01-01 00:00", "2020-12-31 23:59", "2021-01-01 00:00"])
      for (const game of ["Azul", "Catan"]) await record(mod, game, "me 2, Sam 1", { date });
    const scope = { game: "azul", from: "2020", to: "2020" };
    expect((await mod.press(await mod.run("/scores standings", scope), "By rating")).text).toMatch(
      /^Ratings · 2020-01-01 to 2020-12-31\n🎲 Azul\n.*Mod · 1016\n2 wins/s,
    );
    expect((await mod.run("/scores stats", scope)).text).toContain(
      "at Azul (2020-01-01 to 2020-12-31)\nRecord: 2 wins",
    );
    expect((await mod.run("/scores stats", { versus: "Sam", to: "2019" })).text).toContain(
      "(up to 2019-12-31) · 2 games",
    );
    expect((await mod.run("/scores stats", { from: "today" })).text).toBe("Mod has no games (since 2021-08-31).");
    expect((await mod.run("/scores standings", { from: "today" })).text).toContain("No standings (since 2021-08-31)");
    expect((await mod.run("/scores standings", { period: "year", to: "May" })).text).toContain("but not both");
  });

  test("stats show the most played games, and never average across titles", async () => {
    const { ana } = table;
    await record(ana, "Golf", "me 2, Sam 8, Kim 1", { lowest: true });
    await record(ana, "Golf", "me 5, Sam 3, Kim 1");
    await record(ana, "Golf", "me 1, Sam 3", { winner: "Sam" });
    await record(ana, "Azul", "me 100, Sam 100");
    await record(ana, "Pandemic", "me, Sam", { winner: "nobody" });
    expect((await ana.run("/scores stats")).text.split("\n")).toEqual([
      ...[
        "Ana",
        "Played: 5 games (4 competitive, 1 co-op or solo)",
        "Record: 0 wins and 1 draw in 4 games · 0%",
        "Co-operative: won 0 of 1",
      ],
      ...["Win streak: 0 (best 0)", "Nemesis: Kim, who leads 2 to 0", "Rating: 984", HOW_IT_WORKS, "", "Most played:"],
      ...["🎲 Golf · 3 games", "Scores: best 1, average 2.7 (3 games)"],
      ...["🎲 Azul · 1 game", "Scores: best 100, average 100 (1 game)", "🎲 Pandemic · 1 game"],
    ]);
    expect((await ana.run("/scores stats", { versus: "Sam" })).text.split("\n")).toEqual([
      ...["Ana vs Sam · 5 games", "Ana ahead: 1", "Sam ahead: 2", "Tied: 1", "Co-operative or just played: 1", ""],
      ...["🎲 Golf · Ana 1, Sam 2", "On average Sam scores 2 more.", "🎲 Azul · 1 tied"],
      ...["On average they score the same.", "🎲 Pandemic · 1 co-operative or just played"],
    ]);
    expect((await ana.run("/scores stats", { versus: "Sam", game: "Golf" })).text).toContain("Sam scores 2 more");
  });

  test("someone whom you beat 8 to 1 is no nemesis, but you are theirs", async () => {
    const { ana } = table;
    for (const game of range(1, 9)) await record(ana, "Go", "me, Sam", { winner: game === 2 ? "Sam" : "me" });
    expect((await ana.run("/scores stats")).text).not.toContain("Nemesis");
    expect((await ana.run("/scores stats", { player: "Sam" })).text).toContain("Nemesis: Ana, who leads 8 to 1");
    expect((await ana.run("/scores standings")).text).toMatch(/🔥 streak of 7\n2\. Sam[^🔥]*$/u);
    expect((await ana.run("/scores standings", { period: "year" })).text).toMatch(/streak of 7.*start afresh/s);
    expect((await ana.run("/scores stats", { from: "2021", game: "Go" })).text).toContain("start afresh");
    table.at("2022-01-01T00:00Z");
    expect((await ana.run("/scores standings", { to: "2021" })).text).not.toMatch(/streak|afresh/);
  });

  test("a title's page opens with its plays, record and usual winning score, and has the best of each row", async () => {
    const { ana } = table;
    const opened = await setUp(ana, await openSheet(ana, "Meadow", "Sam"), { rows: "Roads, Cities x2" });
    await fillRows(ana, opened, [
      [5, 7],
      [4, 1],
    ]);
    table.at("2021-09-03T20:00Z");
    await fillRows(ana, await openSheet(ana, "Meadow", "Sam"), [
      [7, 2],
      [1, 9],
    ]);
    await record(ana, "Meadow", "me 14, Sam 3", { date: "yesterday" });
    const { text } = await ana.run("/scores standings", { game: "Meadow" });
    expect(text.split("\n").slice(1, 5)).toEqual([
      ...["🎲 Meadow", "3 plays, last on Fri 3 Sep 2021"],
      ...["🏅 Record: 20 by Sam, 3 Sep 2021", "🎯 Usual winning score: 14"],
    ]);
    expect(text).toContain("Best on the sheet\n▫️ Roads: 7 by Sam\n▫️ Cities: 18 by Sam");
    expect((await ana.run("/scores standings", { game: "Meadow", to: "Aug" })).text).toContain("Best score: 13 by Ana");
  });

  test("a co-operative or solo title has wins and losses, and no ratings", async () => {
    const { ana } = table;
    for (const winner of ["everyone", "nobody"]) await record(ana, "Pandemic", "me, Sam", { winner });
    await record(ana, "Pandemic", "Sam", { winner: "everyone" });
    await record(ana, "Friday", "me 31");
    const page = await ana.run("/scores standings", { game: "Pandemic", by: "rating" });
    expect([page.text.split("\n").slice(3), page.labels]).toEqual([
      ["🤝 2 wins, 1 loss", "", "1. Sam · 2 wins, 1 loss", "2. Ana · 1 win, 1 loss"],
      [],
    ]);
    expect((await ana.run("/scores standings", { game: "Friday" })).text).toMatch(/Record: 31 by Ana, 31 Aug 2021$/);
  });

  test("a first game of 10, 9, 5 and 2 gives 1008, 1003, 997 and 992", async () => {
    await record(table.ana, "Azul", "A 10, B 9, C 5, D 2");
    expect(await standings(table.ana, { by: "rating" })).toEqual([
      "1. A · 1008",
      "2. B · 1003",
      "3. C · 997",
      "4. D · 992",
    ]);
  });

  test("draws lead no table, and partners are counted apart", async () => {
    const { ana } = table;
    for (const score of [1, 2]) await record(ana, "Go", `me ${score}, Sam ${score}`);
    await record(ana, "Tichu", "me & Sam 9, Kim & Lou 12");
    expect((await ana.run("/scores standings")).text).toMatch(
      /^1\. Kim · 1 win.*3\. Ana · 0 wins in 3 games · 0%\n[^\n]*2 draws/ms,
    );
    expect((await ana.run("/scores stats", { versus: "Sam" })).text).toMatch(
      /^Ana vs Sam · 3 games\nAna ahead: 0\nSam ahead: 0\nTied: 2\nAs partners: 0 wins in 1 game · 0%\n.*Tichu · 1 as partners$/s,
    );
  });

  test("guest Sam joins and is merged: one row, the whole history", async () => {
    const { ana } = table;
    const moderator = table.join("Kim", { permissions: MANAGE_MESSAGES });
    await add(ana, "me = 1", "Sam = 2");
    expect((await add(ana, "me = 1", "sam = 2")).text).not.toContain("New guest");
    await add(ana, "me = 1", "SAM = 2");
    const sam = table.join("Samuel");
    await add(sam, "Ana = 1", "me = 2");

    const request = { from: "Sam", into: String(sam) };
    expect((await ana.run("/scores merge", request)).text).toContain("Only a moderator");
    const question = await moderator.run("/scores merge", request);
    expect(question.text).toContain("Give the 3 games of guest Sam to member Samuel?");
    expect((await ana.press(question, "Merge")).text).toContain("Only a moderator");
    await moderator.press(question, "Merge");
    expect((await moderator.press(question, "Merge")).text).toContain("has been merged");
    await add(ana, "me = 1", "Sam = 2");
    expect(await standings(ana)).toEqual(["1. Samuel · 5 wins in 5 games · 100%", "2. Ana · 0 wins in 5 games · 0%"]);
  });

  test("a merge is refused if both sat in one game, also one entered after the question", async () => {
    const { mod } = table;
    await add(mod, "A = 1");
    await add(mod, "B = 1");
    const question = await mod.run("/scores merge", { from: "A", into: "B" });
    await add(mod, "A = 1", "B = 2");
    expect((await mod.press(question, "Merge")).text).toContain("both sat in 1 game");
    expect((await mod.run("/scores merge", { from: "me", into: "B" })).text).toContain("must be a guest");
    expect((await mod.run("/scores merge", { from: "A", into: "a" })).text).toContain("No other player");
  });

  test("a player who has left the server still has their last name", async () => {
    const { ana, ben } = table;
    await add(ana, "me = 1", `${ben} = 2`);
    ben.name = "Benny";
    await add(ben, "me = 3");
    table.discord.people.delete(ben.id);
    await add(ana, "me = 1", `${ben} = 2`);
    expect((await wholeLog(ana))[0]).toBe("🏆 Lost Cities: Benny 2 · Ana 1");
    expect((await standings(ana))[0]).toContain("1. Benny · 2 wins");
  });

  test("a month's edge and a daylight-saving change fall where the place's time zone says", async () => {
    const { mod } = table;
    await mod.run("/settings", { timezone: "Europe/Berlin" });
    const moments = [
      "2020-12-31T22:59Z",
      "2020-12-31T23:00Z",
      "2021-09-30T21:59Z",
      "2021-09-30T22:00Z",
      "2021-10-31T00:45Z",
      "2021-10-31T01:15Z",
      "2021-10-31T22:59Z",
    ];
    for (const moment of moments) {
      table.at(moment);
      await add(mod, "A = 1", "B = 0");
    }
    expect((await mod.run("/scores list")).listLines.map((line) => line.slice(-17, -1))).toEqual([
      ...["2020-12-31 23:59", "2021-01-01 00:00", "2021-09-30 23:59", "2021-10-01 00:00"],
      ...["2021-10-31 02:45", "2021-10-31 02:15", "2021-10-31 23:59"],
    ]);
    for (const [period, wins] of [
      ["month", 4],
      ["year", 6],
      ["all", 7],
    ])
      expect((await standings(mod, { period }))[0]).toContain(`${wins} wins`);
    table.at("2021-10-31T23:00Z");
    expect((await mod.run("/scores standings", { period: "month" })).text).toContain("No standings this month");
  });

  test("eight long names fit a page, and the rest are on the next", async () => {
    for (const number of range(10, 14))
      await add(table.ana, `${"*".repeat(29)}${number}a = 1`, `${"🂡".repeat(29)}${number}b = 0`);
    const first = await table.ana.run("/scores standings");
    expect(first.embeds[0].description.split("\n")).toHaveLength(2 * 8);
    const second = await table.ana.press(first, "Next");
    expect([second.embeds[0].description.split("\n").length, second.files.length]).toEqual([2 * 2, 1]);
  });

  test("a match is compared only with those of as many rounds, also if it was finished early", async () => {
    const { ana } = table;
    async function playMatch(rounds, ...scores) {
      let sheet = await ana.run("/scores match", { player2: "Kim", rounds });
      for (const [index, score] of scores.entries()) {
        sheet = await enterRound(ana, sheet, index + 1, { player1: String(score), player2: "1" });
      }
      return scores.length < rounds ? ana.press(sheet, "Finish now") : sheet;
    }
    for (const score of [30, 20, 10]) await playMatch(1, score);
    expect((await playMatch(3, 20, 20, 20)).text).not.toMatch(/record|personal best/);
    expect((await playMatch(3, 40)).text).toContain("group record over 1 round: 40 by Ana! It was 30 by Ana.");
    expect((await ana.run("/scores stats")).text).toContain(
      "1-round matches: best 40, average 25 (4 games)\n3-round matches: best 60, average 60 (1 game)",
    );
    expect((await ana.run("/scores standings", { game: "Lost Cities" })).text).toMatch(
      /\(1-round matches\): 40 by Ana.*\n.*score: 25\n.*\(3-round matches\): 60 by Ana.*\n.*score: 60\n/,
    );
    expect((await ana.run("/scores review")).text).toContain("Lost Cities, 1 round · Ana · 40 (was 30)");
  });

  test("stats keep matches apart from single hands, and know streaks, the nemesis and head-to-heads", async () => {
    const { ana } = table;
    await add(ana, "me 10 30 2", "Sam = 10");
    await add(ana, "me 4 15 1", "Sam = -10", "Kim = -20");
    await add(ana, "Sam = 9", "me = 7");
    await enterRound(ana, await ana.run("/scores match", { player2: "Kim", rounds: 1 }), 1, {
      player1: "120",
      player2: "80",
    });
    expect((await ana.run("/scores stats")).text.split("\n").slice(1)).toEqual([
      "Record: 3 wins (1 shared) in 4 games · 75%",
      "1-round matches: best 120, average 120 (1 game)",
      "Single hands: best 50, average 20 (2 games)",
      "Finished scores: best 7, average 7 (1 game)",
      "Win streak: 1 (best 2)",
      "Rating: 1011",
      HOW_IT_WORKS,
    ]);
    expect((await ana.run("/scores stats", { player: "sam", versus: "me" })).text).toBe(
      "Sam vs Ana at Lost Cities · 3 games\nSam ahead: 1\nAna ahead: 1\nTied: 1\nOn average Ana scores 12.7 more.",
    );
    expect((await table.ben.run("/scores stats")).text).toContain("no games here yet");
  });
});
