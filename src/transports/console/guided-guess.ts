// Guess a Card as questions and bare guesses, which end in the `/guess` commands.
import { playAgainButton } from "../../commands/custom-ids.ts";
import { parseNumber, parseSuit } from "../../domain/guess/card.ts";
import { parseChosenName } from "../../domain/guess/player.ts";
import type { Phase } from "../../domain/guess/position.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import type { Client } from "./client.ts";
import { ask, askOnce } from "./dialogue.ts";
import { personCalled } from "./people.ts";
import type { Look } from "./screen.ts";

export const GUESSES = {
  suit: { parse: parseSuit, allowed: "H, D, C or S" },
  number: { parse: parseNumber, allowed: "1 to 13, A, J, Q or K" },
} as const;

export async function playGuessACard(client: Client): Promise<void> {
  client.screen.print("Welcome! You get three tries at my card's suit, and four at its number.");
  const name = await ask(client, "What is your name? ", parseChosenName);
  client.user = personCalled(name);
  await client.run("guess start", { name }, "text");

  // A command at a question can move the game on or change the player, so each turn looks at the game again.
  while (client.board) {
    const phase = await client.place.guessPhase(client.user);
    client.screen.print("");
    if (phase) {
      await askGuess(client, phase);
      continue;
    }
    const wantsAnother = await askOnce(client, "Another game (y or n)? ", yesOrNo);
    if (wantsAnother) await client.click(playAgainButton.id({ owner: client.user.id }), "text");
    if (wantsAnother === false) return client.run("guess stop", {}, "text");
  }
}

async function askGuess(client: Client, phase: Phase): Promise<void> {
  const { parse, allowed } = GUESSES[phase];
  const typed = await askOnce(client, `Which ${phase} (${allowed})? `, (line) => {
    const guess = orRefusal(() => parse(line));
    if (guess instanceof Refusal) throw new Refusal(`${guess.message} That cost you nothing.`);
    return line;
  });
  if (typed !== undefined) await sendGuess(client, phase, typed, "text");
}

export async function sendGuess(client: Client, phase: Phase, typed: string, look?: Look): Promise<void> {
  const before = client.board;
  await client.run(`guess ${phase}`, { [phase]: typed }, look);
  // The old board's buttons would otherwise catch numbers that are meant for the menu.
  if (before && client.board !== before) before.controls = [];
}

function yesOrNo(line: string): boolean {
  if (/^(y|yes|play again)$/i.test(line)) return true;
  if (/^(n|no|stop)$/i.test(line)) return false;
  throw new Refusal("Type y for another game, or n to stop.");
}
