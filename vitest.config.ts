import { defineConfig } from "vitest/config";
import { parseCLI } from "vitest/node";

const { filter, options } = parseCLI(["vitest", ...process.argv.slice(2)]);
const isWholeRun = filter.length === 0 && !options.testNamePattern && !options.project;

const NEED_DATABASE = ["test/{commands,db}/**/*.test.ts", "test/interactions/{forged-ids,late-answer,router}.test.ts"];
const NEED_BUILD = ["test/process/**/*.test.ts"];
const setup = (...names: string[]): string[] => names.map((name) => `test/support/setup/${name}.ts`);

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
    // A project's setup runs only if one of its files does, so a domain test needs no build and no database.
    projects: [
      {
        name: "process",
        include: NEED_BUILD,
        globalSetup: setup("build"),
        setupFiles: setup("seed", "deadlines"),
      },
      {
        name: "database",
        include: NEED_DATABASE,
        globalSetup: setup("databases"),
        setupFiles: setup("seed", "deadlines"),
      },
      {
        name: "unit",
        include: ["test/**/*.test.ts"],
        exclude: [...NEED_DATABASE, ...NEED_BUILD],
        setupFiles: setup("seed"),
      },
    ].map((project) => ({ test: { ...everyProject, ...project } })),
    coverage: {
      // Part of the tests cannot reach the threshold.
      enabled: isWholeRun,
      // V8's own coverage slows every library too, where this instruments only the domain.
      provider: "istanbul",
      include: ["src/domain/**"],
      reporter: [["text", { skipFull: true }], "text-summary"],
      thresholds: { 100: true },
    },
  },
});
