import { DiscordAPIError, HTTPError } from "discord.js";
import type { Config } from "../../config.ts";
import { errorCode, Fatal, isCertificateCode, rootMessage } from "../../runtime/fatal.ts";
import { howToRun } from "../../runtime/how-to-run.ts";
import { restOptions } from "./api.ts";

export const WRONG_TOKEN = `Discord refused DISCORD_TOKEN. Press Reset Token on the Bot page of the developer portal, and run: ${howToRun("setup")}`;

export function statusOf(error: unknown): number | undefined {
  return error instanceof DiscordAPIError || error instanceof HTTPError ? error.status : undefined;
}

/** Why a request at start failed. Those hold no interaction's token, so Discord's words are safe to quote. */
export function discordError(config: Config, error: unknown): Fatal {
  const discord = `Discord at ${new URL(restOptions(config).api).origin}`;
  const [status, code, said] = [statusOf(error), errorCode(error), rootMessage(error)];
  if (status === 401) return new Fatal(WRONG_TOKEN);
  if (status === 400 && error instanceof DiscordAPIError && error.url.endsWith("/commands")) {
    return new Fatal(
      `Discord rejected the bot's command definitions (${said}). Upgrade Cardtable, and please report it if that does not help.`,
    );
  }
  if (status && status >= 500) return new Fatal(`${discord} has a fault of its own (${status}). Start again later.`);
  if (status)
    return new Fatal(`${discord} refused a request (${status} ${said}). Check any proxy and DISCORD_API_URL.`);
  if (said.startsWith("Not enough sessions remaining")) {
    return new Fatal(`This bot has used up Discord's logins for the day (${said}). Start it again after that time.`);
  }
  if (isCertificateCode(code)) {
    return new Fatal(`The certificate of ${discord} was not accepted (${said}). Check the clock, and any proxy.`);
  }
  return new Fatal(`Cannot use ${discord} (${code ?? said}). Check the network and DISCORD_API_URL, then start again.`);
}
