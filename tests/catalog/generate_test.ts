import assert from "node:assert/strict";
import { stringify } from "yaml";
import { generateActions } from "../../scripts/catalog/generate/actions.ts";
import { parseEntries } from "../../scripts/catalog/generate/entries.ts";
import { availableOn, selectVariant } from "../../catalog/request/variant.ts";
import { bodyWith, digestOf, documentOf, queryWith } from "./documents.ts";

const WIDGET = "/environments/{id}/widgets/{widgetId}";

function generate(routes, actions, ...later) {
  const digest = digestOf([documentOf("2.0.0", routes), ...later]);
  return generateActions(digest, parseEntries(stringify({ actions })));
}

const entry = (route, more) => ({ route, title: "A title", ...more });

Deno.test("an ordinary operation needs only a route and a title", () => {
  const routes = {
    [`GET ${WIDGET}`]: {},
    [`PUT ${WIDGET}`]: { ...bodyWith("color"), ...queryWith("force") },
    [`POST ${WIDGET}/wipe`]: {},
  };
  const [get, update, wipe] = generate(routes, {
    "widget.get": entry("GET E/widgets/{widgetId}"),
    "widget.update": entry("PUT E/widgets/{widgetId}"),
    "widget.wipe_cache": entry("POST E/widgets/{widgetId}/wipe"),
  });
  assert.deepEqual([get.kind, update.kind, wipe.kind], ["read", "write", "destructive"]);
  const { properties, required } = update.inputSchema;
  assert.deepEqual(Object.keys(properties), ["widgetId", "force", "color", "environmentId"]);
  assert.deepEqual(required, ["widgetId"]);
  assert.equal(update.check, "widget.get");
  assert.deepEqual(update.variants[0].body, { kind: "json", value: { color: "$color" } });
});

Deno.test("a write is refused on Arcane 3 until a document settles its body", () => {
  const routes = { "PUT /w": bodyWith("color") };
  const actions = { "widget.update": entry("PUT /w") };
  const digest = digestOf([documentOf("2.0.0", routes)]);
  digest.documents["3.0.1"] = "collected";
  digest.moves = { "PUT /w": { route: "PATCH /widget" } };
  digest.operations["PATCH /widget"] = [{ in: ["3.0.1"], unverified: true, reply: "item" }];
  const entries = parseEntries(stringify({ actions }));
  const [unsettled] = generateActions(digest, entries);
  assert.throws(() => selectVariant(unsettled, { manager: "3.0.1" }), {
    reason: "unverified_request",
  });
  assert.equal(availableOn(unsettled, "3.0.1"), false);

  const published = documentOf("3.0.1", { "PATCH /widget": bodyWith("color", "size") });
  const [settled] = generateActions(digestOf([published], digest), entries);
  const { body } = selectVariant(settled, { manager: "3.0.1" });
  assert.deepEqual(body.value, { color: "$color", size: "$size" });
});

Deno.test("a query parameter that a version drops is not sent to it", () => {
  const later = documentOf("2.8.0", { "GET /w": {} });
  const [list] = generate(
    { "GET /w": queryWith("color") },
    { "widget.list": entry("GET /w") },
    later,
  );
  assert.deepEqual(list.variants.map(({ query }) => query), [{ color: "$color" }, undefined]);
});

Deno.test("shared help does not change the type of a field with the same name", () => {
  const digest = digestOf([documentOf("2.0.0", { "PUT /w": bodyWith("start") })]);
  const parameters = { start: { type: "integer", description: "Items to skip." } };
  const entries = parseEntries(stringify({ parameters, actions: { "w.set": entry("PUT /w") } }));
  const [{ inputSchema }] = generateActions(digest, entries);
  assert.deepEqual([inputSchema.properties.start.type, inputSchema.properties.start.description], [
    "string",
    undefined,
  ]);
});

const one = { "PUT /w": {} };
const update = (more) => ({ "widget.update": entry("PUT /w", more) });
const faults = [
  ["an operation with no entry", { ...one, "GET /x": {} }, update(), /GET \/x has no entry/],
  ["an entry with no operation", {}, update(), /widget.update: no version of Arcane has PUT \/w/],
  [
    "an entry with nothing to run",
    {},
    { "widget.get": { title: "T" } },
    /neither a route nor needs/,
  ],
  ["an unknown key", one, update({ knid: "read" }), /knid/],
  ["an ID in another style", one, { "Widget-update": entry("PUT /w") }, /Widget-update/],
  ["an unknown ID in next", one, update({ next: ["widget.x"] }), /there is no action widget.x/],
  ["an unknown ID in check", one, update({ check: "widget.x" }), /there is no action widget.x/],
  ["an unknown ID in needs", one, update({ needs: ["widget.x"] }), /there is no action widget.x/],
  [
    "a rule on no argument",
    one,
    update({ kind: "destructive", when: [{ argument: "x" }] }),
    /no argument x/,
  ],
  [
    "a rule on a plain write",
    { "PUT /w": bodyWith("x") },
    update({ when: [{ argument: "x" }] }),
    /needs kind: destructive/,
  ],
  [
    "a name in both query and body",
    { "PUT /w": { ...bodyWith("x"), ...queryWith("x") } },
    update(),
    /argument x collides/,
  ],
  [
    "an argument named confirm",
    { "PUT /w": bodyWith("confirm") },
    update(),
    /argument confirm collides/,
  ],
  [
    "an argument named fields",
    { "PUT /w": queryWith("fields") },
    update(),
    /argument fields collides/,
  ],
  [
    "a field named environmentId",
    { "PUT /w": bodyWith("environmentId") },
    update(),
    /environmentId collides/,
  ],
  [
    "a long tool name",
    one,
    { [`widget.${"x".repeat(35)}`]: entry("PUT /w") },
    /over 48 characters/,
  ],
  [
    "two actions with one tool name",
    one,
    { "a_b.c": entry("PUT /w"), "a.b_c": entry("PUT /w") },
    /share the tool name arcane_a_b_c/,
  ],
  [
    "an action with a domain's tool name",
    one,
    { "a.b": entry("PUT /w"), "a_b.c": entry("PUT /w") },
    /share the tool name arcane_a_b$/,
  ],
];
for (const [name, routes, actions, message] of faults) {
  Deno.test(`the generator refuses ${name}`, () => {
    assert.throws(() => generate(routes, actions), message);
  });
}
