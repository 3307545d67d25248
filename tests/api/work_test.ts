import assert from "node:assert/strict";
import { followActivity } from "../../api/replies/activity.ts";
import { Failure } from "../../base/failure.ts";
import { UNCANCELLED } from "../../base/waiting.ts";
import { fails, mock, ok, problem, rawMock, stalled, test, typed, WRITE } from "./mock.ts";

const DEPLOY = { ...WRITE, path: "/environments/0/projects/p/up", reply: "progress" };
const FIRST = '{"type":"activity","activityId":"a1"}';
const STREAM = "application/x-json-stream";

/** Answers the write with these lines, and its activity with `activity`. */
function deploying(lines: string[], activity?: object) {
  return mock(({ method }) => {
    if (method === "POST") return typed(STREAM, lines.join("\n"));
    return activity ? ok({ activity }) : problem(404, "activity not found");
  });
}

for (
  const mark of ['{"type":"deploy","phase":"complete"}', '{"status":"complete"}', '{"done":true}']
) {
  test(`a stream that ends in ${mark} is a success`, async () => {
    const steps = ["a", "b", "c", "d"];
    await using arcane = deploying([FIRST, ...steps.map((log) => JSON.stringify({ log })), mark]);
    const heard: string[] = [];
    const hear = (text) => heard.push(text);
    assert.deepEqual(await arcane.send(DEPLOY, { onActivity: hear, onProgress: hear }), {
      data: { status: "success", lastSteps: ["b", "c", "d"] },
      activityId: "a1",
    });
    assert.deepEqual(heard, ["a1", ...steps]);
  });
}

const errorLines = {
  "as JSON": ['{"error":"manifest unknown"}'],
  "quoted by Go": [String.raw`{"error":"\x1b[31mmanifest unknown\a \"x\""}`],
  "in Docker's shape": ['{"errorDetail":{"message":"manifest unknown"}}'],
  "before an end mark": ['{"error":"manifest unknown"}', '{"done":true}'],
  "longer than the limit": [`{"error":"manifest unknown ${"x".repeat(2 << 20)}"}`],
};
for (const [name, lines] of Object.entries(errorLines)) {
  test(`an error line ${name} is a failure`, async () => {
    await using arcane = deploying([FIRST, ...lines], { status: "success" });
    const error = await fails(arcane.send(DEPLOY), "arcane_error", "unknown", /: manifest unknown/);
    assert.equal(error.activityId, "a1");
    assert.ok(error.message.length < 2100);
  });
}

test("with no end mark, the activity decides", async () => {
  const lines = [FIRST, '{"type":"deploy","phase":"complete","service":"db"}'];
  await using done = deploying(lines, { status: "success" });
  assert.equal((await done.send(DEPLOY)).data.status, "success");
  assert.equal(done.seen[1].path, "/environments/0/activities/a1");
  await using failed = deploying(lines, { status: "failed", error: "port taken" });
  await fails(failed.send(DEPLOY), "arcane_error", "unknown", /port taken/);
  await using cancelled = deploying(lines, { status: "cancelled" });
  await fails(cancelled.send(DEPLOY), "activity_cancelled", "unknown");
});

test("with no end mark and no activity, the outcome is unknown", async () => {
  for (const lines of [[], [FIRST], [FIRST, '{"status":"complete"}', '{"log":"more"}']]) {
    await using arcane = deploying(lines);
    await fails(arcane.send(DEPLOY), "outcome_unknown", "unknown");
  }
});

test("a stream that breaks is judged by its activity, and not sent again", async () => {
  const chunked =
    `HTTP/1.1 200 OK\r\ncontent-type: ${STREAM}\r\ntransfer-encoding: chunked\r\n\r\n`;
  await using arcane = rawMock((request) =>
    request.startsWith("POST")
      ? `${chunked}${(FIRST.length + 1).toString(16)}\r\n${FIRST}\n\r\n`
      : 'HTTP/1.1 200 OK\r\n\r\n{"activity":{"status":"failed","error":"interrupted"}}'
  );
  await fails(arcane.send(DEPLOY), "arcane_error", "unknown", /interrupted/);
  assert.equal(arcane.seen.length, 2);
});

test("an envelope in place of a stream is read as one", async () => {
  await using arcane = mock(() => ok({ message: "redeployed" }));
  assert.deepEqual(await arcane.send(DEPLOY), { data: { message: "redeployed" } });
});

test("cancelling closes a silent stream", async () => {
  await using arcane = mock(() => typed(STREAM, stalled(`${FIRST}\n`)));
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onActivity: () => cancel.abort("gone") };
  assert.equal(await arcane.send(DEPLOY, options).catch((reason) => reason), "gone");
});

test("a 202 is followed through the queue, and its early figures are dropped", async () => {
  const statuses = ["queued", "success"];
  await using arcane = mock(({ method }) =>
    method === "POST"
      ? Response.json({ success: true, data: { id: "b1", size: 0, activityId: "a1" } }, {
        status: 202,
      })
      : ok({ activity: { status: statuses.shift() } })
  );
  const heard: string[] = [];
  const reply = await arcane.send(WRITE, { onProgress: (text) => heard.push(text) });
  assert.deepEqual(reply, { data: { id: "b1", status: "success" }, activityId: "a1" });
  assert.deepEqual(heard, ["queued"]);
});

test("a 202 with no activity says that the work is not done", async () => {
  await using arcane = mock(() => Response.json({ runId: "r1" }, { status: 202 }));
  assert.match((await arcane.send(WRITE)).warnings[0], /only started/);
});

test("a prune that answers success and then fails is a failure", async () => {
  await using arcane = mock(({ method }) =>
    ok(
      method === "POST"
        ? { success: true, activityId: "a1" }
        : { activity: { status: "failed", error: "bad filter" } },
    )
  );
  await fails(
    arcane.send({ ...WRITE, reply: "activity" }),
    "arcane_error",
    "unknown",
    /bad filter/,
  );
});

test("followActivity() sits out a failed poll", async () => {
  let polls = 0;
  const read = () =>
    polls++
      ? Promise.resolve({ status: "success" })
      : Promise.reject(new Failure("unreachable", ""));
  assert.deepEqual(await followActivity("a1", read, { signal: UNCANCELLED }), {
    status: "success",
  });
});

test("followActivity() gives up on an activity that no longer moves", async () => {
  const read = () => Promise.resolve({ status: "running" });
  const following = followActivity("a1", read, { signal: UNCANCELLED, patience: 1 });
  assert.equal((await fails(following, "outcome_unknown", "unknown")).activityId, "a1");
});
