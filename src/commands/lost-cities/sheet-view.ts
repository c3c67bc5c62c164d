// A match's figures, as text and as a picture.
import { isolate } from "../../domain/isolate.ts";
import { minuteOf, type Play } from "../../domain/log/game.ts";
import { listedWinners, outcomeOf } from "../../domain/log/outcome.ts";
import { seatName } from "../../domain/log/player.ts";
import type { HeadToHead } from "../../domain/log/stats.ts";
import { matchOf } from "../../domain/lost-cities/calculator.ts";
import { Hand } from "../../domain/lost-cities/hand.ts";
import { MATCH_SEATS, type Match, type MatchSeat } from "../../domain/lost-cities/match.ts";
import { formatCount } from "../../domain/text.ts";
import type { Calendar } from "../../domain/time/calendar.ts";
import { embed } from "../../interactions/replies/components.ts";
import { escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { pictures } from "../../pictures/pictures.ts";
import { noteFooter, titleHeading } from "../common/game-text.ts";

/** Beyond this many rounds, repeating the picture in text would not fit one phone screen. */
const ROUNDS_IN_TEXT = 3;

type Names = readonly [string, string];

export function namesOf({ seats }: Play, format: (name: string) => string = String): Names {
  const [first = "", second = ""] = seats.map((seat, index) => format(seatName(seat, index)));
  return [first, second];
}

export function playedSheetMessage(game: Play, calendar: Calendar, below: string): Promise<Message> {
  const rounds = roundLines(matchOf(game), "…");
  return drawnSheet(game, calendar, pictures && rounds.length > ROUNDS_IN_TEXT ? [] : rounds, below);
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
  return drawnSheet(game, calendar, rounds, below, titleHeading(game.title.name));
}

/** The figures as text, and as a picture once there are any. */
async function drawnSheet(
  game: Play,
  calendar: Calendar,
  rounds: readonly string[],
  below: string,
  above?: string,
): Promise<Message> {
  const match = matchOf(game);
  const names = namesOf(game, escapeMarkdown);
  const heading = `**${names[0]}** vs **${names[1]}**`;
  const figures = match.isBlank ? [] : [...rounds, `**${resultLine(game, match, names)}**`];
  const text = embed(undefined, lines(above, heading, ...figures, below), noteFooter(game));
  if (match.isBlank || !pictures) return { embeds: [text] };

  const data = await pictures.drawSheet({
    sheet: match.sheet,
    names: namesOf(game),
    verdicts: MATCH_SEATS.map((seat) => verdictOf(game, match, seat)),
    date: calendar.reading(game).slice(0, "2021-08-31".length),
  });
  const isolated = namesOf(game, isolate);
  const description = `Score sheet of ${isolated.join(" against ")}. ${roundLines(match, "not entered").join(". ")}. ${resultLine(game, match, isolated)}`;
  const picture = { name: "sheet.png", data, description };
  return { embeds: [{ ...text, image: { url: `attachment://${picture.name}` } }], files: [picture] };
}

function roundLines({ rounds }: Match, missing: string): string[] {
  return rounds.flatMap((round, index) =>
    round.some(Boolean) ? `Round ${index + 1}: ${round.map((entry) => entry?.score ?? missing).join(" vs ")}` : [],
  );
}

/** A person may have named another winner than the totals would. */
function resultLine(
  game: Play,
  { totals: [first, second], leader, isComplete, isLopsided }: Match,
  names: Names,
): string {
  const total = `Total: ${first.score} vs ${second.score}.`;
  const lead = Math.abs(first.score - second.score);
  if (isLopsided) return total;
  if (!isComplete) return `${total} ${leader === undefined ? "All level." : `${names[leader]} leads by ${lead}.`}`;

  const { kind } = outcomeOf(game);
  if (kind !== "contest") return kind === "draw" ? `${total} A draw!` : total;
  const winner = Number(listedWinners(game)[0]) - 1;
  return `${total} ${names[winner]} wins${winner === leader ? ` by ${lead}` : ""}!`;
}

/** What the picture says under a player's total. */
function verdictOf(game: Play, { leader, isComplete, isLopsided }: Match, seat: MatchSeat): string | undefined {
  if (isLopsided) return undefined;
  if (!isComplete && leader === undefined) return "level";
  if (!isComplete) return leader === seat ? "leads" : undefined;
  if (outcomeOf(game).kind === "draw") return "draw";
  return listedWinners(game).includes(seat + 1) ? "★ winner" : undefined;
}

export function nextStep(game: Play): string {
  const match = matchOf(game);
  const names = namesOf(game, escapeMarkdown);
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

export function loggedLines(game: Play, calendar: Calendar, number: number, record: HeadToHead | undefined): string {
  const names = namesOf(game, escapeMarkdown);
  const tied = record?.tied ? ` (${formatCount(record.tied)} tied)` : "";
  return lines(
    record && `Wins so far: ${names[0]} ${formatCount(record.ahead)}, ${names[1]} ${formatCount(record.behind)}${tied}`,
    `-# In the log as game ${number}, ${minuteOf(game, calendar)}`,
  );
}
