import { execSync } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { add } from "../support/play.ts";
import { Cardtable } from "../support/process.ts";
import { useDiscord } from "../support/running.ts";
import { scratchFolder } from "../support/scratch.ts";

const world = useDiscord();

/** Lays out `/app` as the Dockerfile's last stage does, with `volume` for `/data`. It needs no Docker engine. */
function layOutImage(volume) {
  const app = scratchFolder();
  const stage = fs
    .readFileSync("Dockerfile", "utf8")
    .split(/^WORKDIR .*/m)
    .at(-1)
    .replaceAll("/data", volume);
  for (const [, isBuilt, name] of stage.matchAll(/^COPY (--from=build \/app\/)?(\S+)/gm)) {
    if (!isBuilt) expect(fs.readFileSync(".dockerignore", "utf8")).toContain(`!${name}\n`);
    if (name === "node_modules") fs.symlinkSync(resolve(name), join(app, name));
    else fs.cpSync(name, join(app, name), { recursive: true });
  }
  for (const [, command] of stage.matchAll(/^RUN (.*)/gm)) execSync(command, { cwd: app });
  const variables = /^ENV (.*)/m.exec(stage)[1].replaceAll(" ", "\n");
  return { variables: parse(variables), options: { cwd: app, main: join(app, "dist", "main.js") } };
}

test("the image's files start with the example as an env file, and keep the data in the volume", async () => {
  const volume = scratchFolder();
  const { variables, options } = layOutImage(volume);
  const envFile = { ...parse(fs.readFileSync(".env.example")), ...world.discord.settings };
  const bot = await world.serve({ ...variables, ...envFile }, "gateway", options);
  expect(bot.stdout).toContain(`Your games are in ${volume}.`);
  expect((await add(world.join("Ana"), "me 5")).text).toContain("Added to the log");
  expect(fs.readdirSync(volume)).toContain("postgres");
});

test("the token that setup saves in one container starts the next", async () => {
  const volume = scratchFolder();
  const { DISCORD_TOKEN, ...settings } = world.discord.settings;
  const first = layOutImage(volume);
  const setup = new Cardtable(["setup"], { ...first.variables, ...settings }, first.options);
  setup.process.stdin.end(DISCORD_TOKEN);
  await setup.says('"Ready"');
  await setup.kill("SIGTERM");

  const second = layOutImage(volume);
  await Cardtable.serve("gateway", { ...second.variables, ...settings }, second.options);
  expect((await world.join("Ana").run("/scores list")).text).toBe("No games");
});
