import { ButtonStyle } from "discord.js";
import { sum } from "../../../domain/numbers.ts";
import { Hand } from "../../../domain/scores/hand.ts";
import { matchOf, type Play, type StoredGame } from "../../../domain/scores/logged-game.ts";
import type { Match } from "../../../domain/scores/match.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { button, buttonRows, embed } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { drawSheet } from "../../../pictures/sheet.ts";
import { discardButton, roundButton } from "../../custom-ids.ts";
import { gameLines, newGuestsLine, seatName } from "../log/game-view.ts";
import { expeditionScores } from "./hand-view.ts";

export function namesOf({ seats }: Play): [string, string] {
  const [first = "", second = ""] = seats.map(seatName);
  return [first, second];
}

export interface SheetView {
  readonly game: StoredGame;
  /** Undefined while the match is open. */
  readonly number: number | undefined;
  readonly calendar: Calendar;
  readonly newGuests: readonly string[];
}

/** The sheet with its round buttons. */
export async function editableSheetMessage({ game, number, calendar, newGuests }: SheetView): Promise<Message> {
  const match = matchOf(game);
  const next = match.rounds.findIndex((round) => round.includes(null));
  const buttons = match.rounds.map((_, index) => {
    const id = roundButton.id({ game: game.id, round: index + 1 });
    return button(`Round ${index + 1}`, id, index === next ? ButtonStyle.Primary : ButtonStyle.Secondary);
  });
  const discard = number ? [] : [button("Discard", discardButton.id({ game: game.id }), ButtonStyle.Danger)];
  const status = number
    ? lines("In the log (tap a round to correct it):", gameLines(game, calendar, number))
    : "Tap a round to enter it. One of you can fill in both hands, or each your own.";
  const sheet = await sheetMessage(game, calendar, lines(status, newGuestsLine(newGuests)));
  return { ...sheet, components: buttonRows([...buttons, ...discard], 3) };
}

/** The figures as text, and as a picture once there are any. */
export async function sheetMessage(game: Play, calendar: Calendar, below: string): Promise<Message> {
  const match = matchOf(game);
  const names = namesOf(game);
  const text = lines(
    `**${escapeMarkdown(names[0])}** vs **${escapeMarkdown(names[1])}**`,
    ...roundLines(match),
    "",
    `**${escapeMarkdown(totalLine(match, names))}**`,
    "",
    below,
  );
  const panel = embed("Lost Cities", text);
  if (match.isBlank) return { embeds: [panel] };

  const rounds = match.rounds.map(
    (round, index) => `Round ${index + 1}: ${round.map((entry) => entry?.score ?? "to come").join(" to ")}.`,
  );
  const picture = {
    name: "sheet.png",
    data: await drawSheet({ match, names, date: calendar.day(game.playedAt) }),
    description: `Score sheet of ${names.join(" against ")}. ${rounds.join(" ")} ${totalLine(match, names)}`,
  };
  return { embeds: [{ ...panel, image: { url: `attachment://${picture.name}` } }], files: [picture] };
}

function roundLines({ rounds }: Match): string[] {
  return rounds.map((round, index) => {
    if (round.every((entry) => entry === null)) return `Round ${index + 1}: to come`;
    const running = ([0, 1] as const).map((seat) =>
      sum(rounds.slice(0, index + 1).map((each) => each[seat]?.score ?? 0)),
    );
    const cards = round.map((entry) =>
      entry instanceof Hand ? expeditionScores(entry) : entry ? "total only" : "to come",
    );
    return lines(
      `Round ${index + 1}: ${round.map((entry) => entry?.score ?? "…").join(" vs ")}${index > 0 ? ` (so far ${running.join(" vs ")})` : ""}`,
      round.some((entry) => entry instanceof Hand) && `-# ${cards.join(" vs ")}`,
    );
  });
}

function totalLine({ totals: [first, second], isComplete, isBlank }: Match, names: readonly [string, string]): string {
  if (isBlank) return "No scores yet.";
  const total = `Total: ${first.score} vs ${second.score}.`;
  const lead = first.score - second.score;
  if (lead === 0) return `${total} ${isComplete ? "A shared win!" : "All level."}`;
  return `${total} ${names[lead > 0 ? 0 : 1]} ${isComplete ? "wins" : "leads"} by ${Math.abs(lead)}${isComplete ? "!" : "."}`;
}
