/** The process is stopped or killed as each change of an upgrade and its rollback reaches Arcane. @module */

import assert from "node:assert/strict";
import { succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { spawn } from "../support/process.ts";
import { appCompose, done, PROGRAMS, publish, stack, unique } from "./releases.ts";

/** The request, which one of its kind, and how long after it. */
const STEPS = {
  "the pull": [/images\/pull/, 1],
  "the history entry": [/includes/, 2],
  "the stop": [/\/stop/, 1],
  "the backup": [/\/backups$/, 1],
  "the deploy": [/\/up$/, 1],
  "the watch": [/\/up$/, 1, 5000],
  "the pin": [/^PUT .*projects\/[^/]+$/, 1],
  "the rollback": [/\/up$/, 2],
};
const BAD = `trap 'exit 0' TERM; touch /ready; sleep 8 & wait; ${PROGRAMS.crashes}`;

/** Passes requests on, and sees each to its end even if the caller dies. It has no WebSockets. */
function proxy(onChange) {
  const pending = new Set();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    if (headers.has("upgrade")) return new Response(null, { status: 404 });
    const body = method === "GET" ? undefined : await request.bytes();
    const work = fetch(lab.url + pathname + search, { method, headers, body }).then(async (reply) =>
      new Response(await reply.bytes(), {
        status: reply.status,
        headers: { "content-type": reply.headers.get("content-type") ?? "" },
      })
    );
    pending.add(work);
    if (method !== "GET") onChange(`${method} ${pathname}`);
    return await work;
  });
  const end = () => Promise.allSettled(pending).then(() => server.shutdown());
  return { url: `http://127.0.0.1:${server.addr.port}`, end };
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  for (const [step, [pattern, nth, delay = 0]] of Object.entries(STEPS)) {
    labTest(`${signal} at ${step} leaves nothing down without a word`, async () => {
      await using mcp = await connect({ env: lab.env });
      const name = unique("cut");
      const image = `${lab.registry}/${name}:latest`;
      await publish(image, "1");
      await using app = await stack(mcp, name, appCompose(image));
      await app.shell("echo kept > /data/file");
      await publish(image, "2", BAD);

      let seen = 0;
      const between = proxy((request) => {
        if (pattern.test(request) && ++seen === nth) setTimeout(() => child.kill(signal), delay);
      });
      const params = JSON.stringify({ ...app.args, watchSeconds: 20 });
      const child = spawn(["call", "project.upgrade", params, "--confirm"], {
        ...lab.env,
        ARCANE_URL: between.url,
      });
      await child.stdin.close();
      const { success } = await child.output();
      await between.end();
      assert.ok(seen >= nth && !success);

      const state = await app.runs();
      const diagnosis = await mcp.call("project.diagnose", app.args);
      const isFlagged = diagnosis.text.includes("unfinished_change");
      console.log({ state, isFlagged });
      if (signal === "SIGTERM") assert.match(state, /^running/);
      if (state !== "running 1") assert.ok(isFlagged, diagnosis.text);
      if (isFlagged) succeeded(await done(mcp, "project.undo", app.args));
      assert.equal(await app.runs(), "running 1");
      assert.equal(await app.shell("cat /data/file"), "kept");
      assert.doesNotMatch((await mcp.call("project.diagnose", app.args)).text, /unfinished_change/);
    });
  }
}
