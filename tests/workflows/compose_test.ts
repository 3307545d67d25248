import assert from "node:assert/strict";
import fc from "fast-check";
import { computeEnv } from "../../workflows/compose/interpolate.ts";
import { parseCompose } from "../../workflows/compose/parse.ts";

const parse = (composeContent, rest = {}, setting = {}) =>
  parseCompose({ composeContent, ...rest }, { name: "My Shop", folder: "/p", ...setting });
const only = (body, rest = {}) => parse(`services:\n  a: {${body}}`, rest).services[0];
const plain = (value) => JSON.parse(JSON.stringify(value));

for (
  const [written, want] of [
    ["80", [{ target: 80, protocol: "tcp" }]],
    ['"8080:80/udp"', [{ published: "8080", target: 80, protocol: "udp" }]],
    ['"0.0.0.0:1:2"', [{ published: "1", target: 2, protocol: "tcp" }]],
    ['"127.0.0.1::80"', [{ hostIp: "127.0.0.1", target: 80, protocol: "tcp" }]],
    ['"[::1]:1:2"', [{ hostIp: "::1", published: "1", target: 2, protocol: "tcp" }]],
    ['"10-19:80"', [{ published: "10-19", target: 80, protocol: "tcp" }]],
    [
      '"10-11:20-21"',
      [10, 11].map((n) => ({ published: `${n}`, target: n + 10, protocol: "tcp" })),
    ],
    ["{target: 2, published: 1}", [{ published: "1", target: 2, protocol: "tcp" }]],
  ]
) {
  Deno.test(`the port ${written} is read`, () => {
    assert.deepEqual(plain(only(`ports: [${written}]`).ports), want);
  });
}

Deno.test("mounts are told apart, and paths are taken from the project's folder", () => {
  assert.deepEqual(plain(only('volumes: [/a/, "d:/b:ro,z", "./x/../y:/c"]').mounts), [
    { type: "volume", target: "/a", readOnly: false },
    { type: "volume", source: "d", target: "/b", readOnly: true },
    { type: "bind", source: "/p/y", target: "/c", readOnly: false },
  ]);
});

Deno.test("variables are filled, and those with no value or default are reported", () => {
  const model = parse(
    "services:\n  a:\n    command: sh -c 'echo $$A ${A} ${E:-${A}x} ${E-y} ${A:+z} $NO ${R:?why}'",
    { envContent: "\ufeffA=1\r\nE=\r\n" },
  );
  assert.deepEqual(model.services[0].command, ["sh", "-c", "echo $A 1 1x  z  "]);
  assert.deepEqual(model.unset.map(({ name, isRequired }) => [name, isRequired]), [
    ["NO", false],
    ["R", true],
  ]);
});

Deno.test("a .env value is cut at an unset $name, unless it is in single quotes", () => {
  const { values, cut } = computeEnv(`A=ab$Xy9\nB='ab$Xy9'\nC="\\$x\${A}"\nD=5$`);
  assert.deepEqual([...values.values()], ["ab", "ab$Xy9", "$xab", "5$"]);
  assert.deepEqual(cut, ["A"]);
});

Deno.test("anchors, an override file and its tags are merged", () => {
  const { services: [a] } = parse(
    'x-b: &b {restart: always, environment: [A=1, B=1], ports: ["1:1"], user: x}\n' +
      'services:\n  a: {<<: *b, volumes: ["v:/d", "w:/e"], command: [x]}',
    {
      overrideContent: "services:\n  a:\n    environment: {B: 2}\n    volumes: [z:/d]\n" +
        '    command: [y]\n    ports: !override ["2:2"]\n    user: !reset null',
    },
  );
  assert.deepEqual(a.environment, { A: "1", B: "2" });
  assert.deepEqual(a.mounts.map(({ source }) => source), ["z", "w"]);
  assert.deepEqual([a.restart, a.command, a.definition.user], ["always", ["y"], undefined]);
  assert.deepEqual(a.ports.map(({ target }) => target), [2]);
});

Deno.test("includes, extends and env_file are followed, and unread files are named", () => {
  const model = parse(
    "include: [db/c.yaml, gone.yaml]\nservices:\n  a: {extends: {file: db/c.yaml, service: db}}",
    {
      others: new Map([
        ["db/c.yaml", "services: {db: {volumes: [./d:/d], env_file: e}}\nvolumes: {v: }"],
        ["db/e", "K=1"],
        ["db/.env", ""],
      ]),
    },
  );
  for (const { mounts, environment } of model.services) {
    assert.deepEqual([mounts[0].source, environment], ["/p/db/d", { K: "1" }]);
  }
  assert.deepEqual([model.services.length, model.volumes.v.name], [2, "myshop_v"]);
  assert.deepEqual(model.unread, ["gone.yaml"]);
});

Deno.test("the file's name counts however it is written, but not on an Arcane that ignores it", () => {
  for (const text of ['"name": Other', "{name: other}", "name: >-\n  other", "name: ${N:-other}"]) {
    assert.equal(parse(text).name, "other");
    assert.equal(parse(text, {}, { ignoresDeclaredName: true }).name, "myshop");
  }
});

for (
  const text of [
    "a: [secret-word",
    "a: *none",
    "services: &a {b: *a}",
    "services: {a: {extends: a}}",
    "include: [c.yaml]",
  ]
) {
  Deno.test(`${text} is an error that quotes nothing`, () => {
    const { error } = parse(text, { others: new Map([["c.yaml", text]]) });
    assert.ok(error && !error.includes("secret-word"));
  });
}

Deno.test("no document makes the reader throw", () => {
  const keys = ["ports", "volumes", "environment", "extends", "build", "networks", "env_file"];
  const service = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }));
  const file = fc.record({ services: fc.record({ a: service }), include: fc.jsonValue() });
  fc.assert(
    fc.property(file, file, fc.string(), (base, over, envContent) => {
      const overrideContent = JSON.stringify(over);
      return Array.isArray(parse(JSON.stringify(base), { overrideContent, envContent }).services);
    }),
    { seed: 1, numRuns: 200 },
  );
});

for (
  const [composeContent, cause] of [
    ["```yaml\nservices:\n  a: {}\n```\n", /code fence/],
    ["name:\u00a0shop\nservices:\n  a: {}\n", /no-break spaces/],
    ["name: shop\rservices:\r  a: {}\r", /CR alone/],
  ]
) {
  Deno.test(`a pasted file that is no YAML is told of its ${cause.source}`, () => {
    assert.match(parseCompose({ composeContent }, { name: "shop" }).error, cause);
  });
}
