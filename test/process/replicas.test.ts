import { describe, expect, test } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase, HAS_POSTGRES } from "../support/databases.ts";
import { blocking } from "../support/discord/exchange.ts";
import { add, countsForm, finishGame, importFile, middleButton } from "../support/play.ts";
import { useDiscord } from "../support/running.ts";

const guessesIn = ({ text }) => text.match(/is (right|wrong)/g)?.length ?? 0;

describe.runIf(HAS_POSTGRES)("several processes on one Postgres", () => {
  const world = useDiscord();

  async function startReplicas(count) {
    const settings = {
      ...(await emptyDatabase("postgres")),
      PORT: "0",
      METRICS_PORT: "0",
      DISCORD_PUBLIC_KEY: world.discord.publicKey,
    };
    const replicas = await Promise.all(range(1, count).map(() => world.serve(settings, "http")));
    world.discord.endpoints = replicas.map(({ url }) => url);
    return replicas;
  }

  test("two http replicas start together on an empty database, serve alternate moves, and one can die", async () => {
    const [first, second] = await startReplicas(2);
    const ana = world.join("Ana");
    const result = await finishGame(ana, await ana.run("/guess start"));
    expect(result.files).toHaveLength(1);
    await importFile(ana, "Date,Kim\n2021-08-30,1");
    await ana.submit(await countsForm(ana), { player1: "= 2" });
    const board = await ana.press(await ana.press(result, "Play again"), "Clubs");
    for (const { url, metricsUrl } of [first, second]) {
      expect(await (await fetch(metricsUrl)).text()).toMatch(/route="guess",result="ok"} [1-9]/);
      expect((await fetch(`${url}/metrics`)).status).toBe(404);
    }

    await first.kill("SIGKILL");
    world.discord.endpoints = [second.url];
    expect(guessesIn(await ana.press(board, middleButton(board)))).toBe(2);
    expect((await ana.run("/scores list")).listLines).toHaveLength(2);
    expect(await second.kill("SIGTERM")).toBe(0);
  });

  test("over http too, someone whose reply AutoMod blocks is told that the game was saved", async () => {
    await startReplicas(1);
    world.discord.moderate = blocking(/Sam/);
    const ana = Object.assign(world.join("Ana"), { isBotAbsent: true });
    expect((await add(ana, "Sam 1")).text).toMatch(/AutoMod.*was saved/s);
  });

  test("races between replicas count once", async () => {
    await startReplicas(2);
    const { discord } = world;
    const members = range(1, 20).map((number) => world.join(`P${number}`));
    const results = await Promise.all(
      members.map(async (member) => {
        const board = await member.run("/guess daily");
        const boards = await Promise.all(board.labels.map((label) => member.press(board, label)));
        expect(boards.map(guessesIn)).toEqual([1, 1, 1, 1]);
        return finishGame(member, boards[0]);
      }),
    );
    expect([...new Set(results.map(({ files }) => files[0].description))]).toHaveLength(1);

    const { exchange } = await add(members[0], "= 1");
    const twice = JSON.stringify({ ...exchange.payload, id: "1" });
    await Promise.all(discord.endpoints.map((url) => fetch(`${url}/interactions`, discord.signed(twice))));
    expect((await members[0].run("/scores list")).entries).toHaveLength(2);
  });

  test("a bad, missing or stale signature gets 401, and a large body 413", async () => {
    const [{ url }] = await startReplicas(1);
    const { discord } = world;
    const send = (request) => fetch(`${url}/interactions`, request);
    const ping = discord.signed('{"type":1}');
    const pong = await send(ping);
    expect([await pong.json(), pong.headers.get("content-type")]).toEqual([{ type: 1 }, "application/json"]);

    const secondsAgo = (seconds) => String(Math.floor(Date.now() / 1000) - seconds);
    const refused = [
      { ...ping, body: '{"type":1} ' },
      { ...ping, headers: {} },
      { ...ping, headers: { ...ping.headers, "X-Signature-Ed25519": "zz" } },
      discord.signed(ping.body, secondsAgo(600)),
      discord.signed(ping.body, secondsAgo(-600)),
      discord.signed(ping.body, "soon"),
    ];
    for (const request of refused) expect((await send(request)).status).toBe(401);
    expect((await send(discord.signed("{"))).status).toBe(400);
    const large = await send(discord.signed(" ".repeat(2 ** 20 + 1)));
    expect([large.status, await large.text()]).toEqual([413, "The limit for a body is 1 MiB."]);
  });

  test("two gateway processes with one shard each serve their own servers", async () => {
    const settings = { ...(await emptyDatabase("postgres")), SHARD_COUNT: "2", METRICS_PORT: "0" };
    const bots = await Promise.all(["0", "1"].map((id) => world.serve({ ...settings, SHARD_IDS: id })));
    expect(world.discord.gateway.sessions.map(({ shard }) => shard).sort()).toEqual([
      [0, 2],
      [1, 2],
    ]);
    for (const shard of [0, 1]) {
      const member = world.join("Ana", String((300_000_000_000n + BigInt(shard)) << 22n));
      for (const score of range(0, shard)) await add(member, `= ${score}`);
      expect((await member.run("/scores list")).entries).toHaveLength(shard + 1);
      expect(await (await fetch(bots[shard].metricsUrl)).text()).toContain(
        `route="/scores add",result="ok"} ${shard + 1}`,
      );
    }
  });
});
