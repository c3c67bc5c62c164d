import { ButtonStyle } from "discord.js";
import { isolate } from "../../../domain/isolate.ts";
import { Hand } from "../../../domain/scores/hand.ts";
import type { HeadToHead } from "../../../domain/scores/head-to-head.ts";
import { matchOf, type Participant, type Play, type StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Match } from "../../../domain/scores/match.ts";
import { formatCount } from "../../../domain/text.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type Button, button, embed } from "../../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { pictures } from "../../../pictures/pictures.ts";
import { claimButton } from "../../custom-ids.ts";
import { seatName } from "../log/game-view.ts";
import { sheetControls } from "./sheet-buttons-view.ts";

/** Beyond this many rounds, repeating the picture in text would not fit one phone screen. */
const ROUNDS_IN_TEXT = 3;

type Names = readonly [string, string];

export function namesOf({ seats }: Play, format: (name: string) => string = String): Names {
  const [first = "", second = ""] = seats.map((seat, index) => format(seatName(seat, index)));
  return [first, second];
}

/** Something that a sheet says until it is next redrawn, perhaps with a button to answer it. */
export interface SheetNote {
  readonly text: string;
  readonly button?: Button;
}

export interface SheetView {
  readonly game: StoredGame;
  readonly calendar: Calendar;
  readonly note: SheetNote | undefined;
  /** Undefined while the match is open. */
  readonly logged?: { readonly number: number; readonly tally: HeadToHead | undefined };
}

export async function editableSheetMessage({ game, calendar, note, logged }: SheetView): Promise<Message> {
  const match = matchOf(game);
  const names = namesOf(game, escapeMarkdown);
  const status = logged
    ? lines(
        logged.tally && tallyLine(logged.tally, names),
        `-# In the log as game ${logged.number}, ${calendar.minute(game.playedAt)}`,
      )
    : nextStep(match, names);
  const rounds = roundLines(match, "…");
  const below = lines(status, note?.text || undefined);
  const sheet = await sheetMessage(game, calendar, pictures && rounds.length > ROUNDS_IN_TEXT ? [] : rounds, below);
  return { ...sheet, components: sheetControls(game.id, match, namesOf(game), note?.button) };
}

export function seatOffer(game: number, guest: Participant, member: string): SheetNote {
  return {
    text: `👋 ${bold(member)}, are you the guest ${escapeMarkdown(guest.name)}? Then take the seat.`,
    button: button("That's me", claimButton.id({ game, guest: guest.id }), ButtonStyle.Success),
  };
}

/** A logged match to read, with its cards under each round. */
export function fullSheetMessage(game: Play, calendar: Calendar, below: string): Promise<Message> {
  const match = matchOf(game);
  const names = namesOf(game, escapeMarkdown);
  const cards = match.rounds.map((round) =>
    round.map((entry, seat) => entry instanceof Hand && `-# ${names[seat]}: ${entry.expeditions.join("; ")}`),
  );
  const rounds = roundLines(match, "…").map((line, index) =>
    lines(line, ...(cards.length > ROUNDS_IN_TEXT ? [] : (cards[index] ?? []))),
  );
  return sheetMessage(game, calendar, rounds, below);
}

/** The figures as text, and as a picture once there are any. */
async function sheetMessage(
  game: Play,
  calendar: Calendar,
  rounds: readonly string[],
  below: string,
): Promise<Message> {
  const match = matchOf(game);
  const names = namesOf(game, escapeMarkdown);
  const heading = `**${names[0]}** vs **${names[1]}**`;
  if (match.isBlank) return { embeds: [embed(undefined, lines(heading, below))] };

  const text = lines(heading, ...rounds, `**${resultLine(match, names)}**`, below);
  if (!pictures) return { embeds: [embed(undefined, text)] };

  const isolated = namesOf(game, isolate);
  const picture = {
    name: "sheet.png",
    data: await pictures.drawSheet({ sheet: match.sheet, names: namesOf(game), date: calendar.day(game.playedAt) }),
    description: `Score sheet of ${isolated.join(" against ")}. ${roundLines(match, "not entered").join(". ")}. ${resultLine(match, isolated)}`,
  };
  return { embeds: [{ ...embed(undefined, text), image: { url: `attachment://${picture.name}` } }], files: [picture] };
}

function roundLines({ rounds }: Match, missing: string): string[] {
  return rounds.flatMap((round, index) =>
    round.some(Boolean) ? `Round ${index + 1}: ${round.map((entry) => entry?.score ?? missing).join(" vs ")}` : [],
  );
}

function resultLine({ totals: [first, second], leader, isComplete, isLopsided }: Match, names: Names): string {
  const total = `Total: ${first.score} vs ${second.score}.`;
  if (isLopsided) return total;
  if (leader === undefined) return `${total} ${isComplete ? "A shared win!" : "All level."}`;
  const lead = Math.abs(first.score - second.score);
  return `${total} ${names[leader]} ${isComplete ? `wins by ${lead}!` : `leads by ${lead}.`}`;
}

function nextStep(match: Match, names: Names): string {
  if (match.isBlank) {
    return lines(
      "After each round, tap a player's button and pick the cards that they laid. One of you can do both.",
      "-# Rather type the cards, or just a total? Tap the round.",
    );
  }
  const awaited = match.awaitedHand;
  if (awaited) return `Waiting for ${names[awaited.seat]}'s cards in round ${awaited.round}.`;
  return `${match.leader === undefined ? "Either of you" : names[match.leader]} starts round ${match.nextRoundFor(0)}.`;
}

function tallyLine({ games, ahead, behind }: HeadToHead, names: Names): string {
  const tied = games - ahead - behind;
  return `Wins so far: ${names[0]} ${formatCount(ahead)}, ${names[1]} ${formatCount(behind)}${tied ? ` (${formatCount(tied)} tied)` : ""}`;
}
