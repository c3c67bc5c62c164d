// A match's figures, as text and as a picture, and what it says is next.
import type { Log } from "../../../db/log/log.ts";
import { isolate } from "../../../domain/isolate.ts";
import { type StoredGame, seatedIn } from "../../../domain/log/game.ts";
import { headToHead } from "../../../domain/log/stats.ts";
import { Hand } from "../../../domain/lost-cities/hand.ts";
import type { Match } from "../../../domain/lost-cities/match.ts";
import { formatCount } from "../../../domain/text.ts";
import { escapeMarkdown, lines } from "../../../interactions/replies/markdown.ts";
import { pictures } from "../../../pictures/pictures.ts";
import { titleHeading } from "../../common/game-text.ts";
import type { Figures, SheetView } from "../figures.ts";
import { sideNames, standingOf } from "../standing.ts";

/** Beyond this many rounds, repeating the picture in text would not fit one phone screen. */
const ROUNDS_IN_TEXT = 3;

export async function matchFigures(game: StoredGame, match: Match, date: string, view: SheetView): Promise<Figures> {
  const names = sideNames(game, escapeMarkdown);
  const heading = lines(view.isInFull && titleHeading(game.title.name), `**${names[0]}** vs **${names[1]}**`);
  if (match.isBlank) return { text: heading };

  const rounds = roundLines(match, "…");
  const isLong = rounds.length > ROUNDS_IN_TEXT;
  const shown =
    view.isInFull && !isLong ? rounds.map((line, round) => lines(line, ...cardLines(match, round, names))) : rounds;
  const isLeftToPicture = pictures && isLong && !view.isInFull;
  const text = lines(heading, ...(isLeftToPicture ? [] : shown), `**${resultLine(game, match, names)}**`);
  if (!pictures) return { text };

  const { verdicts } = standingOf(game, match, names);
  const data = await pictures.drawMatch({
    colours: match.colours,
    cells: match.stored.cells,
    names: sideNames(game),
    verdicts,
    date,
  });
  const isolated = sideNames(game, isolate);
  const description = `Score sheet of ${isolated.join(" against ")}. ${roundLines(match, "not entered").join(". ")}. ${resultLine(game, match, isolated)}`;
  return { text, picture: { data, description } };
}

function roundLines({ rounds }: Match, missing: string): string[] {
  return rounds.flatMap((round, index) =>
    round.some(Boolean) ? `Round ${index + 1}: ${round.map((entry) => entry?.score ?? missing).join(" vs ")}` : [],
  );
}

function cardLines({ rounds }: Match, round: number, names: readonly string[]): string[] {
  return (rounds[round] ?? []).flatMap((entry, side) =>
    entry instanceof Hand ? `-# ${names[side]}: ${entry.expeditions.join("; ")}` : [],
  );
}

function resultLine(game: StoredGame, match: Match, names: readonly string[]): string {
  const { sentence = "" } = standingOf(game, match, names);
  return `Total: ${match.totals.map(Number).join(" vs ")}. ${sentence}`.trim();
}

export async function nextInMatch(log: Log, game: StoredGame, match: Match): Promise<string | undefined> {
  const names = sideNames(game, escapeMarkdown);
  const [first, second] = seatedIn(game);
  if (game.state !== "open") {
    if (!first || !second) return undefined;
    const filter = { title: game.title.id, players: [first.id, second.id] };
    const { ahead, behind, tied } = headToHead(await log.results(filter), first.id, second.id);
    const ties = tied ? ` (${formatCount(tied)} tied)` : "";
    return `Wins so far: ${names[0]} ${formatCount(ahead)}, ${names[1]} ${formatCount(behind)}${ties}`;
  }
  if (match.isBlank && !second) return "Who are you playing? Tap `Players`, or let them tap `Join`.";
  if (match.isBlank) {
    return lines(
      "After each round, tap a player's button and pick the cards that they laid. One of you can do both.",
      "-# Rather type the cards, or just a total? Tap the round.",
    );
  }
  const [awaited] = match.awaited;
  if (awaited) return `Waiting for ${names[awaited.side]}'s cards in round ${awaited.row + 1}.`;
  const lead = Number(match.totals[0]) - Number(match.totals[1]);
  return `${lead === 0 ? "Either of you" : names[lead > 0 ? 0 : 1]} starts round ${Number(match.nextRow) + 1}.`;
}
