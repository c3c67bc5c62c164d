import fs from "node:fs";
import { isAbsolute, join, parse, relative } from "node:path";
import { type APIStringSelectComponent, ComponentType } from "discord.js";
import { Refusal } from "../../domain/refusal.ts";
import { nameKey } from "../../domain/text.ts";
import type { Input } from "../../interactions/call.ts";
import type { Button } from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import { isPrivate, type Message, type OutgoingFile } from "../../interactions/replies/reply.ts";

const REMEMBERED_MESSAGES = 50;

/** A message that is still on show, with what can be pressed on it. */
export interface ShownMessage {
  readonly isPrivate: boolean;
  controls: readonly (Button | APIStringSelectComponent)[];
}

export function withoutMarkdown(text: string): string {
  return text.replace(/^-# |\\(.)|`([^`]*)`|\*\*/gm, (_, escaped?: string, code?: string) => escaped ?? code ?? "");
}

/** Prints messages as plain text, and remembers their buttons as a channel would. */
export class Screen {
  private shown: ShownMessage[] = [];

  constructor(
    private readonly print: (text: string) => void,
    private readonly filesDir: string,
  ) {}

  /** Prints a new message, or one that `replaces` an earlier one. */
  show(message: Message, replaces?: ShownMessage): ShownMessage {
    const shown = replaces ?? { isPrivate: isPrivate(message), controls: [] };
    const controls = message.components?.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []));
    if (controls) shown.controls = controls as ShownMessage["controls"];
    this.shown = [shown, ...this.shown.filter((other) => other !== shown)].slice(0, REMEMBERED_MESSAGES);

    const embeds = (message.embeds ?? []).map(({ title, description = "", footer }) =>
      lines(title, withoutMarkdown(description), footer?.text),
    );
    this.print(
      lines(
        shown.isPrivate && "(only you can see this)",
        [withoutMarkdown(message.content ?? ""), ...embeds].filter(Boolean).join("\n\n"),
        ...(message.files ?? []).map((file) => `Saved: ${this.save(file)}`),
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

  /** Finds the newest button or menu option with this label. */
  press(text: string): { input: Input; on: ShownMessage } | undefined {
    const matches = (label = ""): boolean =>
      [label, label.split(". ")[0] ?? ""].some((each) => nameKey(each) === nameKey(text));
    for (const on of this.shown) {
      for (const control of on.controls) {
        const pressed = (picked: string[]): { input: Input; on: ShownMessage } => ({
          on,
          input: { kind: "control", customId: control.custom_id, picked, fields: {} },
        });
        if (control.type === ComponentType.Button) {
          if (!matches(control.label)) continue;
          if (!control.disabled) return pressed([]);
          if (on === this.newest) throw new Refusal(`${control.label} is greyed out here.`);
          continue;
        }
        const option = control.options.find(
          ({ label, description }) => matches(label) || matches(description?.split(",")[0]),
        );
        if (!option) continue;
        // In a menu with ticks, naming an option toggles it.
        return pressed(
          control.options.filter((each) => (each === option) !== Boolean(each.default)).map(({ value }) => value),
        );
      }
    }
    return undefined;
  }

  /** A new picture replaces the last one of its name. Other files may still be wanted, so they get numbered names. */
  private save({ name, data }: OutgoingFile): string {
    fs.mkdirSync(this.filesDir, { recursive: true });
    let path = join(this.filesDir, name);
    for (let copy = 2; parse(name).ext !== ".png" && fs.existsSync(path); copy++) {
      path = join(this.filesDir, name.replace(".", `-${copy}.`));
    }
    fs.writeFileSync(path, data);
    const short = relative("", path);
    return short.startsWith("..") || isAbsolute(short) ? path : short;
  }
}

function describe(controls: ShownMessage["controls"]): string {
  const menus = controls.flatMap((control) => {
    if (control.type === ComponentType.Button) return [];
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
