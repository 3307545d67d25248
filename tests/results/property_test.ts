import assert from "node:assert/strict";
import fc from "fast-check";
import { Failure } from "../../base/failure.ts";
import { MASK, maskText, secretSpans } from "../../results/mask.ts";
import { presentFailure } from "../../results/present.ts";
import { present, sizeOf, viewWith } from "./fixtures.ts";

const SEEDED = { seed: 20_260_101, numRuns: 200 };

const textOf = (pieces, maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });
const secret = textOf("abcXYZ019!@#%^*_+-=/:.~", 24).map((middle) => `Z9${middle}q7Kx`);
const name = fc.constantFrom("DB_PASSWORD", "api_token", "PW", "clientSecret", "APP_KEY", "SALT");
const setting = fc.constantFrom(
  (name, value) => `${name}=${value}`,
  (name, value) => `export ${name}="${value}" # note`,
  (name, value) => `# ${name}='${value}'`,
  (name, value) => `    ${name}: ${value}`,
  (name, value) => `    - "${name}=${value}"`,
  (name, value) => `    ${name}: |\n      ${value}`,
  (name, value) => `x: {a: 1, ${name}: ${value}}`,
  (name, value) => `x: \${${name}:-${value}}`,
  (name, value) => `{"${name}":"${value}","a":1}`,
  (name, value) => `<${name}>${value}</${name}>`,
  (name, value) => `run --${name} ${value} --quiet`,
  (_, value) => `URL=postgres://shop:${value}@db:5432/shop`,
);
const harmless = fc.constantFrom("TZ=UTC", "# A comment", "image: app:1", "", "  - 80:80");
const planted = fc.array(fc.tuple(setting, name, secret, harmless), { minLength: 1, maxLength: 8 });

Deno.test("masking hides every planted secret and keeps the text around it", () => {
  fc.assert(
    fc.property(planted, fc.constantFrom("\n", "\r\n"), (rows, lineEnd) => {
      const file = (show) =>
        rows.map(([write, name, value, other]) => `${write(name, show(value))}\n${other}\n`)
          .join("").replaceAll("\n", lineEnd);
      assert.equal(maskText(file((value) => value)), file(() => MASK));
    }),
    SEEDED,
  );
});

const syntax = ["password", "PW", "--token", "://", "${", "a1", "- ", ..."=:\"'\\@{}[]|# \n\r,"];

Deno.test("any text keeps its lines, and every byte outside the secret spans", () => {
  fc.assert(
    fc.property(textOf(syntax, 40), (text) => {
      const masked = secretSpans(text).reduceRight(
        (rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end),
        text,
      );
      assert.equal(maskText(text), masked);
      assert.deepEqual(masked.match(/[\r\n]/g), text.match(/[\r\n]/g));
    }),
    { ...SEEDED, numRuns: 10 * SEEDED.numRuns },
  );
});

const hostile = textOf(
  ["a", " | ", "\x1b[2J", "😀", "Next: x", ...'|\\"\n\r\t\0\x85\u2028\u202e'],
  12,
);
const long = fc.tuple(hostile, fc.nat(300)).map(([text, times]) => text.repeat(times));
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(hostile, long, fc.integer(), fc.constant(null)),
    fc.array(tie("json"), { maxLength: 8 }),
    fc.dictionary(fc.oneof(hostile, long, fc.constant("lines")), tie("json"), { maxKeys: 6 }),
  ),
}));
const maxChars = fc.integer({ min: 1000, max: 5000 });

function assertSound(result, maxChars) {
  assert.ok(sizeOf(result) <= maxChars, `${sizeOf(result)} characters`);
  assert.deepEqual(JSON.parse(JSON.stringify(result.structured)), result.structured);
  assert.ok(result.text.join("").isWellFormed());
  assert.doesNotMatch(result.text.join("").replace(/\r?\n|\t/g, ""), /[\p{Cc}\u202e\u2028]/u);
}

Deno.test("a result stays within the cap and well-formed", () => {
  const fields = fc.option(fc.array(fc.oneof(long, fc.constant("*"))), { nil: undefined });
  fc.assert(
    fc.property(json, fc.array(long), fields, maxChars, (data, warnings, fields, maxChars) => {
      const action = { next: ["container.logs", "project.get", "image.get"] };
      const output = { data, warnings, activityId: "a1" };
      assertSound(present(output, { action, fields, view: { maxChars, sample: true } }), maxChars);
    }),
    SEEDED,
  );
});

Deno.test("a failure stays within the cap and well-formed", () => {
  fc.assert(
    fc.property(long, long, maxChars, (action, message, maxChars) => {
      const failure = new Failure("arcane_error", message);
      assertSound(presentFailure(action, failure, viewWith({ maxChars })), maxChars);
    }),
    SEEDED,
  );
});

Deno.test("a cell can't add a row or a column", () => {
  const row = fc.record({ id: fc.nat(), name: hostile, tags: fc.array(hostile), port: fc.nat() });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (data) => {
      const { text } = present({ data }, { action: { show: ["id", "name", "tags", "port"] } });
      const [, heading, ...rows] = text[0].split(/[\n\r\x85\u2028]/);
      assert.equal(rows.length, data.length);
      for (const row of rows) assert.equal(row.split(" | ").length, heading.split(" | ").length);
    }),
    SEEDED,
  );
});

Deno.test("no text from Arcane starts a line of a result", () => {
  const forged = fc.constantFrom(..."\n\r\v\f\x85\u2028\u2029", "\r\n", "")
    .map((lineEnd) => `${lineEnd}FORGED${lineEnd}FORGED  x${lineEnd}`);
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      forged,
      fc.array(tie("data"), { maxLength: 3 }),
      fc.record({ lines: fc.array(forged), incomplete: forged }),
      fc.record({ action: fc.constant("volume.delete"), params: fc.dictionary(forged, forged) }),
      fc.dictionary(fc.oneof(forged, fc.constantFrom("name", "log")), tie("data"), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(data, forged, fc.boolean(), (data, said, isOurs) => {
      const action = isOurs ? { workflow: { needs: [], uses: [] } } : {};
      const failure = new Failure("arcane_error", `Arcane said: ${said}`, {
        data,
        warnings: [said],
      });
      const results = [
        present({ data, warnings: [said], activityId: said }, { action }),
        presentFailure("project.up", failure, viewWith()),
      ];
      for (const { text } of results) assert.doesNotMatch(text.join("\n"), /^FORGED|[\v\f\x85]/m);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});
