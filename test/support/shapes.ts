const CROWD = [..."ABCDEFGHIJKLM"].map((letter) => `${letter}x`);

/**
 * The shapes of real plays, as Ana records them: the options, the game's entry in the list, and then an edit with
 * the line that it gives in a menu.
 */
export const SHAPES = Object.entries({
  "every seat scored": {
    options: { game: "Azul", players: "me 71, Ben 64, Cara 50" },
    listed: "🏆 Azul: Ana 71 / Ben 64 · Cara 50",
    edit: [{ players: "Ana 61, Ben 64, Cara 50" }, "🏆 Azul: Ben 64 · Ana 61 · Cara 50"],
  },
  "some seats scored": {
    options: { game: "Uno", players: "Ben, me 200" },
    listed: "🏆 Uno: Ana 200 / Ben",
    edit: [{ players: "Ben 300, Ana 200" }, "🏆 Uno: Ben 300 · Ana 200"],
  },
  "a winner and no scores": {
    options: { game: "Chess", players: "me, Ben", winner: "Ben" },
    listed: "🏆 Chess: Ben / beat Ana",
    edit: [{ winner: "me" }, "🏆 Chess: Ana beat Ben"],
  },
  "Lost Cities with a winner and no scores": {
    options: { game: "Lost Cities", players: "me, Ben", winner: "me" },
    listed: "🏆 Lost Cities: Ana / beat Ben",
    edit: [{ players: "Ana 9, Ben 3" }, "🏆 Lost Cities: Ana 9 beat Ben 3"],
  },
  "no scores and no winner": {
    options: { game: "Concept", players: "me, Ben" },
    listed: "🎲 Concept: played / Ana · Ben",
    edit: [{ game: "Dixit" }, "🎲 Dixit: Ana · Ben"],
  },
  "a co-operative win": {
    options: { game: "Pandemic", players: "me, Ben", winner: "everyone" },
    listed: "🤝 Pandemic: won together / Ana · Ben",
    edit: [{ winner: "nobody" }, "💀 Pandemic: Ana · Ben"],
  },
  "a co-operative loss with scores": {
    options: { game: "Hanabi", players: "me & Ben 17", winner: "nobody" },
    listed: "💀 Hanabi: lost together / Ana & Ben 17",
    edit: [{ players: "Ana & Ben 18" }, "💀 Hanabi: Ana & Ben 18"],
  },
  teams: {
    options: { game: "Decrypto", players: "me & Ben vs Cara & Dev", winner: "Dev" },
    listed: "🏆 Decrypto: Cara & Dev / beat Ana & Ben",
    edit: [{ players: "Ana & Dev vs Ben & Cara" }, "🏆 Decrypto: Ana & Dev beat Ben & Cara"],
  },
  "teams with scores": {
    options: { game: "Tichu", players: "me & Ben 12, Cara & Dev 9" },
    listed: "🏆 Tichu: Ana & Ben 12 / Cara & Dev 9",
    edit: [{ players: "Ana & Ben 9, Cara & Dev 9" }, "⚖️ Tichu: Ana & Ben 9 · Cara & Dev 9"],
  },
  places: {
    options: { game: "Heat", players: "Cara 3rd, me 1st, Ben 2nd" },
    listed: "🏆 Heat: Ana 1st / Ben 2nd · Cara 3rd",
    edit: [{ players: "Cara 1st, Ana 2nd, Ben 2nd" }, "🏆 Heat: Cara 1st · Ana 2nd · Ben 2nd"],
  },
  "decimals and a note": {
    options: { game: "Go", players: "me 15.5, Ben 0.1 + 0.2", note: '=Komi, "6.5"; close' },
    listed: "🏆 Go: Ana 15.5 / Ben 0.3",
    edit: [{ players: "Ana 15.5, Ben 15.55", note: "Two\nlines" }, "🏆 Go: Ben 15.55 · Ana 15.5"],
  },
  "a draw without scores": {
    options: { game: "Draughts", players: "me, Ben", winner: "draw" },
    listed: "⚖️ Draughts: a draw / Ana · Ben",
    edit: [{ winner: "Ben" }, "🏆 Draughts: Ben beat Ana"],
  },
  "a solo win": {
    options: { game: "Onirim", players: "me", winner: "me" },
    listed: "🤝 Onirim: won / Ana",
    edit: [{ winner: "nobody" }, "💀 Onirim: Ana"],
  },
  "several winners": {
    options: { game: "Codenames", players: "me, Ben, Cara, Dev", winner: "Ben, Dev" },
    listed: "🏆 Codenames: Ben · Dev / beat Ana · Cara",
    edit: [{ players: "Dev, Ben, Ana" }, "🏆 Codenames: Dev · Ben beat Ana"],
  },
  "lowest wins": {
    options: { game: "Hearts", players: "me 30, Ben 12", lowest: true },
    listed: "🏆 Hearts: Ben 12 / Ana 30",
    edit: [{ players: "Ana 3, Ben 12" }, "🏆 Hearts: Ana 3 · Ben 12"],
  },
  "a broken tie": {
    options: { game: "Splendor", players: "me 15, Ben 15", winner: "Ben" },
    listed: "🏆 Splendor: Ben 15 / beat Ana 15",
    edit: [{ players: "Ana 16, Ben 15" }, "🏆 Splendor: Ben 15 beat Ana 16"],
  },
  "a sum": {
    options: { game: "Agricola", players: "me 15+16+8-30, Ben 4" },
    listed: "🏆 Agricola: Ana 9 / Ben 4",
    edit: [{ players: "Ana 9, Ben 4 + 6" }, "🏆 Agricola: Ben 10 · Ana 9"],
  },
  "one player": {
    options: { game: "Friday", players: "me 40" },
    listed: "🃏 Friday: Ana 40",
    edit: [{ winner: "nobody" }, "💀 Friday: Ana 40"],
  },
  "14 players and a title of 86 characters": {
    options: { game: "Werewolf ".repeat(10).slice(0, 86), players: `me, ${CROWD}`, winner: "Mx" },
    listed: `🏆 ${"Werewolf ".repeat(10).slice(0, 49)}…: Mx / beat Ana · ${CROWD.slice(0, -1).join(" · ")}`,
    edit: [{ game: "Werewolf", winner: "Ana" }, `🏆 Werewolf: Ana beat ${CROWD.join(" · ")}`],
  },
}).map(([name, shape]) => ({ name, ...shape }));
