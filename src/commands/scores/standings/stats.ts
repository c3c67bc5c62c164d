import { Refusal } from "../../../domain/refusal.ts";
import type { Participant } from "../../../domain/scores/logged-game.ts";
import { shownName } from "../../../domain/scores/notation/player-reference.ts";
import { command } from "../../../interactions/command.ts";
import type { Context } from "../../../interactions/handler.ts";
import { post, type Reply } from "../../../interactions/replies/reply.ts";
import { knownPlayer, playerOption } from "../players/resolve.ts";
import { headToHeadMessage, recordMessage } from "./stats-view.ts";

export const scoreStats = command({
  name: "scores stats",
  description: "One player's record, or a head-to-head",
  options: {
    player: playerOption("Whose record (default: yours)"),
    versus: playerOption("An opponent, for a head-to-head"),
  },
  async run({ player = "me", versus }, context) {
    const subject = await knownPlayer(context, player);
    if (versus === undefined) return showRecord(context, subject);
    const opponent = await knownPlayer(context, versus);
    if (subject.id === opponent.id) throw new Refusal("A head-to-head takes two. Give `versus` another player.");
    return post(
      headToHeadMessage(subject, opponent, await context.stores.scoreRecords.headToHead(subject.id, opponent.id)),
    );
  },
});

async function showRecord({ stores: { scoreRecords, roster } }: Context, player: Participant): Promise<Reply> {
  const [id, name] = [player.id, shownName(player)];
  const [results, kinds, nemesis] = await Promise.all([
    scoreRecords.results(id),
    scoreRecords.scoresByKind(id),
    scoreRecords.nemesis(id),
  ]);
  const rival = nemesis && (await roster.byId(nemesis.playerId));
  return post(
    recordMessage({
      name,
      results,
      kinds,
      nemesis: nemesis && rival && { name: shownName(rival), wins: nemesis.wins },
    }),
  );
}
