import assert from "node:assert/strict";
import { operationsAt, spansOf } from "../../api/digest.ts";
import { digestText } from "../../scripts/catalog/import/import.ts";
import { bodyWith, digestOf, documentOf, jsonOf, queryWith } from "./documents.ts";

const v20 = documentOf("v2.0.0", { "GET /a": {}, "GET /old": {}, "PUT /a": bodyWith("x") });
const v28 = documentOf("2.8.0", { "GET /a": {}, "GET /b": {}, "PUT /a": bodyWith("x", "y") });
const releases = {
  "GET /old": { since: "2.0.0", until: "2.5.0", proven: true },
  "GET /b": { since: "2.2.0", proven: true },
  "GET /guess": { since: "2.12.0" },
};
const v217 = documentOf("2.17.3", {
  "GET /a": {},
  "GET /b": {},
  "PUT /a": bodyWith("x", "y"),
  "GET /guess": {},
});
const digest = { ...digestOf([v20, v28, v217]), releases };
digest.documents["2.17.3"] = "collected";

function rangeOf(route) {
  return spansOf(digest, route).map(({ from, since, before }) => [from, since, before]);
}

Deno.test("the importer keeps facts and drops prose", () => {
  const prose = { description: "Prose.", examples: ["Prose."] };
  const schemas = {
    Node: {
      ...prose,
      type: "object",
      required: ["id", "description"],
      properties: {
        id: { type: "string", readOnly: true },
        description: { ...prose, type: "string", enum: ["a"], maxLength: 3 },
        children: { type: ["array", "null"], items: { $ref: "#/components/schemas/Node" } },
      },
    },
  };
  const requestBody = jsonOf({ $ref: "#/components/schemas/Node" });
  const operation = { ...prose, summary: "Prose.", security: [], requestBody };
  const { operations } = digestOf([documentOf("2.0.0", { "POST /n": operation }, schemas)]);
  const properties = {
    description: { type: "string", enum: ["a"], maxLength: 3 },
    children: { type: "array", nullable: true, items: { type: "object" } },
  };
  const body = {
    format: "json",
    schema: { type: "object", properties, required: ["description"] },
  };
  assert.deepEqual(operations, {
    "POST /n": [{ in: ["2.0.0"], public: true, body, reply: "item" }],
  });
});

Deno.test("the importer stores a form once, and keeps each version's differences", () => {
  const versions = (route) => digest.operations[route].map((form) => form.in);
  assert.deepEqual(versions("GET /a"), [["2.0.0", "2.8.0", "2.17.3"]]);
  assert.deepEqual(versions("PUT /a"), [["2.0.0"], ["2.8.0", "2.17.3"]]);
});

Deno.test("a proven release gates a route, and a hint only dates it", () => {
  assert.deepEqual(rangeOf("GET /b"), [["2.2.0", "2.2.0", "3.0.0"]]);
  assert.deepEqual(rangeOf("GET /guess"), [["2.9.0", "2.12.0", "3.0.0"]]);
  assert.deepEqual(rangeOf("GET /old"), [["2.0.0", "2.0.0", "2.6.0"]]);
  assert.deepEqual([...operationsAt(digest, "2.6.0").keys()].sort(), [
    "GET /a",
    "GET /b",
    "PUT /a",
  ]);
});

Deno.test("a server's document replaces the collected facts of its version, and no others", () => {
  const v217 = documentOf("2.17.1", { "GET /a": queryWith("q") });
  const v31 = documentOf("3.1.0", { "PATCH /z": bodyWith("x") });
  const next = digestOf([v217, v31], JSON.parse(digestText(digest)));
  assert.deepEqual(Object.keys(next.documents), ["2.0.0", "2.8.0", "2.17.1", "3.1.0"]);
  assert.equal(next.operations["GET /guess"], undefined);
  assert.deepEqual(next.operations["GET /old"], digest.operations["GET /old"]);
});

Deno.test("importing the same documents again changes nothing", () => {
  const again = digestOf([v20, v28], JSON.parse(digestText(digest)));
  assert.equal(digestText(again), digestText(digest));
});

const faults = [
  ["a file of another kind", { message: "Not Found" }, /input.json is not an OpenAPI document/],
  ["a version that is no release", documentOf("next", {}), /version as "next"/],
  [
    "a broken reference",
    documentOf("2.0.0", { "PUT /a": { requestBody: jsonOf({ $ref: "#/X" }) } }),
    /#\/X/,
  ],
];
for (const [name, content, message] of faults) {
  Deno.test(`the importer refuses ${name}`, () =>
    assert.throws(() => digestOf([content]), message));
}
