// Keeps a copy of the code ready to run. It has to work before anything is installed, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";

const FINGERPRINT = join("dist", "fingerprint");

/** Installs what the lock file lists, unless it is all there. Development tools are left out of that check if asked. */
export function install({ needsTools }) {
  checkNode();
  // npm keeps a list of what it has installed.
  const installed = JSON.parse(readIfThere("node_modules/.package-lock.json") ?? "{}").packages ?? {};
  const { "": _project, ...wanted } = JSON.parse(fs.readFileSync("package-lock.json", "utf8")).packages;
  const isMissing = ([path, { version, dev, optional, devOptional }]) => {
    const isNeeded = !optional && !devOptional && (needsTools || !dev);
    return isNeeded && installed[path]?.version !== version;
  };
  if (!Object.entries(wanted).some(isMissing)) return;
  console.error("Installing what Cardtable needs. This takes a minute, and is needed only once for each version…");
  run(
    "npm ci --include=dev --no-audit --no-fund --loglevel=error",
    "The installation failed. Check the network, and try again.",
  );
}

export function build() {
  run("tsc", "The build failed.");
  fs.writeFileSync(FINGERPRINT, fingerprint());
}

export function isBuilt() {
  return readIfThere(FINGERPRINT) === fingerprint();
}

/** It goes by contents, because files that are unpacked from a ZIP can be older than the build that they outdate. */
function fingerprint() {
  const inside = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const code = [...inside("src"), ...(fs.existsSync("dist") ? inside("dist") : [])].filter((path) =>
    /\.[jt]s$/.test(path),
  );
  const hash = createHash("sha256");
  for (const path of ["tsconfig.json", ...code.sort()]) hash.update(path).update(fs.readFileSync(path));
  return hash.digest("hex");
}

function checkNode() {
  const oldest = JSON.parse(fs.readFileSync("package.json", "utf8")).engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) >= 0) return;
  fail(`Node ${process.versions.node} is too old. Install the LTS version from https://nodejs.org/en/download.`);
}

function readIfThere(path) {
  return fs.existsSync(path) ? fs.readFileSync(path, "utf8") : undefined;
}

/** Standard input and output are left to the program, which may be in a pipe. */
function run(command, ifFailed) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] });
  if (status !== 0) fail(ifFailed);
}

function fail(message) {
  console.error(`cardtable: ${message}`);
  process.exit(1);
}
