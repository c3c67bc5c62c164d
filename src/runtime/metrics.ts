import { Counter, collectDefaultMetrics, Histogram, Registry } from "prom-client";

export class Metrics {
  readonly registry = new Registry();

  private readonly interactions = new Counter({
    name: "cardtable_interactions_total",
    help: "Interactions, by command or control and by how they ended",
    labelNames: ["route", "result"],
    registers: [this.registry],
  });

  private readonly duration = new Histogram({
    name: "cardtable_interaction_seconds",
    help: "Time from receiving an interaction to having answered it",
    labelNames: ["route"],
    buckets: [0.005, 0.025, 0.1, 0.3, 1, 3, 30],
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  readonly observe = (route: string, result: string, seconds: number): void => {
    this.interactions.inc({ route, result });
    this.duration.observe({ route }, seconds);
  };
}
