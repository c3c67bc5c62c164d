// A sheet as a message that the whole table writes on.
import { isDeepStrictEqual } from "node:util";
import { ButtonStyle } from "discord.js";
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import {
  type GameRow,
  guestNamedLike,
  isMatch,
  mapGame,
  mayChange,
  minuteOf,
  type StoredGame,
  seatedIn,
} from "../../domain/log/game.ts";
import { shownName } from "../../domain/log/player.ts";
import { Match } from "../../domain/lost-cities/match.ts";
import { Refusal } from "../../domain/refusal.ts";
import { type Stamp, sheetOf } from "../../domain/sheets/sheet-game.ts";
import type { Context } from "../../interactions/handler.ts";
import { type ActionRow, button } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, formatNames, lines } from "../../interactions/replies/markdown.ts";
import { type Message, type Reply, redraw } from "../../interactions/replies/reply.ts";
import { gameById, gameToChange, requireChangeable } from "../common/find.ts";
import { changeByEntry, type Entry } from "../common/fix-it.ts";
import type { Hint } from "../common/hints.ts";
import { tellOf } from "../common/news-text.ts";
import { gameMessage, lowestWinsOffer, type SavedGame, undoOf, whoIsOffer } from "../common/saved-game.ts";
import { claimButton, sameTableButton } from "../custom-ids.ts";
import { figuresMessage, type SheetView } from "./figures.ts";
import { matchControls } from "./lost-cities/match-buttons.ts";
import { nextInMatch } from "./lost-cities/match-view.ts";
import { nextOnPoints } from "./points-view.ts";
import { pointsControls } from "./sheet-buttons.ts";

const NAMES_OF_LAST_TABLE = 6;
export const CELLS_LEFT_OUT: Hint = { text: "⚠️ Some scores have no place on the sheet now. `Undo` brings them back." };
const GONE = { content: "That sheet was taken away. `/scores history` brings it back." };

export interface ShownSheet extends SavedGame, SheetView {
  /** They stand in for the sheet's own, until it is next drawn. */
  readonly controls?: ActionRow[];
}

/** Shows any game: as its sheet, if it has one. Call it after the commit, so that nobody waits for its picture. */
export async function sheetMessage(log: Log, shown: ShownSheet): Promise<Message> {
  const { game } = shown;
  const isKept = game.state === "open" || game.state === "logged";
  const message = isKept ? await (game.sheet ? drawnSheet : gameMessage)(log, shown) : GONE;
  const ifOutdated = async (): Promise<Message | undefined> => {
    const current = await log.byId(game.id);
    if (!current || isDeepStrictEqual(rowOf(current), rowOf(game))) return undefined;
    return sheetMessage(log, { game: current });
  };
  return { ...message, ifOutdated };
}

function rowOf(game: StoredGame): GameRow {
  return mapGame(game, ({ id }: { id: number }) => id, game.title.id);
}

export async function drawnSheet(log: Log, shown: ShownSheet): Promise<Message> {
  const { game, change, intro } = shown;
  const sheet = sheetOf(game);
  const hints = (shown.hints ?? []).filter((hint) => hint !== undefined);
  const [next, told, sameTable] = await Promise.all([
    sheet instanceof Match ? nextInMatch(log, game, sheet) : nextOnPoints(game, sheet),
    game.state === "logged" ? tellOf(log, game, shown.others) : undefined,
    sheet.isBlank && seatedIn(game).length === 1 ? sameTableOffer(log, game) : undefined,
  ]);
  const below = lines(
    next,
    sameTable?.text,
    told?.news,
    told && `-# In the log as game ${told.number}, ${minuteOf(game, log.calendar)}`,
    ...hints.map(({ text }) => text),
  );
  // A sheet of points has buttons enough while it is being filled in.
  const isUnderWay = game.state === "open" && !sheet.isBlank && !(sheet instanceof Match);
  const extras = {
    offers: [...hints.flatMap((hint) => hint.button ?? []), ...lowestWinsOffer(log, game)],
    asides: [...(change ? [undoOf(change)] : []), ...(isUnderWay ? [] : whoIsOffer(log, game))],
    sameTable: sameTable?.button ? [sameTable.button] : [],
  };
  const own =
    sheet instanceof Match ? matchControls(game, sheet, extras) : pointsControls(game, sheet, extras, shown.until);
  return {
    ...(await figuresMessage(game, sheet, log.calendar, below, shown)),
    content: intro,
    components: shown.controls ?? own,
  };
}

/** The last game of whoever opened the sheet, or else the place's. */
async function sameTableOffer(log: Log, game: StoredGame): Promise<Hint | undefined> {
  const [own] = await log.newest(1, { involving: game.enteredBy?.id });
  const [last] = own ? [own] : await log.newest(1);
  const players = last ? seatedIn(last) : [];
  const fits = isMatch(game) ? players.length === game.seats.length : players.length > 1;
  if (!last || !fits) return undefined;
  return {
    text: `-# Same table: ${formatNames(players.map(shownName), NAMES_OF_LAST_TABLE)}`,
    button: button("Same table", sameTableButton.id({ game: game.id, from: last.id }), ButtonStyle.Success),
  };
}

type SheetChange = (game: StoredGame, stamp: Stamp, log: LockedLog) => Promise<ShownSheet>;

/** Changes a game that the caller may change, by what a form sent, and gives the game as it then is. */
export async function changeSheetByEntry(
  context: Context,
  entry: Entry,
  id: number,
  change: SheetChange,
): Promise<Message> {
  const { call, stores, now } = context;
  const shown = await changeByEntry(context, entry, async (log) =>
    change(await gameToChange(log, call, id), { by: log.roster.caller, now }, log),
  );
  return sheetMessage(await stores.log(), shown);
}

/** The same for a button or a menu. */
export async function changeSheet(context: Context, id: number, change: SheetChange): Promise<Reply> {
  return redraw(context.call, await changeSheetByEntry(context, { typed: {}, draft: 0 }, id, change));
}

/**
 * On an open sheet, a member who has a guest's name is offered that seat, once. The offer is made on the sheet
 * itself, so that taking it can redraw the sheet.
 */
export async function seatOffer({ call }: Context, log: Log, game: StoredGame): Promise<Reply | undefined> {
  const guest = guestNamedLike(game, call.user);
  const claim = claimButton.id({ game: game.id, guest: guest?.id ?? 0 });
  if (!guest || call.origin?.customIds.includes(claim)) return undefined;
  const offer = {
    text: `👋 ${bold(call.user.name)}, are you the guest ${escapeMarkdown(guest.name)}? Then take the seat.`,
    button: button("That's me", claim, ButtonStyle.Success),
  };
  return redraw(call, await sheetMessage(log, { game, hints: [offer] }));
}

/** Runs what a button on a game does, if the caller may change it. */
export async function onSheet(
  context: Context,
  id: number,
  run: (game: StoredGame, log: Log) => Reply | Promise<Reply>,
): Promise<Reply> {
  const { call, stores } = context;
  const log = await stores.log();
  const game = await gameById(log, id);
  const offer = await seatOffer(context, log, game);
  if (offer) return offer;
  if (guestNamedLike(game, call.user) && !mayChange(game, call)) {
    throw new Refusal("If you are playing, press `That's me` on the sheet first.");
  }
  // The players can then seat the caller by name.
  if (game.state === "open" && !mayChange(game, call)) await stores.remember([call.user]);
  return run(requireChangeable(game, call), log);
}
