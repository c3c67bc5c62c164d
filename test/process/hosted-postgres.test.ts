import dns from "node:dns";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { range } from "../../src/domain/numbers.ts";
import { emptyDatabase, HAS_POSTGRES, open, query, withDatabase, withSql } from "../support/databases.ts";
import { PGBOUNCER, PgBouncer } from "../support/pgbouncer.ts";
import { add, finishGame, settledPreview } from "../support/play.ts";
import { POSTGRES_BIN, PostgresServer } from "../support/postgres-server.ts";
import { useDiscord } from "../support/running.ts";

const usesTls = async (DATABASE_URL) => {
  const asked = "select ssl from pg_stat_ssl where pid = pg_backend_pid()";
  return (await withDatabase({ DATABASE_URL }, (database) => query(database, asked)))[0].ssl;
};

describe.runIf(HAS_POSTGRES && POSTGRES_BIN)("a hosted Postgres", () => {
  const world = useDiscord();
  let postgres;
  beforeAll(async () => {
    postgres = await PostgresServer.start();
  });
  afterAll(() => postgres.remove());

  async function expectRefusal(DATABASE_URL, message) {
    const said = await open({ DATABASE_URL }).catch((error) => error.message);
    expect(said).toMatch(message);
    expect(said).not.toContain("s3cret");
  }

  test.each([
    "schema=public&pgbouncer=true&connection_limit=1&pool_timeout=10",
    "supa=base-pooler.x&sslmode=disable&sslaccept=accept_invalid_certs",
    "uselibpqcompat=true&connect_timeout=15&options=-c%20work_mem%3D8MB&application_name=my+bot",
  ])("may have ?%s in its URL", async (parameters) => {
    expect(await usesTls(`${postgres.url}?${parameters}`)).toBe(false);
  });

  /** The same server, under a name that could be anywhere. */
  function farAway(url) {
    const { lookup } = dns;
    const spy = vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));
    onTestFinished(() => spy.mockRestore());
    return url.replace("127.0.0.1", "db.cardtable.test");
  }

  test("one that is far away is not used without TLS, unless the URL says so", async () => {
    const url = farAway(postgres.url);
    await expectRefusal(url, /has no TLS.*sslmode=disable/);
    expect(await usesTls(`${url}?sslmode=disable`)).toBe(false);
  });

  test.each([
    ["colour=red", /rejected a connection parameter \(.*"colour"\)\. Correct it/],
    ["schema=other", /rejected a connection parameter \(.*"schema"\)/],
    ["work_mem=lots", /rejected a connection parameter \(.*"work_mem"/],
    ["sslmode=require", /has no TLS\. Turn it on/],
    ["sslmode=required", /sslmode in DATABASE_URL is not known/],
    ["sslmode=verify-full&sslrootcert=/nowhere/ca.pem", /Cannot read \/nowhere\/ca.pem \(ENOENT\)/],
    ["target_session_attrs=some", /DATABASE_URL cannot be used \(.*target_session_attrs/],
  ])("with ?%s, the start fails and says why", (parameters, message) =>
    expectRefusal(`${postgres.url}?${parameters}`, message),
  );

  test("a start that waits for another one's upgrade says so", async () => {
    const settings = await emptyDatabase("postgres", postgres.url);
    const bot = await withSql(settings.DATABASE_URL, async (sql) => {
      await sql`select pg_advisory_lock(${0x63617264})`;
      const waiting = world.start({ ...settings, TEST_REAL_DEADLINES: "silence" });
      await waiting.says("waiting for another Cardtable");
      return waiting;
    });
    await bot.says('"Ready"');
    expect(bot.stderr).toBe("");
  });

  // CI must not pass because the program is missing.
  describe.runIf(PGBOUNCER || process.env.REQUIRE_POSTGRES)("behind PgBouncer", () => {
    async function startPooler(settings) {
      const pooler = await PgBouncer.start(postgres, settings);
      onTestFinished(() => pooler.stop());
      return pooler;
    }

    test.each([
      ["as it comes", []],
      ["in transaction mode", ["pool_mode = transaction", "default_pool_size = 2"]],
    ])("%s: the bot plays, across restarts of each", async (_, pooling) => {
      const pooler = await startPooler(pooling);
      const direct = await emptyDatabase("postgres", postgres.url);
      const settings = { ...direct, DATABASE_URL: pooler.through(direct.DATABASE_URL) };
      const bot = await world.serve(settings);
      const people = range(1, 8).map((number) => world.join(`P${number}`));
      const [ana] = people;
      const everyonePlays = () =>
        Promise.all(
          people.map(async (person) => {
            expect((await add(person, "me 4 15 1", "Sam 7")).text).toContain("Added to the log");
            expect((await finishGame(person, await person.run("/guess start"))).text).toContain("Score:");
          }),
        );
      await everyonePlays();
      await ana.press(await settledPreview(ana, "Date,Kim\n2021-08-30,3"), "Import");

      await bot.kill("SIGKILL");
      await world.serve(settings);
      await everyonePlays();
      const locks = (sql) => sql`select from pg_locks where locktype = 'advisory'`;
      expect(await withSql(direct.DATABASE_URL, locks)).toHaveLength(0);

      await pooler.stop();
      await pooler.boot();
      await expect.poll(async () => (await ana.run("/scores list")).text).toContain("17 games");
      await everyonePlays();
      expect((await ana.run("/scores export")).text).toContain("25 games");
    });

    test("its own refusals are told apart", async () => {
      const url = (await startPooler([])).through(postgres.url);
      await expectRefusal(`${url}?colour=red`, /rejected a connection parameter \(.*colour\)/);
      await expectRefusal(url.replace("passw0rd", "wr0ng"), /refused the user or password/);
      await expectRefusal(url.replace(/postgres$/, "missing"), /has no database "missing"/);
    });
  });

  test("one that requires TLS needs no sslmode if it is near, and otherwise has its certificate checked", async () => {
    await postgres.useTls("hostssl");
    const { url, certificate } = postgres;
    await world.serve({ DATABASE_URL: url });
    expect((await add(world.join("Ana"), "me 5")).text).toContain("Added to the log");

    const [byName, far] = [url.replace("127.0.0.1", "localhost"), farAway(url)];
    const authority = `sslrootcert=${certificate}`;
    for (const accepted of [
      url,
      `${byName}?sslmode=require&channel_binding=require&${authority}`,
      `${far}?sslmode=verify-ca&${authority}`,
      `${far}?sslmode=no-verify`,
    ]) {
      expect(await usesTls(accepted)).toBe(true);
    }
    const waysOn = /certificate .* not accepted \(self-signed.*sslrootcert=FILE.*sslmode=no-verify/;
    for (const refused of [far, `${url}?sslmode=require&uselibpqcompat=true`, `${url}?sslmode=verify-ca`]) {
      await expectRefusal(refused, waysOn);
    }
    for (const misnamed of [`${url}?sslmode=require&${authority}`, `${far}?${authority}`]) {
      await expectRefusal(misnamed, /certificate .* not accepted \(Hostname\/IP does not match/);
    }
    await expectRefusal(`${url}?sslmode=disable`, /refused the connection \(.*no encryption\).*sslmode/);
    await expectRefusal(url.replace("passw0rd", "wr0ng"), /refused the user or password/);
  });

  test("one that offers TLS but lets in only plain connections works as before", async () => {
    await postgres.useTls("hostnossl");
    expect(await usesTls(postgres.url)).toBe(false);
    await expectRefusal(postgres.url.replace("passw0rd", "wr0ng"), /refused the user or password/);
  });
});
