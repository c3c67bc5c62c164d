// Answering needs no permission. These are for the recap, which the bot posts without being asked.
import {
  type APIInteraction,
  ApplicationIntegrationType,
  ChannelType,
  Constants,
  InteractionContextType,
  PermissionFlagsBits,
  PermissionsBitField,
  type PermissionsString,
} from "discord.js";
import { LinkedRefusal, Refusal } from "../../domain/refusal.ts";
import type { DiscordApi, Identity } from "./api.ts";

/** As Discord's settings name them. */
const TO_POST = { ViewChannel: "View Channel", EmbedLinks: "Embed Links", AttachFiles: "Attach Files" };
const IN_CHANNEL = { ...TO_POST, SendMessages: "Send Messages" };
const IN_THREAD = { ...TO_POST, SendMessagesInThreads: "Send Messages in Threads" };

/** Reading the history only settles whether a post that was cut off arrived, so a recap can do without it. */
export const INVITE_PERMISSIONS = PermissionsBitField.resolve([
  ...(Object.keys({ ...IN_CHANNEL, ...IN_THREAD }) as PermissionsString[]),
  PermissionFlagsBits.ReadMessageHistory,
]);

export async function channelToPostIn(interaction: APIInteraction, api: DiscordApi): Promise<string> {
  const { guild_id: guildId, context, channel, authorizing_integration_owners: installs } = interaction;
  if (!channel || context === InteractionContextType.PrivateChannel) {
    throw new Refusal(
      "A recap cannot work in a chat between people, because Discord only lets me answer here. It works in a server that has added me.",
    );
  }
  if (!guildId) return channel.id;
  const granted = new PermissionsBitField(BigInt(interaction.app_permissions));
  // A server can also have added the commands alone, and then the bot sees none of its channels.
  const isAdded = installs[ApplicationIntegrationType.GuildInstall];
  const isInServer = isAdded && (granted.has("ViewChannel") || (await api.isInServer(guildId)));
  if (!isInServer) throw notInServer(api.identity);

  const needed = Constants.ThreadChannelTypes.some((type) => type === channel.type) ? IN_THREAD : IN_CHANNEL;
  const missing = Object.entries(needed).flatMap(([flag, name]) =>
    granted.has(flag as PermissionsString) ? [] : name,
  );
  if (missing.length > 0) {
    throw new Refusal(
      `To post a recap in this channel, I still need: ${missing.join(", ")}. Allow that for me in the channel's permissions and send \`/settings recap:True\`, or use another channel.`,
    );
  }

  const mustBeMember = channel.type === ChannelType.PrivateThread && !granted.has("ManageThreads");
  if (mustBeMember && !(await api.isInThread(channel.id))) {
    throw new Refusal(
      "This thread is private, and I am not in it. Mention me here to add me, and then send `/settings recap:True`.",
    );
  }
  return channel.id;
}

function notInServer({ inviteLink }: Identity): Refusal {
  const cause = "A recap cannot work here yet: this server has my commands but not me, so I can only answer.";
  if (inviteLink) return new LinkedRefusal(cause, { label: "Add me to this server", url: inviteLink });
  return new Refusal(`${cause} My owner would have to tick Guild Install in Discord's developer portal.`);
}
