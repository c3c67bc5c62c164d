// Shorthands for playing on a score sheet.

/** Sends a form with these texts in its fields, in order. Undefined leaves one as it is. */
export function send(member, form, texts) {
  const typed = Object.keys(form.values).flatMap((name, at) =>
    texts[at] === undefined ? [] : [[name, `${texts[at]}`]],
  );
  return member.submit(form, Object.fromEntries(typed));
}

/** Presses a button, and sends its form. */
export async function fill(member, sheet, label, texts) {
  return send(member, await member.press(sheet, label), texts);
}

/** Fills in each row by the sheet's first button, in as many forms as that takes. */
export async function fillRows(member, opened, rows) {
  let sheet = opened;
  for (const row of rows) {
    for (const left = [...row]; left.length > 0; ) {
      const form = await member.press(sheet, sheet.labels[0]);
      sheet = await send(member, form, left.splice(0, form.labels.length));
    }
  }
  return sheet;
}

/** Opens a title's sheet for up to four, of whom the first is the member. */
export function openSheet(member, game, ...others) {
  const players = ["me", ...others].map((player, seat) => [`player${seat + 1}`, `${player}`]);
  return member.run("/scores add", { game, ...Object.fromEntries(players) });
}

export async function setUp(member, sheet, typed) {
  return member.submit(await member.press(sheet, "Set up"), typed);
}

export async function seat(member, sheet, fields) {
  return member.submit(await member.press(sheet, "Players"), fields);
}

/**
 * Counts what people do from now on. A command and a button are one tap. A list takes one to open, one for each pick,
 * and one to close if it takes several. A form takes one for each text that is changed, and one to send.
 */
export function effortOf(...members) {
  const effort = { taps: 0, typed: 0 };
  const listTaps = ({ max_values = 1 }, picks) => 1 + picks + Number(max_values > 1);
  const costs = {
    run: (_, options = {}) => [1, Object.values(options).join("").length],
    press: () => [1, 0],
    pick: (seen, ...labels) => [
      listTaps(
        seen.controls.find(({ options }) => options?.some(({ label }) => label.startsWith(labels[0]))),
        labels.length,
      ),
      0,
    ],
    submit(form, given = {}) {
      const taps = Object.entries(given).map(([name, value]) =>
        Array.isArray(value)
          ? listTaps(form.inputs[name], value.filter((each) => !form.values[name].includes(each)).length)
          : 1,
      );
      return [
        taps.reduce((sum, each) => sum + each, 1),
        Object.values(given)
          .filter((value) => !Array.isArray(value))
          .join("").length,
      ];
    },
  };
  for (const member of members) {
    for (const [action, cost] of Object.entries(costs)) {
      const act = member[action].bind(member);
      member[action] = (...given) => {
        const [taps, typed] = cost(...given);
        effort.taps += taps;
        effort.typed += typed;
        return act(...given);
      };
    }
  }
  return effort;
}
