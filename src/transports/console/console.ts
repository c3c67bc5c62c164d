import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { InteractionResponseType } from "discord.js";
import { quote, Refusal } from "../../domain/refusal.ts";
import { parseName, stripUnstorable } from "../../domain/text.ts";
import { MAX_FILE_BYTES } from "../../formats/incoming.ts";
import type { Input, Person } from "../../interactions/call.ts";
import { isMessageReply } from "../../interactions/replies/reply.ts";
import type { Router } from "../../interactions/router.ts";
import { complete } from "./complete.ts";
import { type Form, fillIn } from "./fill-in.ts";
import { parseCommand } from "./parse-command.ts";
import { personCalled } from "./people.ts";
import { Screen, type ShownMessage } from "./screen.ts";

const GREETING =
  "Try /scores match opponent:@Ben, /guess start or /help. Type a [label] to press it. Tab completes, :as Ben changes player, :quit leaves.";

export interface Terminal {
  readonly input: NodeJS.ReadableStream & { isTTY?: boolean };
  readonly output: NodeJS.WritableStream;
  readonly filesDir: string;
  readonly stop: AbortSignal;
}

/** Plays the part of Discord's client, in a terminal or from a pipe. */
export async function playInTerminal(router: Router, { input, output, filesDir, stop }: Terminal): Promise<void> {
  const print = (text: string): void => void output.write(`${text}\n`);
  const screen = new Screen(print, filesDir);
  const completer = (line: string): [string[], string] => complete(line, screen.labels);
  const reader = createInterface({ input, output: input.isTTY ? output : undefined, completer, signal: stop });
  const typedLines = reader[Symbol.asyncIterator]();
  let isOpen = true;
  reader.on("close", () => {
    isOpen = false;
  });
  let user = personCalled("Player");
  const heldByToken = new Map<string, ShownMessage | undefined>();

  /** Undefined at the end of input. */
  async function ask(prompt: string): Promise<string | undefined> {
    if (input.isTTY && isOpen) {
      reader.setPrompt(prompt);
      reader.prompt();
    }
    const { value, done } = await typedLines.next();
    if (done || stop.aborted) return undefined;
    const line = stripUnstorable(value).trim();
    if (!input.isTTY) print(`${prompt}${line}`); // The echo makes a piped run read like a typed one.
    return line;
  }

  async function send(sent: Input, on: ShownMessage | undefined, mentioned: readonly Person[] = []): Promise<void> {
    let form: Form | undefined;
    let original: ShownMessage | undefined;
    const id = randomUUID();
    const rights = { isModerator: true, isManager: true };
    const origin = on && { isPrivate: on.isPrivate, customIds: on.controls.map((control) => control.custom_id) };
    const call = { id, token: id, place: "console", user, ...rights, input: sent, origin, mentioned };
    await router.handle(
      { ...call, uploadLimit: MAX_FILE_BYTES, findMember: async () => undefined },
      {
        async respond(reply) {
          if (reply.type === InteractionResponseType.Modal) form = reply.data;
          if (reply.type === InteractionResponseType.DeferredMessageUpdate) heldByToken.set(id, on);
          if (isMessageReply(reply))
            original = screen.show(reply.data, reply.type === InteractionResponseType.UpdateMessage ? on : undefined);
        },
        edit: async (message, token) => void screen.show(message, token ? heldByToken.get(token) : original),
        followUp: async (message) => void screen.show(message),
      },
    );
    const filled = form && (await fillIn(form, ask, print));
    if (!form || !filled) return;
    await send({ kind: "control", customId: form.custom_id, picked: [], fields: filled.fields }, on, filled.mentioned);
  }

  async function act(line: string): Promise<void> {
    if (/^:as(\s|$)/.test(line)) {
      user = personCalled(parseName(line.slice(":as".length)));
      return print(`You are now ${user.name}.`);
    }
    if (line.startsWith("/")) {
      const { input: command, mentioned } = parseCommand(line);
      return send(command, undefined, mentioned);
    }
    const pressed = screen.press(line);
    if (!pressed) throw new Refusal(`There is no button ${quote(line)}. ${GREETING}`);
    return send(pressed.input, pressed.on);
  }

  print(`${GREETING}\n`);
  for (
    let line = await ask(`${user.name}> `);
    line !== undefined && line !== ":quit";
    line = await ask(`${user.name}> `)
  ) {
    if (line === "") continue;
    await act(line).catch((error: unknown) =>
      error instanceof Refusal ? print(error.message) : Promise.reject(error),
    );
    print("");
  }
  reader.close();
}
