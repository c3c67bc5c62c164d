import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { emptyDatabase } from "../support/databases.ts";
import { Member } from "../support/discord/member.ts";
import { record } from "../support/play.ts";
import { Cardtable } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";

const world = useDiscord();
let cwd;
let settings;
beforeEach(async () => {
  cwd = scratchFolder();
  settings = { ...(await emptyDatabase("embedded")), DISCORD_API_URL: world.discord.settings.DISCORD_API_URL };
});
const envPath = () => join(cwd, ".env");

async function setUp() {
  const bot = new Cardtable(["setup"], settings, { cwd });
  bot.process.stdin.end(`${world.discord.token}\r\n`);
  await bot.says('"Ready"');
  return bot;
}

test("a piped token leads to a working Add App button, a first game, and a plain start from then on", async () => {
  const { discord } = world;
  const bot = await setUp();
  expect(bot.stdout).toMatch(/developers\/applications.*Reset Token.*\n {2}https:\S+authorize\S+scope=bot\S+\n/s);
  expect(bot.stdout + bot.stderr).not.toContain("s3cret");
  expect(fs.readFileSync(envPath(), "utf8")).toBe(`DISCORD_TOKEN=${discord.token}\n`);
  expect(fs.statSync(envPath()).mode & 0o777).toBe(0o600);
  expect(discord.application.integration_types_config).toMatchObject({
    0: { oauth2_install_params: { scopes: ["bot", "applications.commands"], permissions: "274878024704" } },
    1: { oauth2_install_params: { scopes: ["applications.commands"] } },
  });

  const ana = world.join("Ana");
  expect((await ana.run("/scores list")).text).toContain("SERVE");
  const owner = new Member(discord, world.guildId, "Olive", discord.application.owner);
  expect((await record(owner, "Azul", "me 71, Ana 64")).text).toContain("Added to the log");
  expect(await bot.kill("SIGINT")).toBe(0);
  await Cardtable.serve(undefined, settings, { cwd });
  expect((await ana.run("/scores list")).entries).toHaveLength(1);
});

test("it keeps the other settings, replaces a broken token, and closes the file to others", async () => {
  fs.writeFileSync(envPath(), "DISCORD_TOKEN=<token>\r\n# Mine\r\nRATE_LIMIT=7\r\nDISCORD_TOKEN=\r\n", { mode: 0o644 });
  await setUp();
  expect(fs.readFileSync(envPath(), "utf8")).toBe(`# Mine\nRATE_LIMIT=7\nDISCORD_TOKEN=${world.discord.token}\n`);
  expect(fs.statSync(envPath()).mode & 0o777).toBe(0o600);
});

test("a private application is set up too, with its link alone", async () => {
  Object.assign(world.discord.application, { bot_public: false, integration_types_config: { 0: {} } });
  expect((await setUp()).stdout).toMatch(/saved in.*\n\nOpen this link to add the bot to your server/);
});

test.each([
  ["wrong.s3cret.t0ken", "Discord refused that token"],
  ["1300000000000000001", "not the Application ID"],
  ["", "No token was given"],
])("with %j it saves nothing, and says why", async (typed, cause) => {
  const { code, stderr } = await Cardtable.run(["setup"], settings, typed, { cwd });
  expect([code, stderr, fs.readdirSync(cwd)]).toEqual([1, expect.stringContaining(cause), []]);
});

const HAS_SCRIPT = String(spawnSync("script", ["--version"]).stdout).includes("util-linux");

test.runIf(HAS_SCRIPT)("a terminal shows no token, and asks again after a wrong one", async () => {
  const under = ["bash", "-c", 'exec script -qec "$(printf "%q " "$@")" /dev/null', "bash"];
  const bot = new Cardtable(["setup"], { ...settings, SHELL: "/bin/bash" }, { cwd, under });
  await bot.says("Paste the token");
  bot.process.stdin.write("wrong.s3cret.t0ken\r");
  await bot.says("copy the new one.\r\nPaste the token");
  bot.process.stdin.write(`${world.discord.token}\r`);
  await bot.says("Ready");
  bot.process.stdin.write("\x03");
  expect([await bot.exited, bot.stdout.includes("s3cret")]).toEqual([0, false]);
});

test(".env.txt is read while .env sets nothing, and otherwise named", async () => {
  fs.writeFileSync(envPath(), "RATE_LIMIT=7");
  fs.writeFileSync(`${envPath()}.txt`, `DISCORD_TOKEN=${world.discord.token}`);
  expect((await Cardtable.run([], settings, "", { cwd })).stderr).toContain("The token is in .env.txt");
  fs.copyFileSync(".env.example", envPath());
  await Cardtable.serve(undefined, settings, { cwd });
  expect((await world.join("Ana").run("/help")).text).toContain("Score any game");
});
