import fs from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** A folder may import itself and those after it. */
const ORDER = [
  "transports",
  ...["guess", "files", "standings", "log", "sheets", "common"].map((folder) => `commands/${folder}`),
  ...["interactions", "import", "formats", "pictures", "db", "domain", "runtime"],
];
const NEVER = { formats: ["db"], domain: ["runtime"] };
/** Some libraries belong to a few folders. */
const OWNERS = [
  [/^(drizzle-orm|postgres|@electric-sql)/, /^db$/],
  [/^discord\.js$/, /^(transports|commands|interactions)/],
];

const files = fs.readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
const imports = files.flatMap((file) => {
  const from = file.replaceAll("\\", "/");
  const specifiers = [...fs.readFileSync(`src/${from}`, "utf8").matchAll(/(?:from |import ?\(?)"([^"]+)"/g)];
  return specifiers.map(([, name]) => ({ from, name, to: name[0] === "." && posix.join(from, "..", name) }));
});

function folderOf(file) {
  return ORDER.find((folder) => file.startsWith(`${folder}/`));
}

function isAllowed({ from, name, to }) {
  const folder = folderOf(from) ?? (from.startsWith("commands/") ? "commands/guess" : undefined);
  if (!folder) return !from.includes("/");
  if (!to && folder === "domain") return name === "luxon";
  if (!to) return OWNERS.every(([library, owner]) => !library.test(name) || owner.test(folder));
  if (to === "config.ts") return folder === "transports";
  if (to === "commands/custom-ids.ts") return /^(transports|commands)/.test(folder);
  if (/^commands\/[\w-]+\.ts$/.test(to)) return folder === "transports" || !folderOf(from);
  return ORDER.indexOf(folderOf(to)) >= ORDER.indexOf(folder) && !NEVER[folder]?.includes(folderOf(to));
}

test("imports only go down the list of folders, and the domain is pure", () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter((each) => !isAllowed(each))).toEqual([]);
});
