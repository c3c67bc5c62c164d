import {
  type APIApplicationCommandInteractionDataOption,
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIMessage,
  type APIUser,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ChannelType,
  ComponentType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
} from "discord.js";
import { chatPlace, directMessagePlace } from "../../db/places.ts";
import { fitName, stripUnstorable } from "../../domain/text.ts";
import { type Call, type Input, type OptionValue, type Person, PICK_SEPARATOR } from "../../interactions/call.ts";
import type { DiscordApi } from "./api.ts";
import { channelToPostIn } from "./permissions.ts";

const DEFAULT_UPLOAD_LIMIT = 10 * 2 ** 20;
const MANAGER = PermissionFlagsBits.Administrator | PermissionFlagsBits.ManageGuild;
const MODERATOR = MANAGER | PermissionFlagsBits.ManageMessages;

function toPerson(user: APIUser, nick?: string | null): Person {
  return {
    id: user.id,
    name: fitName(nick ?? user.global_name ?? user.username),
    username: user.username,
    isBot: user.bot,
  };
}

/** Turns a payload from the gateway or from HTTP into a call. A kind that the bot does not use gives undefined. */
export function decode(interaction: APIInteraction, api: DiscordApi): Call | undefined {
  const { member, guild_id: guildId, message, data } = interaction;
  const user = member?.user ?? interaction.user;
  const resolved = (data && "resolved" in data ? data.resolved : undefined) as APIInteractionDataResolved | undefined;
  const mentioned = Object.values(resolved?.users ?? {}).map((each) =>
    toPerson(each, resolved?.members?.[each.id]?.nick),
  );
  const input = inputOf(interaction, (option) => {
    const id = String(option.value);
    if (option.type === ApplicationCommandOptionType.User) return mentioned.find((person) => person.id === id);
    if (option.type !== ApplicationCommandOptionType.Attachment)
      return typeof option.value === "string" ? stripUnstorable(id) : option.value;
    const file = resolved?.attachments?.[id];
    return file && { name: file.filename, size: file.size, read: (limit) => api.download(file.url, limit) };
  });
  if (!user || !input) return undefined;

  // Outside a server everyone has every right.
  const permissions = guildId ? BigInt(member?.permissions ?? 0) : MODERATOR;
  return {
    id: interaction.id,
    token: interaction.token,
    place: placeOf(interaction, user),
    user: toPerson(user, member?.nick),
    isModerator: (permissions & MODERATOR) !== 0n,
    isManager: (permissions & MANAGER) !== 0n,
    input,
    origin: message && toOrigin(message),
    uploadLimit: interaction.attachment_size_limit || DEFAULT_UPLOAD_LIMIT,
    mentioned,
    chatOfTwo: chatOfTwo(interaction, user),
    async findMember(userId) {
      const found = guildId ? await api.member(guildId, userId) : undefined;
      return found && toPerson(found.user, found.nick);
    },
    channelToPostIn: () => channelToPostIn(interaction, api),
  };
}

function placeOf({ guild_id: guildId, context, channel }: APIInteraction, user: APIUser): string {
  if (guildId) return guildId;
  return context === InteractionContextType.PrivateChannel && channel
    ? chatPlace(channel.id)
    : directMessagePlace(user.id);
}

function chatOfTwo({ context, channel }: APIInteraction, user: APIUser): Call["chatOfTwo"] {
  if (context !== InteractionContextType.PrivateChannel || channel?.type !== ChannelType.DM) return undefined;
  const other = channel.recipients?.find(({ id }) => id !== user.id);
  return { other: other && toPerson(other) };
}

function toOrigin(message: APIMessage): Call["origin"] {
  return { isPrivate: ((message.flags ?? 0) & MessageFlags.Ephemeral) !== 0, customIds: customIdsOf(message) };
}

export function customIdsOf({ components = [] }: APIMessage): string[] {
  const controls = components.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []));
  return controls.flatMap((control) => ("custom_id" in control ? control.custom_id : []));
}

type Option = APIApplicationCommandInteractionDataOption;
type Leaf = Extract<Option, { value: unknown }>;

function inputOf(interaction: APIInteraction, valueFor: (option: Leaf) => OptionValue | undefined): Input | undefined {
  switch (interaction.type) {
    case InteractionType.ApplicationCommand: {
      if (interaction.data.type !== ApplicationCommandType.ChatInput) return undefined;
      const { name, leaves } = resolveSubcommand(interaction.data.name, interaction.data.options);
      const values = leaves.map((option) => [option.name, valueFor(option)]).filter(([, value]) => value !== undefined);
      return { kind: "command", name, options: Object.fromEntries(values) };
    }
    case InteractionType.ApplicationCommandAutocomplete: {
      const { name, leaves } = resolveSubcommand(interaction.data.name, interaction.data.options);
      const focused = leaves.find((option) => "focused" in option && option.focused);
      return {
        kind: "autocomplete",
        name,
        option: focused?.name ?? "",
        typed: stripUnstorable(String(focused?.value ?? "")),
      };
    }
    case InteractionType.MessageComponent: {
      const { data } = interaction;
      return { kind: "control", customId: data.custom_id, picked: "values" in data ? data.values : [], fields: {} };
    }
    case InteractionType.ModalSubmit: {
      const inputs = interaction.data.components.flatMap((holder) =>
        holder.type === ComponentType.Label ? holder.component : [],
      );
      const fields = Object.fromEntries(
        inputs.map((input) => {
          const text = "values" in input ? input.values?.join(PICK_SEPARATOR) : input.value;
          return [input.custom_id, stripUnstorable(String(text ?? ""))];
        }),
      );
      return { kind: "control", customId: interaction.data.custom_id, picked: [], fields };
    }
    default:
      return undefined;
  }
}

function resolveSubcommand(name: string, options: readonly Option[] = []): { name: string; leaves: Leaf[] } {
  const [first] = options;
  if (first?.type === ApplicationCommandOptionType.Subcommand)
    return resolveSubcommand(`${name} ${first.name}`, first.options);
  return { name, leaves: options.filter((option) => "value" in option) };
}
