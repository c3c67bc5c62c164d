// The message that shows a game which was just added, corrected or brought back.
import { type APISelectMenuOption, ButtonStyle } from "discord.js";
import type { LockedLog, Saved } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import type { Stores } from "../../db/stores.ts";
import type { Change, Step } from "../../domain/log/change.ts";
import { type Play, resultsKey, type Seat, type StoredGame } from "../../domain/log/game.ts";
import { bestScorers, chosenWinnerOf, hasScores, isFullyScored, outcomeOf, sidesOf } from "../../domain/log/outcome.ts";
import { shownName } from "../../domain/log/player.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { DAY_MS } from "../../domain/time/units.ts";
import {
  type ActionRow,
  type Button,
  button,
  buttonRows,
  embed,
  menu,
  OPTION_LENGTH,
  plainName,
} from "../../interactions/replies/components.ts";
import { escapeMarkdown, formatNames, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { editButton, repeatButton, undoButton, winnerMenu } from "../custom-ids.ts";
import { listLine, nameOf, noteFooter, replacedLines, sideLines, titleLine } from "./game-text.ts";

/** How far back to look for the same game, logged by someone else at the table. */
const RECENT_GAMES = 20;
const GUESTS_NAMED = 4;
/** With the labels, this fits a message beside a sentence or two. */
const REPLACED_LENGTH = 1400;

/** Something that a message says until it is next redrawn, perhaps with a button to answer it. */
export interface Hint {
  readonly text: string;
  readonly button?: Button;
}

export interface SavedGame extends Saved {
  /** What happened, above the game. Without it, the game is new. */
  readonly intro?: string;
  readonly hints: readonly (Hint | undefined)[];
}

export function undoOf({ id }: Change, label = "Undo"): Button {
  return button(label, undoButton.id({ change: id }));
}

/** The reply to a change that is not about one game. */
export function changeMessage(text: string, change: Change, hint?: Hint): Message {
  const buttons = hint?.button ? [hint.button, undoOf(change)] : [undoOf(change)];
  return { content: lines(text, hint?.text), components: buttonRows(buttons) };
}

/** Logs a new game, and points out what may be a slip. `also` are further steps of the same change. */
export async function addGame(log: LockedLog, locked: Stores, play: Play, also?: readonly Step[]): Promise<SavedGame> {
  const guests = guestsHint(log);
  const [saved, recent, zone] = await Promise.all([
    log.add(play, also),
    log.newest(RECENT_GAMES),
    zoneHint(log, locked),
  ]);
  return { ...saved, hints: [await twinHint(log, saved.game, recent), guests, zone] };
}

export function correctedIntro(before: Play, after: Play, calendar: Calendar): string {
  return lines("Corrected.", replacedLines(before, after, calendar, REPLACED_LENGTH) || undefined);
}

export async function savedGameMessage(log: Log, { game, change, intro, ...saved }: SavedGame): Promise<Message> {
  const number = saved.number ?? (await log.numberOf(game));
  const hints = [winnerHint(game), ...saved.hints].filter((hint) => hint !== undefined);
  const text = lines(
    titleLine(game),
    sideLines(game),
    intro === undefined && "-# Added to the log:",
    `-# ${listLine(game, log.calendar, number)}`,
    ...hints.map((hint) => hint.text),
  );
  const buttons = [
    button("Edit", editButton.id({ game: game.id, draft: 0 })),
    ...(change ? [undoOf(change)] : []),
    button("Again", repeatButton.id({ game: game.id }), ButtonStyle.Primary),
  ];
  return {
    content: intro,
    embeds: [embed(undefined, text, noteFooter(game))],
    components: [
      ...whoWonMenu(game),
      ...buttonRows(buttons),
      ...buttonRows(hints.flatMap((hint) => hint.button ?? [])),
    ],
  };
}

function whoWonMenu(game: StoredGame): ActionRow[] {
  const isLoneScore = game.seats.length === 1 && hasScores(game);
  if (outcomeOf(game).kind !== "played" || isLoneScore) return [];
  const id = winnerMenu.id({ game: game.id, seats: seatsFingerprint(game) });
  const options = winnerOptions(game);
  return [menu({ custom_id: id, placeholder: "Who won?", options, max_values: sidesOf(game).length })];
}

/** A side's value is the number of its first seat. */
export function winnerOptions(game: Play): APISelectMenuOption[] {
  const together = [
    { label: "Everyone", description: "A co-operative win", value: "everyone" },
    { label: "Nobody", description: "A co-operative loss", value: "nobody" },
  ];
  if (game.seats.length === 1) {
    return [
      { label: "Won", value: "everyone" },
      { label: "Lost", value: "nobody" },
    ];
  }
  const sides = sidesOf(game).map((side) => ({
    label: plainName(side.map((seat) => nameOf(game, seat)).join(" & "), OPTION_LENGTH),
    value: String(game.seats.indexOf(side[0] as Seat) + 1),
  }));
  if (sides.length === 1) return together;
  return [...sides, { label: "Draw", description: "Nobody's win", value: "draw" }, ...together];
}

/** Picks are seat numbers, so their control carries this to show that the sides are still the same. */
export function seatsFingerprint(game: Play): string {
  return fingerprint(JSON.stringify([game.title.name, game.seats.map((seat) => [nameOf(game, seat), seat.team])]));
}

/** Says so where the winner may not be the one that was meant. */
function winnerHint(game: Play): Hint | undefined {
  const { kind, winners } = outcomeOf(game);
  if (!hasScores(game) || kind !== "contest" || game.seats.some(({ place }) => place === 1)) return undefined;
  if (!chosenWinnerOf(game)) {
    if (isFullyScored(game)) return undefined;
    return { text: "⚠️ The best of the scores given wins. If someone else won, press `Edit`." };
  }
  const best = bestScorers(game);
  if (best.length === 0 || best.some((seat) => winners.includes(seat))) return undefined;
  return {
    text: "⚠️ The winner is as chosen, and does not have the best score. To let the scores decide, press `Edit` and empty Winner.",
  };
}

async function twinHint(log: Log, game: StoredGame, recent: readonly StoredGame[]): Promise<Hint | undefined> {
  const twin = recent.find((other) => {
    const isRecent = other.id !== game.id && game.enteredAt.getTime() - other.enteredAt.getTime() < DAY_MS;
    // Without scores, the same result twice in an evening is usual, and whoever logs both knows that.
    const couldBeSame = hasScores(game) || other.enteredBy?.id !== game.enteredBy?.id;
    return isRecent && couldBeSame && resultsKey(other) === resultsKey(game);
  });
  if (!twin) return undefined;
  const by = twin.enteredBy ? `, which ${escapeMarkdown(shownName(twin.enteredBy))} logged` : "";
  return {
    text: `⚠️ This looks the same as game ${await log.numberOf(twin)}${by}. If it is that game, press \`Undo\`.`,
  };
}

/** New guests are pointed out because a typo makes one too. Ask before saving, since they are new only until then. */
export function guestsHint(
  { roster }: Log,
  advice = "`Edit` corrects a name, and `/scores merge` joins a guest to a member.",
): Hint | undefined {
  const names = roster.newGuests.map(({ name }) => name);
  if (names.length === 0) return undefined;
  return { text: `-# New guest${names.length > 1 ? "s" : ""}: ${formatNames(names, GUESTS_NAMED)}. ${advice}` };
}

/** A place is told once that it is on the host's time zone. */
export async function zoneHint({ calendar }: Log, locked: Stores): Promise<Hint | undefined> {
  if (!(await locked.takeZoneNotice())) return undefined;
  return { text: `-# Times here are in ${escapeMarkdown(calendar.zone.name)}. \`/settings timezone\` changes that.` };
}
