import { InteractionResponseType } from "discord.js";
import { type Database, ping } from "../db/database.ts";
import { GuessStore } from "../db/guess/guess-store.ts";
import { DatabaseHealth } from "../db/health.ts";
import { IndexCache } from "../db/scores/log-index/index-cache.ts";
import { Stores } from "../db/stores.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import { DEADLINES_MS, DeadlineError, withDeadline } from "../runtime/deadline.ts";
import { describeError, type Log } from "../runtime/log.ts";
import type { Call, Input, OptionValue } from "./call.ts";
import type { Command } from "./command.ts";
import { type ControlHandler, unknownInput } from "./control.ts";
import { explainFailure, type InteractionResult } from "./failures.ts";
import { withTypedText } from "./forms/unsent-form.ts";
import type { Context, HandlerResult } from "./handler.ts";
import { JobQueue } from "./jobs/job-queue.ts";
import { runJob } from "./jobs/run-job.ts";
import { answerLate, finishLate } from "./late-answer.ts";
import { Admission } from "./limits/admission.ts";
import { MENU_OPTIONS, OPTION_LENGTH } from "./replies/components.ts";
import { deliver, withoutMentions } from "./replies/deliver.ts";
import { type Message, post, privately, type Reply, type Responder } from "./replies/reply.ts";

/** Everything that people can ask the bot for. */
export interface Catalogue {
  readonly commands: readonly Command[];
  readonly controls: readonly ControlHandler[];
}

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

const LATE = Symbol("late");

/** Takes the calls of every transport to their handlers, and sees that each is answered in time. */
export class Router {
  private readonly commands: ReadonlyMap<string, Command>;
  private readonly controls: ReadonlyMap<string, ControlHandler>;
  private readonly guessStore: GuessStore;
  private readonly indexCache: IndexCache;
  private readonly admission: Admission;
  private readonly health: DatabaseHealth;
  private readonly jobs = new JobQueue();
  private readonly inFlight = new Set<Promise<void>>();

  constructor(private readonly settings: RouterSettings) {
    this.commands = new Map(settings.catalogue.commands.map((command) => [command.name, command]));
    this.controls = new Map(settings.catalogue.controls.map((control) => [control.name, control]));
    this.guessStore = new GuessStore(settings.database.moveDb, settings.hostZone);
    this.indexCache = new IndexCache(settings.database.engine);
    this.admission = new Admission(settings.rateLimit);
    this.health = new DatabaseHealth(settings.database.moveDb, settings.log);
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
    const { health, guessStore, indexCache } = this;
    const started = performance.now();
    const { route, isMove = false, leavesNoTrace = false } = this.lookUp(call.input);
    let result: InteractionResult = "ok";
    const explain = async (error: unknown): Promise<Message> => {
      const explanation = await explainFailure(error, { route, health, log });
      const { content } = explanation;
      result = explanation.result;
      return privately(result === "refused" ? { content } : withTypedText(content, call.input));
    };
    const refuse = async (error: unknown): Promise<Reply> => {
      const explanation = await explain(error);
      return call.input.kind === "autocomplete" ? suggestions([]) : post(explanation);
    };

    try {
      const scope = { call, now: clock(), hostZone, guessStore, indexCache };
      const context = { call, now: scope.now, chance, stores: new Stores(database.db, scope) };
      const answering = this.admission.run(call, scope.now, isMove, () => this.dispatch(context));
      const answer = await this.inTime(answering).catch(refuse);
      if (answer === LATE && call.input.kind === "autocomplete") await deliver(suggestions([]), responder);
      else if (answer === LATE) {
        const finishing = finishLate(answering, new Stores(database.jobDb, scope), refuse);
        await answerLate(call, responder, finishing, isMove || leavesNoTrace);
      } else if ("work" in answer) {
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

  /** An answer that is only slow is `LATE`. It fails only if the database is away. */
  private inTime(answering: Promise<HandlerResult>): Promise<HandlerResult | typeof LATE> {
    return withDeadline(DEADLINES_MS.answer, answering).catch((error: unknown) => {
      if (!(error instanceof DeadlineError)) throw error;
      const checking = this.health.isAnswering().then((isAnswering): typeof LATE => {
        if (!isAnswering) throw error;
        return LATE;
      });
      return Promise.race([answering, checking]);
    });
  }

  private async dispatch(context: Context): Promise<HandlerResult> {
    const { call } = context;
    const { input } = call;

    if (input.kind === "autocomplete") {
      const option = this.commands.get(input.name)?.options[input.option];
      return suggestions((option?.type === "text" && (await option.suggest?.(input.typed, context))) || []);
    }
    const [name = "", ...parts] = input.kind === "control" ? input.customId.split(":") : [input.name];
    const answer = await (input.kind === "control"
      ? this.controls.get(name)?.run(parts, input, context)
      : this.runCommand(name, input.options, context));
    if (!answer) throw unknownInput();
    if (!("work" in answer)) return answer;
    // A job's queries have long timeouts, so an outage is looked for before it starts.
    await ping(this.settings.database.moveDb);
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

  /** A route has only known names, so that nobody's input reaches a log or a metric. */
  private lookUp(input: Input): { route: string } & Pick<Command, "isMove" | "leavesNoTrace"> {
    if (input.kind === "autocomplete") return { route: "autocomplete" };
    if (input.kind === "command") {
      const { name, isMove, leavesNoTrace } = this.commands.get(input.name) ?? {};
      return { route: name ? `/${name}` : "unknown", isMove, leavesNoTrace };
    }
    const { name = "unknown", isMove } = this.controls.get(String(input.customId.split(":", 1)[0])) ?? {};
    return { route: name, isMove };
  }
}

/** Name and value are the same, because Discord sometimes delivers the one for the other. So none can be cut. */
function suggestions(names: readonly string[]): Reply {
  const choices = names
    .filter((name) => name.length <= OPTION_LENGTH)
    .slice(0, MENU_OPTIONS)
    .map((name) => ({ name, value: name }));
  return { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } };
}
