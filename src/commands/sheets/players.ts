// Who sits at a sheet.
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import { memberRef, refOf } from "../../domain/log/doubts.ts";
import {
  BLANK_SEAT,
  checkPlay,
  isMatch,
  MAX_SEATS,
  type Seat,
  type StoredGame,
  seatedIn,
} from "../../domain/log/game.ts";
import { readItems } from "../../domain/log/list-items.ts";
import { hasFinish } from "../../domain/log/outcome.ts";
import type { Player } from "../../domain/log/player.ts";
import { MATCH_SIDES } from "../../domain/lost-cities/match.ts";
import { range } from "../../domain/numbers.ts";
import { inField, mapAll, quote, Refusal } from "../../domain/refusal.ts";
import { losesCells, reseated, type Stamp, sheetOf, writeOn } from "../../domain/sheets/sheet-game.ts";
import { PICK_SEPARATOR } from "../../interactions/call.ts";
import { Form, picksIn } from "../../interactions/forms/form.ts";
import type { Context } from "../../interactions/handler.ts";
import { MENU_OPTIONS } from "../../interactions/replies/components.ts";
import { type Reply, redraw } from "../../interactions/replies/reply.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { gameById, othersThan, requireKept } from "../common/find.ts";
import { type Entry, loadDraft, withFixIt } from "../common/fix-it.ts";
import { guestsHint } from "../common/hints.ts";
import { playerOptionOf } from "../common/name-question.ts";
import { correctedIntro } from "../common/saved-game.ts";
import { seatsFingerprint } from "../common/who-won.ts";
import { joinTableButton, playersButton, playersForm, sameTableButton } from "../custom-ids.ts";
import { requireOpen } from "./ending.ts";
import {
  CELLS_LEFT_OUT,
  changeSheet,
  changeSheetByEntry,
  onSheet,
  type ShownSheet,
  seatOffer,
  sheetMessage,
} from "./sheet.ts";

export const PLAYERS_CHANGED =
  "Someone changed the players while your form was open. Press Fix it, and check who is ticked.";

export const playerControls = [
  joinTableButton.handle(async ({ game: id }, context) => {
    const { call, stores, now } = context;
    const read = await stores.log();
    const offer = await seatOffer(context, read, await gameById(read, id));
    if (offer) return offer;
    const saved = await stores.changeLog(async (log) => {
      const game = requireOpen(requireKept(await gameById(log, id)));
      const { caller } = log.roster;
      if (seatedIn(game).includes(caller)) throw new Refusal("You have a seat already. `Players` can take you off.");
      return saveSeats(log, game, withPlayers(game, game.seats, [caller]), { by: caller, now });
    });
    return redraw(call, await sheetMessage(await stores.log(), saved));
  }),

  sameTableButton.handle(({ game: id, from }, context) =>
    changeSheet(context, id, async (game, stamp, log) => {
      const last = await gameById(log, from);
      // Teams belong to a title.
      const hasTeams = last.title.id === game.title.id && !isMatch(game);
      const named = last.seats.filter(({ player }) => player);
      const table = named.map(({ player, team }) => ({ ...BLANK_SEAT, player, team: hasTeams ? team : null }));
      if (!sheetOf(game).isBlank) return { game };
      // Whoever opened the sheet may only be keeping the score. Anyone else has joined on purpose.
      const joined = seatedIn(game).filter((player) => player !== game.enteredBy);
      return saveSeats(log, game, withPlayers(game, table, joined), stamp);
    }),
  ),

  playersButton.handle(({ game: id, draft }, context) =>
    onSheet(context, id, async (game, log) => {
      const { typed = {}, prefills: refused = seatsMark([]) } = (await loadDraft(context, draft)) ?? {};
      // After Fix it, those who have joined since the refused form are ticked too.
      const unseen = seatedIn(game).slice(countIn(refused));
      const picked = [...new Set([...picksIn(typed.picked), ...unseen.map(refOf)])];
      const form = await playersFormOf(log, game, picked);
      const values = form.read({ picked: picked.join(PICK_SEPARATOR), players: typed.players });
      const prefills = seatsMark(seatedIn(game));
      return form.open(playersForm.id({ game: id, prefills, draft }), "Players", values);
    }),
  ),

  playersForm.handle(async ({ game, prefills, draft, fields }, context) => {
    const { call, stores } = context;
    const members = call.mentioned.filter(({ id }) => picksIn(fields.members).includes(id));
    const bot = members.find(({ isBot }) => isBot);
    const people = members.filter(({ isBot }) => !isBot);
    // An entry that has to wait for an answer finds them again by their ids.
    await stores.remember(people);
    const picked = [...picksIn(fields.picked), ...people.map(({ id }) => memberRef(id))];
    const typed = { picked: picked.join(PICK_SEPARATOR), players: fields.players };
    const mistake = bot && new Refusal(`${quote(bot.name)} is a bot. Pick the people who are playing.`);
    return seatPlayers(context, { typed, prefills, draft }, game, mistake);
  }),
];

/** Stands for the players that a form showed. Those who join while it is open come after them. */
function seatsMark(players: readonly Player[]): string {
  return `${players.length}-${fingerprint(players.map(refOf).join())}`;
}

function countIn(mark: string): number {
  return Number.parseInt(mark, 10);
}

async function playersFormOf(log: Log, game: StoredGame, picked: readonly string[]): Promise<Form<string>> {
  const waiting = log.roster.everyone.filter((player) => picked.includes(refOf(player)));
  const known = [...new Set([...seatedIn(game), ...waiting, ...(await othersThan(log, game))])].slice(0, MENU_OPTIONS);
  return new Form<string>({
    picked: {
      label: "Who is playing?",
      placeholder: "Tick everyone at the table",
      options: known.map(playerOptionOf),
      mostPicks: Math.min(known.length, MAX_SEATS),
    },
    members: { label: "Anyone else on Discord?", placeholder: "Pick members", picksMember: true, mostPicks: MAX_SEATS },
    players: { label: "Any new guests?", placeholder: "Sam, Kim", maxLength: 1000 },
  });
}

export function seatPlayers(context: Context, entry: Entry, id: number, mistake?: Refusal): Promise<Reply> {
  const fixId = (draft: number): string => playersButton.id({ game: id, draft });
  return withFixIt(context, { ...entry, fixId, resume: { kind: "players", game: id } }, async () => {
    if (mistake) throw mistake;
    return changeSheetByEntry(context, entry, id, (game, stamp, log) => {
      const shown = seatedIn(game).slice(0, countIn(String(entry.prefills)));
      if (seatsMark(shown) !== entry.prefills) throw new Refusal(PLAYERS_CHANGED);
      const picked = picksIn(entry.typed.picked);
      const stays = ({ player }: Seat): boolean => !player || !shown.includes(player) || picked.includes(refOf(player));
      const known = picked.flatMap((ref) => log.roster.everyone.find((player) => refOf(player) === ref) ?? []);
      const typed = inField("New guests", () => typedPlayers(log, entry.typed.players ?? ""));
      const seats = withPlayers(game, game.seats.filter(stays), [...known, ...typed]);
      log.doubts.requireSettled(seatedIn({ seats }));
      return saveSeats(log, game, seats, stamp);
    });
  });
}

function typedPlayers({ roster, doubts }: Log, text: string): Player[] {
  const has = (name: string): boolean => roster.called(name).length > 0;
  const hasLike = (name: string): boolean => roster.like(name).length > 0;
  return mapAll(readItems(text, { has, hasLike }), (item) => {
    if (!hasFinish(item)) return doubts.playerFor(item.name);
    throw new Refusal(
      `Here I need only names. If a number belongs to ${quote(item.name)}, end the name with a colon, like \`Sam 2:\`.`,
    );
  });
}

/** A match always has its two seats, and a newcomer takes one that has no name. */
function withPlayers(game: StoredGame, kept: readonly Seat[], players: readonly Player[]): Seat[] {
  const unnamed = { ...BLANK_SEAT, player: null };
  const newcomers = [...new Set(players)].filter((player) => !seatedIn({ seats: kept }).includes(player));
  if (!isMatch(game)) return [...kept, ...newcomers.map((player) => ({ ...unnamed, player }))];
  const seats = [...kept, ...range(kept.length, MATCH_SIDES - 1).map(() => unnamed)];
  const filled = seats.map((seat) => ({ ...seat, player: seat.player ?? newcomers.shift() ?? null }));
  return [...filled, ...newcomers.map((player) => ({ ...unnamed, player }))];
}

export async function saveSeats(
  log: LockedLog,
  game: StoredGame,
  seats: readonly Seat[],
  stamp: Stamp,
): Promise<ShownSheet> {
  checkPlay({ ...game, seats });
  if (seatsFingerprint({ ...game, seats }) === seatsFingerprint(game) && log.roster.newGuests.length === 0)
    return { game };
  const after = writeOn(game, reseated(game, seats), stamp, { seats });
  const isLoss = losesCells(game, after);
  const hints = [isLoss ? CELLS_LEFT_OUT : undefined, guestsHint(log.roster.newGuests)];
  const intro = game.state === "open" ? undefined : correctedIntro(game, after, log.calendar);
  const { change, ...saved } = await log.save(game, after, [], isLoss);
  // An answer about a name is a change too, but one that nobody would look for here.
  return { ...saved, change: isLoss || after.state !== "open" ? change : undefined, intro, hints };
}
