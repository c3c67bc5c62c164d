// What the words in a heading mean, in the languages whose month names are known too.
import { nameKey } from "../../domain/text.ts";

const WORDS = {
  date: "date dates day played when timestamp datum spieldatum spieltag tag jour fecha dia data giorno dag",
  time: "time start started uhrzeit zeit heure hora ora orario tijd",
  game: "game match play title boardgame spiel partie titel jeu titre juego partida titulo gioco partita titolo spel potje jogo",
  id: "id # n no nr num number index row uuid unnamed nummer spielnummer numero",
  round: "round rd rnd r hand runde manche ronda ronde rodada",
  player: "player name p spieler spielerin joueur nom jugador nombre giocatore nome speler naam jogador",
  opponent: "opponent opp gegner adversaire rival oponente avversario tegenstander adversario",
  players: "players names joueurs jugadores giocatori spelers jogadores",
  team: "team side mannschaft equipe equipo squadra",
  winner: "winner winners winning sieger gewinner gagnant vainqueur ganador vincitore winnaar vencedor",
  mark: "won win loss result outcome gewonnen sieg ergebnis resultat resultado risultato",
  loser: "loser losers losing verlierer perdant perdedor perdente verliezer",
  rank: "rank place placement platz rang classement puesto",
  score: "score scores points point pts vp punkte punktzahl puntos puntuacion punti punteggio punten pontos pontuacao",
  total: "total totals subtotal sum final gesamt gesamtpunkte summe endstand somme suma totale somma totaal som soma",
  figure: `minutes mins min duration length hours games plays matches rounds turns count wins losses streak
    diff difference delta margin spread lead gap average avg mean median running cumulative rating elo position seat
    year month week season session table age bonus wagers cards expeditions version
    minuten dauer spieldauer anzahl spielerzahl runden siege differenz abstand schnitt durchschnitt jahr monat woche saison
    duree victoires ecart moyenne annee mois semaine minutos duracion victorias diferencia promedio ano
    mes semana temporada minuti durata vittorie differenza anno mese duur verschil gemiddelde jaar maand
    duracao diferenca`,
  note: `note notes comment comments remark remarks description notiz notizen kommentar bemerkung bemerkungen commentaire
    commentaires remarques notas comentarios opmerking opmerkingen`,
  aside:
    "location where venue edition variant expansion mood host email weekday ort wochentag lieu lugar luogo locatie",
};
export type Meaning = keyof typeof WORDS;

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) => words.split(/\s+/).map((word) => [word, meaning as Meaning])),
);
/** `gameId` and `playera` are two words each, and the `#` in `Player #1` is none. */
const WORD =
  /(?:[Pp]layer|[Ss]core|[Nn]ame|PLAYER|SCORE)(?=[a-dA-D]\b)|\p{Lu}?[\p{Ll}\p{M}]+|[\p{L}\p{M}]+|\d+(?:st|nd|rd|th)?|#(?! ?\d)/gu;
const FILLERS = new Set("s of the on at in per de du del der des di do da van".split(" "));
/** Heading words that are also first names or initials. */
const FIRST_NAMES = new Set(["dag", "data", "dia", "ora", "ronda", "n", "p", "r"]);
/** These are parts of names too, so beside an unknown word they mean nothing: `Ji Won`, `Mr Day`. */
const WEAK = new Set([...FIRST_NAMES, ..."# day tag no row won win min elo hand game ano mes".split(" ")]);
const SIDES: readonly Meaning[] = ["winner", "loser", "opponent"];

export interface Heading {
  readonly text: string;
  readonly means: ReadonlySet<Meaning>;
  /** Whom the column is about: `ida` in `Ida's score`, `1` in `Score 1`, `winner` in `Winner points`, or "". */
  readonly owner: string;
  /** The first word of the owner: `blue` in `Blue 1`. */
  readonly stem: string;
  /** The owner as it is written, if that is a name. */
  readonly name: string | undefined;
  /** It is one round's column, like `R2`, and not the column that numbers the rounds. */
  readonly isOneRound: boolean;
  readonly isFirstName: boolean;
}

/** `others` are the keys of the sheet's headings, which show that `Ida won` is about Ida. */
export function readHeading(cell: string, others: ReadonlySet<string> = new Set()): Heading {
  const text = cell.replace(/\bW ?[-/] ?L\b/i, "result");
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => {
    const key = nameKey(word).normalize("NFD").replace(/\p{M}/gu, "");
    return { key, meaning: MEANINGS.get(key), start: index, end: index + word.length };
  });
  const round = words.findIndex(({ meaning }) => meaning === "round");
  const roundNumber = round < 0 ? undefined : [words[round + 1], words[round - 1]].find(isNumber);
  const rest = words.filter((word) => !word.meaning && word !== roundNumber && !FILLERS.has(word.key));
  const written = rest.length > 0 ? text.slice(rest[0]?.start, rest.at(-1)?.end) : "";
  const isName = rest.some(({ key }) => /\p{L}{2}/u.test(key));

  const known = words.filter(({ meaning }) => meaning);
  const nameParts = others.has(nameKey(written)) ? FIRST_NAMES : WEAK;
  const mayBeName = isName && !roundNumber && known.every(({ key }) => nameParts.has(key));
  const means = new Set(mayBeName ? [] : known.flatMap(({ meaning }) => meaning ?? []));
  const side = SIDES.find((meaning) => means.has(meaning));
  const about = means.size === 0 ? text : `${side ?? ""} ${written}`;
  const owner = nameKey(about.replaceAll("_", " "));
  return {
    text: cell,
    means,
    owner,
    stem: owner.replace(/(?<=.)[ '].*|(?<=\D)\d+$/, ""),
    name: means.size === 0 ? text : isName && !side ? written : undefined,
    isOneRound: roundNumber !== undefined,
    isFirstName: FIRST_NAMES.has(nameKey(text)),
  };
}

function isNumber(word: { readonly key: string } | undefined): boolean {
  return /^\d/.test(word?.key ?? "");
}

export function meansAny({ means }: Heading, ...meanings: readonly Meaning[]): boolean {
  return meanings.some((meaning) => means.has(meaning));
}

/** Whether the heading says nothing but these. It may be about someone. */
export function meansOnly({ means }: Heading, ...meanings: readonly Meaning[]): boolean {
  return [...means].every((each) => meanings.includes(each));
}

/** Whether the heading says this and, apart from the `also` meanings, nothing else at all. */
export function meansJust(heading: Heading, meaning: Meaning, ...also: readonly Meaning[]): boolean {
  return (
    heading.means.has(meaning) && heading.owner === "" && !heading.isOneRound && meansOnly(heading, meaning, ...also)
  );
}

/** `Total`, `Average`, `Wins`: the label of a row that sums others up. */
export function isSummaryLabel(cell: string): boolean {
  if (cell.length > 30) return false;
  const words = nameKey(cell).replace(/:$/, "").split(" ");
  const sumsUp = words.some((word) => !WEAK.has(word) && ["total", "figure"].includes(String(MEANINGS.get(word))));
  return sumsUp && words.every((word) => MEANINGS.has(word) || FILLERS.has(word));
}
