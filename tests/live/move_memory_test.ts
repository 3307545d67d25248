/** The bundle's peak memory through a move. It needs Linux, and 5 GB of disk for a few minutes. @module */

import assert from "node:assert/strict";
import { denoFlags } from "../../cli/entry/permissions.ts";
import { StdioServer } from "../../scripts/bench/stdio_server.ts";
import { build } from "../../scripts/build.ts";
import { lab, labTest } from "../support/lab.ts";
import { fingerprint, stack } from "./support/data.ts";
import { open } from "./support/calls.ts";
import { BUSYBOX, EDGE, IDLE, inVolume } from "./support/engine.ts";

async function peakOfMove(dist, megabytes) {
  await using mcp = await open();
  await using app = await stack(mcp, {
    services: { db: { image: BUSYBOX, command: IDLE, volumes: ["db:/db"] } },
    volumes: { db: {} },
  });
  const volume = `${app.name}_db`;
  await inVolume(volume, `head -c ${megabytes}000000 /dev/urandom >random`);

  const flags = ["run", "--no-config", "--no-npm", "--no-code-cache", ...denoFlags()];
  await using server = new StdioServer([Deno.execPath(), ...flags, `${dist}/main.js`], lab.env);
  await server.open();
  const call = async (action, params) =>
    (await server.call({
      name: "arcane_execute_action",
      arguments: { action, params, confirm: true },
    }))
      .structuredContent;
  const began = performance.now();
  let answer = await call("project.move", { projectId: app.name, to: "edge", watchSeconds: 0 });
  while (answer.running) answer = await call("activity.wait", { activityId: answer.activityId });
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(`${megabytes} MB: ${server.peakMib.toFixed(0)} MiB, ${seconds} s`);
  assert.equal(await fingerprint(volume, EDGE), await fingerprint(volume));
  return server.peakMib;
}

labTest("a move of 1 GB takes little more memory than one of 100 MB", async () => {
  const dist = await Deno.makeTempDir();
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => Deno.remove(dist, { recursive: true }));
  await build(dist);
  const [small, large] = [await peakOfMove(dist, 100), await peakOfMove(dist, 1000)];
  assert.ok(large <= 1.2 * small, `${large} against ${small} MiB`);
});
