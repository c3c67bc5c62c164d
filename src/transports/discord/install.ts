// The two ways to add the application: to a server, with its bot, or to a person's account.
import {
  type APIApplication,
  type APIApplicationInstallParams,
  ApplicationIntegrationType,
  OAuth2Scopes,
  type REST,
  type RESTPatchCurrentApplicationJSONBody,
  Routes,
} from "discord.js";
import { INVITE_PERMISSIONS } from "./permissions.ts";

const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const INSTALL_PARAMS: Readonly<Record<ApplicationIntegrationType, APIApplicationInstallParams>> = {
  [GuildInstall]: {
    scopes: [OAuth2Scopes.Bot, OAuth2Scopes.ApplicationsCommands],
    permissions: String(INVITE_PERMISSIONS),
  },
  [UserInstall]: { scopes: [OAuth2Scopes.ApplicationsCommands], permissions: "0" },
};

/** Those that are ticked in the developer portal. An application that has no such setting is for servers. */
export function installsOf(application: APIApplication): ApplicationIntegrationType[] {
  const ticked = [GuildInstall, UserInstall].filter((type) => application.integration_types_config?.[type]);
  return ticked.length > 0 ? ticked : [GuildInstall];
}

/** An install that is switched off has no link. */
export function installLinks(application: APIApplication): Record<"server" | "account", string | undefined> {
  const link = (type: ApplicationIntegrationType): string | undefined => {
    if (!installsOf(application).includes(type)) return undefined;
    const { scopes, permissions } = INSTALL_PARAMS[type];
    const query = new URLSearchParams({ client_id: application.id, scope: scopes.join(" ") });
    if (type === GuildInstall) query.set("permissions", permissions);
    else query.set("integration_type", String(type));
    return `https://discord.com/oauth2/authorize?${query}`;
  };
  return { server: link(GuildInstall), account: link(UserInstall) };
}

/** By default, Discord's Add App button gives a server the commands but not the bot. */
export async function setInstallSettings(rest: REST, application: APIApplication): Promise<void> {
  // A private application has no such button, and Discord refuses it these settings.
  if (!application.bot_public) return;
  const installs = installsOf(application).map((type) => [type, { oauth2_install_params: INSTALL_PARAMS[type] }]);
  const body: RESTPatchCurrentApplicationJSONBody = { integration_types_config: Object.fromEntries(installs) };
  await rest.patch(Routes.currentApplication(), { body });
}
