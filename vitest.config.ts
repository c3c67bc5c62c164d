import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { parseCLI } from "vitest/node";

const { filter, options } = parseCLI(["vitest", ...process.argv.slice(2)]);
const isHostRun = options.mode === "hosts";
const isWholeRun = filter.length === 0 && !options.testNamePattern && !options.project;

const setup = (...names: string[]): string[] => names.map((name) => `test/support/setup/${name}.ts`);

/** These would take `npm test` close to its two minutes. */
const LONG_TESTS = [
  "test/commands/scores/{recount,long-log,export,import,import-cases,longest-names}.test.ts",
  "test/commands/sheets/{limits,evenings}.test.ts",
  "test/commands/guess/recap-once.test.ts",
  "test/commands/privacy.test.ts",
  "test/interactions/forged-ids.test.ts",
  "test/db/upgrade.test.ts",
  "test/formats/sheet/any-log.test.ts",
];

const QUICK = {
  name: "quick",
  include: ["test/**/*.test.ts"],
  exclude: ["test/process/**", ...LONG_TESTS],
  env: { TEST_ENGINE: "embedded" },
  alias: [{ find: /^.*\/read-in-worker\.ts$/, replacement: resolve("test/support/read-in-process.ts") }],
};
/** These need a process, a folder or a server of their own. */
const PROCESS = { name: "process", include: ["test/process/**/*.test.ts"], globalSetup: setup("build", "databases") };
const POSTGRES = {
  name: "postgres",
  include: ["test/{commands,db}/**/*.test.ts"],
  env: { TEST_ENGINE: "postgres" },
  globalSetup: setup("databases"),
};
const LONG = { ...QUICK, name: "long", include: LONG_TESTS, exclude: [] };
const HOSTS = process.env.TEST_DATABASE_URL ? [PROCESS, LONG, POSTGRES] : [PROCESS, LONG];

const everyProject = {
  setupFiles: setup("seed", "deadlines"),
  chaiConfig: { truncateThreshold: 600 },
  // These only end a test that hangs.
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 120_000, interval: 20 } },
  // Loading discord.js and compiling the embedded Postgres take seconds, so files share their worker's copy.
  isolate: false,
  // Optimising the embedded Postgres in the background costs more than it saves in a short run.
  execArgv: ["--liftoff-only"],
};

export default defineConfig({
  test: {
    globalSetup: setup("scratch"),
    maxWorkers: "100%",
    projects: (isHostRun ? HOSTS : [QUICK]).map((project) => ({
      test: { ...everyProject, ...project },
    })),
    coverage: {
      // Part of the tests cannot reach the threshold.
      enabled: isWholeRun && !isHostRun,
      // V8's own coverage slows every library too, where this instruments only the domain.
      provider: "istanbul",
      include: ["src/domain/**"],
      reporter: [["text", { skipFull: true }], "text-summary"],
      thresholds: { 100: true },
    },
  },
});
