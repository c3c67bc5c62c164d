// A member takes the seat of the guest that someone typed their name for.
import { Refusal } from "../../../domain/refusal.ts";
import { changeGame, guestNamedLike } from "../../../domain/scores/game-changes.ts";
import { matchFields, matchOf, playersOf } from "../../../domain/scores/logged-game.ts";
import { escapeMarkdown } from "../../../interactions/replies/markdown.ts";
import { redraw } from "../../../interactions/replies/reply.ts";
import { claimButton } from "../../custom-ids.ts";
import { gameById } from "../find-game.ts";
import { showSheet } from "../match/show-sheet.ts";
import { mergeQuestion } from "./merge-view.ts";

export const claimSeat = claimButton.handle(async ({ game: id, guest: guestId }, { call, stores, now }) => {
  const { game, question } = await stores.change(async (locked) => {
    const open = await gameById(locked, id);
    const guest = guestNamedLike(open, call.user);
    if (guest?.id !== guestId) {
      throw new Refusal(
        "That seat is not free for you: it takes an open match, and a guest with your name. A player can change the seats under `Details`.",
      );
    }
    const member = await locked.roster.upsertMember(call.user);
    const pair = playersOf(open).map((player) => (player?.id === guest.id ? member : player));
    await locked.games.save(
      changeGame(open, { ...open, ...matchFields(matchOf(open), pair) }, { at: now, by: member }),
    );

    // Anyone can take a name, so it is for a moderator to say whose the guest's other games are.
    const history = await locked.involvement.countHistory(guest.id);
    const mayBeOnePerson = (await locked.involvement.countShared(guest.id, member.id)) === 0;
    if (mayBeOnePerson && history === 0) {
      await locked.imports.abandonStaging();
      await locked.roster.mergeUnplayed(guest, member);
    }
    const question =
      mayBeOnePerson && history > 0 ? mergeQuestion(guest, member, history, "For a moderator: give") : undefined;
    return { game: await gameById(locked, id), question };
  });
  const text = `-# ${escapeMarkdown(call.user.name)} has the seat now, and can tap their cards.`;
  return { ...redraw(call, await showSheet(stores, game, { text })), followUp: question };
});
