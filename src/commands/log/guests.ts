// Finding out who a guest really is, without a moderator: from the game that made them, or when a member turns up.
import { ButtonStyle } from "discord.js";
import type { Log } from "../../db/log/log.ts";
import type { Newcomer } from "../../db/members.ts";
import { refOf } from "../../domain/log/doubts.ts";
import { type StoredGame, seatedIn } from "../../domain/log/game.ts";
import type { Player } from "../../domain/log/player.ts";
import { guestsLike } from "../../domain/log/resemblance.ts";
import { quote, Refusal } from "../../domain/refusal.ts";
import { plural } from "../../domain/text.ts";
import type { Call } from "../../interactions/call.ts";
import { type Field, Form, LABEL_LENGTH } from "../../interactions/forms/form.ts";
import type { Context } from "../../interactions/handler.ts";
import { button, buttonRows, plainName } from "../../interactions/replies/components.ts";
import { bold, escapeMarkdown, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { gameById, othersThan, playerById } from "../common/find.ts";
import { playerOptionOf } from "../common/name-question.ts";
import { samePersonButton, whoIsButton, whoIsForm } from "../custom-ids.ts";
import { sheetMessage } from "../sheets/sheet.ts";
import { countGames, mayMerge, mergedMessage, mergeGuest, refuseShared } from "./merge.ts";

const NEWCOMERS_AT_ONCE = 50;

export const guestControls = [
  whoIsButton.handle(async ({ game: id, guest }, { stores }) => {
    const log = await stores.log();
    const game = await gameById(log, id);
    const guests = guestsIn(game, guest);
    const form = whoIsFormOf(guests, await othersThan(log, game));
    const [only, second] = guests;
    const title = only && !second ? `Who is ${plainName(only.name, LABEL_LENGTH - "Who is ?".length)}?` : "Who is it?";
    return form.open(whoIsForm.id({ game: id, guest: second ? 0 : Number(only?.id) }), title, form.read({}));
  }),

  whoIsForm.handle(async ({ game: id, guest: guestId, fields }, { call, stores }) => {
    const done = await stores.changeLog(async (log) => {
      const [guest] = guestsIn(await gameById(log, id), guestId || Number(fields.guest ?? -1)) as [Player];
      const target = pickedPlayer(log, call, fields);
      await refuseShared(log, guest, target);
      if (!(await mayMerge(log, call, guest))) {
        if (target.userId !== call.user.id) throw notYoursToSay(guest);
        return sameQuestion(guest, target, await countGames(log, guest));
      }
      const change = await mergeGuest(log, guest, await log.stored(target));
      return { change, intro: `${bold(guest.name)} is ${bold(target.name)} from now on.` };
    });
    if (!("change" in done)) return post(done);

    const log = await stores.log();
    const game = await gameById(log, id);
    if (game.state !== "logged" && game.state !== "open") return post({ content: done.intro });
    return redraw(call, await sheetMessage(log, { game, ...done }));
  }),

  samePersonButton.handle(({ guest: guestId, member: userId, isSame }, { call, stores }) =>
    stores.changeLog(async (log) => {
      const guest = playerById(log, guestId);
      const member = log.roster.byUserId(userId);
      if (guest.userId || !member) throw new Refusal("That member has been erased since, so nothing changed.");
      const isDenial = isSame !== "true";
      if (!(isDenial && userId === call.user.id) && !(await mayMerge(log, call, guest))) throw notYoursToSay(guest);
      if (isDenial)
        return redraw(call, { content: `${bold(member.name)} and the guest ${bold(guest.name)} stay two people.` });

      await refuseShared(log, guest, member);
      return redraw(call, mergedMessage(guest, member, await mergeGuest(log, guest, await log.stored(member))));
    }),
  ),
];

/** Asks the place, once, whether a member who has turned up is the guest of that name. */
export async function welcomeNewcomers({ stores }: Context, room: number): Promise<Message[]> {
  const [log, newcomers] = await Promise.all([stores.log(), stores.newcomers(NEWCOMERS_AT_ONCE)]);
  const questions = new Map<string, Message[]>();
  for (const newcomer of newcomers) {
    const own = (await questionsAbout(log, newcomer)).slice(0, room);
    // Those for whom there is no room are asked about after the next reply.
    if ([...questions.values(), own].flat().length > room) break;
    questions.set(newcomer.userId, own);
  }
  const claimed = await stores.claimNewcomers([...questions.keys()]);
  return claimed.flatMap((userId) => questions.get(userId) ?? []);
}

async function questionsAbout(log: Log, newcomer: Newcomer): Promise<Message[]> {
  const member = log.roster.byUserId(newcomer.userId);
  if (!member) return [];
  const questions: Message[] = [];
  for (const guest of guestsLike(member, newcomer.formerKeys, log.roster.everyone)) {
    const [games, shared] = await Promise.all([countGames(log, guest), countGames(log, guest, member)]);
    if (shared === 0) questions.push(sameQuestion(guest, member, games));
  }
  return questions;
}

function sameQuestion(guest: Player, member: Player, games: number): Message {
  const id = (isSame: boolean): string =>
    samePersonButton.id({ guest: guest.id, member: String(member.userId), isSame: String(isSame) });
  const username = member.username ? ` (${escapeMarkdown(`@${member.username}`)})` : "";
  return {
    content: lines(
      `👋 Is ${bold(member.name)}${username} the guest ${bold(guest.name)}, who has ${plural(games, "game")} here?`,
      "-# Someone who played with that guest can say so, or a moderator.",
    ),
    components: buttonRows([button("Same person", id(true), ButtonStyle.Primary), button("Two people", id(false))]),
  };
}

function notYoursToSay({ name }: Player): Refusal {
  return new Refusal(
    `Only someone else who played with the guest ${quote(name)}, or a moderator, can say who that is.`,
  );
}

/** The guest with this id, or for 0 all of the game's. */
function guestsIn(game: StoredGame, id: number): Player[] {
  const guests = seatedIn(game).filter((player) => !player.userId && [0, player.id].includes(id));
  if (guests.length === 0) throw new Refusal("That guest is no longer in this game. `Edit` shows who is.");
  return guests;
}

function whoIsFormOf(guests: readonly Player[], others: readonly Player[]): Form<string> {
  const select = (label: string, players: readonly Player[], isRequired: boolean): Field => ({
    label,
    placeholder: "Pick one",
    isRequired,
    options: players.map(playerOptionOf),
  });
  return new Form<string>({
    ...(guests.length > 1 && { guest: select("The guest", guests, true) }),
    member: { label: "Someone on Discord", placeholder: "Pick a member", picksMember: true },
    ...(others.length > 0 && { known: select("Or someone I know already", others, false) }),
  });
}

function pickedPlayer({ roster }: Log, call: Call, { member, known }: Partial<Record<string, string>>): Player {
  const bot = call.mentioned.find(({ id, isBot }) => id === member && isBot);
  if (bot) throw new Refusal(`${quote(bot.name)} is a bot. Pick the person who played.`);
  const picked = new Set([roster.byUserId(member ?? ""), roster.everyone.find((each) => refOf(each) === known)]);
  const [player, second] = [...picked].filter((each) => each !== undefined);
  if (!player || second) throw new Refusal("Pick one person, in either list. Nothing changed.");
  return player;
}
