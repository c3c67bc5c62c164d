import { describe, expect, test } from "vitest";
import { deletePlace, describePlace } from "../../src/db/whole-place.ts";
import { ENGINES, everyTable } from "../support/databases.ts";
import { snowflake } from "../support/discord/loopback.ts";
import { add, enterRound, importFile, playDaily, preview, record, wholeLog } from "../support/play.ts";
import { useTable } from "../support/table.ts";

const LISTED = "1100000000000000009";
const POLICY = "https://example.com/privacy_policy";

describe.each(ENGINES)("whom the bot serves (%s)", (engine) => {
  const table = useTable(engine, {
    serve: [LISTED],
    prepare: (_, discord) => Object.assign(discord.application, { privacy_policy_url: POLICY }),
  });
  const owner = () => table.join("Olive", table.discord.application.owner);
  const isServed = async (member) => !(await member.run("/scores list")).isPrivate;
  const chatOf = (...people) => {
    const chat = { id: snowflake(), type: 3, installer: people[0].id };
    return people.map((person) => person.inChat(chat));
  };

  test("a stranger is told the place's id, whose bot it is and what to ask, and nothing is stored", async () => {
    const { ana, mod } = table;
    const before = await everyTable(table.database);
    const [inChat] = chatOf(ana);
    for (const [member, id] of [
      [mod, table.guildId],
      [ana.in(undefined), `dm:${ana.id}`],
      [inChat, `chat:${inChat.chat.id}`],
    ]) {
      const replies = [
        await member.run("/guess start"),
        await record(member, "Azul", "me 1, me 2"),
        await preview(member, "Date,Kim\n2021-08-30,1"),
        await member.finished(member.send(3, { component_type: 2, custom_id: "deal" }, { flags: 0 })),
      ];
      for (const reply of replies) {
        expect([reply.isPrivate, reply.text]).toEqual([
          true,
          expect.stringMatching(`@olive_owner.*\n.*\`${id}\`.*SERVE`),
        ]);
      }
      expect(await member.suggest("/scores record", "game", "")).toEqual([]);
    }
    expect(await everyTable(table.database)).toEqual(before);
  });

  test("the owner's first command opens a server to everyone there, for good", async () => {
    await owner().suggest("/scores record", "game", "");
    expect(await isServed(table.ana)).toBe(false);
    await owner().run("/scores list");
    await owner().press(await owner().run("/privacy delete"), "Delete");
    table.at("2021-09-30T12:00Z");
    expect([await isServed(table.ana), await isServed(table.ana.in(snowflake()))]).toEqual([true, false]);
  });

  test("SERVE opens a place without the owner", async () => {
    expect(await isServed(table.ana.in(LISTED))).toBe(true);
  });

  test("people who are known in a served server are served outside servers, but cannot pass that on", async () => {
    const { ana, ben, cara } = table;
    await record(owner(), "Azul", `me 1, ${ana} 2`);
    const [anaInChat, benInChat] = chatOf(ana, ben);
    const sheet = await anaInChat.run("/scores match", { opponent: benInChat });
    expect((await enterRound(benInChat, sheet, 1, { player2: "7" })).text).toContain("Round 1: … vs 7");
    const alone = [ana, ben, cara].map((person) => person.in(undefined));
    expect(await Promise.all(alone.map(isServed))).toEqual([true, false, false]);

    await alone[0].press(await alone[0].run("/privacy delete"), "Delete");
    expect(await isServed(alone[0])).toBe(false);
  });

  test("/help and /privacy work for anyone, say whom to tell, and make no place served", async () => {
    await owner().press(await owner().run("/privacy delete"), "Delete");
    const { receipts: _, ...before } = await everyTable(table.database);
    for (const member of [table.ana, owner(), table.ana.in(undefined)]) {
      const [help, question] = [await member.run("/help"), await member.run("/privacy delete")];
      const replies = [help, question, await member.press(help, "Your data"), await member.run("/privacy export")];
      for (const { markdown } of replies) {
        expect(markdown).toContain(`Tell \`@olive_owner\`, who runs this bot. [Privacy policy](<${POLICY}>)`);
      }
      expect((await member.press(question, "Cancel")).text).toBe("Cancelled.");
      expect((await member.press(question, "Delete")).text).toContain("your data is erased");
    }
    expect(await isServed(table.ana)).toBe(false);
    expect(await everyTable(table.database)).toMatchObject(before);
  });

  test("a forgotten place leaves no row, is served no more, and takes nothing of another's", async () => {
    const { ana, ben, mod } = table;
    const neighbour = owner().in(snowflake());
    await add(neighbour, "me 1", `${ana} 2`);
    const { receipts: _, ...before } = await everyTable(table.database);

    await record(owner(), "Azul", `me 1, ${ben} 2, Kim 3`, { note: "Close" });
    await importFile(mod, "Date,Kimm\n2021-08-30,1");
    await mod.press(await mod.run("/scores merge", { from: "Kimm", into: "Kim" }), "Merge");
    await mod.run("/settings", { recap: true });
    for (const member of [ana, ben]) await playDaily(member);
    await ben.press(await ben.run("/privacy delete"), "Delete");
    await add(ana, "4 15");
    expect(await describePlace(table.database.db, table.guildId)).toEqual({ games: 2, cardGames: 1, members: 3 });

    await deletePlace(table.database.eraseDb, table.guildId);
    table.at("2021-08-31T13:38Z");
    expect(await isServed(ana)).toBe(false);
    expect(await everyTable(table.database)).toMatchObject(before);
    expect(await describePlace(table.database.db, table.guildId)).toBeUndefined();
    expect(await wholeLog(neighbour)).toHaveLength(2);
  });
});
