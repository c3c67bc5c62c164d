import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { record } from "../../support/play.ts";
import { fillRows, openSheet } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("a log that talks back (%s)", (engine) => {
  const table = useTable(engine);
  const review = async (options) => (await table.ana.run("/scores review", options)).text.split("\n");

  async function playThree(title = "Azul") {
    for (const [index, players] of ["me 90, Sam 110", "me 80, Sam 70", "me 60, Sam 100"].entries()) {
      await record(table.ana, title, players, { date: `2020-12-0${index + 1}` });
    }
  }

  test("a game's message has its record and its ratings, which follow an edit, and a late game has no news", async () => {
    const { ana } = table;
    await playThree();
    const logged = await record(ana, "Azul", "me 131, Sam 120");
    expect(logged.text.split("\n").slice(3, -1)).toEqual([
      "🏅 A new group record: 131 by Ana! It was 110 by Sam.",
      "⭐ A personal best for Sam, 120 (was 110).",
      "Ratings: Ana 1001 (+9) · Sam 999 (-9)",
    ]);
    const edited = await ana.submit(await ana.press(logged, "Edit"), { players: "Ana 31, Sam 31" });
    expect(edited.text).toMatch(/\nSam: 31\nRatings: Ana 993 \(\+1\) · Sam 1007 \(-1\)\nGame 4/);
    expect((await record(ana, "Azul", "me 200, Sam 1", { date: "yesterday" })).text).toMatch(/Sam: 1\nRatings: /);
  });

  test("a sheet has its news when it ends, and a game without scores when its winner is picked", async () => {
    const { ana } = table;
    await playThree("Meadow");
    const sheet = await fillRows(ana, await openSheet(ana, "Meadow", "Sam"), [[50, 131]]);
    expect(sheet.text).toMatch(/record: 131 by Sam.*\nRatings: Sam 101\d \(\+\d\)/);
    const asked = await record(ana, "Go", "me, Sam");
    expect(asked.text).not.toContain("Ratings");
    expect((await ana.pick(asked, "Sam")).text).toMatch(/A streak of 3 wins for Sam\.\nRatings: Sam/);
  });

  test("a game that is finished before its target or its last round sets no record", async () => {
    const { ana } = table;
    const play = async (title, ...rounds) => fillRows(ana, await openSheet(ana, title, "Sam"), rounds);
    for (const title of ["Hearts", "Skull King"]) {
      for (const _ of range(1, 3)) await record(ana, title, "me 40, Sam 100");
    }
    for (const [title, round] of [
      ["Hearts", [3, 23]],
      ["Skull King", [120, 0]],
    ]) {
      expect((await ana.press(await play(title, round), "Finish now")).text).toMatch(/^[^🏅⭐]*In the log/u);
      expect((await ana.run("/scores standings", { game: title })).text).toMatch(/Record: (40 by Ana|100 by Sam)/);
    }
    expect((await ana.run("/scores stats", { game: "Hearts" })).text).toContain("best 40, average 40 (3 games)");
    expect((await play("Hearts", [30, 100])).text).toContain("record: 30 by Ana! It was 40");
  });

  test("the review is of the latest night, also past midnight, as a picture and as text", async () => {
    const { ana } = table;
    expect(await review()).toEqual([expect.stringContaining("No games to review yet")]);
    await playThree();
    table.at("2021-08-27T22:00Z");
    await record(ana, "Azul", "me 131, Sam 20");
    await record(ana, "Pandemic", "me, Sam", { winner: "nobody" });
    table.at("2021-08-28T01:00Z");
    await record(ana, "Codenames", "me & Kim vs Sam & Lou", { winner: "me" });
    table.at("2021-08-31T09:00Z");
    const night = await ana.run("/scores review");
    expect(night.files[0].data.subarray(1, 4).toString()).toBe("PNG");
    expect(night.text.split("\n")).toEqual([
      ...["Game night · Fri 27 Aug 2021", "3 games · 3 titles · 4 players", "👑 Champion: Ana · 2 wins", ""],
      ...["🎲 Games and winners", "▫️ Azul · Ana · 131", "▫️ Pandemic · lost", "▫️ Codenames · Ana & Kim", ""],
      ...["🏅 New records", "▫️ Azul · Ana · 131 (was 110)"],
    ]);
    expect((await review({ from: "friday 6pm", to: "saturday 2am" })).join("\n")).toBe(night.text);
    expect((await review({ period: "month" }))[0]).toBe("In review · August 2021");
  });

  test("a longer stretch leaves out what is empty", async () => {
    const { ana } = table;
    await playThree();
    await record(ana, "Go", "me, Sam", { winner: "me" });
    expect(await review({ period: "last-year" })).toEqual([
      ...["In review · 2020", "3 plays · 3 nights · 1 title · H-index 1", "👑 Champion: Sam · 2 wins", ""],
      ...["🎲 Most played", "▫️ Azul · 3 plays", "", "✨ New titles: Azul"],
      ...["⚖️ Closest game: Azul · Ana vs Sam · 80 to 70", "H-index: 1 title was played at least once."],
    ]);
    expect(await review({ period: "year" })).toContain("💤 A favourite on the shelf: Azul · since 3 Dec 2020");
    expect(await review({ period: "all" })).toEqual(
      expect.arrayContaining(["🏆 Champions by title", "▫️ Azul · Sam · 2 wins", "▫️ Go · Ana · 1 win"]),
    );
    expect(await review({ period: "last-month" })).toEqual([expect.stringContaining("No games to review (July 2021)")]);
    expect(await review({ period: "year", to: "May" })).toEqual([expect.stringContaining("but not both")]);
  });
});
