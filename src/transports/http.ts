import { createPublicKey, type KeyObject, verify } from "node:crypto";
import { type APIInteraction, ApplicationIntegrationType, InteractionResponseType, InteractionType } from "discord.js";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Config } from "../config.ts";
import type { Responder } from "../interactions/replies/reply.ts";
import type { Router } from "../interactions/router.ts";
import { DiscordApi } from "./discord/api.ts";
import type { Application } from "./discord/application.ts";
import { decode } from "./discord/decode.ts";
import { encodeReply } from "./discord/encode.ts";

const MAX_BODY_BYTES = 2 ** 20;
/** Loose enough for a drifting clock, and far shorter than receipts are kept, so a replay cannot write twice. */
const MAX_AGE_SECONDS = 300;

/** `POST /interactions`, as Discord calls it. */
export function interactionsEndpoint(router: Router, application: Application, config: Config): Hono {
  const { rest, publicKey } = application;
  const key = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: Buffer.from(publicKey, "hex").toString("base64url") },
  });
  const api = new DiscordApi(rest, application, config);
  const limit = bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.text("The limit for a body is 1 MiB.", 413) });

  return new Hono().post("/interactions", limit, async (c) => {
    const body = Buffer.from(await c.req.arrayBuffer());
    if (!isSigned(key, body, c.req.header("X-Signature-Timestamp"), c.req.header("X-Signature-Ed25519"))) {
      return c.text("The signature is missing, wrong or stale.", 401);
    }
    const interaction = parseJson(body);
    if (interaction?.type === InteractionType.Ping) return c.json({ type: InteractionResponseType.Pong });
    const call = interaction && decode(interaction, api);
    if (!call) return c.text("That is not an interaction that this bot has.", 400);

    return new Promise<Response>((answer) => {
      const overRest = api.responder(interaction);
      const accept = (): void => answer(new Response(null, { status: 202 }));
      const respond: Responder["respond"] = async (reply, more) => {
        const { json, files } = encodeReply(reply);
        // Files cannot go inline, and an edit can overtake an inline answer. Both take the callback route.
        if (!more && files.length === 0 && !mayMeetAutoMod(interaction)) return answer(Response.json(json));
        await overRest.respond(reply, more);
        accept();
      };
      void router.handle(call, { ...overRest, respond }).finally(accept);
    });
  });
}

/** A server can block the replies of an application that it has not added. Inline, the bot would not hear of it. */
function mayMeetAutoMod({ guild_id: guildId, authorizing_integration_owners: installs }: APIInteraction): boolean {
  return Boolean(guildId) && !installs[ApplicationIntegrationType.GuildInstall];
}

function isSigned(key: KeyObject, body: Buffer, timestamp = "", signature = ""): boolean {
  const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= MAX_AGE_SECONDS;
  if (!isFresh || !/^[\da-f]{128}$/i.test(signature)) return false;
  return verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, Buffer.from(signature, "hex"));
}

function parseJson(body: Buffer): APIInteraction | undefined {
  try {
    return JSON.parse(body.toString()) ?? undefined;
  } catch {
    return undefined;
  }
}
