import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/scratch.ts";

const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
const LAYERS = ["transports", "commands", "interactions", "import", "formats", "pictures", "db", "domain", "runtime"];
const ROOT_FILES = fs.readdirSync("src").filter((name) => name.endsWith(".ts"));

/** Lints one small file for each `[importer, imported, name]`, and returns the cases that the linter refuses. */
function refusedOf(cases) {
  const cwd = scratchFolder();
  fs.copyFileSync("biome.json", join(cwd, "biome.json"));
  for (const [index, [importer, imported, name = "thing"]] of cases.entries()) {
    const path = join(cwd, "src", dirname(importer), `case${index}-${importer.split("/").at(-1)}`);
    const specifier = imported.endsWith(".ts")
      ? relative(dirname(importer), imported).replace(/^\w/, "./$&")
      : imported;
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, `import { ${name} } from "${specifier}";\n\nexport const used = ${name};\n`);
  }
  const options = ["lint", "src", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = spawnSync(process.execPath, [BIOME, ...options], { cwd, encoding: "utf8" });
  return cases.filter((_, index) => new RegExp(`noRestrictedImports.*case${index}-`).test(stdout));
}

test("every folder in src has its place in the order", () => {
  expect(fs.readdirSync("src").sort()).toEqual([...LAYERS, ...ROOT_FILES].sort());
});

test("the linter refuses every import that goes up, and allows those that go down", () => {
  const pairs = LAYERS.flatMap((from) => LAYERS.map((to) => [from, to]));
  const goesDown = ([from, to]) =>
    LAYERS.indexOf(to) >= LAYERS.indexOf(from) && !["formats db", "domain runtime"].includes(`${from} ${to}`);
  const asImport = ([from, to]) => [`${from}/a.ts`, `${to}/room/b.ts`];
  const allowed = [
    ...pairs.filter(goesDown).map(asImport),
    ["transports/a.ts", "config.ts", "Config"],
    ["domain/room/a.ts", "domain/b.ts"],
    ["domain/a.ts", "luxon"],
    ["db/a.ts", "drizzle-orm"],
  ];
  const forbidden = [
    ...pairs.filter((pair) => !goesDown(pair)).map(asImport),
    ...LAYERS.flatMap((layer) => ROOT_FILES.map((file) => [`${layer}/a.ts`, file])),
    ...LAYERS.filter((layer) => layer !== "db").map((layer) => [`${layer}/a.ts`, "drizzle-orm"]),
    ...["node:fs", "discord.js", "zod"].map((library) => ["domain/a.ts", library]),
    ["db/room/a.ts", "formats/b.ts"],
    ["commands/room/a-view.ts", "db/stores.ts"],
    ["commands/room/a-view.ts", "interactions/handler.ts"],
  ];
  expect(refusedOf([...allowed, ...forbidden])).toEqual(forbidden);
});
