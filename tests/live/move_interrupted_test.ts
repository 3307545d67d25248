/**
 * The agent is killed as each change of a move reaches it. `LAB_KILL_AGENT` and `LAB_START_AGENT`
 * are the shell commands that do that.
 *
 * @module
 */

import assert from "node:assert/strict";
import { lab } from "../support/lab.ts";
import { AWKWARD, fingerprint, named, running, stack } from "./support/data.ts";
import { done, open } from "./support/calls.ts";
import { BUSYBOX, EDGE, IDLE, inVolume } from "./support/engine.ts";

const [KILL, START] = ["LAB_KILL_AGENT", "LAB_START_AGENT"].map((name) => Deno.env.get(name));
const COMPOSE = {
  services: { db: { image: BUSYBOX, command: IDLE, volumes: ["db:/db"] } },
  volumes: { db: {} },
};

async function run(command) {
  assert.ok((await new Deno.Command("sh", { args: ["-c", command] }).spawn().status).success);
}

/** Passes requests on, and tells of each change for the agent as it leaves. It has no WebSockets. */
function proxy(onChange) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    if (headers.has("upgrade")) return new Response(null, { status: 404 });
    const body = method === "GET" ? undefined : await request.bytes();
    const isStep = method !== "GET" || pathname.endsWith("/download");
    if (isStep && pathname.includes(lab.edgeId)) {
      onChange(`${method} ${pathname.split(lab.edgeId)[1]}`);
    }
    return await fetch(lab.url + pathname + search, { method, headers, body });
  });
}

function sweepEdge(name) {
  return run(`
    export DOCKER_HOST=${lab.edgeDockerHost}
    for kind in "container ls -a" "volume ls"; do
      docker $kind -q -f name=arcane-mcp- -f name=${name} | xargs -r docker \${kind%% *} rm -f
    done
    docker images -q 'arcane-mcp-*' | xargs -r docker rmi -f`);
}

/** Gives false once the move has fewer steps than `nth`. */
async function moveAndKill(nth, { fromEdge, returns }) {
  const [source, target] = fromEdge ? [EDGE, []] : [[], EDGE];
  const [environmentId, to] = fromEdge ? [lab.edgeId, "0"] : ["0", lab.edgeId];
  await using mcp = await open();
  await using app = await stack(mcp, COMPOSE, { environmentId });
  const { name, projectId } = app;
  await inVolume(`${name}_db`, AWKWARD, source);
  const good = await fingerprint(`${name}_db`, source);

  let [count, step, killed] = [0];
  await using between = proxy((request) => {
    if (++count !== nth) return;
    step = request;
    killed = run(returns ? `${KILL}; sleep 2; ${START}` : KILL);
  });
  await using cut = await open({ ARCANE_URL: `http://127.0.0.1:${between.addr.port}` });
  const answer = await done(cut, "project.move", {
    projectId,
    environmentId,
    to,
    watchSeconds: 2,
  });
  await killed;
  await run(START);
  console.log(nth, step, "→", answer.structured.error?.reason ?? "moved");

  assert.equal(await fingerprint(`${name}_db`, source), good);
  const [runs, other] = answer.isError ? [source, target] : [target, source];
  assert.deepEqual(await running(name, runs), [`${name}-db-1`], answer.text);
  if (!answer.isError) assert.equal(await fingerprint(`${name}_db`, target), good);
  const mayRunTwice = !returns && answer.text.includes("may also be running");
  if (!mayRunTwice) assert.deepEqual(await running(name, other), [], answer.text);
  const left = [
    ...await named("arcane-mcp-"),
    ...await named("arcane-mcp-", EDGE),
    ...answer.isError ? await named(name, target) : [],
  ];
  if (returns) assert.deepEqual(left, [], answer.text);
  // What a dead host still holds is named, so that the user can remove it.
  for (const one of left) {
    assert.ok(mayRunTwice || answer.text.includes(one), `${one}: ${answer.text}`);
  }
  if (left.length) await sweepEdge(name);
  return Boolean(step);
}

for (
  const [what, how] of Object.entries({
    "the target's agent is killed and comes back": { returns: true },
    "the source's agent is killed and comes back": { returns: true, fromEdge: true },
    "the target's agent is killed for good": { returns: false },
  })
) {
  Deno.test(
    `a project runs on, whole, when ${what}`,
    { ignore: !lab.shopId || !KILL },
    async () => {
      for (let nth = 1; await moveAndKill(nth, how); nth++);
    },
  );
}
