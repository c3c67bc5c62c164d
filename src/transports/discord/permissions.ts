// Answering needs no permission. These are for the recap, which the bot posts without being asked.
import {
  type APIInteraction,
  ApplicationIntegrationType,
  Constants,
  InteractionContextType,
  PermissionFlagsBits,
  PermissionsBitField,
  type PermissionsString,
} from "discord.js";
import { Refusal } from "../../domain/refusal.ts";

/** As Discord's settings name them. */
const TO_POST = { ViewChannel: "View Channel", EmbedLinks: "Embed Links", AttachFiles: "Attach Files" };
const IN_CHANNEL = { ...TO_POST, SendMessages: "Send Messages" };
const IN_THREAD = { ...TO_POST, SendMessagesInThreads: "Send Messages in Threads" };

/** Reading the history only settles whether a post that was cut off arrived, so a recap can do without it. */
export const INVITE_PERMISSIONS = PermissionsBitField.resolve([
  ...(Object.keys({ ...IN_CHANNEL, ...IN_THREAD }) as PermissionsString[]),
  PermissionFlagsBits.ReadMessageHistory,
]);

export function channelToPostIn(interaction: APIInteraction): string {
  const { guild_id: guildId, context, channel, authorizing_integration_owners: installs } = interaction;
  if (!channel || context === InteractionContextType.PrivateChannel) {
    throw new Refusal(
      "A recap cannot work in a chat between people, because Discord only lets me answer here. It works in a server that has added me.",
    );
  }
  if (!guildId) return channel.id;
  if (!installs[ApplicationIntegrationType.GuildInstall]) {
    throw new Refusal(
      "A recap cannot work here yet: I am on your account, but not in this server, so I can only answer. Add me to the server first.",
    );
  }
  const granted = new PermissionsBitField(BigInt(interaction.app_permissions));
  const needed = Constants.ThreadChannelTypes.some((type) => type === channel.type) ? IN_THREAD : IN_CHANNEL;
  const missing = Object.entries(needed).flatMap(([flag, name]) =>
    granted.has(flag as PermissionsString) ? [] : name,
  );
  if (missing.length === 0) return channel.id;
  throw new Refusal(
    `To post a recap in this channel, I still need: ${missing.join(", ")}. Allow that for me in the channel's permissions and send \`/settings recap:True\`, or use another channel.`,
  );
}
