import { expect, test } from "vitest";
import { Form } from "../../src/interactions/forms/form.ts";
import { prefill, toRevision } from "../../src/interactions/forms/revision.ts";

test("a form that was opened before it gained a field leaves that field as it is", () => {
  const { prefills } = prefill(new Form({ name: {}, date: {} }), { name: "Ana", date: "today" });
  const grown = new Form({ name: {}, date: {}, note: {} });
  const revision = toRevision(grown, { name: "Ben", date: "today" }, prefills);
  expect(revision.typed).toEqual({ name: "Ben" });
  expect(prefill(grown, { name: "Ana", date: "friday", note: "close" }, revision).values).toEqual({
    name: "Ben",
    date: "friday",
    note: "close",
  });
});
