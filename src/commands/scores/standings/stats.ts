import { Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { knownPlayer, playerOption } from "../players/resolve.ts";
import { filterOf, readScope, SCOPE_OPTIONS, type Scope } from "./scope.ts";
import { headToHeadMessage, recordMessage } from "./stats-view.ts";

export const scoreStats = command({
  name: "scores stats",
  description: "One player's record, or a head-to-head",
  options: {
    player: playerOption("Whose record (default: yours)"),
    versus: playerOption("An opponent, for a head-to-head"),
    ...SCOPE_OPTIONS,
  },
  async run({ player = "me", versus, ...options }, context) {
    const [subject, scope] = await Promise.all([knownPlayer(context, player), readScope(context, options)]);
    if (versus === undefined) return showRecord(context, subject, scope);
    const opponent = await knownPlayer(context, versus);
    if (subject.id === opponent.id) throw new Refusal("A head-to-head takes two. Give `versus` another player.");
    const record = await context.stores.scoreRecords.headToHead(subject.id, opponent.id, filterOf(scope));
    return post(headToHeadMessage(subject, opponent, scope, record));
  },
});

async function showRecord({ stores }: Context, player: Participant, scope: Scope): Promise<Reply> {
  const record = await stores.scoreRecords.record(player.id, filterOf(scope));
  const nemesis = record.nemesis && (await stores.roster.byId(record.nemesis.playerId));
  return post(recordMessage({ name: shownName(player), scope, record, nemesisName: nemesis && shownName(nemesis) }));
}
