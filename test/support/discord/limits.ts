/** The limits in Discord's documentation, totals included. Each check returns what is wrong. */

const outside = (what, text, min, max) =>
  text != null && (text.length < min || text.length > max)
    ? [`${what} has length ${text.length}, outside ${min} to ${max}`]
    : [];
const when = (condition, problem) => (condition ? [problem] : []);
const repeats = (what, values) => when(new Set(values).size < values.length, `${what} repeats`);

export function messageProblems({ content, embeds = [], components = [], attachments = [] }, uploadLimit) {
  const controls = components.flatMap((row) => row.components);
  const embedText = embeds.map((embed) => [embed.title, embed.description, embed.footer?.text].join("")).join("");
  return [
    ...when(!content && embeds.length + components.length + attachments.length === 0, "the message is empty"),
    ...outside("content", content, 0, 2000),
    ...outside("embeds", embeds, 0, 10),
    ...outside("all embeds' text", embedText, 0, 6000),
    ...embeds.flatMap(({ title, description, footer, image, thumbnail }) => [
      ...outside("an embed title", title, 0, 256),
      ...outside("an embed description", description, 0, 4096),
      ...outside("an embed footer", footer?.text, 0, 2048),
      ...when(
        [image, thumbnail].some(
          (picture) => picture && !attachments.some(({ filename }) => picture.url === `attachment://${filename}`),
        ),
        "a picture has no file",
      ),
    ]),
    ...outside("rows", components, 0, 5),
    ...components.flatMap((row) =>
      outside("a row", row.components, 1, row.components.some(({ type }) => type === 3) ? 1 : 5),
    ),
    ...repeats(
      "a custom_id",
      controls.map((control) => control.custom_id),
    ),
    ...controls.flatMap(controlProblems),
    ...outside("attachments", attachments, 0, 10),
    ...attachments.flatMap(({ description, data }) => [
      ...outside("alt text", description, 0, 1024),
      ...when(!data, "an attachment has no file"),
      ...when(data?.length > uploadLimit, "a file is too large"),
    ]),
  ];
}

/** Discord would accept a link to a command that it does not have, and tapping it would do nothing. */
export function linkProblems({ content, embeds = [] }, commands) {
  const text = [content, ...embeds.map(({ description }) => description)].join("\n");
  return [...text.matchAll(/(?<!\\)<\/([a-z]+)(?: ([a-z]+))?:(\d+)>/g)].flatMap(([link, name, subName, id]) => {
    const command = commands.find((each) => each.id === id && each.name === name);
    const subcommands = command?.options?.filter(({ type }) => type === 1).map((each) => each.name) ?? [];
    return when(
      !command || (subName ? !subcommands.includes(subName) : subcommands.length > 0),
      `${link} is no command`,
    );
  });
}

function controlProblems({ type, custom_id, label, options, placeholder, max_values = 1 }) {
  const id = outside("a custom_id", custom_id ?? "", 1, 100);
  if (type === 2) return [...id, ...outside("a button label", label, 1, 80)];
  return [
    ...id,
    ...outside("a menu's options", options, Math.max(1, max_values), 25),
    ...outside("a placeholder", placeholder, 0, 150),
    ...repeats(
      "an option's value",
      options.map(({ value }) => value),
    ),
    ...options.flatMap((option) =>
      ["label", "value", "description"].flatMap((key) => outside(`an option's ${key}`, option[key], 1, 100)),
    ),
  ];
}

export function modalProblems({ custom_id, title, components }) {
  const labelled = components.filter(({ type }) => type === 18);
  return [
    ...outside("a modal's custom_id", custom_id, 1, 100),
    ...outside("a modal's title", title, 1, 45),
    ...outside("a modal's components", components, 1, 5),
    ...repeats(
      "a field's custom_id",
      labelled.map(({ component }) => component.custom_id),
    ),
    ...labelled.flatMap(({ label, description, component }) => [
      ...outside("a label", label, 1, 45),
      ...outside("a label's description", description, 1, 100),
      ...(component.type === 4 ? textInputProblems(component) : modalSelectProblems(component)),
    ]),
  ];
}

function textInputProblems({ placeholder, value, max_length = 4000 }) {
  return [
    ...outside("a field's placeholder", placeholder, 0, 100),
    ...when(max_length > 4000, "a field allows too long a value"),
    ...outside("a field's value", value, 1, max_length),
  ];
}

function modalSelectProblems(select) {
  const { required = true, min_values = 1, max_values = 1, options, default_values } = select;
  return [
    ...(options ? controlProblems(select) : []),
    ...outside("a select's defaults", default_values ?? options?.filter((option) => option.default), 0, max_values),
    ...when(required && min_values === 0, "a required select allows no pick"),
    // Discord would accept this one, and phones could not clear it.
    ...when(!required && min_values > 0, "an optional select needs a pick"),
  ];
}

export function choiceProblems(choices) {
  return [
    ...outside("choices", choices, 0, 25),
    ...choices.flatMap(({ name, value }) => [
      ...outside("a choice's name", name.trim(), 1, 100),
      ...outside("a choice's value", value, 0, 100),
    ]),
  ];
}

export function commandProblems(commands, installs) {
  const size = ({ name, description = "", value = "", options = [], choices = [] }) =>
    [...options, ...choices].reduce((total, each) => total + size(each), `${name}${description}${value}`.length);
  const check = ({ name, description, options = [], choices, autocomplete }) => [
    ...when(!/^[-_'\p{Ll}\p{N}]{1,32}$/u.test(name), `the name ${name} is not allowed`),
    ...outside(`the description of ${name}`, description, 1, 100),
    ...outside(`the options of ${name}`, options, 0, 25),
    ...repeats(
      `an option of ${name}`,
      options.map((option) => option.name),
    ),
    ...when(
      options.some((option, index) => option.required && index > 0 && !options[index - 1].required),
      `${name} has a required option late`,
    ),
    ...when(choices && autocomplete, `${name} has both choices and autocomplete`),
    ...choiceProblems(choices ?? []),
    ...options.flatMap(check),
  ];
  const slashCommands = commands.filter(({ type }) => type !== 4);
  return slashCommands.flatMap((command) => [
    ...check(command),
    ...when(
      command.integration_types?.some((type) => !installs.includes(type)),
      "an install is switched off",
    ),
    ...when(
      command.contexts?.includes(2) && !command.integration_types?.includes(1),
      "a chat between people needs user install",
    ),
    ...when(size(command) > 8000, `${command.name} is too long`),
  ]);
}

/** Which first answers each kind of interaction may get. */
export function callbackProblems({ type, message, data }, callbackType) {
  const allowed = { 2: [4, 5, 9], 3: [4, 5, 6, 7, 9], 4: [8], 5: message ? [4, 5, 6, 7] : [4, 5] }[type];
  return [
    ...when(!allowed.includes(callbackType), `callback type ${callbackType} cannot answer interaction type ${type}`),
    // Discord would accept this one, and on a phone the menu would stick when the form is closed.
    ...when(data?.component_type === 3 && callbackType === 9, "a menu opens a form"),
  ];
}
