import { ButtonStyle } from "discord.js";
import { GameLog } from "../../../db/scores/game-log.ts";
import type { StoredGame } from "../../../db/scores/game-rows.ts";
import { sum } from "../../../domain/numbers.ts";
import { Hand } from "../../../domain/scores/hand.ts";
import type { ScoreGame } from "../../../domain/scores/logged-game.ts";
import type { Match } from "../../../domain/scores/match.ts";
import type { Calendar } from "../../../domain/time/calendar.ts";
import { type Context, calendarOf } from "../../../interactions/command.ts";
import { button, buttonRows, embed } from "../../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import type { Message } from "../../../interactions/replies/reply.ts";
import { drawSheet } from "../../../pictures/sheet.ts";
import { discardButton, roundButton } from "../../custom-ids.ts";
import { listLines, seatName } from "../log/game-view.ts";
import { expeditionScores } from "./hand-view.ts";

export function matchOf({ match }: StoredGame): Match {
  if (!match) throw new TypeError("Only a match has a sheet");
  return match;
}

export function namesOf({ seats }: ScoreGame): [string, string] {
  const [first = "", second = ""] = seats.map(seatName);
  return [first, second];
}

/** The sheet with its round buttons. */
export async function sheetMessage(context: Context, stored: StoredGame, note?: string | false): Promise<Message> {
  const match = matchOf(stored);
  const calendar = await calendarOf(context);
  const logged = stored.isOpen ? undefined : await new GameLog(context.db, context.call.place).numbered(stored);
  const next = match.rounds.findIndex((round) => round.includes(null));
  const buttons = match.rounds.map((_, index) => {
    const id = roundButton.id({ game: stored.id, round: index + 1 });
    return button(`Round ${index + 1}`, id, index === next ? ButtonStyle.Primary : ButtonStyle.Secondary);
  });
  const discard = stored.isOpen ? [button("Discard", discardButton.id({ game: stored.id }), ButtonStyle.Danger)] : [];
  const status = logged
    ? lines("In the log (tap a round to correct it):", listLines(logged, calendar))
    : "Tap a round to enter it. One of you can fill in both hands, or each your own.";
  return {
    ...(await sheet(stored, calendar, lines(status, note))),
    components: buttonRows([...buttons, ...discard], 3),
  };
}

/** The figures as text, and as a picture once there are any. */
export async function sheet(stored: StoredGame, calendar: Calendar, below: string): Promise<Message> {
  const match = matchOf(stored);
  const names = namesOf(stored.game);
  const text = lines(
    `**${escapeMarkdown(names[0])}** vs **${escapeMarkdown(names[1])}**`,
    ...roundLines(match),
    "",
    `**${escapeMarkdown(standing(match, names))}**`,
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
    data: await drawSheet({ match, names, date: calendar.day(stored.game.playedAt) }),
    description: `Score sheet of ${names.join(" against ")}. ${rounds.join(" ")} ${standing(match, names)}`,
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

function standing({ totals: [first, second], isComplete, isBlank }: Match, names: readonly [string, string]): string {
  if (isBlank) return "No scores yet.";
  const total = `Total: ${first.score} vs ${second.score}.`;
  const lead = first.score - second.score;
  if (lead === 0) return `${total} ${isComplete ? "A shared win!" : "All level."}`;
  return `${total} ${names[lead > 0 ? 0 : 1]} ${isComplete ? "wins" : "leads"} by ${Math.abs(lead)}${isComplete ? "!" : "."}`;
}
