import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES, query } from "../../support/databases.ts";
import { MANAGE_SERVER } from "../../support/discord/member.ts";
import { add, settledPreview } from "../../support/play.ts";
import { useTable } from "../../support/table.ts";

const SHEET = "Date,Kim,Sam\n2021-08-30,41,7";

describe.each(ENGINES)("drafts, on %s", (engine) => {
  const table = useTable(engine);
  const kept = async (condition) => (await query(table.database, `select from drafts where ${condition}`)).length;

  test("of twelve previews, wherever they were sent, a person's last three are kept", async () => {
    const { mod } = table;
    const refused = await add(mod, "me red 9 9");
    const [previews, alone] = [[], mod.in(undefined)];
    for (const turn of range(1, 12)) previews.push(await settledPreview(turn % 2 ? mod : alone, SHEET));
    expect(await kept(`user_id = '${mod.id}' and file is not null`)).toBe(3);
    expect((await mod.press(previews[8], "Import")).text).toContain("a person's last 3 and a group's last 5");
    expect((await alone.press(previews[9], "Import")).text).toContain("Imported 1 game");
    expect((await mod.press(refused, "Fix it")).values.player1).toBe("me red 9 9");
  });

  test("a place keeps its last five previews, and pushes out no other place's", async () => {
    const owner = table.newServer();
    const elsewhere = await settledPreview(owner, SHEET);
    for (const _ of range(1, 7)) await settledPreview(table.join("Mod", { permissions: MANAGE_SERVER }), SHEET);
    expect(await kept(`place_id = '${table.guildId}'`)).toBe(5);
    expect((await owner.press(elsewhere, "Import")).text).toContain("Imported 1 game");
  });

  test("refused forms are kept up to 50 for a person, and 500 for a place", async () => {
    const { ana } = table;
    const first = await add(ana, "me red 9 9");
    const copy = (count, userId) =>
      query(
        table.database,
        `insert into drafts (place_id, user_id, content, created_at)
         select place_id, ${userId}, content, created_at from generate_series(1, ${count}) n,
           (select * from drafts where user_id = '${ana.id}' limit 1) draft`,
      );
    await copy(49, "user_id");
    await add(ana, "me red 8 8");
    expect(await kept(`user_id = '${ana.id}'`)).toBe(50);
    expect((await ana.press(first, "Fix it")).text).toContain("a person's last 50 and a group's last 500");

    await copy(450, "n");
    const last = await add(table.ben, "me red 7 7");
    expect(await kept(`place_id = '${table.guildId}'`)).toBe(500);
    expect((await table.ben.press(last, "Fix it")).values.player1).toBe("me red 7 7");
  });
});
