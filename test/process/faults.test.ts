import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase, HAS_POSTGRES, withSql } from "../support/databases.ts";
import { add, countsForm, middleButton } from "../support/play.ts";
import { POSTGRES_BIN, PostgresServer } from "../support/postgres-server.ts";
import { useDiscord } from "../support/running.ts";

const PEOPLE = 16;
const MOST_ACTIONS = 5000;
const OUTAGE = /^My database isn't answering, so I can't tell whether that was saved/;
/** A query can time out just as the outage ends. */
const BUSY = /^I'm very busy, and that took too long/;

/** An outage is noticed by these deadlines, so a slow machine may be taken for one. The tests allow for that. */
const NOTICE_OUTAGES = { TEST_REAL_DEADLINES: "answer,databaseCheck,query,readinessCheck" };

async function untilServed(ask) {
  const reply = await ask();
  return OUTAGE.test(reply.text) ? untilServed(ask) : reply;
}

describe.runIf(HAS_POSTGRES && POSTGRES_BIN)("faults under load", () => {
  const world = useDiscord();
  let postgres;
  beforeAll(async () => {
    postgres = await PostgresServer.start();
  });
  afterAll(() => postgres.remove());

  /**
   * Half the people add games and half play, while `disturb` runs. Everyone must get an answer that Discord
   * accepts. Then what was confirmed is compared with what is stored.
   */
  async function underLoad(disturb, deadlines = {}) {
    const settings = await emptyDatabase("postgres", postgres.url);
    const bot = await world.serve({ ...settings, ...deadlines, PORT: "0", LOG_LEVEL: "trace" });
    const load = { isRunning: true, answers: 0, outages: 0, added: [], unsure: [], moves: [] };
    const counted = (reply) => {
      const isOutage = OUTAGE.test(reply.text) || BUSY.test(reply.text);
      load[isOutage ? "outages" : "answers"]++;
      if (!isOutage) expect(reply.isPrivate, reply.text).toBe(false);
      return !isOutage;
    };

    async function keepScore(member, first) {
      for (let score = first; load.isRunning && score < first + MOST_ACTIONS; score++, await sleep(20)) {
        load[counted(await add(member, `Typedname = ${score}`)) ? "added" : "unsure"].push(score);
      }
    }
    async function play(member) {
      let [board, game, isSure] = [await untilServed(() => member.run("/guess start")), 1, true];
      for (let action = 0; (load.isRunning || !isSure) && action < MOST_ACTIONS; action++, await sleep(20)) {
        const isOver = board.labels.includes("Play again");
        const next = await member.press(board, isOver ? "Play again" : middleButton(board));
        isSure = counted(next);
        if (!isSure) continue;
        [board, game] = [next, game + isOver];
        load.moves.push({ user: member.id, game, guesses: board.text.match(/is (right|wrong)/g)?.length ?? 0 });
      }
    }
    const people = Promise.all(
      range(1, PEOPLE).map((number) =>
        (number % 2 ? play : keepScore)(world.join(`P${number}`), number * MOST_ACTIONS),
      ),
    );
    const moreAnswers = async () => {
      const target = load.answers + 100;
      await expect.poll(() => load.answers).toBeGreaterThan(target);
    };
    const script = (async () => {
      await moreAnswers();
      await disturb({ bot, load, moreAnswers });
      await moreAnswers();
    })().finally(() => Object.assign(load, { isRunning: false }));
    await Promise.all([people, script]);
    expect(await bot.kill("SIGTERM")).toBe(0);

    const [scores, games] = await withSql(settings.DATABASE_URL, async (sql) => [
      (await sql`select score::int from seats`).map(({ score }) => score),
      await sql`
        select user_id, ordinal, cardinality(guesses) as guesses from guess_games
        union all
        select user_id, games_played + 1, cardinality(guesses) from guess_players p
        where not exists (select from guess_games g where (g.user_id, g.dealt_at) = (p.user_id, p.dealt_at))`,
    ]);
    const byValue = (a, b) => a - b;
    expect(scores).toEqual([...new Set(scores)]);
    expect(scores.filter((score) => !load.unsure.includes(score)).sort(byValue)).toEqual(load.added.sort(byValue));
    const lastSeen = new Map(load.moves.map(({ user, game, guesses }) => [`${user} ${game}`, guesses]));
    expect(new Map(games.map((row) => [`${row.user_id} ${row.ordinal}`, row.guesses]))).toEqual(lastSeen);

    for (const secret of [world.discord.token, postgres.password, "interaction-t0ken", "Typedname"])
      expect(bot.stdout + bot.stderr).not.toContain(secret);
    return { bot, load };
  }

  test.each([
    ["crashed", () => postgres.crash(), () => postgres.boot()],
    ["frozen", () => postgres.signalAll("SIGSTOP"), () => postgres.signalAll("SIGCONT")],
    ["restarted", () => postgres.shutDown(), () => postgres.boot()],
  ])("the database %s: people are told, /readyz fails, and service returns by itself", async (_, stop, resume) => {
    const { bot } = await underLoad(async ({ bot, load }) => {
      const status = async (path) => (await fetch(`${bot.url}${path}`)).status;
      const mod = world.join("Mod");
      const form = await countsForm(mod);
      const question = await untilServed(() => mod.run("/scores merge", { from: "Typedname", into: "me" }));
      await stop();
      try {
        await expect.poll(() => load.outages).toBeGreaterThanOrEqual(2 * PEOPLE);
        expect([await status("/readyz"), await status("/healthz")]).toEqual([503, 200]);
        const replies = await Promise.all([
          mod.submit(form, { player1: "Typedname = 2" }),
          mod.run("/scores export"),
          mod.press(question, "Merge"),
        ]);
        for (const { text } of replies) expect(text).toMatch(OUTAGE);
        expect(replies[0].text).toContain("Typedname = 2");
        // As the reply says, a write that was on its way may still be saved when the database is back.
        load.unsure.push(2);
      } finally {
        await resume();
      }
      await expect.poll(() => status("/readyz")).toBe(200);
      await bot.says("The database is answering again");
    }, NOTICE_OUTAGES);
    expect(bot.stdout).toContain("The database did not answer");
  });

  test("the gateway dropped and resumed", async () => {
    const { gateway } = world.discord;
    const { load } = await underLoad(async ({ moreAnswers }) => {
      for (const code of [undefined, 4000]) {
        const resumes = gateway.resumes;
        gateway.drop(code);
        await expect.poll(() => gateway.resumes).toBe(resumes + 1);
        await moreAnswers();
      }
    });
    expect(load.outages).toBe(0);
  });

  test.each([429, 500, "lost"])("Discord's answer to a callback is %s", async (fault) => {
    let faults = 0;
    const { load } = await underLoad(async ({ moreAnswers }) => {
      const spared = new Set();
      // Every interaction's first try fails.
      world.discord.fault = (url) => (!spared.has(url) && spared.add(url) && ++faults ? fault : undefined);
      await moreAnswers();
    });
    expect(faults).toBeGreaterThan(100);
    expect(load.outages).toBe(0);
  });

  test("a reply that Discord never takes is logged without its token, and a wrong password without itself", async () => {
    const settings = await emptyDatabase("postgres", postgres.url);
    const bot = await world.serve(settings);
    const ana = world.join("Ana");
    world.discord.exchanges.delete(ana.start("/help").payload.token);
    await bot.says("Discord did not take a reply");
    expect(bot.stdout).not.toContain("t0ken");
    world.discord.rejections.length = 0;

    const failure = await world
      .serve({ DATABASE_URL: settings.DATABASE_URL.replace(postgres.password, "wr0ng") })
      .catch(String);
    expect(failure).toContain("refused the user or password");
    expect(failure).not.toContain("wr0ng");
  });
});
