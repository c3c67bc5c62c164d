/** Shorthands for what people do. They work on any member of a loopback Discord. */

export function add(member, ...entries) {
  const options = typeof entries.at(-1) === "object" ? entries.pop() : {};
  return member.run("/scores add", {
    ...Object.fromEntries(entries.map((entry, seat) => [`player${seat + 1}`, entry])),
    ...options,
  });
}

/** The calculator's form. */
export async function countsForm(member) {
  return member.press(await member.run("/scores add", { game: "Lost Cities" }), "Counts");
}

/** Every page of the list, oldest first. */
export async function pages(member, options = {}) {
  const seen = [await member.run("/scores list", options)];
  while (seen[0].labels.includes("Previous")) seen.unshift(await member.press(seen[0], "Previous"));
  return seen;
}

/**
 * The whole log as it reads, with two texts for each game: its line in the menu, and then its list line, or for a
 * game that has none its entry and its date.
 */
export async function wholeLog(member) {
  return (await pages(member)).flatMap(({ controls, entries }) => {
    const { options = [] } = controls.find(({ type }) => type === 3) ?? {};
    return options.flatMap(({ label, description }, index) => {
      const [first] = entries[index].split(" / ");
      const entry = `${entries[index].replace(/ \/ \d\d:\d\d$|(?<= \/ )\d\d:\d\d · /, "")} (${description})`;
      return [label.replace(/^#\d+ /, ""), first.includes(", winner player(s)") ? first : entry];
    });
  });
}

/** Each game as the list's menu has it. */
export async function headlinesOf(member) {
  return (await wholeLog(member)).filter((line) => !/^\d/.test(line));
}

/** Answers a question about names, and gives the game that it then posts. */
export async function answer(member, question, label) {
  return member.followUp(await member.press(question, label));
}

export function record(member, game, players, options = {}) {
  return member.run("/scores record", { game, players, ...options });
}

/** The table's rows, without their small print. */
export async function standings(member, options) {
  return (await member.run("/scores standings", options)).text.split("\n").filter((line) => /^\d+\. /.test(line));
}

export async function removeGame(member, number) {
  return member.press(await member.run("/scores remove", { number }), "Remove");
}

export async function enterRound(member, sheet, round, hands) {
  return member.submit(await member.press(sheet, `Round ${round}`), hands);
}

/** Presses a player's button, and picks their cards: `{ red: ["Wager", 2, 5] }`. */
export async function tapCards(member, sheet, name, cards) {
  return member.submit(await member.press(sheet, `${name}'s cards`), cards);
}

export function preview(member, data, file = {}) {
  return member.run("/scores import", { file: { data, ...file } });
}

/** Takes the likeliest answer to each of a preview's questions. A sheet that names no game is of Lost Cities. */
export async function agree(member, shown, questionsLeft = 4) {
  const primary = shown.controls.find(({ style }) => style === 1);
  if (!primary || ["Columns", "Fix it"].includes(primary.label)) return shown;
  if (questionsLeft === 0) throw new Error(`The questions do not end: ${shown.text}`);
  const pressed = await member.press(shown, primary.label);
  const title = pressed.values?.title !== undefined ? { title: "Lost Cities" } : {};
  return agree(member, pressed.values ? await member.submit(pressed, title) : pressed, questionsLeft - 1);
}

/** The preview that has `Import`. */
export async function settledPreview(member, data, file) {
  return agree(member, await preview(member, data, file));
}

export async function importFile(member, data) {
  return member.press(await settledPreview(member, data), "Import");
}

export async function exportFile(member, format) {
  return (await member.run("/scores export", { format })).files[0].data;
}

export const middleButton = (board) => board.labels[Math.floor(board.labels.length / 2)];

/** Plays a board out by its buttons, halving what is left each time. */
export async function finishGame(member, board) {
  let seen = board;
  while (!seen.labels.includes("Play again")) seen = await member.press(seen, middleButton(seen));
  return seen;
}

export async function playDaily(member) {
  return finishGame(member, await member.run("/guess daily"));
}

export async function pressAll(member, board, labels) {
  let seen = board;
  for (const label of labels) seen = await member.press(seen, label);
  return seen;
}

/** Opens the form of the hand whose label starts like this: `Round 1: Ana`. */
export async function correctHand(member, sheet, start) {
  const hands = await member.press(sheet, "Correct a hand");
  return member.press(
    hands,
    hands.labels.find((label) => label.startsWith(start)),
  );
}
