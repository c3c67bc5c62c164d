import { defineConfig } from "vitest/config";
import { parseCLI } from "vitest/node";

const { filter, options } = parseCLI(["vitest", ...process.argv.slice(2)]);
const isHostRun = options.mode === "hosts";
const isWholeRun = filter.length === 0 && !options.testNamePattern && !options.project;

const ON_EACH_ENGINE = ["test/{commands,db}/**/*.test.ts"];
const NEED_DATABASE = [...ON_EACH_ENGINE, "test/interactions/{forged-ids,late-answer,router}.test.ts"];
const NEED_HOST = ["test/process/**/*.test.ts"];
const setup = (...names: string[]): string[] => names.map((name) => `test/support/setup/${name}.ts`);

const onEngine = (engine: string, include: string[]) => ({
  name: engine,
  include,
  env: { TEST_ENGINE: engine },
  globalSetup: setup("databases"),
  setupFiles: setup("seed", "deadlines"),
});

// A project's setup runs only if one of its files does, so a domain test needs no build and no database.
const QUICK_PROJECTS = [
  onEngine("embedded", NEED_DATABASE),
  {
    name: "unit",
    include: ["test/**/*.test.ts"],
    exclude: [...NEED_DATABASE, ...NEED_HOST],
    setupFiles: setup("seed"),
  },
];
/** These need a process, a folder or a server of their own. */
const HOST_PROJECTS = [
  { name: "process", include: NEED_HOST, globalSetup: setup("build"), setupFiles: setup("seed", "deadlines") },
  ...(process.env.TEST_DATABASE_URL ? [onEngine("postgres", ON_EACH_ENGINE)] : []),
];

const everyProject = {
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
    projects: (isHostRun ? HOST_PROJECTS : QUICK_PROJECTS).map((project) => ({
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
