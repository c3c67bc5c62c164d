import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/commands/catalogue.ts";
import * as controls from "../../src/commands/custom-ids.ts";
import { query } from "../support/databases.ts";
import { add, countsForm } from "../support/play.ts";
import { useTable } from "../support/table.ts";

describe("the router", () => {
  const table = useTable("embedded", { rateLimit: 3 });

  test("/help is private, starts with scoring a game, and has the rules and every command behind its buttons", async () => {
    const start = await table.ana.run("/help");
    expect([start.isPrivate, start.text.split("`")[1]]).toEqual([true, "/scores add"]);
    const pages = await Promise.all(start.labels.map((label) => table.join("Reader").press(start, label)));
    expect(pages).toMatchObject(
      Array(5).fill({ isPrivate: true, isUpdate: true, labels: expect.arrayContaining(["Start"]) }),
    );
    const text = pages.map((page) => page.text).join();
    expect(text).toMatch(/\(points - 20\) × \(wagers \+ 1\).*Misses cost 5, 10, 15.*Misses cost 2, 6, 12, 20/s);
    for (const { name } of CATALOGUE.commands.filter(({ name }) => name !== "help"))
      expect(text).toContain(`\`/${name}`);
  });

  test("limits each person over ten seconds, autocomplete aside, and says the limit", async () => {
    const { ana, ben } = table;
    for (const score of [1, 2, 3]) await add(ana, `= ${score}`);
    table.at("2021-08-31T13:37:09Z");
    expect(await add(ana, "= 4")).toMatchObject({
      isPrivate: true,
      text: expect.stringContaining("The limit is 3 actions in 10 seconds"),
    });
    expect(await ana.suggest("/settings", "timezone", "tokyo")).toHaveLength(1);
    expect((await ben.run("/scores list")).listLines).toHaveLength(3);
    table.at("2021-08-31T13:37:10Z");
    expect((await add(ana, "= 4")).isPrivate).toBe(false);
  });

  test("a clock that is set back neither lifts the limit nor prolongs it", async () => {
    const isLimited = async () => (await table.ana.run("/help")).text.includes("The limit is 3");
    for (const _ of [1, 2, 3]) expect(await isLimited()).toBe(false);
    table.at("2021-08-31T12:37:00Z");
    expect(await isLimited()).toBe(true);
    table.at("2021-08-31T12:37:10Z");
    expect(await isLimited()).toBe(false);
  });

  test.each([
    ["in the message", "Sam *4* 15 1", "```\nSam *4* 15 1\n```\n```\nyesterday\n```", []],
    ["in a file, if it could end a code block", "``` @everyone", "typed:", ["``` @everyone\n\nyesterday"]],
  ])("a form over the limit gives back what was typed %s", async (_, player1, ending, files) => {
    const { ana } = table;
    const form = await countsForm(ana);
    await ana.run("/help");
    const reply = await ana.submit(form, { player1, date: "yesterday" });
    expect(reply).toMatchObject({ isPrivate: true, text: expect.stringContaining("The limit is 3") });
    expect([reply.content.slice(-ending.length), reply.files.map(({ data }) => String(data))]).toEqual([ending, files]);
  });

  test("two hands too long for a message come back whole", async () => {
    const { ana } = table;
    const sheet = await ana.run("/scores match", { player2: "Sam" });
    const forms = [await ana.press(sheet, "Round 1"), await ana.press(sheet, "Round 1")];
    const hands = { player1: "1".repeat(1000), player2: "2".repeat(1000) };
    expect(String((await ana.submit(forms[0], hands)).files[0].data)).toBe(`${hands.player1}\n\n${hands.player2}`);
  });

  test("a button that it does not know gets a way forward", async () => {
    const board = await table.ana.run("/guess start");
    board.controls[0].custom_id = "constructor:1";
    expect((await table.ana.press(board, "Hearts")).text).toContain("/help");
  });

  test("a fault is logged with the reference that the person sees, and without what they typed", async () => {
    await query(table.database, "alter table players add constraint broken check (name <> 'Secretname')");
    const reply = await add(table.ana, "Secretname = 1");
    await query(table.database, "alter table players drop constraint broken");
    const [line] = table.logged.splice(0);
    expect(JSON.parse(line)).toMatchObject({
      reference: /reference (\w+)/.exec(reply.text)[1],
      route: "/scores add",
      error: { code: "23514" },
    });
    expect(reply).toMatchObject({ isPrivate: true });
    expect(line).not.toMatch(/secretname/i);
  });
});

test("every control has a handler of its own", () => {
  expect(CATALOGUE.controls.map(({ name }) => name).sort()).toEqual(
    Object.values(controls)
      .map(({ name }) => name)
      .sort(),
  );
});
