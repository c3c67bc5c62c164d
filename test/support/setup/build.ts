import { spawn } from "node:child_process";
import { once } from "node:events";

export default async function setUp() {
  const [code] = await once(spawn("npm run --silent build", { shell: true, stdio: "inherit" }), "close");
  if (code !== 0) throw new Error("The build failed");
}
