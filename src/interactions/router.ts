import { InteractionResponseType } from "discord.js";
import type { Database } from "../db/database.ts";
import { GuessStore } from "../db/guess/guess-store.ts";
import { DatabaseHealth } from "../db/health.ts";
import { Stores } from "../db/stores.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import { MAX_SEATS } from "../domain/log/game.ts";
import { DEADLINES_MS, DeadlineError, withDeadline } from "../runtime/deadline.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import { describeError, type Log } from "../runtime/log.ts";
import { type Call, type Input, MENTION, type OptionValue } from "./call.ts";
import type { Command } from "./command.ts";
import { type ControlHandler, unknownInput } from "./control.ts";
import { explainFailure, type InteractionResult } from "./failures.ts";
import { FileQueue } from "./file-queue.ts";
import { withTypedText } from "./forms/unsent-form.ts";
import type { Context } from "./handler.ts";
import { answerLate } from "./late-answer.ts";
import { RateLimit } from "./rate-limit.ts";
import { MENU_OPTIONS, OPTION_LENGTH } from "./replies/components.ts";
import { deliver, withoutMentions } from "./replies/deliver.ts";
import { isMessageReply, post, privately, type Reply, type Responder } from "./replies/reply.ts";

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
/** A larger upload might not reach Discord within the first answer's three seconds. */
const LARGEST_FIRST_FILE = 256 * 1024;

/** Takes the calls of every transport to their handlers, and sees that each is answered in time. */
export class Router {
  private readonly commands: ReadonlyMap<string, Command>;
  private readonly controls: ReadonlyMap<string, ControlHandler>;
  private readonly guessStore: GuessStore;
  private readonly rateLimit: RateLimit;
  private readonly health: DatabaseHealth;
  private readonly files = new FileQueue();
  private readonly inFlight = new Set<Promise<void>>();

  constructor(private readonly settings: RouterSettings) {
    this.commands = new Map(settings.catalogue.commands.map((command) => [command.name, command]));
    this.controls = new Map(settings.catalogue.controls.map((control) => [control.name, control]));
    this.guessStore = new GuessStore(settings.database.moveDb, settings.hostZone);
    this.rateLimit = new RateLimit(settings.rateLimit);
    this.health = new DatabaseHealth(settings.database, settings.log);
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
    const { log, observe } = this.settings;
    const { input } = call;
    const started = performance.now();
    const { route, isMove = false, leavesNoTrace = false } = this.lookUp(input);
    let result: InteractionResult = "ok";
    const refuse = async (error: unknown): Promise<Reply> => {
      const explanation = await explainFailure(error, { route, health: this.health, log });
      const { content } = explanation;
      result = explanation.result;
      if (input.kind === "autocomplete") return suggestions([]);
      return post(privately(result === "refused" ? { content } : withTypedText(content, input)));
    };

    try {
      const answering = this.dispatch(call, isMove);
      const answer = await this.inTime(answering).catch(refuse);
      if (answer !== LATE && !hasLargeFile(answer)) await deliver(answer, responder);
      else if (input.kind === "autocomplete") await deliver(suggestions([]), responder);
      else await answerLate(call, responder, answering.catch(refuse), isMove || leavesNoTrace);
    } catch (error) {
      result = "undelivered";
      log.warn({ route, error: describeError(error) }, "Discord did not take a reply");
    }
    const seconds = (performance.now() - started) / 1000;
    log.debug({ route, result, seconds }, "Answered");
    observe?.(route, result, seconds);
  }

  /** An answer that is only slow is `LATE`. It fails only if the database is away. */
  private inTime(answering: Promise<Reply>): Promise<Reply | typeof LATE> {
    return withDeadline(DEADLINES_MS.answer, answering).catch((error: unknown) => {
      if (!(error instanceof DeadlineError)) throw error;
      const checking = this.health.isAnswering().then((isAnswering): typeof LATE => {
        if (!isAnswering) throw error;
        return LATE;
      });
      return Promise.race([answering, checking]);
    });
  }

  private async dispatch(received: Call, isMove: boolean): Promise<Reply> {
    const { input, user } = received;
    const now = this.settings.clock();
    if (input.kind !== "autocomplete") this.rateLimit.count(user.id, now);
    // Other calls start one at a time, so that moves get through in between, and each call's deadline runs from its arrival.
    if (!isMove) await yieldToEventLoop();
    const call = isMove ? received : await withMentionsLookedUp(received);
    const context = this.contextOf(call, now);

    if (input.kind === "autocomplete") {
      const option = this.commands.get(input.name)?.options[input.option];
      return suggestions((option?.type === "text" && (await option.suggest?.(input.typed, context))) || []);
    }
    if (input.kind === "command") return this.runCommand(input.name, input.options, context);
    const [name = "", ...parts] = input.customId.split(":");
    const control = this.controls.get(name);
    if (!control) throw unknownInput();
    return control.run(parts, input, context);
  }

  private contextOf(call: Call, now: Date): Context {
    const { database, chance, hostZone } = this.settings;
    const scope = { call, now, hostZone, guessStore: this.guessStore };
    return {
      call,
      now,
      chance,
      stores: new Stores(database.db, scope),
      withFiles: (work) => this.files.run(call.user.id, () => work(new Stores(database.jobDb, scope))),
    };
  }

  private async runCommand(
    name: string,
    options: Readonly<Record<string, OptionValue>>,
    context: Context,
  ): Promise<Reply> {
    const command = this.commands.get(name);
    if (!command) throw unknownInput();
    if (command.leavesNoTrace) return command.run(options, context);
    // If this fails, the person's next command tries again, and a handler that needs the database reports the outage.
    const remembering = withDeadline(DEADLINES_MS.rememberMember, context.stores.remember([context.call.user])).catch(
      () => {},
    );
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

/** Asks Discord for the names that did not come with the call, so that nobody has to while a place is locked. */
async function withMentionsLookedUp(call: Call): Promise<Call> {
  const { input, user, mentioned } = call;
  if (input.kind === "autocomplete") return call;
  const texts = Object.values(input.kind === "command" ? input.options : input.fields).filter(
    (value) => typeof value === "string",
  );
  const ids = new Set([...texts.join().matchAll(MENTION)].map(([, id]) => String(id)));
  for (const { id } of [user, ...mentioned]) ids.delete(id);
  const found = await Promise.all([...ids].slice(0, MAX_SEATS).map((id) => call.findMember(id)));
  return { ...call, mentioned: [...mentioned, ...found.filter((person) => person !== undefined)] };
}

function hasLargeFile(reply: Reply): boolean {
  return isMessageReply(reply) && (reply.data.files ?? []).some(({ data }) => data.length > LARGEST_FIRST_FILE);
}

/** Name and value are the same, because Discord sometimes delivers the one for the other. So none can be cut. */
function suggestions(names: readonly string[]): Reply {
  const choices = names
    .filter((name) => name.length <= OPTION_LENGTH)
    .slice(0, MENU_OPTIONS)
    .map((name) => ({ name, value: name }));
  return { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } };
}
