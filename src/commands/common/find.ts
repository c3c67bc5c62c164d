// From what was typed or pressed to a game, a player or a title, or else to the reason why there is none.
import type { Log } from "../../db/log/log.ts";
import { refOf } from "../../domain/log/doubts.ts";
import { isMatch, mayChange, type StoredGame, seatedIn } from "../../domain/log/game.ts";
import type { Player } from "../../domain/log/player.ts";
import { listCandidates } from "../../domain/log/roster.ts";
import { MAX_TITLE_LENGTH, type Title } from "../../domain/log/title.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { isUnfinished } from "../../domain/sheets/sheet-game.ts";
import type { Call } from "../../interactions/call.ts";
import type { Option } from "../../interactions/command.ts";
import { MENU_OPTIONS } from "../../interactions/replies/components.ts";

type TextOption = Extract<Option, { type: "text" }>;

const RECENT_GAMES = 50;

/** Discord counts an emoji as two characters. */
export const TITLE_INPUT_LENGTH = 2 * MAX_TITLE_LENGTH;

export const GAME_NUMBER = { type: "integer", description: "The game's number in /scores list" } as const;

export const DATE_OPTION = {
  type: "text",
  description: "When it was played: yesterday, friday 8pm, 2021-08-31 (default: now)",
  maxLength: 100,
} as const;

export const DATE_FIELD = { label: "Date", placeholder: "yesterday", maxLength: DATE_OPTION.maxLength } as const;
export const TITLE_FIELD = { label: "Game", placeholder: "Azul", maxLength: TITLE_INPUT_LENGTH } as const;

export function playerOption(description: string): TextOption {
  return {
    type: "text",
    description,
    maxLength: 100,
    suggest: async (typed, { stores }) => (await stores.log()).roster.suggest(typed),
  };
}

export function titleOption(description: string): TextOption {
  return {
    type: "text",
    description,
    maxLength: TITLE_INPUT_LENGTH,
    suggest: async (typed, { stores }) => (await stores.log()).titles.like(typed),
  };
}

export async function gameByNumber(log: Log, number: number): Promise<StoredGame> {
  const game = await log.byNumber(number);
  if (game) return game;
  const count = await log.count();
  const advice = count === 0 ? "No games are in the log yet." : `Use a number from 1 to ${count}.`;
  throw new Refusal(`There is no game ${number}. ${advice}`);
}

/** The game that a button or form is bound to. It may be out of the log. */
export async function gameById(log: Log, id: number): Promise<StoredGame> {
  const game = await log.byId(id);
  if (!game) throw new Refusal("That game no longer exists. `/scores list` shows those that do.");
  return game;
}

export async function gameToChange(log: Log, call: Call, id: number): Promise<StoredGame> {
  return requireChangeable(await gameById(log, id), call);
}

export function requireChangeable(game: StoredGame, call: Call): StoredGame {
  if (!mayChange(game, call)) {
    const how = isMatch(game) ? "ask one of them to press `Details` and type your name" : "tap `Join`";
    const wayIn = game.state === "open" ? ` If you are playing, ${how}.` : "";
    throw new Refusal(`Only this game's players, the person who entered it, or a moderator can do that.${wayIn}`);
  }
  return requireKept(game);
}

export function requireKept(game: StoredGame): StoredGame {
  if (game.state === "open" || game.state === "logged") return game;
  const gone = isUnfinished(game) ? "sheet was already discarded" : "game was already removed";
  throw new Refusal(`That ${gone}, so nothing changed. \`/scores history\` brings it back.`);
}

/** Those whom the place knows and who are not in this game. Whoever played last comes first. */
export async function othersThan(log: Log, game: StoredGame): Promise<Player[]> {
  const recent = (await log.newest(RECENT_GAMES)).flatMap(seatedIn);
  const seated = seatedIn(game).map(refOf);
  const others = [...new Set([...recent, ...log.roster.everyone])].filter((each) => !seated.includes(refOf(each)));
  return others.slice(0, MENU_OPTIONS);
}

/** For commands that only read, where an unknown name is a mistake and not a new guest. */
export function knownPlayer({ roster }: Log, text: string): Player {
  const player = roster.findKnown(text);
  if (player && player.id > 0) return player;
  throw new Refusal(`${quote(player?.name ?? text)} has no games here yet. \`/scores standings\` shows who has.`);
}

/** The same for a title. */
export function knownTitle({ titles }: Log, text: string | undefined): Title | undefined {
  if (text === undefined) return undefined;
  const { sure, candidates } = titles.fit(text);
  const title = sure ?? (candidates.length === 1 ? candidates[0] : undefined);
  if (title) return title;
  if (candidates.length > 1)
    throw new Refusal(`${quote(text)} could be ${listCandidates(candidates)}. Pick a suggestion.`);
  const [like] = titles.like(text);
  const advice = like ? `Did you mean ${quote(like)}?` : "Pick one of the suggestions, or leave `game` out for all.";
  throw new Refusal(`No game in the log is called ${quote(text)}. ${advice}`);
}

/** The player whose id a button holds. */
export function playerById({ roster }: Log, id: number): Player {
  const player = roster.byId(id);
  if (player && roster.owners(player.name).includes(player)) return player;
  throw new Refusal("That player has been merged or erased since. Send the command again.");
}

/** The title whose id a button holds. */
export function titleById({ titles }: Log, id: number): Title {
  const title = titles.byId(id);
  if (title && titles.named(title.name) === title) return title;
  throw new Refusal("That title has been joined to another, or has no games left. Send the command again.");
}
