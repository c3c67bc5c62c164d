import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isolate } from "../../../src/domain/isolate.ts";
import { range } from "../../../src/domain/numbers.ts";
import { fitName } from "../../../src/domain/text.ts";
import { ENGINES } from "../../support/databases.ts";
import { Member } from "../../support/discord/member.ts";
import { add, enterRound, exportFile, importFile, preview, record, wholeLog } from "../../support/play.ts";
import { SHAPES } from "../../support/shapes.ts";
import { useTable } from "../../support/table.ts";

const AWKWARD = ["=1+1", "+SUM(A)", "-2+3", "'=1", "'", "＝1", 'a,"b";=c', "n/a", "-", "007", "Date", "Sam"];

describe.each(ENGINES)("exporting (%s)", (engine) => {
  const table = useTable(engine);

  test("any log comes back whole from JSON, and with the same lines and names from CSV", async () => {
    const name = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "grapheme", maxLength: 8 }).map(fitName));
    const result = fc.oneof(
      fc.integer({ min: -1e12, max: 1e12 }).map((score) => `= ${score}`),
      fc.constantFrom("0", "4 15 1", "10 30 2"),
    );
    const who = fc.oneof(name, fc.constantFrom("", "me", "member"));
    const hand = fc.constantFrom("-12", "5;", "red ww 2-6; blue", "w 9 10; 4");
    const game = fc.record({
      // Around a night when Berlin's clocks went back.
      minutes: fc.oneof(fc.nat(180), fc.nat(100_000)),
      seats: fc.array(fc.tuple(who, result), { minLength: 1, maxLength: 4 }),
      hands: fc.option(fc.tuple(hand, fc.constantFrom("40", "green w 7")), { freq: 2 }),
      isEdited: fc.boolean(),
    });

    await fc.assert(
      fc.asyncProperty(
        fc.array(game, { minLength: 1, maxLength: 12, size: "max" }),
        name,
        async (games, memberName) => {
          const owner = table.newServer();
          const member = new Member(table.discord, owner.guildId, memberName);
          await owner.run("/settings", { timezone: "Europe/Berlin" });
          await add(owner, "me 0");
          for (const { minutes, seats, hands, isEdited } of games) {
            table.at(Date.parse("2021-10-30T23:30:07.123Z") + minutes * 60_000);
            if (hands)
              await enterRound(owner, await owner.run("/scores match", { player2: String(member), rounds: 1 }), 1, {
                player1: hands[0],
                player2: hands[1],
              });
            else await add(owner, ...seats.map(([who, result]) => `${who === "member" ? member : who}: ${result}`));
            const form = isEdited && (await owner.run("/scores edit", { number: 1 }));
            if (form?.values)
              await owner.submit(form, { players: `${form.values.players}\nKim: ${minutes / 100}`, note: memberName });
          }
          table.at("2022-06-01T00:00Z");
          const [log, json, csv] = [
            await wholeLog(owner),
            await exportFile(owner, "json"),
            await exportFile(owner, "csv"),
          ];
          for (const file of [json, csv])
            expect((await preview(owner, file)).text).toMatch(/\n0 new games · \d+ already known · 0 skipped/);

          const [fromJson, fromCsv] = [owner.in(table.newServer().guildId), owner.in(table.newServer().guildId)];
          await importFile(fromJson, json);
          expect(String(await exportFile(fromJson, "json"))).toBe(String(json));
          await fromCsv.run("/settings", { timezone: "Europe/Berlin" });
          await importFile(fromCsv, csv);
          expect([await wholeLog(fromJson), await wholeLog(fromCsv)]).toEqual([log, log]);
        },
      ),
      { numRuns: 3 },
    );
  });

  test.each(["csv", "json"])(
    "every shape of game comes back from %s, with its winners and its rule",
    async (format) => {
      const { ana, ben, mod } = table;
      for (const { options } of SHAPES) await ana.run("/scores record", options);
      for (const title of [...AWKWARD, "1830"]) await record(ana, title, "n:, -: 3, 007:", { winner: "007, n" });
      const crowd = range(1, 18).map((seat) => `P${seat}x ${seat}`);
      await record(ana, "Coup", `${crowd}, me, ${ben}`, { winner: "Ben, P2x" });
      await ben.press(await ben.run("/privacy delete"), "Delete");
      const file = await exportFile(mod, format);
      expect((await preview(mod, file)).text).toMatch(/\n0 new games · \d+ already known · 0 skipped/);

      const moved = mod.in(table.newServer().guildId);
      await importFile(moved, file);
      expect(await wholeLog(moved)).toEqual(await wholeLog(mod));
      expect(String(await exportFile(moved, format))).toBe(String(file));
      const number = SHAPES.findIndex(({ options }) => options.note) + 1;
      expect((await moved.run("/scores show", { number })).text).toContain(SHAPES[number - 1].options.note);
      expect((await record(moved, "hearts", "A 1, B 2")).text).toContain("A: 1 🏆");
    },
  );

  test("JSON has a seat's team and place and a game's note, under a version that an older bot refuses", async () => {
    await record(table.ana, "Tichu", "me & Ben 1st 12.5, Cara 2nd", { note: "Close" });
    const { version, games } = JSON.parse(await exportFile(table.mod, "json"));
    const mate = { team: "1", place: 1, score: 12.5 };
    expect([version, games]).toMatchObject([
      2,
      [{ note: "Close", seats: [mate, mate, { place: 2 }], winners: [1, 2] }],
    ]);
  });

  test("an imported title takes the spelling that the place has, and a row that is added by hand needs one", async () => {
    const { mod } = table;
    await record(mod, "Azul", "A 1, B 2");
    const rows = ["2021-08-31 13:37,A,1,B,2,,AZUL", "2021-08-31 13:37,A,1,B,2,,Catan", "2021-08-31 13:37,A,1,B,2,,"];
    const csv = `Date,Player 1,Score 1,Player 2,Score 2,Cardtable id,Game\n${[rows[0], ...rows].join("\n")}`;
    expect((await importFile(mod, csv)).text).toContain("Imported 2 games from games.csv (1 already known, 1 skipped");
    const titles = (await wholeLog(mod)).flatMap((line) => /^🏆 (.*):/.exec(line)?.[1] ?? []);
    expect(titles).toEqual(["Azul", "Azul", "Catan"]);
  });

  test.each(["Pacific/Pago_Pago", "America/New_York", "Pacific/Kiritimati"])(
    "CSV reads the same in %s",
    async (timezone) => {
      const { mod } = table;
      await mod.run("/settings", { timezone: "Europe/Berlin" });
      // New York's clocks skipped the first, Berlin's repeated the second, and the last is tomorrow in the far west.
      table.at("2021-10-31T01:30Z");
      await record(mod, "Go", "A 1, B 2", { date: "2021-03-14 02:30" });
      await record(mod, "Go", "A 3, B 4");
      table.at("2021-11-01T23:30Z");
      await record(mod, "Go", "A 5, B 6");
      const moved = table.newServer();
      await moved.run("/settings", { timezone });
      await importFile(moved, await exportFile(mod, "csv"));
      expect(await wholeLog(moved)).toEqual(await wholeLog(mod));
      expect((await wholeLog(moved)).length).toBe(6);
    },
  );

  test("a file of over 5,000 new titles is refused", async () => {
    const rows = range(0, 5000).map((number) => `2021-08-30,A,1,B,2,,T${number}`);
    const csv = `Date,Player 1,Score 1,Player 2,Score 2,Cardtable id,Game\n${rows.join("\n")}`;
    expect((await preview(table.mod, csv)).text).toContain("more than 5,000 new titles");
  });

  test.each([
    [",2,yes,1", ",2,yes,3", "seat 3"],
    [",2,yes,1", ",2,yes,Ana", "“Ana” is not a number"],
    [",2,yes,1", ",2,maybe,1", "neither yes nor no"],
    [",2,yes,1", ",21,yes,1", "from 1 to 20"],
    [/,2,yes,1,*|,Player 5.*/g, (cut) => (cut.includes("yes") ? ",5,yes,1" : ""), "columns for only 4"],
  ])("a CSV export with %s changed is checked: %#", async (from, to, reason) => {
    await record(table.ana, "Azul", "me 1, Ben 1", { winner: "me", lowest: true });
    const csv = String(await exportFile(table.mod, "csv"));
    expect((await preview(table.newServer(), csv.replace(from, to))).text).toContain(reason);
  });

  test("a name is text in a spreadsheet, and comes back unchanged", async () => {
    for (const name of AWKWARD) {
      const reply = await add(table.mod, `${name}: = -1`, "= -2");
      if (reply.isPrivate) await table.mod.press(reply, "New guests");
    }
    const csv = await exportFile(table.mod, "csv");
    expect(csv.toString("utf8", 0, 7)).toBe("\ufeffDate");
    const rows = parse(csv, { bom: true, columns: true });
    expect(rows.slice(0, 2).map((row) => [row["Player 1"], row["Score 1"], row.Winner])).toEqual([
      ["'=1+1", "-1", "'=1+1"],
      ["'+SUM(A)", "-1", "'+SUM(A)"],
    ]);
    expect(rows.flatMap(Object.values).filter((cell) => /^[=+\-@＝]/.test(cell) && !/^-\d$/.test(cell))).toEqual([]);

    const owner = table.newServer();
    await importFile(owner, csv);
    expect((await wholeLog(owner)).filter((line) => line.startsWith("🏆"))).toEqual(
      AWKWARD.map((name) => `🏆 Lost Cities: ${isolate(name)} -1 · Player 2 -2`),
    );
  });

  test("JSON keeps members, cards and matches as they can be used", async () => {
    const { ana, ben, mod } = table;
    await add(ana, "me 10 30 2");
    await enterRound(ana, await ana.run("/scores match", { player2: String(ben), rounds: 1 }), 1, {
      player1: "red w 9 10",
      player2: "3",
    });
    const owner = table.newServer();
    await importFile(owner, await exportFile(mod, "json"));
    // The link to BG Stats holds the place's own ids for its players.
    const shown = async (member, number) => (await member.run("/scores show", { number })).text.split("\n[")[0];
    for (const number of [1, 2]) expect(await shown(owner, number)).toBe(await shown(ana, number));
    const moved = ben.in(owner.guildId);
    expect((await moved.press(await moved.run("/scores edit", { number: 2 }), "Round 1")).values).toEqual({
      player1: "red w 9 10",
      player2: "3",
    });
  });

  test("a changed export is checked like anything typed", async () => {
    await add(table.ana, "me 10 30 2");
    const json = String(await exportFile(table.mod, "json"));
    for (const [from, to, reason] of [
      ['"score":50', '"score":51', "the cards make 50"],
      ['"winners":[]', '"winners":[1]', "do not follow from its scores"],
      ['"cards":10', '"cards":"x"', "`seats.0.hand.cards`"],
    ]) {
      expect((await preview(table.newServer(), json.replace(from, to))).text).toContain(reason);
    }
  });

  test.each(["csv", "json"])(
    "%s is gzipped past the upload limit, then split, and the parts import",
    async (format) => {
      const { mod } = table;
      await importFile(
        mod,
        `Date,A,B\n${range(1, 80)
          .map((score) => `2021-08-30,${(score * 37) % 301},0`)
          .join("\n")}`,
      );
      const plain = await exportFile(mod, format);
      mod.uploadLimit = plain.length - 1;
      expect(gunzipSync(await exportFile(mod, format))).toEqual(plain);

      mod.uploadLimit = 1500;
      const { exchange, files } = await mod.run("/scores export", { format });
      await table.router.drain();
      const parts = [...files, ...exchange.followUps.flatMap(({ attachments }) => attachments)];
      expect(parts.at(-1).filename).toMatch(/-part-(\d)-of-\1\.\w+\.gz$/);
      const owner = table.newServer();
      for (const { data } of parts) await importFile(owner, data);
      expect(await wholeLog(owner)).toEqual(await wholeLog(mod));
    },
  );
});
