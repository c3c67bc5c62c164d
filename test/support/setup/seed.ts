import fc from "fast-check";

fc.configureGlobal({ seed: 20_210_831, numRuns: 300 });
