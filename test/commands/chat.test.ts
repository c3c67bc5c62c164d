import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/runtime/log.ts";
import { setUpApplication } from "../../src/transports/discord/application.ts";
import { ENGINES } from "../support/databases.ts";
import { LoopbackDiscord, snowflake } from "../support/discord/loopback.ts";
import { add, enterRound, importFile, wholeLog } from "../support/play.ts";
import { useTable } from "../support/table.ts";

test("commands follow the application's setting for user install, and its link is logged", async () => {
  const discord = await LoopbackDiscord.start();
  const start = async (allowsUserInstall, settings) => {
    const logged = [];
    Object.assign(discord, { allowsUserInstall });
    const log = createLog("info", { write: (line) => logged.push(line) });
    await setUpApplication(parseConfig({}, { ...discord.settings, ...settings }), "gateway", log);
    // View Channel, Send Messages, Embed Links, Attach Files, Read Message History, and Send Messages in Threads.
    const rights = [10, 11, 14, 15, 16, 38].reduce((total, bit) => total + 2 ** bit, 0);
    expect(logged[0]).toContain(`&permissions=${rights}"`);
    const link = `client_id=${discord.applicationId}&scope=applications.commands&integration_type=1`;
    const { contexts, integration_types } = discord.commands.get("global")[0];
    return [contexts.join(), integration_types.join(), logged.join().includes(link)];
  };
  try {
    expect(await start(false)).toEqual(["0,1", "0", false]);
    expect(await start(true)).toEqual(["0,1,2", "0,1", true]);
    expect((await start(true, { DISCORD_GUILD_ID: snowflake() }))[2]).toBe(false);
    expect(await start(false)).toEqual(["0,1", "0", false]);
  } finally {
    await discord.stop();
  }
});

describe.each(ENGINES)("a chat between people (%s)", (engine) => {
  const table = useTable(engine);
  /** Only the first of them has installed the app. */
  const chatOf = (...people) => {
    const chat = { id: snowflake(), type: people.length > 2 ? 3 : 1, installer: people[0].id };
    return people.map((person) => person.inChat(chat));
  };

  test("gives everyone in it every right", async () => {
    const [ana, ben, cara] = chatOf(table.ana, table.ben, table.cara);
    expect((await ana.run("/settings", { timezone: "Asia/Tokyo" })).text).toContain("Saved");
    expect((await ben.press(await importFile(ana, "Date,Kim\n2021-08-30,1"), "Undo")).text).toContain(
      "took back 1 game",
    );
    const added = await add(ana, "Sam 1");
    await add(ana, "Samuel 2");
    expect((await cara.press(await ana.run("/scores merge", { from: "Samuel", into: "Sam" }), "Merge")).text).toContain(
      "Merged",
    );
    await cara.press(added, "Undo");
    expect(await wholeLog(ana)).toEqual(["🃏 Lost Cities: Sam 2", "1. 2, winner player(s): 1 (@2021-08-31 22:37)"]);
  });

  test("lets the one without the app take a guest's seat", async () => {
    const [ana, ben] = chatOf(table.ana, table.ben);
    const offer = await ben.press(await ana.run("/scores match", { player2: "Ben" }), "Ben's cards");
    await ben.press(offer, "That's me");
    expect((await ana.run("/scores match", { opponent: ben })).text).toContain("already have a match open");
  });

  test("is apart from their other chats, their servers and their messages with the bot", async () => {
    const [ana, ben] = chatOf(table.ana, table.ben);
    const added = await add(ana, "me 1");
    const sheet = await ana.run("/scores match", { opponent: ben });
    for (const elsewhere of [
      chatOf(table.ana, table.cara)[0],
      chatOf(table.ana, table.ben, table.cara)[0],
      table.ana,
      table.ana.in(undefined),
    ]) {
      expect((await elsewhere.run("/scores list")).text).toBe("No games");
      expect((await elsewhere.press(added, "Undo")).text).toContain("not in this place's history");
      expect((await elsewhere.press(sheet, "Ana's cards")).text).toContain("no longer exists");
    }
    expect(await wholeLog(ana)).toHaveLength(2);
  });

  test("is reached by /privacy, from anywhere, and the other person keeps their games", async () => {
    const [ana, ben] = chatOf(table.ana, table.ben);
    await enterRound(ben, await ana.run("/scores match", { opponent: ben, rounds: 1 }), 1, {
      player1: "5",
      player2: "3",
    });
    const recordsOf = async (member) => JSON.parse((await member.run("/privacy export")).files[0].data).records;
    const place = `chat:${ana.chat.id}`;
    expect(await recordsOf(table.ben)).toMatchObject([
      { kind: "member", place },
      { kind: "score player", place },
      { kind: "score game", place },
      { kind: "change", place },
    ]);

    await table.ben.press(await table.ben.run("/privacy delete"), "Delete");
    expect([await recordsOf(table.ben), (await wholeLog(ana))[0]]).toEqual([[], "🏆 Lost Cities: Ana 5 · Player 2 3"]);
    const question = await ana.run("/privacy delete");
    expect([question.isPrivate, (await ben.press(question, "Delete")).text]).toEqual([
      true,
      expect.stringContaining("someone else's"),
    ]);
    await ana.press(question, "Delete");
    expect(await recordsOf(ana)).toEqual([]);
  });
});
