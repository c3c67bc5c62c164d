import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { DEADLINES_MS } from "../../src/runtime/deadline.ts";
import { blocking, Rejection } from "../support/discord/exchange.ts";
import { enterRound, pressAll, record } from "../support/play.ts";
import { useTable } from "../support/table.ts";

describe("a reply that Discord refuses", () => {
  const table = useTable("embedded", { logLevel: "warn" });
  afterEach(() => {
    table.discord.moderate = () => {};
  });

  const limitUploads = ({ attachments = [] }) => {
    if (attachments.length > 0) throw new Rejection(403, 400001, "Access to file uploads has been limited");
  };

  async function expectNotice(reply, text) {
    expect([reply.isPrivate, reply.text]).toEqual([true, expect.stringMatching(text)]);
    await table.router.drain();
    const [line, ...others] = table.logged.splice(0);
    expect([line, others]).toEqual([expect.stringContaining("Discord did not take a reply"), []]);
    return line;
  }

  test("becomes a private one that says whether the change was saved", async () => {
    table.discord.moderate = blocking(/Rude/);
    await expectNotice(await record(table.ana, "Rude", "me 1, Kim 2"), /AutoMod.*Your change was saved/s);
    await expectNotice(await table.ana.run("/scores list"), /AutoMod.*Nothing was changed/s);
    await expectNotice(await record(table.ana, "Go", "me 1", { date: "Rude" }), /Nothing was changed/);
    table.discord.moderate = () => {};
    expect((await table.ana.run("/scores list")).entries).toHaveLength(1);
  });

  test("also for the last move of a card game, whose picture cannot be uploaded", async () => {
    table.stack(3, 7);
    const board = await table.ana.run("/guess start");
    table.discord.moderate = limitUploads;
    await expectNotice(await pressAll(table.ana, board, ["Clubs", "7"]), /limited uploads.*was saved/s);
  });

  test("also once it has been deferred", async () => {
    const { ana, ben } = table;
    const { upload } = DEADLINES_MS;
    onTestFinished(() => {
      DEADLINES_MS.upload = upload;
    });
    const sheet = await ana.run("/scores match", { opponent: ben });
    DEADLINES_MS.upload = 0;
    table.discord.moderate = limitUploads;
    await expectNotice(await enterRound(ana, sheet, 1, { player1: "red 5", player2: "7" }), /was saved/);
    await expectNotice(await ana.run("/scores match"), /limited uploads/);
  });

  test("is logged with each field's path and code, and without what the field held", async () => {
    const refused = (code) => ({ _errors: [{ code, message: "Kim's s3cret" }] });
    const errors = {
      data: { content: refused("BASE_TYPE_MAX_LENGTH"), embeds: { 0: { title: refused("URL_TYPE") } } },
    };
    table.discord.intercept = () => {
      table.discord.intercept = () => undefined;
      return [400, { message: "Invalid Form Body", code: 50035, errors }];
    };
    const line = await expectNotice(await table.ana.run("/help"), /code 50035/);
    expect(line).not.toMatch(/s3cret|t0ken/);
    expect(JSON.parse(line).error.fields).toEqual([
      { path: "data.content", code: "BASE_TYPE_MAX_LENGTH" },
      { path: "data.embeds.0.title", code: "URL_TYPE" },
    ]);
  });
});
