import type { Stores } from "../../../db/stores.ts";
import { inField, orRefusal, quote, Refusal } from "../../../domain/refusal.ts";
import { checkPlay } from "../../../domain/scores/game-changes.ts";
import { LOST_CITIES_SEATS, type StoredGame } from "../../../domain/scores/logged-game.ts";
import { LOST_CITIES, parseTitle, type Title } from "../../../domain/scores/title.ts";
import type { Call } from "../../../interactions/call.ts";
import type { Context, HandlerResult } from "../../../interactions/handler.ts";
import { post, redraw } from "../../../interactions/replies/reply.ts";
import { cancelJoinButton, joinButton } from "../../custom-ids.ts";
import { titleByKey } from "./find-title.ts";
import { joinedMessage, joinQuestion, renamedMessage } from "./rename-title-view.ts";

const CHANGED_MEANWHILE = "The log changed while I was at it, so I stopped. Send `/scores rename` again.";

/** Renames a title or, if another has the new name, asks whether to join the two. */
export function renameTitle({ call }: Context, from: Title, to: string): HandlerResult {
  const name = inField("to", () => parseTitle(to));
  return {
    placeholder: post({ content: "Renaming…" }),
    async work(stores) {
      const title = await titleToChange(stores, call, from.key);
      const other = await stores.titles.byName(name);
      if (other && other.key !== title.key) {
        await refuseMisfits(stores, title, other);
        return [joinQuestion(title, other, await stores.games.count({ titleKey: title.key }))];
      }
      await stores.changeInSteps(async (locked, step) => {
        if (step.isFirst && !other && (await locked.titles.byName(name))) throw new Refusal(CHANGED_MEANWHILE);
        // An import under way has matched its titles already.
        await locked.imports.abandonStaging();
        await locked.titles.rename(title, name, step);
      });
      return [renamedMessage(title, name)];
    },
  };
}

export const joinControls = [
  joinButton.handle(({ from, into }, { call }) => ({
    placeholder: redraw(call, { content: "Joining…" }),
    async work(stores) {
      const [title, other] = [await titleToChange(stores, call, from), await titleByKey(stores, into)];
      await refuseMisfits(stores, title, other);
      await stores.changeInSteps(async (locked, step) => {
        // A game may have been logged or edited since the check above.
        if (other.name === LOST_CITIES && (await locked.games.ofTitle(from, step)).some(isMisfit)) {
          throw new Refusal(CHANGED_MEANWHILE);
        }
        await locked.imports.abandonStaging();
        await locked.titles.join(title, other, step);
      });
      return [joinedMessage(title, other)];
    },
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
  if (caller && (await stores.involvement.isInvolvedInAll(caller.id, key))) return title;
  throw new Refusal(
    `Only a moderator, or someone who played or entered every game of ${quote(title.name)}, can rename it.`,
  );
}

/** Only Lost Cities has rules that another title's game can break. */
function isMisfit(game: StoredGame): boolean {
  return orRefusal(() => checkPlay({ ...game, title: LOST_CITIES })) instanceof Refusal;
}

async function refuseMisfits(stores: Stores, title: Title, into: Title): Promise<void> {
  if (into.name !== LOST_CITIES) return;
  for await (const game of stores.games.allOfTitle(title.key)) {
    if (!isMisfit(game)) continue;
    const which = game.isRemoved ? "A removed game" : `Game ${await stores.games.numberOf(game)}`;
    throw new Refusal(
      `${which} of ${quote(title.name)} cannot be one of ${LOST_CITIES}, which has 1 to ${LOST_CITIES_SEATS} players and is won by the highest score.`,
    );
  }
}
