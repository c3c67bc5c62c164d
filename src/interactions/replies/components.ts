import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APIStringSelectComponent,
  ButtonStyle,
  ComponentType,
} from "discord.js";
import { isolate } from "../../domain/isolate.ts";
import { Refusal } from "../../domain/refusal.ts";
import { stripUnstorable } from "../../domain/text.ts";
import { chunks } from "../../runtime/chunks.ts";

// These are plain payloads, because discord.js's builders would validate a board's 13 buttons on every move.

export type Button = APIButtonComponentWithCustomId;
export type ActionRow = APIActionRowComponent<APIComponentInMessageActionRow>;

export const MENU_OPTIONS = 25;
/** The limit for the text of a menu's option, and of a suggestion. */
export const OPTION_LENGTH = 100;
export const CONTENT_LENGTH = 2000;
export const EMBED_LENGTH = 4096;
/** For all the texts of a message's embeds together. */
const EMBEDS_LENGTH = 6000;
const BUTTONS_PER_ROW = 5;
const FELT_GREEN = 0x1f6b58;

/** Discord counts an emoji as two characters, and half of one would be invalid text. */
export function cutToFit(text: string, length: number): string {
  return text.length <= length ? text : `${stripUnstorable(text.slice(0, length - 1))}…`;
}

/** A name for a label or a title, where markdown does not work. */
export function plainName(name: string, length: number): string {
  return isolate(cutToFit(name, length - (isolate(name).length - name.length)));
}

export function button(label: string, customId: string, style: Button["style"] = ButtonStyle.Secondary): Button {
  return { type: ComponentType.Button, style, label, custom_id: customId };
}

export function buttonRows(buttons: readonly Button[], perRow = BUTTONS_PER_ROW): ActionRow[] {
  return [...chunks(buttons, perRow)].map((components) => ({ type: ComponentType.ActionRow, components }));
}

export function menu(select: Omit<APIStringSelectComponent, "type">): ActionRow {
  return { type: ComponentType.ActionRow, components: [{ type: ComponentType.StringSelect, ...select }] };
}

/** An embed holds 4096 characters where a message holds 2000. */
export function embed(title: string | undefined, description: string, footer?: string): APIEmbed {
  return { title, description, color: FELT_GREEN, footer: footer ? { text: footer } : undefined };
}

/** How long the description of a message's only embed may be. */
export function descriptionRoom({ footer }: APIEmbed): number {
  return Math.min(EMBED_LENGTH, EMBEDS_LENGTH - (footer?.text.length ?? 0));
}

export interface Page {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  readonly offset: number;
}

/** The nearest page that exists: a list may have shrunk since its buttons were drawn. */
export function pageOf(items: number, size: number, wanted: number): Page {
  const count = Math.max(1, Math.ceil(items / size));
  const number = Math.min(Math.max(wanted, 1), count);
  return { number, count, offset: (number - 1) * size };
}

/** A typed page that does not exist is a mistake. */
export function typedPage(items: number, size: number, wanted: number): Page {
  const page = pageOf(items, size, wanted);
  if (page.number !== wanted) throw new Refusal(`There is no page ${wanted}. Use a page from 1 to ${page.count}.`);
  return page;
}

/** `idFor` must put `slot` in the id: Discord refuses equal ids, and First and Previous can lead to one page. */
export function pager({ number, count }: Page, idFor: (page: number, slot: number) => string): ActionRow[] {
  if (count === 1) return [];
  const targets = { First: 1, Previous: Math.max(number - 1, 1), Next: Math.min(number + 1, count), Last: count };
  return buttonRows(
    Object.entries(targets).map(([label, page], slot) => ({
      ...button(label, idFor(page, slot)),
      disabled: page === number,
    })),
  );
}
