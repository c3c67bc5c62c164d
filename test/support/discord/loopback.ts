import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Channels } from "./channels.ts";
import { Exchange, Rejection, rejectIf } from "./exchange.ts";
import { LoopbackGateway } from "./gateway.ts";
import { commandProblems } from "./limits.ts";
import { schemaProblems } from "./openapi.ts";

let lastId = 1_300_000_000_000_000_000n + BigInt(process.pid) * 10n ** 10n;
export const snowflake = () => String(++lastId);

/** What a new application's Add App button asks for. */
const COMMANDS_ONLY = { oauth2_install_params: { scopes: ["applications.commands"], permissions: "0" } };

/** A stand-in for Discord on 127.0.0.1, which the real discord.js client logs in to. */
export class LoopbackDiscord {
  token = "MTMwMDAw.loopback.s3cret-b0t-t0ken";
  applicationId = snowflake();
  keys = generateKeyPairSync("ed25519");
  /** By server id, or `global`. */
  commands = new Map();
  registrations = 0;
  /** The application as it is in the developer portal. A test can change any of it. */
  application = {
    name: "Game Night",
    bot: { id: snowflake() },
    bot_public: true,
    owner: { id: snowflake(), username: "olive_owner" },
    team: null,
    integration_types_config: { 0: COMMANDS_ONLY, 1: COMMANDS_ONLY },
  };
  /** The servers that have the commands, or someone's account has, but that lack the bot. */
  serversWithoutBot = new Set();
  /** People that the member route knows, by id. */
  people = new Map();
  attachments = new Map();
  exchanges = new Map();
  /** Everything that was turned away as invalid or late. */
  rejections = [];
  /** How many requests have answered interactions. */
  calls = 0;
  /** Set to replicas' base URLs, interactions go there in turn instead of over the gateway. */
  endpoints = [];
  posted = 0;
  /** May return 429, 500 or "lost" for a callback or a channel's request, given its URL. */
  fault = () => undefined;
  /** May return a status and a body for any request, to be sent in place of the usual answer. */
  intercept = () => undefined;
  /** May throw a `Rejection` for a well-formed reply, as AutoMod and a limit on uploads do. */
  moderate = () => {};
  /** How many of the day's 1,000 logins are left. */
  loginsLeft = 1000;

  /** Benchmarks turn `isStrict` off, so that checking does not dilute what they measure. */
  static async start({ isStrict = true } = {}) {
    const discord = new LoopbackDiscord();
    discord.isStrict = isStrict;
    discord.channels = new Channels(isStrict);
    discord.server = createServer({ keepAliveTimeout: 60_000 }, (request, response) =>
      discord.receive(request, response),
    );
    discord.gateway = new LoopbackGateway(discord.server, discord);
    await once(discord.server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
    discord.origin = `http://127.0.0.1:${discord.server.address().port}`;
    discord.gatewayUrl = discord.origin.replace("http", "ws");
    return discord;
  }

  /** Most tests play in new servers without the owner, so the bot is a public one. */
  get settings() {
    return { DISCORD_TOKEN: this.token, DISCORD_API_URL: `${this.origin}/api`, SERVE: "everyone" };
  }

  get publicKey() {
    return Buffer.from(this.keys.publicKey.export({ format: "jwk" }).x, "base64url").toString("hex");
  }

  async stop() {
    this.gateway.drop();
    this.server.closeAllConnections();
    await once(this.server.close(), "close");
  }

  /** Sends an interaction. Sending the same payload again is a redelivery. */
  send(payload, origin) {
    const exchange =
      this.exchanges.get(payload.token) ??
      new Exchange(
        payload,
        origin,
        this.isStrict,
        (message) => this.moderate(message),
        () => [...this.commands.values()].flat(),
      );
    this.exchanges.set(payload.token, exchange);
    if (this.endpoints.length === 0) this.gateway.deliver(payload);
    else this.post(exchange).catch((error) => exchange.fail(error));
    return exchange;
  }

  signed(body, timestamp = String(Math.floor(Date.now() / 1000))) {
    const signature = sign(null, Buffer.from(timestamp + body), this.keys.privateKey).toString("hex");
    return { method: "POST", body, headers: { "X-Signature-Timestamp": timestamp, "X-Signature-Ed25519": signature } };
  }

  async post(exchange) {
    const endpoint = this.endpoints[this.posted++ % this.endpoints.length];
    const response = await fetch(`${endpoint}/interactions`, this.signed(JSON.stringify(exchange.payload)));
    if (response.status === 200) exchange.answer(await response.json());
    else if (response.status !== 202 || !exchange.callback) throw new Error(`The endpoint answered ${response.status}`);
  }

  receive(request, response) {
    const pieces = [];
    request.on("data", (piece) => pieces.push(piece));
    request.on("end", () => {
      const reply = (status, body, headers = {}) =>
        response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
      const intercepted = this.intercept(request);
      if (intercepted) return reply(...intercepted);
      const isToChannel = request.url.includes("/channels/");
      if (isToChannel && this.channels.isOverLimit()) {
        const limited = { message: "You are being rate limited.", retry_after: 1, global: true };
        return reply(429, limited, { "retry-after": "1", "x-ratelimit-global": "true" });
      }
      const fault = isToChannel || request.url.includes("/callback") ? this.fault(request.url) : undefined;
      if (fault === 429)
        return reply(
          429,
          { message: "You are being rate limited.", retry_after: 0.05, global: false },
          { "retry-after": "0.05" },
        );
      if (fault === 500) return reply(500, { message: "500: Internal Server Error", code: 0 });
      try {
        const result = this.route(request, readBody(request.headers["content-type"], Buffer.concat(pieces)));
        if (fault === "lost") request.socket.resetAndDestroy();
        else if (Buffer.isBuffer(result)) response.end(result);
        else if (result === undefined) response.writeHead(204).end();
        else reply(200, result);
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        if ([50035, 10062, 10015, 50027].includes(error.code)) {
          this.rejections.push(error.message);
          this.exchanges.get(request.url.split(/[/?]/)[5])?.fail(error);
        }
        reply(error.status, { message: error.message, code: error.code, errors: error.errors });
      }
    });
  }

  route({ method, url, headers }, { json, files }) {
    const path = decodeURIComponent(url.split("?")[0]);
    if (this.attachments.has(path)) return this.attachments.get(path);
    const [root, id, third, fourth, fifth] = path.replace("/api/v10/", "").split("/");

    if (root === "interactions" || root === "webhooks") {
      this.calls++;
      const exchange = this.exchanges.get(third);
      if (!exchange) throw new Rejection(404, 10062, "Unknown interaction");
      if (root === "interactions") return exchange.answer(json, files);
      if (method === "PATCH" && fifth === "@original") exchange.edit(json, files);
      else exchange.followUp(json, files);
      return { id: snowflake() };
    }

    if (headers.authorization !== `Bot ${this.token}`) throw new Rejection(401, 0, "401: Unauthorized");
    if (root === "gateway") {
      const session_start_limit = { total: 1000, remaining: this.loginsLeft, reset_after: 1000, max_concurrency: 16 };
      return { url: this.gatewayUrl, shards: 1, session_start_limit };
    }
    if (root === "applications" && id === "@me") {
      if (method === "PATCH") this.editApplication(json);
      return { id: this.applicationId, verify_key: this.publicKey, ...this.application };
    }
    if (root === "applications") return this.serveCommands(method, third === "guilds" ? fourth : "global", json);
    if (root === "channels" && third === "thread-members") return this.channels.threadMember(id);
    if (root === "channels" && method === "POST") return this.channels.post(id, json, files);
    if (root === "channels") return this.channels.history(id, new URLSearchParams(url.split("?")[1]));
    if (root === "guilds" && this.serversWithoutBot.has(id)) throw new Rejection(404, 10004, "Unknown Guild");
    if (root === "guilds" && fourth === this.application.bot.id) return { user: this.application.bot, nick: null };
    if (root === "guilds" && this.people.has(fourth)) return { user: this.people.get(fourth), nick: null };
    throw new Rejection(404, 10007, "Unknown Member");
  }

  editApplication(changes) {
    rejectIf(schemaProblems("application", changes));
    const installs = Object.entries(changes.integration_types_config ?? {});
    for (const [type, { oauth2_install_params: params }] of installs) {
      if (!params) continue;
      if (!this.application.bot_public) rejectIf(["Cannot have install fields on a private application"]);
      if (type === "1" && params.scopes.includes("bot")) rejectIf(["an account cannot add a bot"]);
      // Discord would accept this one, and its portal then fails to load.
      if (params.permissions === undefined) rejectIf(["the permissions are missing"]);
    }
    Object.assign(this.application, changes);
  }

  serveCommands(method, scope, commands) {
    const before = this.commands.get(scope) ?? [];
    if (method === "GET") return before;
    rejectIf([
      ...commandProblems(commands, Object.keys(this.application.integration_types_config).map(Number)),
      ...schemaProblems("commands", commands),
    ]);
    if (before.some(({ type }) => type === 4) && !commands.some(({ type }) => type === 4)) {
      throw new Rejection(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.");
    }
    this.registrations++;
    // Discord drops empty lists and adds fields of its own.
    const stored = JSON.parse(JSON.stringify(commands, (_, value) => (value?.length === 0 ? undefined : value)));
    const extra = {
      application_id: this.applicationId,
      version: snowflake(),
      nsfw: false,
      default_member_permissions: null,
    };
    // A command that keeps its name keeps its id.
    const idOf = ({ name }) => before.find((each) => each.name === name)?.id ?? snowflake();
    this.commands.set(
      scope,
      stored.map((command) => ({ ...extra, id: idOf(command), ...command })),
    );
    return this.commands.get(scope);
  }
}

function readBody(contentType = "", bytes) {
  const boundary = /boundary=(.+)/.exec(contentType)?.[1];
  if (!boundary) return { json: bytes.length > 0 ? JSON.parse(bytes) : undefined, files: [] };
  const body = { json: undefined, files: [] };
  for (let start = bytes.indexOf(boundary), end = 0; ; start = end + 4) {
    end = bytes.indexOf(`\r\n--${boundary}`, start);
    if (end < 0) return body;
    const headEnd = bytes.indexOf("\r\n\r\n", start);
    const [head, data] = [bytes.toString("utf8", start, headEnd), bytes.subarray(headEnd + 4, end)];
    const index = /name="files\[(\d+)\]"; filename="[^"]/.exec(head)?.[1];
    if (index) body.files[index] = data;
    else if (head.includes('name="payload_json"')) body.json = JSON.parse(data);
  }
}
