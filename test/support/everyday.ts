import { add, middleButton, record } from "./play.ts";

/**
 * What a group does on any evening. Each of its commands goes through `measure(name, run)`, which must give back the
 * reply. The names are new to the bot, which is the dearest case.
 */
export async function playAnEvening([ana, ben, cara], measure) {
  ben.discord.people.set(ben.id, ben.user); // A benchmark's stand-in keeps no list of people.
  const board = await measure("/guess start", () => ana.run("/guess start"));
  await measure("a move", () => ana.press(board, middleButton(board)));
  await measure("/scores add", () => add(ana, "me 4 15 1", `${ben} 57`, "Sam 3", "Kim 9"));
  const recorded = await measure("/scores record", () => record(ana, "Azul", "me 71, Sam 64, Dev 50, Eli 3, Fay 1"));
  const again = await measure("Again", () => ana.press(recorded, "Again"));
  const repeated = await measure("Again, sent", () =>
    ana.submit(again, { scores: "Ana 1, Sam 2, Dev 3, Eli 4, Fay 5" }),
  );
  await measure("Undo", () => ana.press(repeated, "Undo"));

  const sheet = await measure("/scores match", () => cara.run("/scores match", { player2: "Gus", rounds: 2 }));
  for (const [round, name] of [
    [1, "a round"],
    [2, "the last round"],
  ]) {
    const form = await cara.press(sheet, `Round ${round}`);
    await measure(name, () => cara.submit(form, { player1: "red ww 2 5 8", player2: "7" }));
  }

  for (const command of ["/scores list", "/scores standings", "/scores stats", "/guess daily", "/guess leaderboard"])
    await measure(command, () => ana.run(command));
  await measure("/scores list, filtered", () => ana.run("/scores list", { player: "Sam", game: "Azul" }));
  const form = await measure("/scores edit", () => ana.run("/scores edit", { number: 1 }));
  const edited = await measure("an edit, sent", () => ana.submit(form, { players: "Ana -10, Ben 57, Sam 30, Lou 9" }));
  await measure("Undo of an edit", () => ana.press(edited, "Undo"));
  const question = await measure("/scores remove", () => ana.run("/scores remove", { number: 1 }));
  const removed = await measure("Remove", () => ana.press(question, "Remove"));
  await measure("Undo of a removal", () => ana.press(removed, "Undo"));
  await measure("/scores history", () => ana.run("/scores history"));
}
