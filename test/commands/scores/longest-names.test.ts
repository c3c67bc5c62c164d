import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { answer, record, removeGame } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("the longest names (%s)", (engine) => {
  const table = useTable(engine);

  test.each([
    ["*", " -1000000000000"],
    ["🂡", " -1000000000000"],
    ["א", ""],
    ["_", ""],
  ])("ten games of 20 players fit every reply, with names and titles of %s and scores of%s", async (mark, score) => {
    const { mod } = table;
    const names = [..."abcdefghijklmnopqrst"].map((letter) => `${mark.repeat(31)}${letter}`);
    const players = names.map((name) => `${name}${score}`).join(", ");
    const titles = range(0, 9).map((digit) => `${mark.repeat(99)}${digit % 2 ? digit : "x"}`);
    let reply;
    for (const title of titles) {
      reply = await record(mod, title, players, { lowest: true, note: "🂡".repeat(1000) });
      if (reply.isPrivate) reply = await answer(mod, reply, "New title");
    }
    await record(mod, titles[0], players, { winner: names.join(", "), date: "2020-01-01" });
    await mod.submit(await mod.press(reply, "Edit"), { winner: names.slice(1).join(", ") });
    const whole = {
      game: titles[3],
      players: names.toReversed().join(" & "),
      winner: "nobody",
      date: "2021-08-31 13:36",
      note: mark.repeat(1000),
    };
    expect((await mod.submit(await mod.run("/scores edit", { number: 3 }), whole)).isPrivate).toBe(false);
    expect((await mod.submit(await mod.press(reply, "Again"))).isPrivate).toBe(false);

    const seen = [];
    for (const options of [{ page: 1 }, { page: 1, player: names[0] }, { game: titles[0], player: names[0] }])
      seen.push(await mod.run("/scores list", options));
    expect(seen[0].entries).toHaveLength(10);
    for (const line of seen[0].markdown.split("\n")) expect(line.replace(/^-# |\\.|\*\*|\(@/g, "")).not.toMatch(/[*_]/);

    seen.push(
      await mod.press(seen[0], "Remove"),
      await removeGame(mod, 2),
      await mod.run("/scores show", { number: 2 }),
    );
    expect(seen.at(-1).text).toContain(names[19]);
    const scope = { game: titles[0], from: "2020-01-01 10:00", to: "2999-12-30 10:00" };
    const ranking = await mod.run("/scores standings", scope);
    seen.push(await mod.press(await mod.press(ranking, "By rating"), "Next"), await mod.run("/scores standings"));
    for (const options of [{}, scope, { ...scope, versus: names[1] }])
      seen.push(await mod.run("/scores stats", { player: names[0], ...options }));
    seen.push(await mod.run("/scores rename", { from: titles[0], to: titles[1] }));
    expect(seen.filter(({ isPrivate }) => isPrivate)).toEqual([]);
    const history = await mod.run("/scores history");
    expect((await mod.pick(await mod.press(history, "Next"), "6.")).isPrivate).toBe(false);
  });

  test("twenty of the longest names, at the longest titles, fit every message", async () => {
    const { ana } = table;
    const names = range(10, 29).map((number) => `${"*".repeat(29)}${number}a`);
    const sides = (score) => `${names.slice(0, 10).join(" & ")} ${score}, ${names.slice(10).join(" & ")} ${score - 1}`;
    const titles = [..."abcdefghi"].map((letter) => `${letter.repeat(12)}${"_".repeat(88)}`);
    const replies = [];
    for (const score of range(999_999_990, 999_999_993)) {
      for (const title of titles.slice(0, score % 10 === 0 ? 9 : 4)) {
        replies.push(await record(ana, title, sides(score), { note: "n".repeat(1000) }));
      }
    }
    replies.push(await ana.run("/scores review"), await ana.run("/scores review", { period: "year" }));
    replies.push(await ana.run("/scores standings", { game: titles[0] }));
    replies.push(await ana.run("/scores stats", { player: names[0], versus: names[19] }));
    expect(replies.filter(({ isPrivate }) => isPrivate).map(({ text }) => text)).toEqual([]);
    expect(replies.at(-3).text).toMatch(/New records.*Longest streak/s);
  });
});
