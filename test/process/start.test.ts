import fs from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { emptyDatabase, HAS_POSTGRES } from "../support/databases.ts";
import { freePort } from "../support/postgres-server.ts";
import { Cardtable } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";

const world = useDiscord();

async function expectFailure(args, settings, message) {
  const { code, stdout, stderr } = await Cardtable.run(args, {
    ...world.discord.settings,
    ...(await emptyDatabase("embedded")),
    ...settings,
  });
  expect(stderr).toMatch(/^cardtable: [^\n]+\n$/);
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stdout + stderr).not.toContain("s3cret");
}

test.each([
  ["a wrong token", [], { DISCORD_TOKEN: "wrong.s3cret" }, /refused DISCORD_TOKEN\. Press Reset Token/],
  ["no token", ["gateway"], { DISCORD_TOKEN: "" }, /DISCORD_TOKEN is not set\. Run: npm start setup/],
  ["a bad setting", [], { PORT: "eighty" }, /PORT is not valid\. Set it to/],
  ["one port for two things", [], { PORT: "8080", METRICS_PORT: "8080" }, /METRICS_PORT must differ/],
  ["http without Postgres", ["http"], {}, /needs DATABASE_URL.* Set it to/],
  ["a folder that cannot be made", [], { DATA_DIR: "/dev/null/data" }, /Cannot write to .* Set DATA_DIR/],
  ["an unknown command", ["serve"], {}, /"serve" is not a command\. Run "npm start help"/],
  ["a backup with no file", ["backup"], {}, /takes one file/],
  ["a backup of nothing", ["backup", "x.gz"], { DATA_DIR: "nowhere" }, /no database in/],
])("%s ends the start with one line", (_, args, settings, message) => expectFailure(args, settings, message));

test("so does an unreachable database, an unreachable Discord, or a port in use", async () => {
  const closed = await freePort();
  await expectFailure(
    [],
    { DATABASE_URL: `postgres://u:s3cret@127.0.0.1:${closed}/d` },
    /Cannot reach Postgres at 127.0.0.1:\d+ \(ECONNREFUSED\)\. Start it/,
  );
  await expectFailure(
    [],
    { DISCORD_API_URL: `http://127.0.0.1:${closed}/api` },
    /Cannot use Discord at .*ECONNREFUSED.* Check the network/,
  );
  await expectFailure([], { PORT: new URL(world.discord.origin).port }, /Cannot listen on .*EADDRINUSE/);
});

test.runIf(HAS_POSTGRES)("so does a database that does not exist", async () => {
  const url = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: "/missing" });
  await expectFailure([], { DATABASE_URL: url.href }, /has no database "missing"\. Create it/);
});

test("so does a gateway that refuses the login", async () => {
  world.discord.gateway.refuseWith = 4011;
  await expectFailure([], {}, /needs more shards.* Raise SHARD_COUNT/);
});

test("so does a command definition that Discord rejects, with the field and Discord's reason", async () => {
  const errors = { 1: { description: { _errors: [{ code: "BASE_TYPE_BAD_LENGTH", message: "Too long." }] } } };
  world.discord.intercept = ({ method }) =>
    method === "PUT" && [400, { message: "Invalid Form Body", code: 50035, errors }];
  await expectFailure([], {}, /rejected the bot's command definitions \(.*1\.description.*Too long\.\)\. Upgrade/);
});

test("so do a fault of Discord's, and a day's logins that are used up", async () => {
  world.discord.loginsLeft = 0;
  await expectFailure(
    [],
    { TEST_REAL_DEADLINES: "gatewayCloseCode" },
    /used up Discord's logins for the day \(.*resets at/,
  );
  world.discord.intercept = () => [503, { message: "Service Unavailable" }];
  await expectFailure([], {}, /has a fault of its own \(503\)\. Start again later/);
});

test("a fatal gateway close later on ends it the same way", async () => {
  const bot = await world.serve(await emptyDatabase("embedded"));
  world.discord.gateway.drop(4004);
  expect([await bot.exited, bot.stderr]).toEqual([
    1,
    expect.stringMatching(/^cardtable: Discord refused DISCORD_TOKEN[^\n]+\n$/),
  ]);
  expect(bot.stdout).not.toContain("Reconnecting");
});

test("a token in .env is enough; stale commands are replaced, and an entry point is kept", async () => {
  const { discord } = world;
  const cwd = scratchFolder();
  fs.renameSync((await emptyDatabase("embedded")).DATA_DIR, join(cwd, "data"));
  fs.writeFileSync(join(cwd, ".env"), `DISCORD_TOKEN=${discord.token}\nDISCORD_API_URL=${discord.origin}/api/\n`);
  discord.commands.set("global", [
    { type: 1, name: "old", description: "Old" },
    { type: 4, name: "launch", description: "", handler: 2 },
  ]);
  await Cardtable.serve(undefined, {}, { cwd });
  expect(discord.commands.get("global").map(({ name }) => name)).toEqual([
    "guess",
    "scores",
    "privacy",
    "settings",
    "help",
    "launch",
  ]);
});

test("DISCORD_GUILD_ID registers in that server only, PORT serves health, and METRICS_PORT metrics", async () => {
  const bot = await world.serve({
    ...(await emptyDatabase("embedded")),
    DISCORD_GUILD_ID: world.guildId,
    PORT: "0",
    METRICS_PORT: "0",
  });
  expect([...world.discord.commands.keys()]).toEqual([world.guildId]);
  await world.join("Ana").run("/guess suit", { suit: "H" });
  const status = async (path, init) => (await fetch(`${bot.url}${path}`, init)).status;
  expect([
    await status("/healthz"),
    await status("/readyz"),
    await status("/metrics"),
    await status("/interactions", { method: "POST" }),
  ]).toEqual([200, 200, 404, 404]);
  await expect
    .poll(async () => (await fetch(bot.metricsUrl)).text())
    .toContain('cardtable_interactions_total{route="/guess suit",result="refused"} 1');
});

test("a payload that discord.js chokes on does not end the bot", async () => {
  const bot = await world.serve(await emptyDatabase("embedded"));
  const ana = world.join("Ana");
  await ana.finished(ana.send(3, { component_type: 2, custom_id: "close" })); // A click with no message.
  await bot.says("Unhandled rejection");
  expect((await ana.run("/scores list")).text).toBe("No games");
});

test("games are kept outside the working folder, unless its data folder has a database", async () => {
  const [HOME, oldCode, newCode] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const play = async (cwd, line) => (await Cardtable.run([], { HOME }, line, { cwd })).stdout;
  fs.mkdirSync(join(oldCode, "data"));
  expect(await play(oldCode, "/scores add player1:Sam 57")).toMatch(
    new RegExp(`Your games are in ${HOME}.* new and empty`),
  );
  expect(await play(newCode, "1")).toContain("1. 57");
  expect(fs.readdirSync(newCode)).toEqual([]);

  fs.cpSync((await emptyDatabase("embedded")).DATA_DIR, join(oldCode, "data"), { recursive: true });
  expect(await play(oldCode, "1")).toMatch(
    new RegExp(`Your games are in \\S*${basename(oldCode)}/data\\..*No games`, "s"),
  );
});

test("--help and --version", async () => {
  expect(await Cardtable.run(["--version"], {})).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: "" });
  expect((await Cardtable.run(["--help"], {})).stdout).toContain("cardtable restore FILE");
});
