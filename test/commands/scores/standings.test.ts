import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ScoreRecords } from "../../../src/db/scores/score-records.ts";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { MANAGE_MESSAGES } from "../../support/discord/member.ts";
import { add, enterRound, removeGame, standings, wholeLog } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("who is ahead (%s)", (engine) => {
  const table = useTable(engine);

  test("tied winners all count; solo games and unnamed seats do not; five games get a chart", async () => {
    const { ana } = table;
    await add(ana, "me = 99");
    await add(ana, "= 1", "= 2");
    expect((await ana.run("/scores standings")).text).toContain("No standings yet");
    await add(ana, "me = 40", "Sam = 40", "Kim = -12");
    await add(ana, "Sam = 5", "= 1");
    const reply = await ana.run("/scores standings");
    expect(reply.text.split("\n").slice(1)).toEqual([
      "1. Sam · 2 wins (1 shared) in 2 games · 100%",
      "2. Ana · 1 win (1 shared) in 1 game · 100%",
      "3. Kim · 0 wins in 1 game · 0%",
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

  test("a seeded random run of adds, edits, merges, removals and undos agrees with a plain recount", async () => {
    const { mod } = table;
    const names = range(1, 9).map((number) => `G${number}x`);
    const seats = fc.uniqueArray(fc.tuple(fc.constantFrom(...names), fc.integer({ min: -2, max: 2 })), {
      minLength: 1,
      maxLength: 3,
      selector: ([name]) => name,
    });
    const kinds = fc.constantFrom("add", "add", "add", "edit", "remove", "undo", "merge");
    const steps = fc.sample(
      fc.record({
        kind: kinds,
        seats,
        pick: fc.nat(),
        pair: fc.shuffledSubarray(names, { minLength: 2, maxLength: 2 }),
      }),
      90,
    );

    const games = [];
    const mergedInto = {};
    const real = (name) => (mergedInto[name] ? real(mergedInto[name]) : name);
    const done = new Set();
    for (const { kind, seats, pick, pair } of steps) {
      const live = games.filter(({ removal }) => !removal);
      const [target, undone] = [live, games.filter(({ removal }) => removal)].map((list) => list[pick % list.length]);
      const entries = seats.map(([name, score]) => `${name} = ${score}`);
      const applied = (reply) => !reply.isPrivate && done.add(kind);
      if (kind === "add" && applied(await add(mod, ...entries))) games.push({ seats });
      if (kind === "edit" && target) {
        const form = await mod.run("/scores edit", { number: live.indexOf(target) + 1 });
        const fields = Object.fromEntries(range(0, 3).map((seat) => [`player${seat + 1}`, entries[seat] ?? ""]));
        if (applied(await mod.submit(form, fields))) target.seats = seats;
      }
      if (kind === "remove" && target) {
        target.removal = await removeGame(mod, live.indexOf(target) + 1);
        applied(target.removal);
      }
      if (kind === "undo" && undone && applied(await mod.press(undone.removal, "Undo"))) undone.removal = undefined;
      if (kind === "merge") {
        const question = await mod.run("/scores merge", { from: pair[0], into: pair[1] });
        if (!question.isPrivate && applied(await mod.press(question, "Merge")))
          mergedInto[real(pair[0])] = real(pair[1]);
      }

      const recount = {};
      for (const game of games.filter(({ removal, seats }) => !removal && seats.length > 1)) {
        const top = Math.max(...game.seats.map(([, score]) => score));
        const isTie = game.seats.filter(([, score]) => score === top).length > 1;
        for (const [name, score] of game.seats) {
          const [wins, shared, played] = recount[real(name)] ?? [0, 0, 0];
          recount[real(name)] = [wins + (score === top), shared + (score === top && isTie), played + 1];
        }
      }
      const rows = (await standings(mod)).map((line) =>
        /(G\dx) · (\d+) wins?(?: \((\d+) shared\))? in (\d+)/.exec(line),
      );
      expect(
        Object.fromEntries(rows.map(([, name, ...counts]) => [name, counts.map((count) => Number(count ?? 0))])),
      ).toEqual(recount);
    }
    expect([...done].sort()).toEqual(["add", "edit", "merge", "remove", "undo"]);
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
    expect((await moderator.press(question, "Merge")).text).toContain("already been merged");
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
    expect((await wholeLog(ana))[0]).toBe("🏆 Benny 2 · Ana 1");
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

  test("the chart's wins fall in the stretch of time in which they were played", async () => {
    for (const date of ["2001-01-01", "2005-12-01", "2006-02-01", "2021-01-01"])
      await add(table.ana, "A = 1", "B = 0", { date });
    const records = new ScoreRecords(table.database.db, table.guildId);
    const { wins } = await records.countWins(undefined, await records.span(undefined), 4);
    expect(wins.map(({ step, wins }) => [step, wins]).sort()).toEqual([
      [0, 2],
      [1, 1],
      [3, 1],
    ]);
  });

  test("eight long names fit a page, and the rest are on the next", async () => {
    for (const number of range(10, 14))
      await add(table.ana, `${"*".repeat(29)}${number}a = 1`, `${"🂡".repeat(29)}${number}b = 0`);
    const first = await table.ana.run("/scores standings");
    expect(first.embeds[0].description.split("\n")).toHaveLength(8);
    const second = await table.ana.press(first, "Next");
    expect([second.embeds[0].description.split("\n").length, second.files.length]).toEqual([2, 1]);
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
      "Matches: best 120, average 120 (1 game)",
      "Single hands: best 50, average 20 (2 games)",
      "Finished scores: best 7, average 7 (1 game)",
      "Win streak: 1 (best 2)",
      "Nemesis: Sam, who beat Ana 1 time",
    ]);
    expect((await ana.run("/scores stats", { player: "sam", versus: "me" })).text).toBe(
      "Sam vs Ana · 3 games\nSam ahead: 1\nAna ahead: 1\nTied: 1\nOn average Ana scores 12.7 more.",
    );
    expect((await table.ben.run("/scores stats")).text).toContain("no games here yet");
  });
});
