import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { ENGINES, emptyDatabase } from "../support/databases.ts";
import { add, enterRound, finishGame, middleButton, pages, removeGame, standings, wholeLog } from "../support/play.ts";
import { Cardtable } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";

const scoreIn = ({ text }) => Number(/Score: (-?\d+)/.exec(text)[1]);

describe.each(ENGINES)("the started bot (%s)", (engine) => {
  const world = useDiscord();

  test("registers its commands, and plays a series and a log, by typing and by buttons", async () => {
    const settings = await emptyDatabase(engine);
    const bot = await world.serve(settings);
    expect(world.discord.commands.get("global").map(({ name }) => name)).toEqual([
      "guess",
      "scores",
      "privacy",
      "settings",
      "help",
    ]);
    expect(bot.stdout).toContain(`authorize?client_id=${world.discord.applicationId}`);
    expect(bot.stdout).toContain(`Your games are in ${engine === "embedded" ? settings.DATA_DIR : "Postgres, at"}`);

    const ana = world.join("Ana");
    let typed = await ana.run("/guess start");
    while (!typed.labels.includes("Stop")) {
      const phase = typed.text.includes("which suit") ? "suit" : "number";
      typed = await ana.run(`/guess ${phase}`, { [phase]: middleButton(typed) });
    }
    const clicked = await finishGame(ana, await ana.press(typed, "Play again"));
    const won = [typed, clicked].filter(({ text }) => text.includes("You won")).length;
    expect((await ana.run("/guess stop")).text).toContain(
      `Games played: 2\nGames won: ${won}\nHighest score: ${Math.max(scoreIn(typed), scoreIn(clicked))}`,
    );

    await add(ana, "4 15 1", "10 30 2", { date: "2021-08-31 13:37" });
    await ana.submit(await ana.press(await ana.run("/scores list"), "Add"), { player1: "= 5", date: "2021-09-01" });
    const both = [
      ...["🏆 Lost Cities: Player 2 50 · Player 1 -10", "1. -10 vs 50, winner player(s): 2 (@2021-08-31 13:37)"],
      ...["🃏 Lost Cities: Player 1 5", "2. 5, winner player(s): 1 (@2021-09-01 12:00)"],
    ];
    expect(await wholeLog(ana)).toEqual(both);
    const byButtons = await ana.press(
      await ana.pick(await ana.press(await ana.run("/scores list"), "Remove"), "2."),
      "Remove",
    );
    const byTyping = await removeGame(ana, 1);
    expect(await wholeLog(ana)).toEqual([]);
    for (const removed of [byButtons, byTyping]) await ana.press(removed, "Undo");
    expect(await wholeLog(ana)).toEqual(both);
    expect([await bot.kill("SIGTERM"), bot.stderr]).toEqual([0, ""]);
  });

  test("after kill -9 the old board's button goes on, and no confirmed write is lost", async () => {
    const settings = await emptyDatabase(engine);
    const bot = await world.serve(settings);
    const ana = world.join("Ana");
    const board = await ana.press(await ana.run("/guess start"), "Hearts");
    const writes = range(1, 60).map((score) => ana.start("/scores add", { player1: `= ${score}` }));
    await ana.finished(writes[20]);
    await bot.kill("SIGKILL");

    await world.serve(settings);
    expect(world.discord.registrations).toBe(1);
    const next = await ana.press(board, middleButton(board));
    expect(next.text.match(/is (right|wrong)/g)).toHaveLength(2);
    const stored = (await pages(ana)).flatMap((page) => page.listLines).map((line) => Number(line.split(/[ ,]/)[1]));
    const confirmed = writes.flatMap(({ original }, index) =>
      original?.embeds?.[0].description.includes("Added") ? index + 1 : [],
    );
    expect(confirmed).toContain(21);
    expect(stored).toEqual(expect.arrayContaining(confirmed));
    expect(stored).toEqual([...new Set(stored)]);
  });

  test("two players enter a match at the same moments, across restarts, and correct round 1", async () => {
    const settings = await emptyDatabase(engine);
    let bot = await world.serve(settings);
    const [ana, ben] = ["Ana", "Ben"].map((name) => world.join(name));
    const sheet = await ana.run("/scores match", { player2: String(ben), date: "2021-08-31" });
    const hands = [
      ["red ww 2 3 5 7 8 10", "blue w 4-9"],
      ["-12", "g: 8 9 10"],
      ["yellow 5 8 10; white w", "10"],
    ];
    for (const [index, [player1, player2]] of hands.entries()) {
      const forms = await Promise.all([ana, ben].map((player) => player.press(sheet, `Round ${index + 1}`)));
      await Promise.all([ana.submit(forms[0], { player1 }), ben.submit(forms[1], { player2 })]);
      await bot.kill("SIGKILL");
      bot = await world.serve(settings);
    }
    expect((await wholeLog(ana))[1]).toBe("1. 16 vs 55, winner player(s): 2 (@2021-08-31 12:00)");

    const corrected = await enterRound(ben, sheet, 1, { player2: "blue w 4-6" });
    expect(corrected.text).toContain("Total: 16 vs 7. Ana wins by 9!");
    expect(await wholeLog(ana)).toEqual([
      "🏆 Lost Cities: Ana 16 · Ben 7",
      "1. 16 vs 7, winner player(s): 1 (@2021-08-31 12:00)",
    ]);
    expect(await standings(ana)).toEqual(["1. Ana · 1 win in 1 game · 100%", "2. Ben · 0 wins in 1 game · 0%"]);
  });
});

describe("on the embedded engine", () => {
  const world = useDiscord();

  test.each([4000, 503])("a gateway that answers %i is tried ever more slowly, and the log tells", async (outage) => {
    const { gateway } = world.discord;
    const bot = await world.serve(await emptyDatabase("embedded"));
    gateway.outage = outage;
    gateway.drop(4000);
    await bot.says('"failures":3');
    gateway.outage = undefined;
    await bot.says("Connected to Discord again");
    const logged = bot.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const timeOf = (fits) => Date.parse(logged.findLast(fits).time);
    const paused = timeOf(({ msg }) => msg.includes("again")) - timeOf(({ failures }) => failures === 3);
    // discord.js alone waits 500 ms. A pause never ends early, so this holds on a machine of any speed.
    expect(paused).toBeGreaterThan(1100);
    expect(bot.stdout).toMatch(
      new RegExp(`closed\\. Reconnecting.*"warn".*${outage}.*the bot is offline\\. Next try in`, "s"),
    );

    expect((await world.join("Ana").run("/scores list")).text).toBe("No games");
    expect([await bot.kill("SIGTERM"), bot.stdout.match(/Reconnecting/g).length]).toEqual([0, 1]);
  });

  test("a second process on the same folder is refused, and the first backs the evening up when it stops", async () => {
    const settings = await emptyDatabase("embedded");
    const bot = await world.serve(settings);
    const second = await Cardtable.run(["console"], settings);
    expect(second).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^cardtable: Another Cardtable process is using .* Stop it first.*\n$/),
    });
    await add(world.join("Ana"), "me 57");
    expect(await bot.kill("SIGTERM")).toBe(0);
    const [name] = fs.readdirSync(join(settings.DATA_DIR, "backups"));
    expect(String(gunzipSync(fs.readFileSync(join(settings.DATA_DIR, "backups", name))))).toContain('"score":57');
  });
});
