import { ButtonStyle } from "discord.js";
import { quote } from "../../../domain/refusal.ts";
import { fitName, formatCount, plural } from "../../../domain/text.ts";
import { Calendar } from "../../../domain/time/calendar.ts";
import type { Column, Skipped } from "../../../formats/incoming.ts";
import type { FinishedImport } from "../../../import/commit.ts";
import type { ImportPreview } from "../../../import/preview.ts";
import {
  type ActionRow,
  button,
  buttonRows,
  embed,
  MENU_OPTIONS,
  menu,
} from "../../../interactions/replies/components.ts";
import { escapeMarkdown, escapeOutsideCode, formatNames, lines } from "../../../interactions/replies/markdown.ts";
import type { Message, OutgoingFile } from "../../../interactions/replies/reply.ts";
import { chunks } from "../../../runtime/chunks.ts";
import {
  cancelImportButton,
  importButton,
  importColumnsMenu,
  importOrderButton,
  undoImportButton,
} from "../../custom-ids.ts";
import { gameLines } from "../log/game-view.ts";

const NAMES_SHOWN = 8;
const SKIPS_SHOWN = 5;
const SKIPS_IN_FILE = 20_000;
const MAX_MENUS = 4;

export function previewMessage(
  draft: number,
  { fileName, plan, columns, unsettledDate, calendar, adoptedZone }: ImportPreview,
): Message {
  const cancel = button("Cancel", cancelImportButton.id({ draft }));
  if (unsettledDate) {
    return {
      content: `In ${escapeMarkdown(fileName)}, is ${escapeMarkdown(quote(unsettledDate))} day first or month first? No other date in the file settles it.`,
      components: buttonRows([
        button("Day first", importOrderButton.id({ draft, order: "day-first" }), ButtonStyle.Primary),
        button("Month first", importOrderButton.id({ draft, order: "month-first" }), ButtonStyle.Primary),
        cancel,
      ]),
    };
  }

  const { fresh, known, skipped, newPlayers } = plan;
  const named = (label: string, items: readonly { name: string }[]): string | false =>
    items.length > 0 &&
    `**${label}:** ${formatNames(
      items.map(({ name }) => fitName(name)),
      NAMES_SHOWN,
    )}`;
  const summary = lines(
    `**File:** ${escapeMarkdown(fileName)}`,
    `**${plural(fresh.length, "new game")}** · ${formatCount(known)} already known · ${formatCount(skipped.length)} skipped`,
    named(
      "Columns taken as players",
      columns.filter(({ isPlayer }) => isPlayer),
    ),
    named(
      "Columns left out",
      columns.filter(({ isPlayer }) => !isPlayer),
    ),
    named("New players", newPlayers),
    adoptedZone && `The time zone here will become ${escapeMarkdown(adoptedZone)}, as in the file.`,
    fresh[0] &&
      lines("", "**The first new game:**", gameLines(fresh[0], adoptedZone ? Calendar.of(adoptedZone) : calendar)),
  );
  const skips = lines(
    ...skipped.slice(0, SKIPS_SHOWN).map(({ where, reason }) => `${where}: ${escapeOutsideCode(reason)}`),
    skipped.length > SKIPS_SHOWN && `…and ${formatCount(skipped.length - SKIPS_SHOWN)} more, in the attached file.`,
  );
  const footer = fresh.length > 0 ? "Nothing is added until you press Import." : "There is nothing new to import.";
  const confirm = {
    ...button("Import", importButton.id({ draft }), ButtonStyle.Success),
    disabled: fresh.length === 0,
  };
  return {
    embeds: [embed("Import preview", summary, footer), ...(skips ? [embed("Skipped", skips)] : [])],
    files: skipped.length > SKIPS_SHOWN ? [skippedFile(skipped)] : [],
    components: [...columnMenus(draft, columns), ...buttonRows([confirm, cancel])],
  };
}

export function importedMessage({ importId, fileName, plan: { fresh, known, skipped } }: FinishedImport): Message {
  return {
    content: `Imported ${plural(fresh.length, "game")} from ${escapeMarkdown(fileName)} (${formatCount(known)} already known, ${formatCount(skipped.length)} skipped). See them with \`/scores list\`.`,
    components: buttonRows([button("Undo", undoImportButton.id({ batch: importId }))]),
  };
}

function skippedFile(skipped: readonly Skipped[]): OutgoingFile {
  const text = lines(
    ...skipped.slice(0, SKIPS_IN_FILE).map(({ where, reason }) => `${where}: ${reason}`),
    skipped.length > SKIPS_IN_FILE && `…and ${formatCount(skipped.length - SKIPS_IN_FILE)} more.`,
    "",
  );
  return { name: "skipped.txt", data: Buffer.from(text) };
}

function columnMenus(draft: number, columns: readonly Column[]): ActionRow[] {
  const groups = [
    ...chunks(
      columns.filter(({ couldBePlayer }) => couldBePlayer),
      MENU_OPTIONS,
    ),
  ];
  return groups.slice(0, MAX_MENUS).map((group) =>
    menu({
      custom_id: importColumnsMenu.id({ draft, first: Number(group[0]?.index), last: Number(group.at(-1)?.index) }),
      placeholder: "Tick the columns that are players",
      min_values: 0,
      max_values: group.length,
      options: group.map(({ index, name, isPlayer }) => ({
        label: fitName(name),
        value: String(index),
        default: isPlayer,
      })),
    }),
  );
}
