import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { finishGame, playDaily, pressAll } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

const cardIn = ({ text }) => /The card was the (.*)\./.exec(text)[1];

describe.each(ENGINES)("coming back to Guess a Card (%s)", (engine) => {
  const table = useTable(engine);

  async function playGames(member, count, guesses = ["Spades", "7"]) {
    for (const _ of range(1, count)) {
      table.stack(4, 7);
      await pressAll(member, await member.run("/guess start"), guesses);
    }
  }

  describe("the daily card", () => {
    test("is the same for members who are all the day's first at once", async () => {
      const members = range(1, 8).map((number) => table.join(`P${number}`));
      const results = await Promise.all(members.map(playDaily));
      expect([...new Set(results.map(cardIn))]).toHaveLength(1);
      expect((await members[0].run("/guess daily")).text).toContain("Daily card of 2021-08-31 · 8 players\n1. P");
    });

    test("comes from chance, not from the date", async () => {
      const cards = [];
      for (const number of [1, 2]) {
        table.stack(1, number);
        cards.push(cardIn(await playDaily(table.newServer())));
      }
      expect(cards).toEqual(["Ace of Hearts", "2 of Hearts"]);
    });

    test("three days running is a streak of 3, and a missed day resets it", async () => {
      const streaks = [];
      for (const day of ["08-30", "08-31", "09-01", "09-03"]) {
        table.at(`2021-${day}T12:00Z`);
        streaks.push(/Streak: (\d+)/.exec((await playDaily(table.ana)).text)[1]);
      }
      expect(streaks).toEqual(["1", "2", "3", "1"]);
      table.at("2021-09-04T12:00Z");
      expect((await table.ana.run("/guess stats")).text).toContain("Daily streak: 1 day");
      table.at("2021-09-05T12:00Z");
      expect((await table.ana.run("/guess stats")).text).toContain("Daily streak: 0 days");
    });

    test("dealt at 23:59 and finished at 00:01 counts for the first day", async () => {
      await table.mod.run("/settings", { timezone: "Europe/Berlin" });
      table.at("2021-08-31T21:59Z");
      const board = await table.ana.run("/guess daily");
      table.at("2021-08-31T22:01Z");
      expect((await finishGame(table.ana, board)).text).toContain("Daily card of 2021-08-31");
      expect((await playDaily(table.ana)).text).toMatch(/Streak: 2 days.*Daily card of 2021-09-01/s);
      expect((await table.ana.run("/guess leaderboard")).text).toContain("play 9 more games");
    });

    test("a change of time zone gives nobody a second try", async () => {
      const moveTo = (timezone) => table.mod.run("/settings", { timezone });
      table.stack(1, 1);
      await playDaily(table.ana);
      await moveTo("Pacific/Kiritimati");
      table.stack(2, 2);
      expect(cardIn(await playDaily(table.ana))).toBe("2 of Diamonds");
      for (const [zone, card] of [
        ["UTC", "Ace of Hearts"],
        ["Pacific/Kiritimati", "2 of Diamonds"],
      ]) {
        await moveTo(zone);
        expect(cardIn(await table.ana.run("/guess daily"))).toBe(card);
      }
      expect((await table.ana.run("/guess stats")).text).toContain("Games played: 2");
    });

    test("is private when typed, and is shared once, without the card or the suits", async () => {
      const { ana } = table;
      table.stack(3, 12);
      const replies = [await ana.run("/guess daily")];
      for (const suit of ["H", "C"]) replies.push(await ana.run("/guess suit", { suit }));
      replies.push(await ana.run("/guess start"));
      for (const number of ["7", "Q"]) replies.push(await ana.run("/guess number", { number }));
      expect(replies.filter(({ isPrivate }) => !isPrivate).map(({ text }) => text)).toEqual([]);

      const shared = await ana.press(replies.at(-1), "Share");
      expect([shared.isPrivate, shared.files, shared.labels]).toEqual([false, [], ["Play"]]);
      expect(shared.text).toBe(
        "📅 Ana played the daily card of 2021-08-31\nSuit ❌✅ · Number ❌✅\nScore: 33 · 🔥 Streak: 1 day\n🤝 Group streak: 1 day",
      );
      expect((await ana.press(replies.at(-1), "Share")).text).toContain("already shared");
    });

    test("is dealt beside an unfinished game, and a typed guess goes to the one that was shown last", async () => {
      const { ana } = table;
      const miss = async (suit) => {
        const { text, isPrivate } = await ana.run("/guess suit", { suit });
        return [/Points: (\d+)/.exec(text)[1], text.includes("Daily card"), isPrivate];
      };
      table.stack(4, 7);
      await ana.run("/guess start");
      expect(await miss("H")).toEqual(["35", false, false]);
      table.stack(3, 2);
      expect((await ana.run("/guess daily")).text).toMatch(/unfinished game is kept.*Points: 40/s);
      expect(await miss("H")).toEqual(["35", true, true]);
      expect((await ana.run("/guess start")).text).toMatch(/Here is your unfinished game.*Points: 35/s);
      expect(await miss("D")).toEqual(["25", false, false]);
      expect((await pressAll(ana, await ana.run("/guess daily"), ["Clubs", "2"])).text).toContain("Score: 35");
      expect(await miss("C")).toEqual(["10", false, false]);
      expect((await ana.run("/guess number", { number: "7" })).text).toContain("7 of Spades");
      expect((await ana.run("/guess stop")).text).toContain("Games played: 2");
    });

    test("and the other game each keep their own buttons, whichever ends first", async () => {
      const { ana } = table;
      table.stack(4, 7);
      const ordinary = await ana.run("/guess start");
      table.stack(3, 2);
      const daily = await ana.run("/guess daily");
      const moved = await ana.press(ordinary, "Spades");
      const result = await pressAll(ana, daily, ["Clubs", "2"]);
      expect((await ana.press(daily, "Hearts")).text).toContain("Score: 40");
      expect((await ana.press(ordinary, "Hearts")).text).toMatch(/out of date.*which of the Spades.*Points: 40/s);
      expect((await ana.press(result, "Play again")).text).toContain("which of the Spades");
      expect((await ana.press(moved, "7")).text).toContain("Score: 40");
    });

    test("that is set aside stays hidden from an export, and is not dealt again after an erasure", async () => {
      const ana = table.join("Anne");
      await ana.run("/guess start");
      await ana.run("/guess daily");
      await ana.run("/guess start");
      const exported = String((await ana.run("/privacy export")).files[0].data);
      expect([exported.includes('"2021-08-31"'), /"suit"|"number"/.test(exported)]).toEqual([true, false]);
      const asked = await ana.run("/privacy delete");
      await ana.press(asked, asked.labels[0]);
      expect((await ana.run("/guess daily")).text).toContain("You had your try");
    });
  });

  test("the first results after a day without a win say that the group's streak has ended", async () => {
    const said = [];
    for (const day of ["01", "02", "05", "05", "06"]) {
      table.at(`2021-09-${day}T12:00Z`);
      table.stack(3, 7);
      const member = table.join(`P${said.length}`);
      said.push(/🧊.*/.exec((await pressAll(member, await member.run("/guess daily"), ["Clubs", "7"])).text)?.[0]);
    }
    const ended = "🧊 The group's streak of 2 days ended: nobody won on 2021-09-03.";
    expect(said).toEqual([undefined, undefined, ended, ended, undefined]);
  });

  describe("one tap", () => {
    const DAILY_BOARD = { isPrivate: true, isUpdate: false, text: expect.stringMatching(/Daily card.*Points: 40/s) };

    test("on a shared result deals today's card to whoever presses, or shows their result", async () => {
      const { ana, ben, cara } = table;
      const result = await playDaily(ana);
      const shared = await ana.press(result, "Share");
      const board = await ben.press(shared, "Play");
      expect(board).toMatchObject(DAILY_BOARD);
      expect(cardIn(await finishGame(ben, board))).toBe(cardIn(result));
      expect(await ana.press(shared, "Play")).toMatchObject({ isPrivate: true, labels: result.labels });
      table.at("2021-09-05T12:00Z");
      expect((await cara.press(shared, "Play")).text).toContain("Daily card of 2021-09-05");
    });

    test("under a result offers the daily card for as long as today's is unplayed", async () => {
      const { ana, ben } = table;
      const ordinary = async () => finishGame(ana, await ana.run("/guess start"));
      const result = await ordinary();
      expect(await ben.press(result, "Daily card")).toMatchObject(DAILY_BOARD);
      expect((await finishGame(ana, await ana.press(result, "Daily card"))).labels).not.toContain("Daily card");
      await ana.run("/guess stop");
      await ana.run("/guess start", { name: "Anna" });
      expect((await ordinary()).labels).toEqual(["Play again", "Stop"]);
      table.at("2021-09-01T00:00Z");
      expect((await ordinary()).labels).toContain("Daily card");
      expect((await finishGame(ben, await ben.run("/guess start"))).labels).toContain("Daily card");
    });

    test("on Play again leaves a daily result and its Share in place", async () => {
      const result = await playDaily(table.ana);
      const board = await table.ana.press(result, "Play again");
      expect([board.isUpdate, board.isPrivate, board.labels.length]).toEqual([false, true, 4]);
      await finishGame(table.ana, board);
      expect(result.current.text).toBe(result.text);
      expect((await table.ana.press(result.current, "Share")).text).toContain("Ana played the daily card");
    });
  });

  test("the group's streak counts the days running on which anyone here won", async () => {
    const [WIN, LOSS] = [
      ["Clubs", "7"],
      ["Clubs", "A", "2", "3", "4"],
    ];
    const { ana, ben, cara } = table;
    const games = [
      ["08-30", ana, WIN, "1 day"],
      ["08-31", ana, LOSS, "1 day, but nobody has won this card yet"],
      ["08-31", ben, WIN, "2 days"],
      ["08-31", cara, LOSS, "2 days"],
      ["09-01", table.newServer(), WIN, "1 day"],
      ["09-01", ana, LOSS, "2 days, but nobody has won this card yet"],
      ["09-02", ana, LOSS, "0 days"],
      ["09-02", cara, WIN, "1 day"],
    ];
    for (const [day, member, guesses, streak] of games) {
      table.at(`2021-${day}T12:00Z`);
      table.stack(3, 7);
      const result = await pressAll(member, await member.run("/guess daily"), guesses);
      for (const { text } of [result, await member.press(result, "Share")])
        expect(text.split("\n")).toContain(`🤝 Group streak: ${streak}`);
    }
  });

  describe("records", () => {
    test("20 middling games do not outrank 10 good ones, and 9 do not qualify", async () => {
      await playGames(table.ana, 20, ["Hearts", "Spades", "7"]);
      await playGames(table.ben, 10, ["Spades", "6", "7"]);
      await playGames(table.cara, 9);
      expect((await table.cara.run("/guess leaderboard")).text).toContain(
        "1. Ben · 38.00 · 10 games\n2. Ana · 35.00 · 20 games\n\nCara, play 1 more game to qualify.",
      );
      table.at("2021-09-01T00:00Z");
      expect((await table.ana.run("/guess leaderboard")).text).toContain("Nobody has played 10 games yet");
      expect((await table.ana.run("/guess leaderboard", { period: "all" })).text).toContain("Ana, your rank is 2 of 2");
    });

    test("stopping mid-game does not lift an average", async () => {
      const { ana } = table;
      await playGames(ana, 9);
      table.stack(4, 7);
      await pressAll(ana, await ana.run("/guess start"), ["Hearts", "Diamonds", "Clubs"]);
      await ana.run("/guess stop");
      table.stack(1, 1);
      await ana.press(await ana.run("/guess start"), "7");
      expect((await ana.run("/guess leaderboard")).text).toContain("1. Ana · 37.00 · 10 games");
    });

    test("the leaderboard is paged, equal averages share a rank, and the caller sees theirs", async () => {
      await playGames(table.join("P1"), 10);
      for (const name of ["guess_players", "guess_totals"]) {
        await query(
          table.database,
          `insert into ${name} select (jsonb_populate_record(own, jsonb_build_object('user_id', n, 'discord_name', 'P' || n))).*
           from ${name} own, generate_series(2, 10) n where place_id = '${table.guildId}'`,
        );
      }
      await playGames(table.ana, 10, ["Hearts", "Spades", "7"]);
      const first = await table.ana.run("/guess leaderboard");
      expect(first.text.match(/^1\. P/gm)).toHaveLength(10);
      expect(first.text).toContain("your rank is 11 of 11");
      expect((await table.ben.press(first, "Next")).text).toContain("11. Ana · 35.00");
    });

    test("namesakes are told apart in a table", async () => {
      const sams = [table.join("Sam"), table.join("sam")];
      await finishGame(sams[0], await sams[0].run("/guess daily"));
      const { text } = await finishGame(sams[1], await sams[1].run("/guess daily"));
      for (const { name, id } of sams) expect(text).toContain(`1. ${name} (…${id.slice(-4)})`);
    });

    test("stats have the three lines, the rest, and from five games a chart whose figures are in the text", async () => {
      expect((await table.ben.run("/guess stats", { player: table.ana })).text).toContain("Ana hasn't finished a game");
      await playGames(table.ana, 2);
      await playGames(table.ana, 1, ["Hearts", "Diamonds", "Clubs", "A", "2", "3"]);
      await playGames(table.ana, 1);
      const stats = await table.ben.run("/guess stats", { player: table.ana });
      expect(stats.text).toMatch(
        /Games played: 4\nGames won: 3\nHighest score: 40\nWin rate: 75%\nAverage score: 27.5 .*\nWin streak: 1 \(best 2\)/,
      );
      expect(stats.files).toEqual([]);

      await playGames(table.ana, 1);
      const charted = await table.ana.run("/guess stats");
      expect([charted.text, charted.files[0].description]).toEqual(
        Array(2).fill(expect.stringContaining("-10 (×1), 40 (×4)")),
      );
    });
  });
});
