import type { LoggedGame } from "../../domain/scores/logged-game.ts";
import { LOST_CITIES } from "../../domain/scores/title.ts";
import { hasScores, winnersOf } from "../../domain/scores/winners.ts";
import { nameKey } from "../../domain/text.ts";
import { Calendar } from "../../domain/time/calendar.ts";

/** Other games have nearly the same name, so BG Stats knows it by its id at BoardGameGeek. */
export const LOST_CITIES_BGG_ID = 50;

/** An address that opens the game as a new play in the BG Stats app. It holds no Discord ids. */
export function bgStatsLink(game: LoggedGame): string {
  const winners = winnersOf(game);
  // Android is reported to refuse a play that lacks any of its booleans, so even `startPlayer` is sent.
  const play = {
    sourceName: "Cardtable",
    sourcePlayId: game.uid,
    playDate: Calendar.of("UTC").second(game.playedAt),
    game: {
      name: game.title,
      sourceGameId: nameKey(game.title),
      highestWins: !game.lowestWins,
      noPoints: !hasScores(game),
      bggId: game.title === LOST_CITIES ? LOST_CITIES_BGG_ID : undefined,
    },
    players: game.seats.map(({ player, result }, index) => ({
      name: player?.name ?? `Player ${index + 1}`,
      sourcePlayerId: String(player?.id ?? `seat-${index + 1}`),
      winner: winners.includes(index + 1),
      startPlayer: false,
      score: result?.score,
    })),
  };
  // These are legal in an address, but would end a masked link or start markdown.
  const data = encodeURIComponent(JSON.stringify(play)).replace(
    /[()*_~]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `https://app.bgstatsapp.com/createPlay.html?data=${data}`;
}
