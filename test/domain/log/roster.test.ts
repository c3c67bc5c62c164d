import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aliasStep, mergeSteps, playersIn, renameSteps } from "../../../src/domain/log/change.ts";
import { refOf, SOMEONE_NEW } from "../../../src/domain/log/doubts.ts";
import { parsePlayerReference } from "../../../src/domain/log/player.ts";
import { guestsLike, resembles } from "../../../src/domain/log/resemblance.ts";
import { range } from "../../../src/domain/numbers.ts";
import { fitName, matchKey } from "../../../src/domain/text.ts";
import { namesOf, rowsOf } from "../../support/names.ts";

const alias = (name, ...rivals) => ({ name, rivals });

test.each([
  ["Ben", "Big Ben 🎲"],
  ["mary ann", "Mary-Ann Smith"],
  ["Ben", "xXBenXx"],
  ["Ben", "ben_k92"],
  ["Ben", "Ben™"],
  ["Ben (red)", "Big Ben"],
  ["Zoe", "Zoë 🦊"],
  ["Zoë 🦊", "Zoe"],
  ["Luk", "Łuk"],
  ["Wing Span", "Wingspan"],
  ["OBrien", "Pat O’Brien"],
  ["Charlote", "Charlotte K"],
  ["Sarah", "Sara"],
  ["Maria", "Mario"],
  ["Mraia", "Maria"],
  ["Алексей", "Алексеи"],
])("%s resembles %s", (typed, name) => {
  expect(resembles(typed, name)).toBe(true);
});

test.each([
  ["Tim", "Tom"],
  ["Ben", "Benjamin"],
  ["Ben K", "Ben"],
  ["Marta", "Mario"],
  ["Season 2", "Season 1"],
  ["🦊", "🎲"],
  ["李", "王"],
])("%s does not resemble %s", (typed, name) => {
  expect(resembles(typed, name)).toBe(false);
});

describe("finding a player", () => {
  const members = [
    { userId: "1", name: "The Dicefather", username: "ben.k", formerKeys: ["benno"] },
    { userId: "2", name: "Sam", username: "sam99" },
    { userId: "3", name: "Samantha", username: "sam" },
  ];
  const { roster } = namesOf(["O’Brien", "Zoë 🦊", "Kim A", "Kim B", { name: "Lou", aliases: [alias("Louis")] }], {
    members,
  });

  test.each([
    ["o'brien", "O’Brien"],
    ["@O´BRIEN", "O’Brien"],
    ["Zoe\u0308 🦊", "Zoë 🦊"],
    ["Ben.K", "The Dicefather"],
    ["@ben.k", "The Dicefather"],
    ["Benno", "The Dicefather"],
    ["Sam", "Sam"],
    ["louis", "Lou"],
    ["Lou (guest)", "Lou"],
    ["I", "Ana"],
    ["@sam", undefined],
    ["Zoe", undefined],
  ])("%s is beyond doubt %s", (text, name) => {
    expect(roster.fit(text).sure?.name).toBe(name);
  });

  test("takes a name that fits one player, where nothing new could be meant", () => {
    expect(["zoe", "Dicefather", "Max"].map((text) => roster.findKnown(text)?.name)).toEqual([
      "Zoë 🦊",
      "The Dicefather",
      undefined,
    ]);
    expect(() => roster.findKnown("Kim")).toThrow("could be “Kim A” or “Kim B”");
    expect(() => namesOf(range(1, 6).map((each) => `Kim ${each}`)).roster.findKnown("Kim")).toThrow(
      "“Kim 5” or others",
    );
    expect(roster.fit("me").candidates()).toEqual([roster.caller]);
  });

  test("takes a guest by a part of their name, but not for a member's whole name", () => {
    const { roster } = namesOf(["Sam K", "Zoë 🦊"], { members });
    expect(["Sam", "zoe"].map((text) => roster.findGuest(text)?.name)).toEqual([undefined, "Zoë 🦊"]);
  });

  test.each([
    ["Sam", [aliasStep("player", 1, "Sam", [], null), aliasStep("player", 1, "Sam", null, [2])]],
    ["@Sam", []],
  ])("an answer about %s, which is also someone's own name, takes the steps %o", (typed, steps) => {
    const { doubts } = namesOf(
      [
        { name: "Samantha", userId: "3", aliases: [alias("Sam")] },
        { name: "Sam", userId: "2" },
      ],
      { members },
    );
    doubts.answers = [{ kind: "player", name: "Sam", offered: ["u3", "u2"], picked: "u3" }];
    expect([doubts.playerFor(typed).name, doubts.aliasSteps(({ id }) => id)]).toEqual(["Samantha", steps]);
  });

  test("knows `you` only in a chat of two, and once it knows the other", () => {
    const you = (options) => namesOf([], options).roster.fit("You").sure.name;
    expect(you({ members: members.slice(0, 1), isChatOfTwo: true })).toBe("The Dicefather");
    expect(() => you({ members: members.slice(0, 1) })).toThrow("can't tell who “You” is");
    expect(() => you({ isChatOfTwo: true })).toThrow("can't tell who “You” is");
  });

  test("needs a mention to stand alone, and a tag to fit", () => {
    expect(parsePlayerReference("<@!12>")).toEqual({ kind: "mention", userId: "12" });
    expect(() => parsePlayerReference("<@1> <@2>")).toThrow("is not one player");
    expect(() => parsePlayerReference("<@&1>")).toThrow("is not one player");
    expect(() => roster.fit("Lou (#9)")).toThrow("has the number 9");
  });

  test("each suggestion leads back to its own player, whatever the name", () => {
    const name = fc.oneof(
      fc.string({ unit: "binary", maxLength: 32 }).map(fitName),
      fc.string({ unit: fc.constantFrom(..."aw1 :=,/-+.@") }).map(fitName),
      fc.constantFrom("me", "I", "you", "@Sam", "Sam (#1)", "Sam (guest)"),
    );
    fc.assert(
      fc.property(name, fc.boolean(), (shared, isMember) => {
        const { roster } = namesOf([
          { name: shared, userId: isMember ? "1" : null },
          { name: shared, userId: "2" },
        ]);
        const found = roster.suggest("").map((spelling) => roster.fit(spelling).sure.id);
        expect(found.filter((id) => id > 0)).toEqual([1, 2]);
      }),
    );
  });

  test("two titles that differ only in an apostrophe are each found by their own spelling", () => {
    const { titles } = namesOf([], { titles: ["Tzolk'in", "Tzolk’in"] });
    expect([["tzolk'in", "tzolk’in", "tzolk´in"].map((name) => titles.named(name).id), titles.namesake]).toEqual([
      [1, 2, 1],
      undefined,
    ]);
  });
});

test("a member may be the guests whose names fit theirs, and did not fit an earlier one", () => {
  const { roster } = namesOf(["Ben", "Big", "Bkay", "Big Ben Jr", "Kim"], {
    members: [{ userId: "1", name: "Big Ben", username: "bkay" }],
  });
  expect(guestsLike(roster.byUserId("1"), ["big b"], roster.everyone).map(({ name }) => name)).toEqual([
    "Ben",
    "Bkay",
    "Big Ben Jr",
  ]);
});

test("a merge and a new name pass the guest's names on, but not the one that is now their own", () => {
  const [guest, heir] = rowsOf([{ name: "Sammy", aliases: [alias("Sam"), alias("Mo", 7)] }, "Sam"]);
  expect(mergeSteps(guest, heir, []).slice(2)).toEqual([
    aliasStep("player", 2, "Sammy", null, []),
    aliasStep("player", 2, "Mo", null, [7]),
  ]);
  expect(renameSteps(guest, "MO").slice(1)).toEqual([
    aliasStep("player", 1, "Mo", [7], null),
    aliasStep("player", 1, "Sammy", null, []),
  ]);
  expect(playersIn([aliasStep("title", 3, "Catan", null, []), aliasStep("player", 2, "Mo", null, [])])).toEqual([2]);
});

describe("no question merges two people unless someone says so", () => {
  const WORDS = ["Ben", "Big", "Zoë", "Zoe", "Maria", "Mario", "K", "🎲"];
  const name = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 2 }).map((words) => words.join(" "));
  /** Each entry is a typed name, and which of the choices the person takes if asked. One past the last is no answer. */
  const entries = fc.array(fc.tuple(name, fc.nat(4)), { maxLength: 25, size: "max" });

  function apply(rows, { id, name, after }) {
    const row = rows[id - 1];
    row.aliases = [
      ...row.aliases.filter((each) => matchKey(each.name) !== matchKey(name)),
      ...(after ? [alias(name, ...after)] : []),
    ];
  }

  test("whatever is typed and answered, a name seats its owner, a new guest, or whom it was last said to mean", () => {
    let [asked, remembered] = [0, 0];
    fc.assert(
      fc.property(entries, (typed) => {
        const rows = [];
        const said = new Map();
        for (const [text, choice] of typed) {
          const fitting = rows.filter((row) => [row, ...row.aliases].some((each) => resembles(text, each.name)));
          let { doubts } = namesOf(rows);
          let player = doubts.playerFor(text);
          const [question] = doubts.questions([]);
          if (question) {
            asked++;
            const offered = question.candidates.map(refOf);
            const picked = [...offered, ...(question.mayBeNew ? [SOMEONE_NEW] : [])][choice];
            ({ doubts } = namesOf(rows));
            doubts.answers = [{ ...question, offered, picked }];
            player = doubts.playerFor(text);
            if (!picked) {
              expect(() => doubts.requireSettled([])).toThrow("I need to know");
              continue;
            }
            expect(player.id < 0 ? SOMEONE_NEW : refOf(player)).toBe(picked);
            said.set(matchKey(text), { id: player.id, among: question.candidates.map(({ id }) => id) });
          } else if (player.id < 0) {
            expect(fitting).toEqual([]);
          } else if (matchKey(player.name) !== matchKey(text)) {
            remembered++;
            const { id, among } = said.get(matchKey(text));
            expect([player.id, among]).toEqual([id, expect.arrayContaining(fitting.map((row) => row.id))]);
          }
          for (const step of doubts.aliasSteps(({ id }) => id)) apply(rows, step);
          if (player.id < 0) rows.push({ id: rows.length + 1, name: player.name, aliases: [] });
        }
      }),
      { numRuns: 300 },
    );
    expect(Math.min(asked, remembered)).toBeGreaterThan(20);
  });
});
