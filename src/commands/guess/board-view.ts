import { ButtonStyle } from "discord.js";
import { numberLabel, numberName, suitName, suitSymbol } from "../../domain/guess/card.ts";
import type { Phase } from "../../domain/guess/position.ts";
import type { Board, Move } from "../../domain/guess/session.ts";
import { type Button, button, buttonRows } from "../../interactions/replies/components.ts";
import { bold, lines } from "../../interactions/replies/markdown.ts";
import type { Message } from "../../interactions/replies/reply.ts";
import { guessButton } from "../custom-ids.ts";

export function guessName(phase: Phase, guess: number): string {
  return phase === "suit" ? suitName(guess) : numberName(guess);
}

export function moveLines({ moves, suit }: Board): string[] {
  return moves.map((move) => {
    const guess = guessName(move.from.phase, move.guess);
    if (move.verdict === "right") return `✅ ${guess} is right`;
    return `❌ ${guess} is wrong (-${move.from.nextPenalty})${clue(move, suit)}`;
  });
}

function clue({ from, to, guess, verdict }: Move, suit: number | undefined): string {
  if (from.phase === "number") return to.outcome ? "" : `: it is ${verdict} than ${bothWays(guess)}`;
  return suit && to.phase === "number" ? `: the suit is ${suitName(suit)}` : "";
}

/** `7`, or `12 (Queen)`: a hint compares numbers, and the buttons show letters. */
function bothWays(number: number): string {
  return numberName(number) === String(number) ? String(number) : `${number} (${numberName(number)})`;
}

export interface BoardView {
  readonly board: Board;
  readonly owner: string;
  readonly name: string;
  readonly turn: number;
  readonly note: string | undefined;
}

export function boardMessage({ board, owner, name, turn, note }: BoardView): Message {
  const { position, suit } = board;
  const buttons = position.choices.map((value): Button => {
    const id = guessButton.id({ owner, turn, value });
    const disabled = !position.candidates.includes(value);
    const style = disabled ? ButtonStyle.Secondary : ButtonStyle.Primary;
    const choice = button(suit ? numberLabel(value) : suitName(value), id, style);
    if (disabled) choice.disabled = true;
    if (!suit) choice.emoji = { name: `${suitSymbol(value)}\ufe0f` };
    return choice;
  });
  return {
    content: lines(
      note,
      `${bold(name)}, ${suit ? `which of the ${suitName(suit)} is it?` : "which suit is my card?"}`,
      ...moveLines(board),
      `**Points: ${position.points}** · Attempts left: ${position.attemptsLeft} · A miss costs ${position.nextPenalty}`,
    ),
    // Four named suits do not fit across a phone.
    components: suit ? buttonRows(buttons) : buttonRows(buttons, 2),
  };
}
