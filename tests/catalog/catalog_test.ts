import assert from "node:assert/strict";
import digestText from "../../api/operations.json" with { type: "text" };
import { operationsAt } from "../../api/digest.ts";
import { allActions } from "../../catalog/catalog.ts";
import { generateFiles } from "../../scripts/catalog/generate/generate.ts";
import { buildRequest } from "../../catalog/request/request.ts";
import { availableOn, placedArguments, selectVariant } from "../../catalog/request/variant.ts";

const ROOT = new URL("../../", import.meta.url);
const digest = JSON.parse(digestText);
const actions = allActions();

function idsWhere(holds) {
  return actions.filter(holds).map(({ id }) => id);
}

function* schemasIn(schema) {
  yield schema;
  const inner = [
    ...Object.values(schema.properties ?? {}),
    schema.items,
    schema.additionalProperties,
  ];
  for (const each of inner) if (typeof each === "object") yield* schemasIn(each);
}

Deno.test("the generated files are fresh", () => {
  for (const [path, text] of Object.entries(generateFiles(ROOT))) {
    const isFresh = Deno.readTextFileSync(new URL(path, ROOT)) === text;
    assert.ok(isFresh, `${path} is stale. Run: deno task generate`);
  }
});

Deno.test("every schema has one type, items on its arrays and no union", () => {
  for (const { id, inputSchema } of actions) {
    assert.equal(inputSchema.type, "object");
    for (const schema of schemasIn(inputSchema)) {
      assert.equal(typeof schema.type, "string", id);
      assert.equal(schema.type === "array", schema.items !== undefined, id);
      for (const keyword of ["oneOf", "anyOf", "allOf", "if", "$ref"]) {
        assert.ok(!(keyword in schema), `${id} has ${keyword}`);
      }
      for (const name of schema.required ?? []) assert.ok(name in schema.properties, id);
    }
  }
});

Deno.test("every argument is in camelCase", () => {
  const names = actions.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties));
  assert.deepEqual(names.filter((name) => !/^[a-z][a-zA-Z0-9]*$/.test(name)), []);
});

Deno.test("only our own arguments are taken by no route", () => {
  const unsent = actions.filter(({ variants }) => variants.length > 0).flatMap((action) => {
    const placed = action.variants.flatMap(placedArguments);
    return Object.keys(action.inputSchema.properties).filter((name) => !placed.includes(name));
  });
  const own = ["acceptLoss", "dropVariables", "watchSeconds"];
  assert.deepEqual(unsent.filter((name) => !own.includes(name)), []);
});

Deno.test("every change names a read that checks it", () => {
  const reads = idsWhere(({ kind }) => kind === "read");
  assert.deepEqual(idsWhere(({ kind, check }) => kind !== "read" && !reads.includes(check)), []);
});

Deno.test("a DELETE is destructive in every version", () => {
  const deletes = ({ variants }) => variants.some(({ method }) => method === "DELETE");
  assert.deepEqual(idsWhere((action) => deletes(action) && action.kind !== "destructive"), []);
});

Deno.test("these are the only reads that any version sends as a POST", () => {
  const posts = ({ variants }) => variants.some(({ method }) => !["GET", "HEAD"].includes(method));
  assert.deepEqual(idsWhere((action) => action.kind === "read" && posts(action)), [
    "container.generate_compose",
    "customize.search",
    "podman.kube_generate",
    "settings.search",
    "swarm_stack.render",
    "system_backup.files",
    "vulnerability.image_summaries",
  ]);
});

Deno.test("only workflows, which know when they are safe, have the routes that can empty a volume", () => {
  const empties = ({ path, query }) =>
    path.includes("/volumes/") &&
    (/\/(restore|backups\/upload)$/.test(path) || query?.action === "restore");
  assert.deepEqual(idsWhere(({ variants, workflow }) => !workflow && variants.some(empties)), []);
});

Deno.test("only an argument with an approval rule chooses a verb on Arcane 3", () => {
  const choosers = actions.filter(({ variants }) =>
    variants.some(({ query }) => query?.action?.startsWith("$"))
  );
  assert.deepEqual(choosers.map(({ id }) => id), [
    "podman_pod.lifecycle",
    "podman_quadlet.lifecycle",
  ]);
  for (const { destructiveWhen, inputSchema } of choosers) {
    assert.equal(destructiveWhen[0].argument, "action");
    assert.ok(inputSchema.properties.action.enum);
  }
});

Deno.test("environmentId is required only where the environment is what changes", () => {
  const required = idsWhere(({ inputSchema }) => inputSchema.required?.includes("environmentId"));
  assert.deepEqual(required, ["environment.update", "environment.delete"]);
});

const SAMPLES = { string: "x", integer: 1, number: 1, boolean: true, array: ["x"], object: {} };

/** Every argument that the version takes, found by leaving out those that it refuses. */
function fullestRequest(action, versions) {
  const variant = selectVariant(action, versions);
  const all = Object.entries(action.inputSchema.properties)
    .map(([name, schema]) => [name, schema.enum?.[0] ?? SAMPLES[schema.type]]);
  const inPath = all.filter(([name]) => action.pathArguments?.includes(name));
  const taken = all.filter((argument) => {
    try {
      return buildRequest(action, variant, Object.fromEntries([...inPath, argument]), versions);
    } catch (error) {
      assert.match(error.reason, /^(older_arcane|gone_from_arcane)$/);
    }
  });
  return buildRequest(action, variant, Object.fromEntries(taken), versions);
}

function operationFor(operations, { method, path }) {
  const words = `${method} ${path}`.split("/");
  const matches = [...operations.keys()].filter((route) => {
    const segments = route.split("/");
    return segments.length === words.length &&
      segments.every((segment, index) => segment[0] === "{" || segment === words[index]);
  });
  // A fixed word wins over a parameter, and "{" sorts after every letter.
  return operations.get(matches.sort()[0]);
}

for (const version of Object.keys(digest.documents)) {
  Deno.test(`every request for Arcane ${version} fits that version's document`, () => {
    const operations = operationsAt(digest, version);
    const routed = actions.filter((action) =>
      availableOn(action, version) && action.variants.some(({ path }) => !path.includes("/ws/"))
    );
    assert.ok(routed.length > 280);
    for (const action of routed) {
      const request = fullestRequest(action, { manager: version });
      const operation = operationFor(operations, request);
      assert.ok(operation, `${action.id}: no route ${request.method} ${request.path}`);
      for (const [name, value] of request.query) {
        const allowed = operation.query?.[name];
        assert.ok(allowed && (allowed.enum?.includes(value) ?? true), `${action.id}: ?${name}`);
      }
      const { body } = request;
      if (operation.body?.needed) assert.ok(body, `${action.id} has no body`);
      if (!body) continue;
      assert.equal(body.kind === "multipart", operation.body?.format === "multipart", action.id);
      for (const name of operation.body.schema.required ?? []) {
        const sent = { ...body.value, ...body.parts, [body.file?.part ?? "uploadId"]: true };
        assert.ok(name in sent, `${action.id} does not send ${name}`);
      }
    }
  });
}
