import { createHash } from "node:crypto";
import { Refusal } from "../domain/refusal.ts";
import { type LoggedGame, type Participant, playersOf, resultsKey } from "../domain/scores/logged-game.ts";
import { formatCount } from "../domain/text.ts";

const MAX_NEW_PLAYERS = 5000;
const GAMES_SHOWN = 3;

/** What a preview tells of the new games. */
export class NewGames {
  count = 0;
  readonly first: LoggedGame[] = [];
  last: LoggedGame | undefined;
  readonly titles = new Set<string>();
  readonly lowestTitles = new Set<string>();
  readonly players = new Set<Participant>();
  /** Differs between two plans that would log different games. */
  readonly digest = createHash("sha256");

  add(game: LoggedGame): void {
    if (++this.count <= GAMES_SHOWN) this.first.push(game);
    this.last = game;
    this.titles.add(game.title);
    if (game.lowestWins) this.lowestTitles.add(game.title);
    this.digest.update(`${game.uid} ${game.playedAt.getTime()} ${game.lowestWins} ${resultsKey(game)}\n`);
    for (const player of [...playersOf(game), game.entered.by, game.edited?.by]) {
      if (player && player.id < 0) this.players.add(player);
    }
    if (this.players.size > MAX_NEW_PLAYERS) {
      throw new Refusal(
        `This file has more than ${formatCount(MAX_NEW_PLAYERS)} new players, the limit for one import. Check that its name columns hold names.`,
      );
    }
  }
}
