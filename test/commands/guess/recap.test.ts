import { describe, expect, test } from "vitest";
import { range } from "../../../src/domain/numbers.ts";
import { ENGINES } from "../../support/databases.ts";
import { ALL_RIGHTS, MANAGE_THREADS, PRIVATE_THREAD, RIGHTS, THREAD } from "../../support/discord/channels.ts";
import { snowflake } from "../../support/discord/loopback.ts";
import { finishGame, pressAll } from "../../support/play.ts";
import { useRecaps } from "../../support/recaps.ts";
import { useTable } from "../../support/table.ts";

describe.each(ENGINES)("the morning's recap (%s)", (engine) => {
  const table = useTable(engine);
  const { play, deal, countsAt } = useRecaps(table);
  const switchOn = (options) => table.mod.run("/settings", { recap: true, ...options });
  const shown = async () => (await table.ana.run("/settings")).text;

  test("has the card, the table with its crowns, the streak and Play, and notifies nobody", async () => {
    const { ana, ben, cara, mod } = table;
    expect((await switchOn()).text).toContain(`Recap: on, in <#${mod.channelId}> at 09:00`);
    await play(table.join("@everyone **"), 35);
    await play(ana);
    table.at("2021-08-31T20:00Z");
    await play(ben);
    expect(await countsAt("08-31T23:59", "09-01T08:59", "09-01T09:00", "09-01T09:01")).toEqual([0, 0, 1, 1]);

    const [recap] = mod.posts;
    expect(recap.text.split("\n")).toEqual([
      "☀️ Yesterday's card was the 7 of Clubs.",
      "",
      "2021-08-31 · 3 players",
      ...["1. Ana · 40 👑", "1. Ben · 40 👑", "3. @everyone ** · 35"],
      "",
      "🤝 Group streak: 1 day",
      "Today's card is ready.",
    ]);
    expect(recap.markdown).toContain("\\@everyone \\*\\*");
    expect([recap.files[0].description, recap.message.flags]).toEqual(["7 of Clubs", 4096]);
    expect(await cara.press(recap, "Play")).toMatchObject({
      isPrivate: true,
      isUpdate: false,
      text: expect.stringContaining("Daily card of 2021-09-01"),
    });
  });

  test("lists the best ten of a crowd", async () => {
    await switchOn();
    for (const number of range(1, 12)) await play(table.join(`${"_".repeat(30)}${number}`));
    await countsAt("09-01T09:00");
    expect(table.mod.posts[0].text).toMatch(/12 players\n(1\. .* 👑\n){10}and 2 more\n/);
  });

  test("is off by default, starts with the next morning, and ends when it is switched off", async () => {
    expect(await shown()).toContain("Recap: off");
    await play(table.ana);
    expect(await countsAt("09-01T09:00", "09-01T09:30")).toEqual([0, 0]);
    await switchOn();
    await play(table.ana);
    expect(await countsAt("09-01T09:31", "09-02T09:00")).toEqual([0, 1]);
    await play(table.ana);
    expect((await table.mod.run("/settings", { recap: false })).text).toContain("Recap: off");
    expect(await countsAt("09-03T09:00")).toEqual([1]);
  });

  test("is not sent after a day on which nobody played, or nobody finished", async () => {
    await switchOn();
    await finishGame(table.ana, await table.ana.run("/guess start"));
    expect(await countsAt("09-01T09:00")).toEqual([0]);
    const board = await deal(table.ben);
    expect(await countsAt("09-02T09:00")).toEqual([0]);
    await pressAll(table.ben, board, ["Clubs", "7"]);
    expect(await countsAt("09-02T15:00")).toEqual([0]);
  });

  test("says when a day without a win has ended the streak", async () => {
    await switchOn();
    await play(table.ana);
    await countsAt("09-01T09:00");
    await play(table.ana, 0);
    await countsAt("09-02T09:00");
    expect(table.mod.posts[1].text).toContain(
      "streak of 1 day ended: nobody won on 2021-09-01.\n🤝 Group streak: 0 days",
    );
    await play(table.ana);
    await countsAt("09-03T09:00");
    expect(table.mod.posts[2].text).not.toContain("ended");
  });

  test("says so too when the streak ended on a day without a recap", async () => {
    await switchOn();
    await play(table.ana);
    await countsAt("09-01T09:00", "09-02T09:00");
    await play(table.ana);
    await countsAt("09-03T09:00");
    expect(table.mod.posts[1].text).toContain(
      "streak of 1 day ended: nobody won on 2021-09-01.\n🤝 Group streak: 1 day",
    );
  });

  test("crowns the week's best on Monday, also if nobody played on Sunday, and not after an empty week", async () => {
    const { ana, ben, mod } = table;
    await switchOn();
    for (const [day, ...scores] of [
      ["08-29", 0, 40],
      ["08-30", 35, 40],
      ["09-05", 35],
      ["09-06", 40, 40],
    ]) {
      table.at(`2021-${day}T12:00Z`);
      for (const [index, score] of scores.entries()) await play([ana, ben][index], score);
    }
    expect(await countsAt("09-06T13:00", "09-07T09:00", "09-13T09:00", "09-13T09:01", "09-20T09:00")).toEqual([
      1, 2, 3, 3, 3,
    ]);
    expect(mod.posts.map(({ text }) => /The week's best: (.*) from/.exec(text)?.[1])).toEqual([
      "Ana, with 70 points",
      undefined,
      "Ana & Ben, with 40 points",
    ]);
    expect([mod.posts[2].text.split("\n")[0], mod.posts[2].files]).toEqual(["☀️ Nobody finished yesterday's card.", []]);
  });

  test("hides a card that someone has set aside for the next day's", async () => {
    await switchOn();
    await play(table.ana);
    await deal(table.ben);
    table.at("2021-09-01T08:00Z");
    await deal(table.ben);
    await countsAt("09-01T09:00");
    expect(table.mod.posts[0].text).toContain("stays hidden");
  });

  test("hides a card that someone is still playing, and their game still counts", async () => {
    await switchOn();
    await play(table.ana, 0);
    const board = await deal(table.ben);
    await countsAt("09-01T09:00");
    const [recap] = table.mod.posts;
    expect([recap.files, /Clubs|7|ended/.test(recap.text)]).toEqual([[], false]);
    expect(recap.text).toMatch(/stays hidden.*1\. Ana · 0/s);
    expect((await pressAll(table.ben, board, ["Clubs", "7"])).text).toContain("2021-08-31 · 2 players\n1. Ben · 40");
  });

  test("closes its card, so that a clock that is set back a day does not deal it again", async () => {
    await switchOn({ timezone: "Pacific/Kiritimati" });
    await play(table.ana);
    expect(await countsAt("09-01T19:00")).toEqual([1]);
    await table.mod.run("/settings", { timezone: "UTC" });
    expect((await table.ben.run("/guess daily")).text).toContain("This date's card was closed");
    expect((await table.ana.run("/guess daily")).text).toContain("2021-09-01 · 1 player");
  });

  test("needs Manage Server, and a refused change saves no part of itself", async () => {
    for (const recap of [true, false])
      expect((await table.ana.run("/settings", { recap })).text).toContain("need the Manage Server permission");
    expect((await switchOn({ timezone: "Atlantis" })).text).toContain("not a time zone");
    table.mod.channel.rights = 0n;
    expect((await switchOn({ timezone: "Asia/Tokyo" })).isPrivate).toBe(true);
    expect(await shown()).toMatch(/Time zone: UTC.*Recap: off/s);
  });

  test.each([
    [0, RIGHTS.view | RIGHTS.attach, "I still need: View Channel, Attach Files."],
    [0, RIGHTS.send | RIGHTS.embed, "I still need: Embed Links, Send Messages."],
    [THREAD, RIGHTS.sendInThreads, "I still need: Send Messages in Threads."],
    [THREAD, RIGHTS.send, "Recap: on"],
    [0, RIGHTS.sendInThreads | RIGHTS.history, "Recap: on"],
  ])("in a channel of type %i that lacks the rights %i: %s", async (type, lacking, text) => {
    Object.assign(table.mod.channel, { type, rights: ALL_RIGHTS & ~lacking });
    expect((await switchOn()).text).toContain(text);
    await play(table.ana);
    expect(await countsAt("09-01T09:00")).toEqual([text === "Recap: on" ? 1 : 0]);
  });

  test.each([
    [{}, "Mention me here to add me", 0],
    [{ hasBot: true }, "Recap: on", 1],
    [{ rights: ALL_RIGHTS | MANAGE_THREADS }, "Recap: on", 1],
  ])("in a private thread with %o: %s", async (state, text, posts) => {
    Object.assign(table.mod.channel, { type: PRIVATE_THREAD, ...state });
    expect((await switchOn()).text).toContain(text);
    await play(table.ana);
    expect(await countsAt("09-01T09:00")).toEqual([posts]);
  });

  test.each([true, false])(
    "a server without the bot gets the link that adds it (on an account: %s)",
    async (isOnAccount) => {
      table.mod.isBotAbsent = isOnAccount;
      table.discord.serversWithoutBot.add(table.guildId);
      const link = `(<https://discord.com/oauth2/authorize?client_id=${table.discord.applicationId}&scope=bot+`;
      expect(await switchOn()).toMatchObject({ isPrivate: true, markdown: expect.stringContaining(link) });
      expect((await table.mod.run("/settings")).markdown).toContain(link);
    },
  );

  test("says where it cannot work, and works in direct messages with the bot", async () => {
    const inChat = table.ana.inChat({ id: snowflake(), type: 3, installer: table.ana.id });
    for (const options of [{ recap: true }, {}])
      expect((await inChat.run("/settings", options)).text).toContain("cannot work in a chat between people");

    const alone = table.ana.in(undefined);
    await alone.run("/settings", { recap: true });
    await play(alone);
    await countsAt("09-01T09:00");
    expect(alone.posts).toHaveLength(1);
  });

  test.each([
    ["its channel was deleted", { isDeleted: true }],
    ["I lost my permission to post in <#", { rights: ALL_RIGHTS & ~RIGHTS.view }],
    ["I lost my permission to post in <#", { rights: ALL_RIGHTS & ~RIGHTS.attach }],
    ["> is locked or archived", { isLocked: true }],
  ])("stops after one request, and /settings says: %s", async (reason, change) => {
    const { channel } = table.mod;
    await switchOn();
    await play(table.ana);
    Object.assign(channel, change);
    await countsAt("09-01T09:00", "09-01T12:00");
    await play(table.ana);
    await countsAt("09-02T09:00");
    expect(channel.requests).toBe(1);
    expect(await shown()).toMatch(new RegExp(`Recap: stopped, because .*${reason}`));

    Object.assign(channel, { isDeleted: false, isLocked: false, rights: ALL_RIGHTS });
    expect((await switchOn()).text).toContain("Recap: on");
    await play(table.ana);
    expect(await countsAt("09-03T09:00")).toEqual([1]);
  });
});
