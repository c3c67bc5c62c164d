import { type APIStringSelectComponent, ComponentType } from "discord.js";
import { answerButton, openMenu, whichOneMenu } from "../../commands/custom-ids.ts";
import { Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import type { Input } from "../../interactions/call.ts";
import type { Button } from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { isPrivate, type Message } from "../../interactions/replies/reply.ts";
import { saveFile } from "./save-file.ts";

const REMEMBERED_MESSAGES = 50;

/** A message that is still on show, with what can be pressed on it. */
export interface ShownMessage {
  readonly isPrivate: boolean;
  text: string;
  controls: readonly (Button | APIStringSelectComponent)[];
}

/** Where the console asks its own questions, it shows only a reply's text. */
export type Look = "whole" | "text";

export function withoutMarkdown(text: string): string {
  return text.replace(/^-# |\\(.)|`([^`]*)`|\*\*/gm, (_, escaped?: string, code?: string) => escaped ?? code ?? "");
}

export function opensGames({ custom_id: id }: ShownMessage["controls"][number]): boolean {
  return openMenu.read(id) !== undefined;
}

/** Prints messages as plain text, and remembers their buttons as a channel would. */
export class Screen {
  /** A new object for each showing, even of the same message. */
  last: { readonly message: ShownMessage } | undefined;
  /** The questions about names that an entry still waits for. */
  readonly questions = new Set<ShownMessage>();
  private shown: ShownMessage[] = [];

  constructor(
    readonly print: (text: string) => void,
    private readonly filesDir: string,
  ) {}

  warn({ message }: Refusal): void {
    this.print(message.replaceAll("`", ""));
  }

  /** Prints a new message, or one that `replaces` an earlier one. */
  show(message: Message, replaces?: ShownMessage, look: Look = "whole"): ShownMessage {
    const shown = replaces ?? { isPrivate: isPrivate(message), text: "", controls: [] };
    const controls = message.components?.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []));
    if (controls) shown.controls = controls as ShownMessage["controls"];
    const isQuestion = shown.controls.some(({ custom_id: id }) => answerButton.read(id) ?? whichOneMenu.read(id));
    if (isQuestion) this.questions.add(shown);
    else this.questions.delete(shown);
    const embeds = (message.embeds ?? []).map(({ title, description = "", footer }) =>
      lines(title, withoutMarkdown(description), footer?.text),
    );
    shown.text = [withoutMarkdown(message.content ?? ""), ...embeds].filter(Boolean).join("\n\n");

    if (look === "text") {
      this.print(shown.text);
      return shown;
    }
    this.last = { message: shown };
    this.shown = [shown, ...this.shown.filter((other) => other !== shown)].slice(0, REMEMBERED_MESSAGES);
    this.print(
      lines(
        shown.isPrivate && "(only you can see this)",
        shown.text,
        ...(message.files ?? []).map((file) => saveFile(this.filesDir, file)),
        (controls && describe(shown.controls)) || undefined,
      ),
    );
    return shown;
  }

  private get newest(): ShownMessage | undefined {
    return this.shown.find(({ controls }) => controls.length > 0);
  }

  get labels(): string[] {
    return (this.newest?.controls ?? []).flatMap((control) =>
      control.type === ComponentType.Button
        ? control.disabled
          ? []
          : String(control.label)
        : control.options.map(({ label }) => label),
    );
  }

  hasLabel(text: string): boolean {
    return this.labels.some((label) => nameKey(label) === nameKey(text));
  }

  /** Finds the newest button or menu option with this label. */
  press(text: string): { input: Input; on: ShownMessage } | undefined {
    const matches = (label = ""): boolean =>
      [label, /^(#\d+|\d+(?=\. ))/.exec(label)?.[0] ?? label].some((each) => nameKey(each) === nameKey(text));
    let greyedOut: Refusal | undefined;
    for (const on of this.shown) {
      for (const control of on.controls) {
        const pressed = (picked: string[]): { input: Input; on: ShownMessage } => ({
          on,
          input: { kind: "control", customId: control.custom_id, picked, fields: {} },
        });
        if (control.type === ComponentType.Button) {
          if (!matches(control.label)) continue;
          if (!control.disabled) return pressed([]);
          greyedOut = new Refusal(`${control.label} is greyed out here.`);
          if (on === this.newest) throw greyedOut;
          continue;
        }
        const option = control.options.find(({ label }) => matches(label));
        if (!option) continue;
        // In a menu with ticks, naming an option toggles it.
        return pressed(
          control.options.filter((each) => (each === option) !== Boolean(each.default)).map(({ value }) => value),
        );
      }
    }
    if (greyedOut) throw greyedOut; // It must not be taken for a bare guess, which would cost points.
    return undefined;
  }
}

function describe(controls: ShownMessage["controls"]): string {
  const menus = controls.flatMap((control) => {
    if (control.type === ComponentType.Button) return [];
    // The list above has said all but how to name a game.
    if (opensGames(control))
      return `${control.placeholder}: ${control.options.map(({ label }) => `[${label.split(" ")[0]}]`).join(" ")}`;
    const options = control.options.map(({ label, default: ticked }) =>
      ticked === undefined ? `[${label}]` : `[${ticked ? "x" : " "}] ${label}`,
    );
    return `${control.placeholder}: ${options.join("  ")}`;
  });
  const buttons = controls.flatMap((control) =>
    control.type === ComponentType.Button && !control.disabled ? `[${control.label}]` : [],
  );
  return lines(...menus, buttons.join(" ") || undefined);
}
