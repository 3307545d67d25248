/** The process is stopped or killed as each change of an upgrade and its rollback reaches Arcane. @module */

import assert from "node:assert/strict";
import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { spawn } from "../support/process.ts";
import { appCompose, PROGRAMS, publish, stack } from "./support/releases.ts";
import { done } from "./support/calls.ts";
import { direct } from "./support/direct.ts";
import { unique } from "./support/engine.ts";

/** The request, which one of its kind, and how long after it. */
const STEPS = {
  "the pull": [/images\/pull/, 1],
  "the history entry": [/includes/, 2],
  "the stop": [/\/stop/, 1],
  "the backup": [/\/backups$/, 1],
  "the deploy": [/\/up$/, 1],
  "the middle of the deploy": [/\/up$/, 1, 700],
  "the watch": [/\/up$/, 1, 5000],
  "the pin": [/^PUT .*projects\/[^/]+$/, 1],
  "the rollback": [/\/up$/, 2],
};
const BAD = `trap 'exit 0' TERM; touch /ready; sleep 8 & wait; ${PROGRAMS.crashes}`;

/** Passes bytes on, so Arcane sees the connection drop as it would without a relay. */
function relay(onChange) {
  const { hostname, port } = new URL(lab.url);
  const server = createServer((client) => {
    const arcane = createConnection(Number(port), hostname);
    client.pipe(arcane).pipe(client);
    client.on("data", (bytes) => {
      const [request] = /^(POST|PUT|DELETE) [^\s?]+/.exec(bytes.toString("latin1")) ?? [];
      if (request) onChange(request);
    });
    for (const [one, other] of [[client, arcane], [arcane, client]]) {
      one.on("error", () => {}).on("close", () => other.destroy());
    }
  }).listen(0, "127.0.0.1");
  return once(server, "listening").then(() => ({
    url: `http://127.0.0.1:${server.address().port}`,
    end: () => once(server.close(), "close"),
  }));
}

/** Arcane may go on with what it was asked, after its caller has gone. */
async function untilIdle({ environmentId }) {
  const path = `/environments/${environmentId}/activities?status=running`;
  do await delay(2000); while ((await direct("GET", path)).length);
}

for (const signal of ["SIGTERM", "SIGKILL"]) {
  for (const [step, [pattern, nth, after = 50]] of Object.entries(STEPS)) {
    labTest(`${signal} at ${step} leaves nothing down without a word`, async () => {
      await using mcp = await connect({ env: lab.env });
      const name = unique("cut");
      const image = `${lab.registry}/${name}:latest`;
      await publish(image, "1");
      await using app = await stack(name, appCompose(image));
      await app.shell("echo kept > /data/file");
      await publish(image, "2", BAD);

      let seen = 0;
      const between = await relay((request) => {
        if (pattern.test(request) && ++seen === nth) setTimeout(() => child.kill(signal), after);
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
      await untilIdle(app);

      const state = await app.runs().catch(() => "no container");
      const diagnosis = await mcp.call("project.diagnose", app.args);
      const isFlagged = diagnosis.text.includes("unfinished_change");
      const { problems = [] } = (await mcp.call("fleet.overview", {})).structured.data;
      const flagged = problems.filter(({ cause }) => cause === "unfinished_change");
      assert.equal(flagged.some((problem) => problem.name === name), isFlagged);
      console.log(JSON.stringify({ signal, step, state, isFlagged }));
      if (signal === "SIGTERM") assert.match(state, /^running/);
      if (state !== "running 1") assert.ok(isFlagged, diagnosis.text);
      if (isFlagged) succeeded(await done(mcp, "project.undo", app.args));
      assert.equal(await app.runs(), "running 1");
      assert.equal(await app.shell("cat /data/file"), "kept");
      assert.doesNotMatch((await mcp.call("project.diagnose", app.args)).text, /unfinished_change/);
    });
  }
}
