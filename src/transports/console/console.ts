import { keepRefusal, orRefusal, quote, Refusal } from "../../domain/refusal.ts";
import type { Router } from "../../interactions/router.ts";
import { Client } from "./client.ts";
import { complete } from "./complete.ts";
import { isNumber, Leaving, readLine, wholeNumber } from "./dialogue.ts";
import { GUESSES, playGuessACard, sendGuess } from "./guided-guess.ts";
import { addGame, listGames, removeGame } from "./guided-log.ts";
import { Keyboard, type Terminal } from "./keyboard.ts";
import type { ConsolePlace } from "./place.ts";
import { opensGames, Screen } from "./screen.ts";

const MENU: readonly { readonly label: string; run(client: Client): Promise<unknown> }[] = [
  { label: "List games", run: listGames },
  { label: "Add a game of Lost Cities", run: addGame },
  { label: "Remove a game", run: removeGame },
  { label: "Play Guess a Card", run: playGuessACard },
  { label: "Exit", run: () => Promise.reject(new Leaving("shell")) },
];
const MENU_TEXT = [
  ...MENU.map(({ label }, index) => `  ${index + 1}) ${label}`),
  "Type a number, a command like /scores add, or help.",
].join("\n");

/** The menu and the commands, in a terminal or from a pipe. */
export async function playInTerminal(
  router: Router,
  place: ConsolePlace,
  terminal: Terminal,
  filesDir: string,
): Promise<{ hasUnanswered: boolean }> {
  const screen = new Screen((text) => void terminal.output.write(`${text}\n`), filesDir);
  const keyboard = new Keyboard(terminal, (line) => complete(line, screen.labels));
  const client = new Client(router, place, keyboard, screen);
  for (;;) {
    screen.print(`\n${MENU_TEXT}`);
    try {
      await MENU[(await readChoice(client)) - 1]?.run(client);
    } catch (error) {
      if (!(error instanceof Leaving)) throw error;
      if (error.to === "shell") break;
    }
  }
  keyboard.close();
  return { hasUnanswered: client.hasUnanswered };
}

/** Runs commands, presses and guesses until a line is a choice from the menu. */
async function readChoice(client: Client): Promise<number> {
  const { screen } = client;
  const beforeMenu = screen.last;
  for (;;) {
    const line = await readLine(client, `${client.user.name}> `);
    if (!line) continue;
    const choice = await act(client, line, screen.last === beforeMenu).catch(keepRefusal);
    if (typeof choice === "number") return choice;
    if (choice) screen.warn(choice);
    screen.print("");
  }
}

/** A number goes to the menu while that is the last thing shown, and later only if nothing else could want it. */
async function act(client: Client, line: string, isMenuLast: boolean): Promise<number | undefined> {
  const choose = (): number => wholeNumber(1, MENU.length)(line);
  if (isMenuLast && isNumber(line)) return choose();
  if (await client.press(line)) return undefined;

  const { board } = client;
  const { last } = client.screen;
  const phase = board && (await client.place.guessPhase(client.user));
  if (phase && !(orRefusal(() => GUESSES[phase].parse(line)) instanceof Refusal)) {
    await sendGuess(client, phase, line);
    return undefined;
  }
  // One guess too many, or a game that is not in the picker, must not start something else.
  const isGameLast = !isMenuLast && board !== undefined && board === last?.message;
  const isPickerLast = last?.message.controls.some((control) => "options" in control && !opensGames(control));
  if (isNumber(line) && !isGameLast && !isPickerLast) return choose();
  const hint = phase && isGameLast ? `Type ${GUESSES[phase].allowed}.` : "Type menu or help to see what you can do.";
  throw new Refusal(`There is no button ${quote(line)}. ${hint}`);
}
