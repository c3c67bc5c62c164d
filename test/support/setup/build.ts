import { spawn } from "node:child_process";
import { once } from "node:events";
import setUpDatabases from "./databases.ts";

/** Builds the program while the databases are set up, since each takes seconds of one core. */
export default async function setUp(project) {
  const build = spawn("npm run --silent build", { shell: true, stdio: "inherit" });
  const [[code], tearDown] = await Promise.all([once(build, "close"), setUpDatabases(project)]);
  if (code !== 0) throw new Error("The build failed");
  return tearDown;
}
