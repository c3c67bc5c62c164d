// The one message that shows a game: when it is recorded, corrected, brought back or opened.
import { ButtonStyle } from "discord.js";
import type { LockedLog, Saved } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import type { Change, Step } from "../../domain/log/change.ts";
import { isMatch, type Play, type StoredGame, seatedIn } from "../../domain/log/game.ts";
import { turnsWithRule } from "../../domain/log/outcome.ts";
import { namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { readyMade } from "../../domain/sheets/ready-made.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { type Button, button, buttonRows, embed, plainName } from "../../interactions/replies/components.ts";
import { lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import {
  editButton,
  lowestWinsButton,
  rematchButton,
  removeButton,
  repeatButton,
  sheetPager,
  undoButton,
  whoIsButton,
} from "../custom-ids.ts";
import { formatWhen, listLine, noteFooter, replacedLines, sideLines, titleLine } from "./game-text.ts";
import { guestsHint, type Hint, twinHint, winnerHint, zoneHint } from "./hints.ts";
import { type Told, tellOf } from "./news-text.ts";
import { whoWonMenu } from "./who-won.ts";

/** How far back to look for the same game, logged by someone else at the table. */
const RECENT_GAMES = 20;
const NAME_ON_BUTTON = 24;
/** With the labels, this fits a message beside a sentence or two. */
const REPLACED_LENGTH = 1400;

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

/** By default it tells the game's news and ratings. */
export async function gameMessage(log: Log, shown: SavedGame, told?: Told): Promise<Message> {
  const { game, change, intro, isNewTitle, offers = [] } = shown;
  const { number, news } = told ?? (await tellOf(log, game, shown.others));
  const hint = hintOf(shown);
  const text = lines(
    titleLine(game, isNewTitle),
    sideLines(game),
    news,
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
  // A sheet of points is edited on the sheet.
  const edit =
    sheet && "setup" in sheet ? sheetPager.id({ game, until: 0, slot: 0 }) : editButton.id({ game, draft: 0 });
  return [
    button("Edit", edit),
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

/** For as long as a guest has no other game. */
export function whoIsOffer({ roster }: Log, { id: game, seats }: StoredGame): Button[] {
  const [guest, second] = seatedIn({ seats }).filter((player) => roster.isOnlyIn(player, game));
  if (!guest) return [];
  if (second) return [button("Who are they?", whoIsButton.id({ game, guest: 0 }))];
  return [button(`Who is ${plainName(guest.name, NAME_ON_BUTTON)}?`, whoIsButton.id({ game, guest: guest.id }))];
}

/** For as long as the title has no other game. The rule of Lost Cities is known, and so is that of a sheet with rows. */
export function lowestWinsOffer({ titles }: Log, game: StoredGame): Button[] {
  if (game.sheet && (isMatch(game) || readyMade(game.title.name) || game.title.setup)) return [];
  const isOpen = titles.isOnlyGame(game.title, game.id) && !game.lowestWins && !namesLostCities(game.title.name);
  return isOpen && turnsWithRule(game) ? [button("Lowest wins", lowestWinsButton.id({ game: game.id }))] : [];
}
