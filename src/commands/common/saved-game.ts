// The one message that shows a game: when it is recorded, corrected, brought back or opened.
import { type APISelectMenuOption, ButtonStyle } from "discord.js";
import type { LockedLog, Saved } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import type { Change, Step } from "../../domain/log/change.ts";
import { type Play, resultsKey, type Seat, type StoredGame, seatedIn } from "../../domain/log/game.ts";
import {
  bestScorers,
  chosenWinnerOf,
  hasScores,
  isFullyScored,
  outcomeOf,
  sidesOf,
  tiedAtTop,
  turnsWithRule,
} from "../../domain/log/outcome.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import { namesLostCities } from "../../domain/lost-cities/calculator.ts";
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
import {
  editButton,
  lowestWinsButton,
  rematchButton,
  removeButton,
  repeatButton,
  undoButton,
  whoIsButton,
  winnerMenu,
} from "../custom-ids.ts";
import { formatWhen, listLine, nameOf, noteFooter, replacedLines, sideLines, titleLine } from "./game-text.ts";

/** How far back to look for the same game, logged by someone else at the table. */
const RECENT_GAMES = 20;
const GUESTS_NAMED = 4;
const NAME_ON_BUTTON = 24;
/** With the labels, this fits a message beside a sentence or two. */
const REPLACED_LENGTH = 1400;

/** Something that a message says until it is next redrawn, perhaps with a button to answer it. */
export interface Hint {
  readonly text: string;
  readonly button?: Button;
}

export interface SavedGame extends Pick<Saved, "game">, Partial<Omit<Saved, "game">> {
  /** What happened, above the game. */
  readonly intro?: string;
  /** The most pressing comes first. */
  readonly hints?: readonly (Hint | undefined)[];
  /** Further buttons, which need no hint to explain them. */
  readonly offers?: readonly Button[];
  readonly isNewTitle?: boolean;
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
export async function addGame(log: LockedLog, play: Play, also?: readonly Step[]): Promise<SavedGame> {
  const { newGuests } = log.roster;
  const [saved, recent] = await Promise.all([log.add(play, also), log.newest(RECENT_GAMES)]);
  return { ...saved, hints: [await twinHint(log, saved.game, recent), guestsHint(newGuests)] };
}

/** The time zone waits for a message that has nothing else to say. */
export async function newGameMessage(log: LockedLog, saved: SavedGame): Promise<Message> {
  return gameMessage(log, { ...saved, hints: [hintOf(saved) ?? (await zoneHint(log))] });
}

export function correctedIntro(before: Play, after: Play, calendar: Calendar): string {
  return lines("Corrected.", replacedLines(before, after, calendar, REPLACED_LENGTH) || undefined);
}

export async function gameMessage(log: Log, shown: SavedGame): Promise<Message> {
  const { game, change, intro, isNewTitle, offers = [] } = shown;
  const number = shown.number ?? (await log.numberOf(game));
  const hint = hintOf(shown);
  const text = lines(
    titleLine(game, isNewTitle),
    sideLines(game),
    numberLine(game, log.calendar, number, isJustAdded(change) && !intro),
    hint?.text,
  );
  return {
    content: intro,
    embeds: [embed(undefined, text, noteFooter(game))],
    components: [
      ...whoWonMenu(game),
      ...buttonRows(gameButtons(game, change)),
      ...buttonRows([
        ...(hint?.button ? [hint.button] : []),
        ...lowestWinsOffer(log, game),
        ...whoIsOffer(log, game),
        ...offers,
      ]),
    ],
  };
}

/** Where no seat has a name, the list line cannot seem to name the wrong winner, and stands for the number and date. */
export function numberLine(game: Play, calendar: Calendar, number: number, isNew = false): string {
  const line = seatedIn(game).length === 0 ? listLine(game, calendar, number) : undefined;
  if (line) return lines(isNew && "-# Added to the log:", `-# ${line}`);
  return `-# ${isNew ? "Added to the log as game" : "Game"} ${number} · ${formatWhen(game, calendar)}`;
}

function isJustAdded(change: Change | undefined): boolean {
  return change?.steps.some((step) => step.kind === "game" && step.before.state === "undone") ?? false;
}

/** Under a game that has just been added, `Undo` is the way to remove it. */
export function gameButtons({ id: game, sheet }: StoredGame, change?: Change): Button[] {
  return [
    button("Edit", editButton.id({ game, draft: 0 })),
    ...(change ? [undoOf(change)] : []),
    ...(isJustAdded(change) ? [] : [button("Remove", removeButton.id({ game }))]),
    button("Again", (sheet ? rematchButton : repeatButton).id({ game }), ButtonStyle.Primary),
  ];
}

/** A warning comes before small print. */
function hintOf({ game, hints = [] }: SavedGame): Hint | undefined {
  const all = [...hints, winnerHint(game)].filter((hint) => hint !== undefined);
  return all.find(({ text }) => !text.startsWith("-#")) ?? all[0];
}

/** What the menu under a game asks. Undefined where it is clear who won. */
export function openResult(game: Play): { placeholder: string; options: APISelectMenuOption[] } | undefined {
  const tied = tiedAtTop(game);
  if (tied.length > 0) return { placeholder: "Break the tie", options: tied.map((side) => sideOption(game, side)) };
  const isLoneScore = game.seats.length === 1 && hasScores(game);
  if (outcomeOf(game).kind !== "played" || isLoneScore) return undefined;
  return { placeholder: "Who won?", options: winnerOptions(game) };
}

/** It stands for the question too, so that a pick counts only for the one that was asked. */
export function resultFingerprint(game: Play): string {
  return fingerprint(JSON.stringify([seatsFingerprint(game), openResult(game)]));
}

function whoWonMenu(game: StoredGame): ActionRow[] {
  const question = openResult(game);
  if (!question) return [];
  const id = winnerMenu.id({ game: game.id, seats: resultFingerprint(game) });
  const tied = tiedAtTop(game).length;
  return [menu({ custom_id: id, ...question, max_values: tied > 0 ? tied - 1 : sidesOf(game).length })];
}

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
  const sides = sidesOf(game).map((side) => sideOption(game, side));
  if (sides.length === 1) return together;
  return [...sides, { label: "Draw", description: "Nobody's win", value: "draw" }, ...together];
}

/** Its value is the number of the side's first seat. */
function sideOption(game: Play, side: readonly Seat[]): APISelectMenuOption {
  return {
    label: plainName(side.map((seat) => nameOf(game, seat)).join(" & "), OPTION_LENGTH),
    value: String(game.seats.indexOf(side[0] as Seat) + 1),
  };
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
    return { text: "⚠️ Not everyone has a score, so the best one given wins." };
  }
  const best = bestScorers(game);
  if (best.length === 0 || best.some((seat) => winners.includes(seat))) return undefined;
  return {
    text: "⚠️ The chosen winner does not have the best score.",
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
    text: `⚠️ This looks the same as game ${await log.numberOf(twin)}${by}.`,
  };
}

/** New guests are pointed out because a nickname or a typo makes one too. Take them from the roster before saving. */
export function guestsHint(newGuests: readonly Player[]): Hint | undefined {
  const names = newGuests.map(({ name }) => name);
  if (names.length === 0) return undefined;
  return { text: `-# New guest${names.length > 1 ? "s" : ""}: ${formatNames(names, GUESTS_NAMED)}.` };
}

/** For as long as a guest has no other game. */
export function whoIsOffer({ roster }: Log, { id: game }: StoredGame): Button[] {
  const [guest, second] = roster.onlyIn(game);
  if (!guest) return [];
  if (second) return [button("Who are they?", whoIsButton.id({ game, guest: 0 }))];
  return [button(`Who is ${plainName(guest.name, NAME_ON_BUTTON)}?`, whoIsButton.id({ game, guest: guest.id }))];
}

/** For as long as the title has no other game. The rule of Lost Cities is known. */
function lowestWinsOffer({ titles }: Log, game: StoredGame): Button[] {
  const isOpen = titles.isOnlyGame(game.id) && !game.lowestWins && !namesLostCities(game.title.name);
  return isOpen && turnsWithRule(game) ? [button("Lowest wins", lowestWinsButton.id({ game: game.id }))] : [];
}

/** A place is told once that it is on the host's time zone. */
export async function zoneHint(log: LockedLog): Promise<Hint | undefined> {
  if (!(await log.takeZoneNotice())) return undefined;
  return { text: `-# Times here are in ${escapeMarkdown(log.calendar.zone.name)}. See \`/settings\`.` };
}
