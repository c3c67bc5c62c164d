import { InteractionResponseType } from "discord.js";
import type { Database } from "../db/database.ts";
import { GuessStore } from "../db/guess/guess-store.ts";
import { DatabaseHealth } from "../db/health.ts";
import { type StoreScope, Stores } from "../db/stores.ts";
import type { Chance } from "../domain/guess/random-number.ts";
import { MAX_SEATS } from "../domain/log/game.ts";
import { Refusal } from "../domain/refusal.ts";
import { DEADLINES_MS, DeadlineError, withDeadline } from "../runtime/deadline.ts";
import { yieldToEventLoop } from "../runtime/event-loop.ts";
import { describeError, type Log } from "../runtime/log.ts";
import type { Access } from "./access.ts";
import { type Call, type Input, MENTION, type OptionValue } from "./call.ts";
import type { Command } from "./command.ts";
import { type ControlHandler, unknownInput } from "./control.ts";
import { explainFailure, type InteractionResult, withTypedText } from "./failures.ts";
import { FileQueue } from "./file-queue.ts";
import type { Context } from "./handler.ts";
import { defer, isSlowUpload, sayWorking } from "./late-answer.ts";
import { RateLimit } from "./rate-limit.ts";
import type { CommandIds } from "./replies/command-links.ts";
import { MENU_OPTIONS, OPTION_LENGTH } from "./replies/components.ts";
import { deliver, withFinalTouches } from "./replies/deliver.ts";
import { noticeOfRefusal, type Outcome } from "./replies/refused-reply.ts";
import { isMessageReply, type Message, post, privately, type Reply, type Responder } from "./replies/reply.ts";

/** Everything that people can ask the bot for. */
export interface Catalogue {
  readonly commands: readonly Command[];
  readonly controls: readonly ControlHandler[];
  /** What is posted after a reply in a place that has a newcomer, in at most `room` messages. */
  welcome(context: Context, room: number): Promise<Message[]>;
}

export interface RouterSettings {
  readonly catalogue: Catalogue;
  readonly database: Database;
  readonly clock: () => Date;
  readonly chance: Chance;
  readonly hostZone: string;
  readonly rateLimit: number;
  /** The console serves whoever is at its keyboard. */
  readonly access?: Access;
  /** The console has none. */
  readonly commandIds?: CommandIds;
  readonly log: Log;
  readonly observe?: (route: string, result: InteractionResult, seconds: number) => void;
}

const LATE = Symbol("late");
const NO_COMMAND_IDS: CommandIds = new Map();
/** An app that a person has on their own account may send five, and a slow answer takes up to two. */
const MOST_FOLLOW_UPS = 3;

/** What the router needs to know of a command or a control before it runs it. */
interface Route extends Pick<Command, "isMove" | "isForAnyone"> {
  /** It is one of the bot's own, so that nobody's input reaches a log or a metric. */
  readonly name: string;
}

const UNKNOWN: Route = { name: "unknown" };

/** Takes the calls of every transport to their handlers, and sees that each is answered in time. */
export class Router {
  /** How many calls have ended. */
  answered = 0;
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
    const finished = withFinalTouches(responder, this.settings.commandIds ?? NO_COMMAND_IDS);
    const handling = this.answer(call, finished).finally(() => this.inFlight.delete(handling));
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
    const route = this.lookUp(input);
    let result: InteractionResult = "ok";
    let outcome: Outcome = "unchanged";
    const onSave = (): void => {
      outcome = "saved";
    };
    const refuse = async (error: unknown): Promise<Reply> => {
      const explanation = await explainFailure(error, { route: route.name, health: this.health, log });
      const { content } = explanation;
      result = explanation.result;
      if (!(error instanceof Refusal) && outcome !== "saved") outcome = "unsure";
      if (input.kind === "autocomplete") return suggestions([]);
      return post(privately(result === "refused" ? { content } : withTypedText(content, input)));
    };
    const noticeOf = (error: unknown): Message | undefined =>
      input.kind === "autocomplete" ? undefined : noticeOfRefusal(error, outcome);

    try {
      const answering = this.dispatch(call, route, onSave);
      const answer = await this.inTime(answering).catch(refuse);
      if (answer !== LATE) {
        const isHeld = isSlowUpload(answer, performance.now() - started);
        await deliver(answer, isHeld ? await defer(answer, responder) : responder, noticeOf);
      } else if (input.kind === "autocomplete") {
        await deliver(suggestions([]), responder, noticeOf);
      } else {
        const finishing = answering.catch(refuse);
        // Even if Discord is out of reach, shutdown must wait for the work.
        const held = await sayWorking(call, responder, Boolean(route.isMove || route.isForAnyone)).finally(
          () => finishing,
        );
        await deliver(await finishing, held, noticeOf);
      }
    } catch (error) {
      result = "undelivered";
      log.warn({ route: route.name, error: describeError(error) }, "Discord did not take a reply");
    }
    this.answered++;
    const seconds = (performance.now() - started) / 1000;
    log.debug({ route: route.name, result, seconds }, "Answered");
    observe?.(route.name, result, seconds);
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

  private async dispatch(received: Call, { isMove, isForAnyone }: Route, onSave: () => void): Promise<Reply> {
    const { input, user } = received;
    const now = this.settings.clock();
    if (input.kind !== "autocomplete") this.rateLimit.count(user.id, now);
    if (!isForAnyone) await this.settings.access?.admit(received, now);
    // Other calls start one at a time, so that moves get through in between, and each call's deadline runs from its arrival.
    if (!isMove) await yieldToEventLoop();
    const call = isMove ? received : await withMentionsLookedUp(received);
    let hasNewcomer = false;
    const onNewcomer = (): void => {
      hasNewcomer = true;
    };
    const context = this.contextOf(call, now, { onSave, onNewcomer });
    const reply = await this.run(context);
    return hasNewcomer ? this.withWelcome(reply, context) : reply;
  }

  /** The reply may confirm a change, so it stands even if this fails. */
  private async withWelcome(reply: Reply, context: Context): Promise<Reply> {
    const { followUps = [] } = reply;
    if (!isMessageReply(reply) || followUps.length >= MOST_FOLLOW_UPS) return reply;
    const { catalogue, log } = this.settings;
    const welcome = await catalogue.welcome(context, MOST_FOLLOW_UPS - followUps.length).catch((error: unknown) => {
      log.warn({ error: describeError(error) }, "Could not compare a new member with the guests");
      return [];
    });
    return { ...reply, followUps: [...followUps, ...welcome] };
  }

  private async run(context: Context): Promise<Reply> {
    const { input } = context.call;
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

  private contextOf(call: Call, now: Date, listeners: Pick<StoreScope, "onSave" | "onNewcomer">): Context {
    const { database, chance, hostZone, access } = this.settings;
    const scope = { call, now, hostZone, guessStore: this.guessStore, eraseDb: database.eraseDb, ...listeners };
    return {
      call,
      now,
      chance,
      operator: access?.operator,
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
    const remembering = withDeadline(DEADLINES_MS.rememberMember, this.rememberCaller(command, context)).catch(
      () => {},
    );
    try {
      return await command.run(options, context);
    } finally {
      await remembering;
    }
  }

  private async rememberCaller({ isForAnyone }: Command, { call, stores }: Context): Promise<void> {
    const { access } = this.settings;
    if (isForAnyone && access && !(await access.serves(call.place))) return;
    await stores.remember([call.user]);
  }

  private lookUp(input: Input): Route {
    if (input.kind === "autocomplete") return { name: "autocomplete" };
    if (input.kind === "control") return this.controls.get(String(input.customId.split(":", 1)[0])) ?? UNKNOWN;
    const command = this.commands.get(input.name);
    return command ? { ...command, name: `/${command.name}` } : UNKNOWN;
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

/** Name and value are the same, because Discord sometimes delivers the one for the other. So none can be cut. */
function suggestions(names: readonly string[]): Reply {
  const choices = names
    .filter((name) => name.length <= OPTION_LENGTH)
    .slice(0, MENU_OPTIONS)
    .map((name) => ({ name, value: name }));
  return { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } };
}
