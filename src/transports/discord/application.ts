import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandType,
  ApplicationIntegrationType,
  OAuth2Scopes,
  REST,
  Routes,
} from "discord.js";
import type { Config } from "../../config.ts";
import { Fatal } from "../../runtime/fatal.ts";
import type { Log } from "../../runtime/log.ts";
import { restOptions } from "./api.ts";
import { commandDefinitions, type Reach } from "./definitions.ts";
import { discordError, statusOf } from "./errors.ts";
import { INVITE_PERMISSIONS } from "./permissions.ts";

/** The keys that this bot sets. The ids and defaults that Discord adds must not count as a change. */
const COMPARED_KEYS = [
  "name",
  "description",
  "type",
  "options",
  "required",
  "choices",
  "value",
  "autocomplete",
  "min_value",
  "max_value",
  "max_length",
];

export interface Application {
  readonly rest: REST;
  readonly publicKey: string;
}

/** Looks the application up from the token, registers the commands if they changed, and logs the invite link. */
export async function setUpApplication(config: Config, mode: "gateway" | "http", log: Log): Promise<Application> {
  const rest = new REST(restOptions(config)).setToken(String(config.token));
  let invite = "";
  try {
    const application = (await rest.get(Routes.currentApplication())) as APIApplication;
    invite = inviteLink(application.id);
    log.info(`Invite the bot to a server: ${invite}`);
    const allowsUsers = application.integration_types_config?.[ApplicationIntegrationType.UserInstall];
    const reach = config.guildId ? "guild" : allowsUsers ? "userInstall" : "global";
    if (reach === "userInstall")
      log.info(`Or add it to your account, to use it in any chat: ${userInstallLink(application.id)}`);
    if (reach === "global")
      log.info(
        "To use it without a server, tick User Install under Installation in the developer portal, and restart.",
      );
    if (mode === "gateway" && application.interactions_endpoint_url) {
      log.warn(
        "Discord sends this application's commands to its Interactions Endpoint URL, not here. Clear that in the developer portal.",
      );
    }
    if (config.publicKey && config.publicKey.toLowerCase() !== application.verify_key) {
      log.warn(
        "DISCORD_PUBLIC_KEY is not this application's key, so Discord's requests will be refused. Correct it, or unset it.",
      );
    }
    if (await register(rest, application.id, reach, config.guildId)) log.info("Registered the commands");
    return { rest, publicKey: config.publicKey ?? application.verify_key };
  } catch (error) {
    const status = statusOf(error);
    if (invite && config.guildId && (status === 403 || status === 404)) {
      throw new Fatal(
        `The bot is not in the server that DISCORD_GUILD_ID names. Correct the id, or invite it first: ${invite}`,
      );
    }
    throw discordError(config, error);
  }
}

function inviteLink(applicationId: string): string {
  return authorizeLink(applicationId, {
    scope: `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`,
    permissions: String(INVITE_PERMISSIONS),
  });
}

function userInstallLink(applicationId: string): string {
  return authorizeLink(applicationId, {
    scope: OAuth2Scopes.ApplicationsCommands,
    integration_type: String(ApplicationIntegrationType.UserInstall),
  });
}

function authorizeLink(applicationId: string, query: Readonly<Record<string, string>>): string {
  return `https://discord.com/oauth2/authorize?${new URLSearchParams({ client_id: applicationId, ...query })}`;
}

async function register(
  rest: REST,
  applicationId: string,
  reach: Reach,
  guildId: string | undefined,
): Promise<boolean> {
  const route = guildId
    ? Routes.applicationGuildCommands(applicationId, guildId)
    : Routes.applicationCommands(applicationId);
  const wanted = commandDefinitions(reach);
  const registered = (await rest.get(route)) as APIApplicationCommand[];
  // Enabling Activities adds an entry point command, and an overwrite that leaves it out is refused.
  const entryPoints = registered.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  const keys = guildId ? COMPARED_KEYS : [...COMPARED_KEYS, "contexts", "integration_types"];
  if (
    comparableForm(
      registered.filter((command) => !entryPoints.includes(command)),
      keys,
    ) === comparableForm(wanted, keys)
  )
    return false;
  await rest.put(route, { body: [...wanted, ...entryPoints] });
  return true;
}

function comparableForm(commands: readonly object[], keys: string[]): string {
  const withoutDefaults = JSON.stringify(commands, (_, value: unknown) =>
    value === false || value === null || (Array.isArray(value) && value.length === 0) ? undefined : value,
  );
  return (JSON.parse(withoutDefaults ?? "[]") as object[])
    .map((command) => JSON.stringify(command, keys))
    .sort()
    .join();
}
