import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";

const ROOT = join(import.meta.dirname!, "..");
const BELOW_PIPELINE = ["results", "catalog", "api", "base"];
const BELOW_SURFACES = ["prompts", "workflows", "pipeline", ...BELOW_PIPELINE];

/** The other folders that each may import. A workflow takes only its type from the pipeline. */
const MAY_IMPORT = {
  base: [],
  api: ["base"],
  catalog: ["api", "base"],
  results: ["catalog", "api", "base"],
  pipeline: BELOW_PIPELINE,
  workflows: ["pipeline/workflow.ts", ...BELOW_PIPELINE],
  prompts: ["guides", ...BELOW_PIPELINE],
  surfaces: BELOW_SURFACES,
  sample: ["api", "base"],
  cli: ["surfaces", "sample", "package.json", ...BELOW_SURFACES],
};

const ONLY_IN = [
  ["surfaces", "imports the MCP SDK", /"@modelcontextprotocol\//],
  [
    "api",
    "connects",
    /(?<![.\w]|async |^\s+)fetch\(|new WebSocket\(|Deno\.connect|"node:https?"|"ws"/m,
  ],
  ["cli", "reads the environment", /Deno\.env|process\.env/],
];

function sourcesIn(folder) {
  return [...Deno.readDirSync(join(ROOT, folder))].flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    if (isDirectory) return sourcesIn(path);
    return name.endsWith(".ts") ? [{ path, text: Deno.readTextFileSync(join(ROOT, path)) }] : [];
  });
}

function importsOf({ path, text }) {
  return [...text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
    .map(([, specifier]) => relative(".", join(dirname(path), specifier)));
}

for (const [layer, allowed] of Object.entries(MAY_IMPORT)) {
  Deno.test(`${layer}/ imports only the layers below it`, () => {
    for (const { path, text } of sourcesIn(layer)) {
      for (const target of importsOf({ path, text })) {
        const isAllowed = [layer, ...allowed].some((prefix) => target.startsWith(prefix));
        assert.ok(isAllowed, `${path} imports ${target}`);
      }
    }
  });
}

for (const [owner, what, sign] of ONLY_IN) {
  Deno.test(`only ${owner}/ ${what}`, () => {
    const found = Object.keys(MAY_IMPORT).flatMap(sourcesIn).filter(({ text }) => sign.test(text));
    assert.deepEqual([...new Set(found.map(({ path }) => path.split("/")[0]))], [owner]);
  });
}

Deno.test("no file imports itself through others", () => {
  const sources = Object.keys(MAY_IMPORT).flatMap(sourcesIn);
  const imports = new Map(sources.map((source) => [source.path, importsOf(source)]));
  const cleared = new Set();
  function visit(path, chain) {
    assert.ok(!chain.includes(path), [...chain, path].join(" → "));
    if (cleared.has(path)) return;
    for (const target of imports.get(path) ?? []) visit(target, [...chain, path]);
    cleared.add(path);
  }
  for (const path of imports.keys()) visit(path, []);
});

Deno.test("the entry, which holds every permission, shares only settings with the sandbox", () => {
  const isEntry = (path) => path.startsWith("cli/entry/");
  const isWorker = (path) => /^(cli\/worker|surfaces|workflows|pipeline|api|sample)\//.test(path);
  for (const { path, text } of sourcesIn("cli")) {
    if (!isEntry(path)) {
      assert.deepEqual(importsOf({ path, text }).filter(isEntry), [], path);
      assert.doesNotMatch(text, /Deno\.env|permissions\.(revoke|request)|new Worker/, path);
    }
    if (isWorker(path)) continue;
    const code = text.replace(/^import type [^;]+;/gm, "");
    assert.deepEqual(importsOf({ path, text: code }).filter(isWorker), [], path);
  }
});

// A bundle can leave nothing out of that object, so each start would load all of zod's languages.
Deno.test("no source imports zod's z object", () => {
  const sources = Object.keys(MAY_IMPORT).flatMap(sourcesIn);
  const found = sources.filter(({ text }) => /import \{ z \} from "zod/.test(text));
  assert.deepEqual(found.map(({ path }) => path), []);
});
