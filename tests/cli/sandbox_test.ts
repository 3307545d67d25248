import assert from "node:assert/strict";
import { join } from "node:path";
import { denoFlags } from "../../cli/entry/permissions.ts";
import { serveSample } from "../support/arcane.ts";
import { tempFolder } from "../support/folder.ts";
import { bystander, run } from "./support.ts";

const PROBE = join(import.meta.dirname!, "probe", "main.ts");
const MAIN = join(import.meta.dirname!, "../../main.ts");

for (const [name, flags] of Object.entries({ "its own flags": denoFlags(), "-A": ["-A"] })) {
  Deno.test(`started with ${name}, the worker has Arcane and the files folder only`, async () => {
    await using arcane = serveSample();
    await using other = bystander();
    using files = tempFolder();
    using elsewhere = tempFolder();
    arcane.override("GET /elsewhere", () => Response.redirect(other.url));
    const file = elsewhere.write("private", "kept");

    const { stdout, stderr } = await run(
      [Deno.execPath(), "run", ...flags, PROBE, "call", other.url, file],
      { ...arcane.env, ARCANE_MCP_FILES_DIR: files.path },
    );

    const { arcane: status, filesFolder, variable, ...refused } = JSON.parse(stdout);
    assert.deepEqual([status, filesFolder], [200, "written"]);
    assert.deepEqual(Object.entries(refused).filter(([, outcome]) => outcome !== "NotCapable"), []);
    assert.equal(Object.keys(refused).length, 10);
    assert.equal(variable, flags.includes("--ignore-env") ? "hidden" : "NotCapable");
    assert.deepEqual(other.heard, []);
    assert.equal(Deno.readTextFileSync(file), "kept");
    assert.match(stderr, /the entry holds: nothing/);
  });
}

Deno.test("a list of hosts given to Deno itself serves one Arcane and stops at another", async () => {
  await using arcane = serveSample();
  await using other = bystander();
  const flags = denoFlags(new URL(arcane.url).host);
  const list = [Deno.execPath(), "run", ...flags, MAIN, "call", "container.list"];

  assert.match((await run(list, arcane.env)).stdout, /chatty/);

  const { code, stderr } = await run(list, { ...arcane.env, ARCANE_URL: other.url });
  assert.equal(code, 1);
  assert.match(stderr, /outside the --allow-net list/);
  assert.deepEqual(other.heard, []);
});

Deno.test("a safety switch that Deno hides stops the start, and is not taken for off", async () => {
  for (const hiding of [[], ["--ignore-env"]]) {
    const flags = ["--no-prompt", "--allow-read", "--allow-env=ARCANE_URL", ...hiding];
    const command = [Deno.execPath(), "run", ...flags, MAIN, "tools"];
    const { code, stdout, stderr } = await run(command, { ARCANE_MCP_READ_ONLY: "true" });
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /--allow-env=ARCANE_\*/);
  }
});
