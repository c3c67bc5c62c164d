// The reply to a game that was added or edited.
import { deckCouldMake } from "../../../domain/scores/deck.ts";
import type { LoggedGame, Play, StoredGame } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { PlayerScore } from "../../../domain/scores/player-score.ts";
import { scoresOf } from "../../../domain/scores/winners.ts";
import { plural } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type Button, button, buttonRows } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, formatNames, lines } from "../../../interactions/replies/markdown.ts";
import { type Message, privately } from "../../../interactions/replies/reply.ts";
import { editButton, removeButton } from "../../custom-ids.ts";
import { listLine, seatLines, titleLine } from "./game-view.ts";

const GUESTS_NAMED = 4;

export const NOTHING_CHANGED = privately({ content: "You changed nothing, so the game stays as it was." });

export interface SavedGame {
  readonly game: StoredGame;
  readonly number: number;
  readonly newGuests: readonly string[];
  /** Set after an edit. */
  readonly before?: Play;
  /** A game with the same players and result that was logged just before. */
  readonly twin?: { readonly game: LoggedGame; readonly number: number };
  readonly tellsZone?: boolean;
}

export interface SavedGameView extends SavedGame {
  readonly calendar: Calendar;
}

/** For a game of Lost Cities, which shows its arithmetic. */
export function savedGameMessage(view: SavedGameView): Message {
  const { game, number, calendar, before } = view;
  const content = lines(
    titleLine(game),
    seatLines(game),
    before ? `-# Corrected from ${scoresOf(before).join(" vs ")} to:` : "-# Added to the log:",
    `-# ${listLine(game, calendar, number)}`,
    impossibleCountsLine(game),
    savedGameNotes(view),
  );
  return { content, components: buttonRows(savedGameButtons(view)) };
}

export function savedGameNotes({ twin, newGuests, tellsZone, calendar }: SavedGameView): string | undefined {
  return (
    lines(
      twin && twinLine(twin.game, twin.number),
      newGuestsLine(newGuests, "`Edit` corrects a name, and `/scores merge` joins a guest to a member."),
      tellsZone && zoneLine(calendar),
    ) || undefined
  );
}

export function savedGameButtons({ game, before }: SavedGame): Button[] {
  // Undoing an edit would be expected to bring the old values back, so only a new game offers it.
  const undo = before ? [] : [button("Undo", removeButton.id({ game: game.id }))];
  return [button("Edit", editButton.id({ game: game.id })), ...undo];
}

/** New guests are pointed out because a typo makes one too. */
export function newGuestsLine(names: readonly string[], advice: string): string | undefined {
  if (names.length === 0) return undefined;
  return `-# New guest${names.length > 1 ? "s" : ""}: ${formatNames(names, GUESTS_NAMED)}. ${advice}`;
}

export function zoneLine({ zone }: Calendar): string {
  return `-# Times here are in ${escapeMarkdown(zone.name)}. \`/settings timezone\` changes that.`;
}

function impossibleCountsLine({ seats }: Play): string | undefined {
  const counts = seats.flatMap(({ result }) =>
    result instanceof PlayerScore && !deckCouldMake(result)
      ? `${plural(result.cards, "card")} with ${plural(result.points, "point")} and ${plural(result.wagers, "wager")}`
      : [],
  );
  if (counts.length === 0) return undefined;
  return `⚠️ No deck could make ${counts.join(", or ")}. It is logged as typed. If those were scores, press \`Edit\` and put + between them.`;
}

function twinLine({ entered: { by } }: LoggedGame, number: number): string {
  return `⚠️ This looks the same as game ${number}${by ? `, which ${escapeMarkdown(shownName(by))} logged` : ""}. If it is that game, press \`Undo\`.`;
}
