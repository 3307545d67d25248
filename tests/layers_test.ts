import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";

const ROOT = join(import.meta.dirname!, "..");
const BELOW_PIPELINE = ["results", "catalog", "api"];
const BELOW_SURFACES = ["prompts", "workflows", "pipeline", ...BELOW_PIPELINE];

/** The other folders that each may import. A workflow takes only its type from the pipeline. */
const MAY_IMPORT = {
  api: [],
  catalog: ["api"],
  results: ["catalog", "api"],
  pipeline: BELOW_PIPELINE,
  workflows: ["pipeline/workflow.ts", ...BELOW_PIPELINE],
  prompts: ["guides", ...BELOW_PIPELINE],
  surfaces: BELOW_SURFACES,
  sample: ["api"],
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

for (const [layer, allowed] of Object.entries(MAY_IMPORT)) {
  Deno.test(`${layer}/ imports only the layers below it`, () => {
    for (const { path, text } of sourcesIn(layer)) {
      for (const [, specifier] of text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
        const target = relative(".", join(dirname(path), specifier));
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
