import type { Game } from "../../domain/log/game.ts";
import { hasScores, outcomeOf } from "../../domain/log/outcome.ts";
import { namesLostCities } from "../../domain/lost-cities/calculator.ts";
import { nameKey } from "../../domain/text.ts";
import { Calendar } from "../../domain/time/calendar.ts";
import { fingerprint } from "../../runtime/fingerprint.ts";

/** Other games have nearly the same name, so BG Stats knows it by its id at BoardGameGeek. */
export const LOST_CITIES_BGG_ID = 50;

/**
 * An address that opens the game as a new play in the BG Stats app. It holds no Discord ids. The app remembers whom
 * each id meant, from whichever host it came, so the ids start with the place's random key.
 */
export function bgStatsLink(game: Game, linkKey: string): string {
  const place = linkKey.slice(0, 8);
  const playId = `${place}-${fingerprint(game.uid)}`;
  const { winners } = outcomeOf(game);
  // Android is reported to refuse a play that lacks any of its booleans, so even `startPlayer` is sent.
  const play = {
    sourceName: "Cardtable",
    sourcePlayId: playId,
    playDate: Calendar.of("UTC").second(game.playedAt),
    game: {
      name: game.title.name,
      sourceGameId: nameKey(game.title.name),
      highestWins: !game.lowestWins,
      noPoints: !hasScores(game),
      bggId: namesLostCities(game.title.name) ? LOST_CITIES_BGG_ID : undefined,
    },
    players: game.seats.map((seat, index) => ({
      name: seat.player?.name ?? `Player ${index + 1}`,
      sourcePlayerId: seat.player ? `${place}-${seat.player.id}` : `${playId}-${index + 1}`,
      winner: winners.includes(seat),
      startPlayer: false,
      score: seat.score ?? undefined,
    })),
  };
  // These are legal in an address, but would end a masked link or start markdown.
  const data = encodeURIComponent(JSON.stringify(play)).replace(
    /[()*_~]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `https://app.bgstatsapp.com/createPlay.html?data=${data}`;
}
