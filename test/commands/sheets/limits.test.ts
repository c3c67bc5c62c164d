import { describe, expect, test } from "vitest";
import { ENGINES } from "../../support/databases.ts";
import { exportFile, importFile } from "../../support/play.ts";
import { fill } from "../../support/sheets.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("a sheet's limits (%s)", (engine) => {
  const table = useTable(engine);

  // The stand-in turns away any message or form that is over one of Discord's limits.
  describe.each([
    [20, "-49999999.99"],
    [8, "-49999999.99"],
    [20, "12"],
  ])("the fullest sheets, for %d players with the longest names and %s in each cell", (count, cell) => {
    const names = Array.from({ length: count }, (_, at) => `${"*".repeat(31)}${String.fromCodePoint(0x1f600 + at)}`);
    const rows = Array.from({ length: 40 }, (_, at) => ({ name: `${"_".repeat(30)}${at + 10}` }));

    async function imported(setup, length) {
      const score = Number((length * cell).toFixed(2));
      const seats = names.map((name) => ({ player: { name }, score }));
      const at = "2021-08-30T12:00:00Z";
      const sheet = { ...setup, cells: Array(length).fill(names.map(() => cell)) };
      const games = [
        { id: "a", game: "~".repeat(100), playedAt: at, enteredAt: at, note: "🎲".repeat(1000), seats, sheet },
      ];
      await importFile(table.mod, JSON.stringify({ format: "cardtable-scores", version: 2, games }));
      return table.mod.run("/scores edit", { number: 1 });
    }

    test.each([
      ["40 rows", { rows, tie: { rule: "*".repeat(100) } }, 40],
      ["200 rounds", { target: 1e12 }, 200],
    ])("hold %s", async (_, setup, length) => {
      const { mod } = table;
      const sheet = await imported(setup, length);
      const picker = await mod.press(await mod.press(sheet, sheet.labels[1]), "Earlier");
      const parts = await mod.press(picker, picker.labels[0]);
      const corrected = await fill(mod, parts, parts.labels[1], ["1 + 1"]);
      expect([corrected.text.startsWith("Corrected."), corrected.files.length]).toEqual([true, count > 8 ? 0 : 1]);
      expect((await mod.press(await mod.run("/scores show", { number: 1 }), "Earlier")).labels).toContain("Later");
      expect(JSON.parse(await exportFile(mod, "json")).games[0].sheet.cells).toHaveLength(length);
      if (setup.rows) return;
      expect((await mod.press(corrected, "Play on")).text).toContain("A sheet holds 200 rounds");
    });
  });
});
