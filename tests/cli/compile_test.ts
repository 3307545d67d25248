/**
 * What `deno compile` is given. DENORT_BIN stands in a program that is no runtime, which spares the
 * download, so the output here is never a server.
 *
 * @module
 */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build, ROOT } from "../../scripts/build.ts";
import { compileArgs } from "../../scripts/compile.ts";
import { tempFolder } from "../support/folder.ts";
import { run } from "./support.ts";

const env = { DENORT_BIN: "/bin/true" };
const ignore = Deno.build.os !== "linux";

Deno.test("the executable holds the bundle alone, and the pinned host", { ignore }, async () => {
  using folder = tempFolder();
  const [dist, output] = [join(folder.path, "dist"), join(folder.path, "output")];
  await build(dist);
  const args = compileArgs(dist, output, Deno.build.target, "arcane.example.com");
  const { code, stderr } = await run([Deno.execPath(), ...args], env);
  assert.equal(code, 0, stderr);

  const listed = stderr.slice(stderr.indexOf("Embedded Files")).match(/[\w-]+\.js\b/g)!;
  const built = [...Deno.readDirSync(dist)].map(({ name }) => name).filter((name) =>
    name.endsWith(".js")
  );
  assert(listed.includes("worker.js"));
  assert.deepEqual(listed.sort(), built.sort());
  assert.doesNotMatch(stderr, /node_modules/);

  const permissions = JSON.parse(
    /"permissions":(\{[^}]*\})/.exec(Deno.readTextFileSync(output))![1],
  );
  assert.deepEqual(permissions.allow_net, ["arcane.example.com"]);
  assert.deepEqual([permissions.allow_run, permissions.allow_ffi], [null, null]);
  assert.equal(permissions.prompt, false);
});

Deno.test(
  "compile fails, and leaves nothing, if its output is not the server",
  { ignore },
  async () => {
    using folder = tempFolder();
    const output = join(folder.path, "output");
    const script = join(ROOT, "scripts", "compile.ts");
    const { code, stderr } = await run(
      [Deno.execPath(), "run", "-A", script, "--output", output],
      env,
    );
    assert.equal(code, 1);
    assert.match(stderr, /is not a working arcane-mcp/);
    assert(!existsSync(output));
  },
);
