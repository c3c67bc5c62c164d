import type { Stores } from "../../../db/stores.ts";
import { inField, orRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import { checkPlay } from "../../../domain/scores/game-changes.ts";
import { LOST_CITIES_SEATS } from "../../../domain/scores/logged-game.ts";
import { LOST_CITIES, parseTitle, type Title } from "../../../domain/scores/title.ts";
import type { Call } from "../../../interactions/call.ts";
import type { Context, HandlerResult } from "../../../interactions/handler.ts";
import { post, redraw } from "../../../interactions/replies/reply.ts";
import { cancelJoinButton, joinButton } from "../../custom-ids.ts";
import { titleByKey } from "./find-title.ts";
import { joinedMessage, joinQuestion, renamedMessage } from "./rename-title-view.ts";

/** Renames a title or, if another has the new name, asks whether to join the two. */
export function renameTitle({ call }: Context, from: Title, to: string): HandlerResult {
  const name = inField("to", () => parseTitle(to));
  return {
    placeholder: post({ content: "Renaming…" }),
    work: (stores) =>
      stores.change(async (locked) => {
        const title = await titleToChange(locked, call, from.key);
        const other = await locked.titles.byName(name);
        if (other && other.key !== title.key) {
          await refuseMisfits(locked, title, other);
          return [joinQuestion(title, other, await locked.games.count({ titleKey: title.key }))] as const;
        }
        // An import under way has matched its titles already.
        await locked.imports.abandonStaging();
        await locked.titles.rename(title, name);
        return [renamedMessage(title, name)] as const;
      }),
  };
}

export const joinControls = [
  joinButton.handle(({ from, into }, { call }) => ({
    placeholder: redraw(call, { content: "Joining…" }),
    work: (stores) =>
      stores.change(async (locked) => {
        const [title, other] = [await titleToChange(locked, call, from), await titleByKey(locked, into)];
        await refuseMisfits(locked, title, other);
        await locked.imports.abandonStaging();
        await locked.titles.join(title, other);
        return [joinedMessage(title, other)] as const;
      }),
  })),

  cancelJoinButton.handle(async ({ from }, { call, stores }) => {
    await titleToChange(stores, call, from);
    return redraw(call, { content: "Cancelled." });
  }),
];

/** It is for those who could have edited each of the title's games. */
async function titleToChange(stores: Stores, call: Call, key: string): Promise<Title> {
  const title = await titleByKey(stores, key);
  if (title.name === LOST_CITIES) {
    throw new Refusal(`${LOST_CITIES} keeps its name, because \`/scores match\` and \`/scores add\` log under it.`);
  }
  if (call.isModerator) return title;
  const caller = await stores.roster.member(call.user.id);
  if (caller && (await stores.games.isInvolvedInAll(caller.id, key))) return title;
  throw new Refusal(
    `Only a moderator, or someone who played or entered every game of ${quote(title.name)}, can rename it.`,
  );
}

/** Only Lost Cities has rules that another title's game can break. */
async function refuseMisfits(locked: Stores, title: Title, into: Title): Promise<void> {
  if (into.name !== LOST_CITIES) return;
  for await (const game of locked.games.allOfTitle(title.key)) {
    const misfit = orRefusal(() => checkPlay({ ...game, title: into.name }));
    if (!(misfit instanceof Refusal)) continue;
    const which = game.isRemoved ? "A removed game" : `Game ${await locked.games.numberOf(game)}`;
    throw new Refusal(
      `${which} of ${quote(title.name)} cannot be one of ${LOST_CITIES}, which has 1 to ${LOST_CITIES_SEATS} players and is won by the highest score.`,
    );
  }
}
