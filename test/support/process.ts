import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "./scratch.ts";

const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

/** The options that make Node load a file of `preload` before the program. */
export const preload = (name) => ["--import", new URL(`preload/${name}`, import.meta.url).href];

/** Whether this system can run Node under that command. */
export const canRunUnder = ([program, ...rest]) =>
  spawnSync(program, [...rest, process.execPath, "-e", ""]).status === 0;

/** Linux has this cap. Node 24 reserves more than it allows, without using it, and so cannot start under it. */
export const SMALL_HOST = ["prlimit", "--data=512000000"];

/** Runs `script` with a disk of its own as `DATA_DIR`. In it, `"$@"` starts the program. */
export const onSmallDisk = (size, script) => [
  ...["unshare", "--map-root-user", "--mount", "bash", "-c"],
  ...[`mount -t tmpfs -o size=${size} tmpfs "\${DATA_DIR:-/mnt}" && ${script}`, "bash"],
];

const running = new Set();

/** The built program, started as an operator would, in an empty folder and with no settings but these. */
export class Cardtable {
  /** Options for Node that every start gets. */
  static nodeOptions = [];
  stdout = "";
  stderr = "";

  /** `under` is a command that runs the rest of its line, such as one that caps memory. */
  constructor(args, settings, { cwd = scratchFolder(), main = MAIN, nodeOptions = [], under = [] } = {}) {
    const env = { PATH: process.env.PATH, HOME: cwd, TZ: "UTC", HOST: "127.0.0.1", ...settings };
    const [program, ...rest] = [...under, process.execPath, ...Cardtable.nodeOptions, ...nodeOptions, main, ...args];
    this.process = spawn(program, rest, { cwd, env });
    for (const stream of ["stdout", "stderr"]) {
      this.process[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
      });
    }
    running.add(this);
    this.exited = once(this.process, "close").then(([code]) => {
      running.delete(this);
      return code;
    });
  }

  /** Starts a bot, and resolves when it is ready. */
  static async serve(mode, settings, options) {
    const bot = new Cardtable(mode ? [mode] : [], { RATE_LIMIT: "0", ...settings }, options);
    await bot.says('"Ready"');
    const urlOf = (setting) =>
      `http://127.0.0.1:${bot.stdout.match(`"port":(\\d+),"msg":"Listening on ${setting}"`)?.[1]}`;
    bot.url = urlOf("PORT");
    bot.metricsUrl = `${urlOf("METRICS_PORT")}/metrics`;
    return bot;
  }

  /** Runs to the end, with `input` piped in. */
  static async run(args, settings, input = "", options = {}) {
    const run = new Cardtable(args, settings, options);
    run.process.stdin.on("error", () => {}).end(input);
    return { code: await run.exited, stdout: run.stdout, stderr: run.stderr };
  }

  static async killAll() {
    await Promise.all([...running].map((each) => each.kill("SIGKILL")));
  }

  async says(text) {
    const ended = this.exited.then(() => true);
    while (!this.stdout.includes(text)) {
      const hasEnded = await Promise.race([once(this.process.stdout, "data").then(() => false), ended]);
      if (hasEnded && !this.stdout.includes(text))
        throw new Error(`It ended before saying ${text}: ${this.stdout}${this.stderr}`);
    }
  }

  kill(signal) {
    this.process.kill(signal);
    return this.exited;
  }
}
