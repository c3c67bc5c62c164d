// Giving a guest's games to the player who they really are: by a moderator, or by a member who takes their own seat.
import { ButtonStyle } from "discord.js";
import type { LockedLog } from "../../db/log/locked-log.ts";
import type { Log } from "../../db/log/log.ts";
import { type Change, mergeSteps } from "../../domain/log/change.ts";
import { changeGame, guestNamedLike, KEPT_STATES } from "../../domain/log/game.ts";
import { type Player, shownName } from "../../domain/log/player.ts";
import { quote, Refusal, spelling } from "../../domain/refusal.ts";
import { isUnfinished } from "../../domain/sheets/sheet-game.ts";
import { plural } from "../../domain/text.ts";
import type { Call } from "../../interactions/call.ts";
import { command } from "../../interactions/command.ts";
import { button, buttonRows } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { gameById, playerById, playerOption } from "../common/find.ts";
import { changeMessage } from "../common/saved-game.ts";
import { cancelMergeButton, claimButton, mergeButton } from "../custom-ids.ts";
import { sheetMessage } from "../sheets/sheet.ts";

export const merge = command({
  name: "scores merge",
  description: "Give a guest's games to a member or another guest (moderators)",
  options: {
    from: { ...playerOption("The guest"), required: true },
    into: { ...playerOption("Who they really are"), required: true },
  },
  run({ from, into }, { call, stores }) {
    requireModerator(call);
    return stores.changeLog(async (log) => {
      const guest = log.roster.findGuest(from);
      if (!guest) {
        const name = log.roster.fit(from).sure?.name ?? from;
        throw new Refusal(`No guest here is called ${quote(name)}. \`from\` must be a guest, not a member.`);
      }
      const found = log.roster.findKnown(into, (player) => player !== guest);
      if (!found) {
        throw new Refusal(
          `No other player here is called ${quote(into)}. To correct a name, use ${spelling(`/scores rename from:${guest.name} to:${into}`)}. To join two players, pick a suggestion for \`into\`.`,
        );
      }
      const target = await log.stored(found);
      await refuseShared(log, guest, target);
      return post(mergeQuestion(guest, target, await countGames(log, guest)));
    });
  },
});

export const mergeControls = [
  mergeButton.handle(({ from, into }, { call, stores }) => {
    requireModerator(call);
    return stores.changeLog(async (log) => {
      const guest = playerById(log, from);
      const target = playerById(log, into);
      if (guest.userId) throw new Refusal("Only a guest can be merged, not a member.");
      await refuseShared(log, guest, target);
      return redraw(call, mergedMessage(guest, target, await mergeGuest(log, guest, target)));
    });
  }),

  cancelMergeButton.handle((_, { call }) => {
    requireModerator(call);
    return redraw(call, { content: "Cancelled." });
  }),

  claimButton.handle(async ({ game: id, guest: guestId }, { call, stores, now }) => {
    const change = await stores.changeLog(async (log) => {
      const open = await gameById(log, id);
      const guest = guestNamedLike(open, call.user);
      if (guest?.id !== guestId) {
        throw new Refusal(
          "That seat is not free for you: it takes an open sheet, and a guest with your name. A player can change the seats under `Details`.",
        );
      }
      const member = await log.stored(log.roster.caller);
      const games = await log.newest(await countGames(log, guest), { players: [guest.id], state: KEPT_STATES });
      const mayBeOnePerson = (await countGames(log, guest, member)) === 0;
      if (mayBeOnePerson && games.every(isUnfinished)) return mergeGuest(log, guest, member);

      const seats = open.seats.map((seat) => (seat.player?.id === guest.id ? { ...seat, player: member } : seat));
      // Anyone can take a name, so the guest's other games stay theirs until the place has been asked.
      return (await log.save(open, changeGame(open, { seats }, member, now))).change;
    });
    const log = await stores.log();
    const hints = [{ text: `-# ${escapeMarkdown(call.user.name)} has the seat now, and can fill it in.` }];
    return redraw(call, await sheetMessage(log, { game: await gameById(log, id), change, hints }));
  }),
];

function requireModerator({ isModerator }: Call): void {
  if (isModerator) return;
  throw new Refusal(
    "Only a moderator can merge players. That takes Manage Messages or Manage Server. To correct a guest's name, use `/scores rename`.",
  );
}

/**
 * A player of the guest's games can say who that was, and so can whoever entered all of them. A nickname cannot take a
 * history, because nobody can be a guest with whom they have sat in a game.
 */
export async function mayMerge(log: Log, call: Call, guest: Player): Promise<boolean> {
  if (call.isModerator) return true;
  const { caller } = log.roster;
  const [together, withoutCaller] = await Promise.all([
    countGames(log, guest, caller),
    log.count({ players: [guest.id], without: caller.id, state: KEPT_STATES }),
  ]);
  return withoutCaller === 0 || together > 0;
}

/** The games that all these players sat in, with removed games and open sheets. */
export function countGames(log: Log, ...players: Player[]): Promise<number> {
  return log.count({ players: players.map(({ id }) => id), state: KEPT_STATES });
}

export async function refuseShared(log: Log, guest: Player, target: Player): Promise<void> {
  const shared = await countGames(log, guest, target);
  if (shared === 0) return;
  throw new Refusal(
    `${quote(guest.name)} and ${quote(target.name)} both sat in ${plural(shared, "game")} (counting removed games and open sheets), so they cannot be one person.`,
  );
}

export async function mergeGuest(log: LockedLog, guest: Player, target: Player): Promise<Change> {
  const games = await log.ids({ players: [guest.id], state: KEPT_STATES });
  return log.apply(mergeSteps(log.roster.rowOf(guest), target, games));
}

export function mergedMessage(guest: Player, target: Player, change: Change): Message {
  const text = `Merged: ${describe(target)} now has every game of ${describe(guest)}, and answers to both names.`;
  return changeMessage(text, change);
}

function describe(player: Player): string {
  return player.userId ? `member ${bold(shownName(player))}` : `guest ${bold(player.name)}`;
}

function mergeQuestion(guest: Player, target: Player, games: number): Message {
  return {
    content: `Give the ${plural(games, "game")} of ${describe(guest)} to ${describe(target)}?`,
    components: buttonRows([
      button("Merge", mergeButton.id({ from: guest.id, into: target.id }), ButtonStyle.Primary),
      button("Cancel", cancelMergeButton.id({})),
    ]),
  };
}
