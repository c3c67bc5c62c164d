import { describe, expect, test } from "vitest";
import { ENGINES } from "../support/databases.ts";
import { snowflake } from "../support/discord/loopback.ts";
import { add, enterRound, importFile, wholeLog } from "../support/play.ts";
import { useTable } from "../support/table.ts";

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
