// The other names that players and titles answer to, and dropping a wrong one.
import type { Log } from "../../db/log/log.ts";
import { type AliasStep, aliasStep } from "../../domain/log/change.ts";
import { shownName } from "../../domain/log/player.ts";
import { Refusal } from "../../domain/refusal.ts";
import { command } from "../../interactions/command.ts";
import { embed, menu, OPTION_LENGTH, pageOf, pager, plainName } from "../../interactions/replies/components.ts";
import { bold, lines } from "../../interactions/replies/markdown.ts";
import { type Message, post, redraw } from "../../interactions/replies/reply.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";
import { asTyped } from "../common/name-question.ts";
import { changeMessage } from "../common/saved-game.ts";
import { aliasPager, dropAliasMenu } from "../custom-ids.ts";

/** That many of the longest titles fit one embed. */
const PAGE_SIZE = 9;

interface Listed {
  readonly holder: string;
  readonly drop: AliasStep;
  /** Stands for it in the menu. */
  readonly key: string;
}

export const aliases = command({
  name: "scores aliases",
  description: "See or drop the names I learnt",
  options: {},
  run: async (_, { stores }) => post(aliasMessage(await stores.log(), 1)),
});

export const aliasControls = [
  aliasPager.handle(async ({ page }, { call, stores }) => redraw(call, aliasMessage(await stores.log(), page))),

  // This needs no rights: anyone can teach a name, and dropping one changes no game.
  dropAliasMenu.handle(({ page, picked }, { call, stores }) =>
    stores.changeLog(async (log) => {
      const alias = listAliases(log).find(({ key }) => key === picked[0]);
      if (!alias) throw new Refusal("That name has been dropped already.");
      const change = await log.apply([alias.drop]);
      const dropped = changeMessage(`${bold(alias.holder)} no longer answers to ${bold(alias.drop.name)}.`, change);
      return { ...redraw(call, aliasMessage(log, page)), followUps: [dropped] };
    }),
  ),
];

function listAliases({ claims }: Log): Listed[] {
  return claims.map(({ holder, name, rivals }) => {
    const drop = aliasStep("userId" in holder ? "player" : "title", holder.id, name, rivals, null);
    return { holder: shownName(holder), drop, key: fingerprint(`${drop.of} ${holder.id} ${name}`) };
  });
}

function aliasMessage(log: Log, wanted: number): Message {
  const all = listAliases(log);
  if (all.length === 0) return { content: "Nobody has another name here yet. I learn them from your answers." };
  const page = pageOf(all.length, PAGE_SIZE, wanted);
  const shown = all.slice(page.offset, page.offset + PAGE_SIZE);
  const options = shown.map(({ holder, drop, key }) => ({
    label: plainName(drop.name, OPTION_LENGTH),
    description: plainName(holder, OPTION_LENGTH),
    value: key,
  }));
  return {
    embeds: [
      embed("Other names", lines(...shown.map(({ holder, drop }) => `${asTyped(drop.name)} → ${bold(holder)}`))),
    ],
    components: [
      ...pager(page, (number, slot) => aliasPager.id({ page: number, slot })),
      menu({ custom_id: dropAliasMenu.id({ page: page.number }), placeholder: "Drop a wrong one", options }),
    ],
  };
}
