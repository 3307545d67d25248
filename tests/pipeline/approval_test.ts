import assert from "node:assert/strict";
import { mock } from "node:test";
import { needsApproval } from "../../catalog/approval.ts";
import { actionById } from "../../catalog/catalog.ts";
import { SAMPLE_KEY } from "../../sample/sample.ts";
import { inProcess } from "../support/dispatcher.ts";

const ACCEPT = { action: "accept" };
const unused = { volumeName: "unused_data" };
const FIVE_MINUTES = 5 * 60_000;

/** A client on which the question travels in the result. */
function betweenCalls() {
  const server = inProcess();
  const repeat = (ticket, answer, params = unused, more = {}) =>
    server.call("volume.delete", params, {}, {
      asking: { way: "between calls", ticket, answer },
      ...more,
    });
  return {
    ...server,
    repeat,
    ask: async (params) => (await repeat(undefined, undefined, params)).pending.ticket,
  };
}

function frozenClock() {
  const now = mock.method(Date, "now", () => 1_000_000);
  return {
    advance: (ms) => now.mock.mockImplementation(() => 1_000_000 + ms),
    [Symbol.dispose]: () => now.mock.restore(),
  };
}

Deno.test("an answer approves its own call, once", async () => {
  const { ask, repeat, requests } = betweenCalls();
  const ticket = await ask({ force: false, ...unused });
  const params = { ...unused, force: "false" };
  assert.equal((await repeat(ticket, ACCEPT, params)).pending, undefined);
  assert.ok((await repeat(ticket, ACCEPT, params)).pending);
  assert.deepEqual(requests, ["DELETE /api/environments/0/volumes/unused_data"]);
});

Deno.test("an answer approves no other arguments, no other caller, and nothing without its ticket", async () => {
  const { arcane, ask, repeat, requests } = betweenCalls();
  const caller = { client: arcane.client({ apiKey: SAMPLE_KEY }) };
  assert.ok((await repeat(await ask(), ACCEPT, { volumeName: "shop_data" })).pending);
  assert.ok((await repeat(await ask(), ACCEPT, { ...unused, force: true })).pending);
  assert.ok((await repeat(await ask(), ACCEPT, unused, { caller })).pending);
  assert.ok((await repeat(undefined, ACCEPT)).pending);
  assert.ok((await repeat("made-up", ACCEPT)).pending);
  assert.deepEqual(requests, []);
});

Deno.test("an answer that comes after five minutes is refused", async () => {
  using clock = frozenClock();
  const { ask, repeat, requests, lines } = betweenCalls();
  const ticket = await ask();
  clock.advance(FIVE_MINUTES + 1);
  const { text } = await repeat(ticket, ACCEPT);
  assert.match(text[0], /^volume.delete is destructive[^]*did not answer within 5 minutes/);
  assert.match(lines.at(-1), /outcome=refused reason=elicitation_failed detail=/);
  assert.deepEqual(requests, []);
});

Deno.test("a question that times out falls back to the refusal", async () => {
  using clock = frozenClock();
  const { call, requests } = inProcess();
  function ask(_question, timeoutMs) {
    clock.advance(timeoutMs);
    return Promise.reject(new Error("Request timed out"));
  }
  const { text } = await call("volume.delete", unused, {}, {
    asking: { way: "during the call", ask },
  });
  assert.match(text[0], /Repeat the call with confirm: true[^]*did not answer within 5 minutes/);
  assert.deepEqual(requests, []);
});

for (const [afterMs, blocks] of [[999, 2], [1_000, 1]]) {
  Deno.test(`a decline after ${afterMs} ms has ${blocks} text blocks`, async () => {
    using clock = frozenClock();
    const { ask, repeat } = betweenCalls();
    const ticket = await ask();
    clock.advance(afterMs);
    const { text, structured } = await repeat(ticket, { action: "decline" });
    assert.equal(text.length, blocks);
    const advice = /If no question appeared, ask the user in the chat and repeat .* confirm: true/;
    for (const half of [text.at(-1), structured.message]) {
      assert.equal(advice.test(half), blocks > 1);
    }
  });
}

Deno.test("a value that a rule can't compare needs approval", () => {
  assert.ok(needsApproval(actionById("updater.run"), { dryRun: "maybe" }));
  assert.ok(needsApproval(actionById("project.up"), { forceRecreate: {} }));
  assert.ok(needsApproval(actionById("swarm_node.update"), { availability: " Drain" }));
});

Deno.test("a panic is answered and recorded, with its approval and without its message", async () => {
  const crash = () => (call) => ({
    apply: () => call.send().then(() => Promise.reject(new TypeError("planted"))),
  });
  const { call, lines } = inProcess({ workflows: { "project.redeploy": crash } });
  const { structured, text, isError } = await call("project.redeploy", { projectId: "shop" }, {
    confirm: true,
  });
  assert.ok(isError);
  assert.equal(structured.changed, "unknown");
  assert.match(lines[0], /^level=ERROR msg=panic action=project.redeploy error=TypeError at=/);
  assert.match(lines[1], /outcome=panic confirmed=flag/);
  assert.doesNotMatch([...lines, ...text].join(), /planted/);
});
