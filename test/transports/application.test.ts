import { afterEach, beforeEach, expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/runtime/log.ts";
import { setUpApplication } from "../../src/transports/discord/application.ts";
import { LoopbackDiscord, snowflake } from "../support/discord/loopback.ts";

let discord;
beforeEach(async () => {
  discord = await LoopbackDiscord.start();
});
afterEach(() => discord.stop());

async function start(settings) {
  const logged = [];
  const log = createLog("info", { write: (line) => logged.push(JSON.parse(line).msg) });
  const application = await setUpApplication(parseConfig({}, { ...discord.settings, ...settings }), "gateway", log);
  const links = logged.join(" ").match(/(?<=authorize\?client_id=\d+&)\S+/g);
  return { application, links };
}

// View Channel, Send Messages, Embed Links, Attach Files, Read Message History, and Send Messages in Threads.
const RIGHTS = [10, 11, 14, 15, 16, 38].reduce((total, bit) => total + 2 ** bit, 0);
const SERVER = `scope=bot+applications.commands&permissions=${RIGHTS}`;
const ACCOUNT = "scope=applications.commands&integration_type=1";

test("the commands and the links follow the installs that are switched on, as those change", async () => {
  for (const [installs, contexts, links] of [
    [[0], [0, 1], [SERVER]],
    [
      [0, 1],
      [0, 1, 2],
      [SERVER, ACCOUNT],
    ],
    [[1], [0, 1, 2], [ACCOUNT]],
  ]) {
    discord.application.integration_types_config = Object.fromEntries(installs.map((type) => [type, {}]));
    expect((await start()).links).toEqual(links);
    expect(discord.commands.get("global")[0]).toMatchObject({ contexts, integration_types: installs });
  }
});

test("commands for one server have no link for an account", async () => {
  expect((await start({ DISCORD_GUILD_ID: snowflake() })).links).toEqual([SERVER]);
});

test("a team's application belongs to those who have joined the team", async () => {
  const [boss, mate, invited] = ["boss", "mate", "invited"].map((username) => ({ id: snowflake(), username }));
  const members = [mate, boss, invited].map((user) => ({ user, membership_state: user === invited ? 1 : 2 }));
  discord.application.team = { owner_user_id: boss.id, members };
  expect((await start()).application.operator).toMatchObject({ ids: [mate.id, boss.id], username: "boss" });
});
