import { randomBytes } from "node:crypto";
import { InteractionResponseType } from "discord.js";
import { COMMANDS, CONTROLS } from "../commands/catalogue.ts";
import { type Database, isOutage, ping } from "../db/database.ts";
import { GuessStore } from "../db/guess/guess-store.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import { Refusal } from "../domain/refusal.ts";
import { DeadlineError, withDeadline } from "../runtime/deadline.ts";
import { describeError, type Log } from "../runtime/log.ts";
import type { Call } from "./call.ts";
import type { Context, HandlerResult } from "./command.ts";
import { withTypedText } from "./forms/unsent-form.ts";
import { JobQueue } from "./jobs/job-queue.ts";
import { runJob } from "./jobs/run-job.ts";
import { RateLimit, WINDOW_SECONDS } from "./rate-limit.ts";
import { MENU_OPTIONS } from "./replies/components.ts";
import { escapeOutsideCode } from "./replies/markdown.ts";
import { isMessageReply, type Message, post, privately, type Reply, type Responder } from "./replies/reply.ts";

/** Discord allows three seconds, and the answer has to travel. */
const DEADLINE_MS = 2300;

const commands = new Map(COMMANDS.map((command) => [command.name, command]));
const controls = new Map(CONTROLS.map((control) => [control.name, control]));

export type InteractionResult = "ok" | "refused" | "limited" | "outage" | "fault" | "undelivered";

export interface RouterSettings {
  readonly database: Database;
  readonly clock: () => Date;
  readonly chance: Chance;
  readonly hostZone: string;
  readonly rateLimit: number;
  readonly log: Log;
  readonly observe?: (route: string, result: InteractionResult, seconds: number) => void;
}

class RateLimited extends Refusal {}

/** The one way in for every transport, and the one place where a mistake is told from a fault. */
export class Router {
  private readonly guesses: GuessStore;
  private readonly rateLimit: RateLimit;
  private readonly jobs = new JobQueue();
  private readonly inFlight = new Set<Promise<void>>();

  constructor(private readonly settings: RouterSettings) {
    this.guesses = new GuessStore(settings.database.db, settings.hostZone);
    this.rateLimit = new RateLimit(settings.rateLimit);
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
    const { database, log, observe } = this.settings;
    const started = performance.now();
    const route = routeOf(call);
    let result: InteractionResult = "ok";
    const explain = (error: unknown): Message => {
      result = classify(error);
      const content = error instanceof Refusal ? escapeOutsideCode(error.message) : this.report(error, route, result);
      return privately(result === "refused" ? { content } : withTypedText(content, call.input));
    };

    try {
      const outcome = await withDeadline(DEADLINE_MS, this.dispatch(call)).catch((error: unknown) => {
        const explanation = explain(error);
        return call.input.kind === "autocomplete" ? suggestions([]) : post(explanation);
      });
      if ("work" in outcome) await runJob(outcome, database.jobDb, responder, performance.now() - started, explain);
      else await responder.respond(outcome, false);
    } catch (error) {
      result = "undelivered";
      log.warn({ route, error: describeError(error) }, "Discord did not take a reply");
    }
    const seconds = (performance.now() - started) / 1000;
    log.debug({ route, result, seconds }, "Answered");
    observe?.(route, result, seconds);
  }

  private async dispatch(call: Call): Promise<HandlerResult> {
    const { database, clock, chance, hostZone } = this.settings;
    const context: Context = { call, db: database.db, guesses: this.guesses, now: clock(), chance, hostZone };
    const { input } = call;

    if (input.kind === "autocomplete") {
      const option = commands.get(input.name)?.options[input.option];
      return suggestions((option?.type === "text" && (await option.suggest?.(input.typed, context))) || []);
    }
    if (!this.rateLimit.allows(call.user.id, context.now)) {
      throw new RateLimited(
        `Easy there! The limit is ${this.rateLimit.limit} actions in ${WINDOW_SECONDS} seconds, so that one didn't count. Try it again in a moment.`,
      );
    }
    const [name = "", ...parts] = input.kind === "control" ? input.customId.split(":") : [input.name];
    const outcome = await (input.kind === "control"
      ? controls.get(name)?.run(parts, input, context)
      : commands.get(name)?.run(input.options, context));
    if (!outcome) throw new Refusal("I don't know that one. `/help` lists what I can do.");
    if (!("work" in outcome)) return outcome;
    await ping(database.db); // A job waits patiently, so an outage has to show before it starts.
    return this.jobs.admit(call, outcome);
  }

  /** Logs a fault, and words it for the person. A commit may have gone through unheard, so it promises nothing. */
  private report(error: unknown, route: string, result: InteractionResult): string {
    const reference = randomBytes(4).toString("hex");
    const isFault = result === "fault";
    this.settings.log.error(
      { reference, route, error: describeError(error) },
      isFault ? "A command failed" : "The database did not answer",
    );
    const cause = isFault ? "Something went wrong on my side" : "My database isn't answering";
    return `${cause}, so I can't tell whether that was saved. In a moment, check with \`/guess start\` or \`/scores list\` before you repeat it.\n-# For the bot's host: reference ${reference}`;
  }
}

function classify(error: unknown): InteractionResult {
  if (error instanceof Refusal) return error instanceof RateLimited ? "limited" : "refused";
  return error instanceof DeadlineError || isOutage(error) ? "outage" : "fault";
}

/** Only known names, so that nobody's input reaches a log or a metric. */
function routeOf({ input }: Call): string {
  if (input.kind === "autocomplete") return "autocomplete";
  if (input.kind === "command") return commands.has(input.name) ? `/${input.name}` : "unknown";
  return controls.get(String(input.customId.split(":", 1)[0]))?.name ?? "unknown";
}

/** Name and value are the same, because Discord sometimes delivers the one for the other. */
function suggestions(names: readonly string[]): Reply {
  const choices = names.slice(0, MENU_OPTIONS).map((name) => ({ name, value: name }));
  return { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } };
}

function withoutMentions(responder: Responder): Responder {
  const quiet = (message: Message): Message => ({ ...message, allowed_mentions: { parse: [] } });
  return {
    respond: (reply, more) =>
      responder.respond(isMessageReply(reply) ? { ...reply, data: quiet(reply.data) } : reply, more),
    edit: (message) => responder.edit(quiet(message)),
    followUp: (message) => responder.followUp(quiet(message)),
  };
}
