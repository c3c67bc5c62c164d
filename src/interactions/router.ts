import { randomBytes } from "node:crypto";
import { InteractionResponseType } from "discord.js";
import { type Database, DISK_FULL, isOutage, ping } from "../db/database.ts";
import { GuessStore } from "../db/guess/guess-store.ts";
import { watchOutages } from "../db/outage-watch.ts";
import { Stores } from "../db/stores.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import { Refusal } from "../domain/refusal.ts";
import { DEADLINES_MS, DeadlineError, withDeadline } from "../runtime/deadline.ts";
import { errorCode } from "../runtime/fatal.ts";
import { describeError, type Log } from "../runtime/log.ts";
import type { Call, OptionValue } from "./call.ts";
import type { Command } from "./command.ts";
import type { ControlHandler } from "./control.ts";
import { withTypedText } from "./forms/unsent-form.ts";
import type { Context, HandlerResult } from "./handler.ts";
import { JobQueue } from "./jobs/job-queue.ts";
import { runJob } from "./jobs/run-job.ts";
import { RateLimit, WINDOW_SECONDS } from "./rate-limit.ts";
import { MENU_OPTIONS, OPTION_LENGTH } from "./replies/components.ts";
import { deliver, withoutMentions } from "./replies/deliver.ts";
import { escapeOutsideCode } from "./replies/markdown.ts";
import { type Message, post, privately, type Reply, type Responder } from "./replies/reply.ts";

/** Everything that people can ask the bot for. */
export interface Catalogue {
  readonly commands: readonly Command[];
  readonly controls: readonly ControlHandler[];
}

export type InteractionResult = "ok" | "refused" | "limited" | "outage" | "fault" | "undelivered";

export interface RouterSettings {
  readonly catalogue: Catalogue;
  readonly database: Database;
  readonly clock: () => Date;
  readonly chance: Chance;
  readonly hostZone: string;
  readonly rateLimit: number;
  readonly log: Log;
  readonly observe?: (route: string, result: InteractionResult, seconds: number) => void;
}

class RateLimited extends Refusal {}

/** Takes the calls of every transport to their handlers, and tells a person's mistake from a fault. */
export class Router {
  private readonly commands: ReadonlyMap<string, Command>;
  private readonly controls: ReadonlyMap<string, ControlHandler>;
  private readonly guessStore: GuessStore;
  private readonly rateLimit: RateLimit;
  private readonly watchOutage: () => void;
  private readonly jobs = new JobQueue();
  private readonly inFlight = new Set<Promise<void>>();

  constructor(private readonly settings: RouterSettings) {
    this.commands = new Map(settings.catalogue.commands.map((command) => [command.name, command]));
    this.controls = new Map(settings.catalogue.controls.map((control) => [control.name, control]));
    this.guessStore = new GuessStore(settings.database.db, settings.hostZone);
    this.rateLimit = new RateLimit(settings.rateLimit);
    this.watchOutage = watchOutages(settings.database.db, settings.log);
  }

  /** Never rejects. */
  handle(call: Call, responder: Responder): Promise<void> {
    const handling = this.answer(call, withoutMentions(responder)).finally(() => this.inFlight.delete(handling));
    this.inFlight.add(handling);
    return handling;
  }

  /** Resolves once everything in flight has been answered. */
  async drain(): Promise<void> {
    while (this.inFlight.size > 0) await Promise.all(this.inFlight);
  }

  private async answer(call: Call, responder: Responder): Promise<void> {
    const { database, clock, chance, hostZone, log, observe } = this.settings;
    const started = performance.now();
    const route = this.routeOf(call);
    let result: InteractionResult = "ok";
    const explain = (error: unknown): Message => {
      result = classify(error);
      const content = error instanceof Refusal ? escapeOutsideCode(error.message) : this.report(error, route, result);
      return privately(result === "refused" ? { content } : withTypedText(content, call.input));
    };

    try {
      const scope = { call, now: clock(), hostZone, guessStore: this.guessStore };
      const context = { call, now: scope.now, chance, stores: new Stores(database.db, scope) };
      const answer = await withDeadline(DEADLINES_MS.answer, this.dispatch(context)).catch((error: unknown): Reply => {
        const explanation = explain(error);
        return call.input.kind === "autocomplete" ? suggestions([]) : post(explanation);
      });
      if ("work" in answer) {
        await runJob(answer, new Stores(database.jobDb, scope), responder, performance.now() - started, explain);
      } else await deliver(answer, responder);
    } catch (error) {
      result = "undelivered";
      log.warn({ route, error: describeError(error) }, "Discord did not take a reply");
    }
    const seconds = (performance.now() - started) / 1000;
    log.debug({ route, result, seconds }, "Answered");
    observe?.(route, result, seconds);
  }

  private async dispatch(context: Context): Promise<HandlerResult> {
    const { call } = context;
    const { input } = call;

    if (input.kind === "autocomplete") {
      const option = this.commands.get(input.name)?.options[input.option];
      return suggestions((option?.type === "text" && (await option.suggest?.(input.typed, context))) || []);
    }
    if (!this.rateLimit.allows(call.user.id, context.now)) {
      throw new RateLimited(
        `Easy there! The limit is ${this.rateLimit.limit} actions in ${WINDOW_SECONDS} seconds, so that one didn't count. Try it again in a moment.`,
      );
    }
    const [name = "", ...parts] = input.kind === "control" ? input.customId.split(":") : [input.name];
    const answer = await (input.kind === "control"
      ? this.controls.get(name)?.run(parts, input, context)
      : this.runCommand(name, input.options, context));
    if (!answer) throw new Refusal("I don't know that one. `/help` lists what I can do.");
    if (!("work" in answer)) return answer;
    // A job's queries have long timeouts, so an outage is looked for before it starts.
    await ping(this.settings.database.db);
    return this.jobs.admit(call, answer);
  }

  private async runCommand(
    name: string,
    options: Readonly<Record<string, OptionValue>>,
    context: Context,
  ): Promise<HandlerResult | undefined> {
    const command = this.commands.get(name);
    if (!command || command.leavesNoTrace) return command?.run(options, context);
    // If this fails, the person's next command tries again, and a handler that needs the database reports the outage.
    const remembering = withDeadline(
      DEADLINES_MS.rememberMember,
      context.stores.members.remember(context.call.user),
    ).catch(() => {});
    try {
      return await command.run(options, context);
    } finally {
      await remembering;
    }
  }

  /** Only known names, so that nobody's input reaches a log or a metric. */
  private routeOf({ input }: Call): string {
    if (input.kind === "autocomplete") return "autocomplete";
    if (input.kind === "command") return this.commands.has(input.name) ? `/${input.name}` : "unknown";
    return this.controls.get(String(input.customId.split(":", 1)[0]))?.name ?? "unknown";
  }

  /** Logs a fault, and words it for the person. The commit may have succeeded, so the wording allows for both. */
  private report(error: unknown, route: string, result: InteractionResult): string {
    const reference = randomBytes(4).toString("hex");
    const isFault = result === "fault";
    const isFull = errorCode(error) === DISK_FULL;
    const outage = isFull ? "The database's disk is full. Free some space." : "The database did not answer";
    this.settings.log.error({ reference, route, error: describeError(error) }, isFault ? "A command failed" : outage);
    if (!isFault && !isFull) this.watchOutage();
    const cause = isFault ? "Something went wrong on my side" : "My database isn't answering";
    return `${cause}, so I can't tell whether that was saved. In a moment, check with \`/guess start\` or \`/scores list\` before you repeat it.\n-# For the bot's host: reference ${reference}`;
  }
}

function classify(error: unknown): InteractionResult {
  if (error instanceof Refusal) return error instanceof RateLimited ? "limited" : "refused";
  return error instanceof DeadlineError || isOutage(error) ? "outage" : "fault";
}

/** Name and value are the same, because Discord sometimes delivers the one for the other. So none can be cut. */
function suggestions(names: readonly string[]): Reply {
  const choices = names
    .filter((name) => name.length <= OPTION_LENGTH)
    .slice(0, MENU_OPTIONS)
    .map((name) => ({ name, value: name }));
  return { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } };
}
