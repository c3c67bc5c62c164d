// The form in which a hand's cards are tapped, with a select for each colour.
import { type APIModalInteractionResponseCallbackComponent, ComponentType } from "discord.js";
import { COLOURS, type Colour } from "../../../domain/lost-cities/expedition.ts";
import type { Hand } from "../../../domain/lost-cities/hand.ts";
import { cardsOnOffer, pickedHand } from "../../../domain/lost-cities/picked-cards.ts";
import { modal, OPTIONAL_SELECT, picksIn } from "../../../interactions/forms/form.ts";
import { plainName } from "../../../interactions/replies/components.ts";
import { escapeMarkdown } from "../../../interactions/replies/markdown.ts";
import type { Reply } from "../../../interactions/replies/reply.ts";

const MAX_FIELDS = 5;
const NAME_LENGTH = 24;

const EMOJI: Readonly<Record<Colour, string>> = {
  yellow: "🟡",
  blue: "🔵",
  white: "⚪",
  green: "🟢",
  red: "🔴",
  purple: "🟣",
};

export interface CardsView {
  readonly colours: number;
  readonly own?: Hand;
  readonly opponent?: { readonly name: string; readonly hand: Hand };
}

export function openCardsForm(customId: string, title: string, view: CardsView): Reply {
  // A form holds five fields, so a sixth colour shares the last.
  const groups = COLOURS.slice(0, MAX_FIELDS).map((colour, index) =>
    index === MAX_FIELDS - 1 ? COLOURS.slice(index, view.colours) : [colour],
  );
  return modal(
    customId,
    title,
    groups.map((colours) => colourField(colours, view)),
  );
}

export function readCardsForm(fields: Readonly<Record<string, string>>): Hand {
  return pickedHand(Object.values(fields).flatMap((picked) => picksIn(picked)));
}

function colourField(
  colours: readonly Colour[],
  { own, opponent }: CardsView,
): APIModalInteractionResponseCallbackComponent {
  const isShared = colours.length > 1;
  const options = colours
    .flatMap((colour) => cardsOnOffer(colour, own, opponent?.hand))
    .map(({ id, colour, number, isPicked }) => ({
      label: capitalize(`${isShared ? `${colour} ` : ""}${number ?? "wager"}`),
      value: id,
      emoji: { name: EMOJI[colour] },
      default: isPicked,
    }));
  // Discord refuses a select with no options.
  if (options.length === 0) {
    return {
      type: ComponentType.TextDisplay,
      content: `${escapeMarkdown(String(opponent?.name))} has every ${colours.join(" and ")} card.`,
    };
  }
  const taken = colours.flatMap((colour) => opponent?.hand.inColour(colour) ?? []);
  return {
    type: ComponentType.Label,
    label: `${colours.map((colour) => EMOJI[colour]).join("")} ${capitalize(colours.join(" and "))}`,
    description:
      opponent && taken.length > 0 ? `${plainName(opponent.name, NAME_LENGTH)} has ${taken.join(", ")}` : undefined,
    component: {
      type: ComponentType.StringSelect,
      custom_id: String(colours[0]),
      placeholder: "None (tap to pick)",
      ...OPTIONAL_SELECT,
      max_values: options.length,
      options,
    },
  };
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
