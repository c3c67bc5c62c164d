// The menu's List, Add and Remove, as questions that end in the `/scores` commands.
import { removeButton } from "../../commands/custom-ids.ts";
import { PAGE_SIZE } from "../../commands/log/list.ts";
import { SEAT_FIELDS } from "../../commands/sheets/lost-cities/counts.ts";
import { MAX_COUNT } from "../../domain/lost-cities/player-score.ts";
import { range } from "../../domain/numbers.ts";
import type { Client } from "./client.ts";
import { ask, askOnce, wholeNumber } from "./dialogue.ts";

/** Returns how many games there are. */
export async function listGames(client: Client): Promise<number> {
  const count = await countGames(client);
  const last = Math.max(1, Math.ceil(count / PAGE_SIZE));
  for (const page of range(1, last)) await client.run("scores list", { page }, "text");
  return count;
}

async function countGames({ place, user }: Client): Promise<number> {
  return (await place.log(user)).count();
}

export async function addGame(client: Client): Promise<void> {
  const players = await ask(
    client,
    `How many players (1 to ${SEAT_FIELDS.length})? `,
    wholeNumber(1, SEAT_FIELDS.length),
  );
  const options: Record<string, string> = {};
  for (const [index, field] of SEAT_FIELDS.slice(0, players).entries()) {
    const askFor = (what: string): Promise<number> =>
      ask(client, `Player ${index + 1}, ${what}? `, wholeNumber(0, MAX_COUNT));
    const cards = await askFor("how many cards, wagers included");
    const points = cards && (await askFor("how many points"));
    const wagers = cards && (await askFor("how many wagers"));
    // With slashes, three numbers are counts beyond doubt.
    options[field] = [cards, points, wagers].join("/");
  }
  await client.run("scores add", options);
}

export async function removeGame(client: Client): Promise<void> {
  // A command at the question can change the log, so each try counts again.
  for (let count = await listGames(client); count > 0; count = await countGames(client)) {
    const number = await askOnce(client, "Remove which game (its number, or 0 for none)? ", wholeNumber(0, count));
    if (number === undefined) continue;
    const game = await (await client.place.log(client.user)).byNumber(number);
    // Typing the number was the decision, and Undo is on offer after it.
    return game ? client.click(removeButton.id({ game: game.id })) : client.run("scores remove", { number }, "text");
  }
}
