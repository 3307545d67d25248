import assert from "node:assert/strict";
import fc from "fast-check";
import { keepEnds, readLines } from "../../api/http/body.ts";
import { LogTail } from "../../api/live/log_text.ts";
import { parseSince } from "../../api/live/since.ts";
import { fails, mock, problem, REMOTE, socket, test, typed } from "./mock.ts";

const LOG = { path: "/environments/0/ws/containers/web/logs", reply: "log_socket" };
const AT = "2026-01-31T08:00:";

const batch = (...entries) =>
  entries.map((entry, index) => ({ seq: index + 1, timestamp: `${AT}00Z`, ...entry }));
const logging = (frames, options?) => mock(({ request }) => socket(request, frames, options));

test("a log is sorted by time, with stderr marked and control characters gone", async () => {
  await using arcane = logging([batch(
    { message: "\x1b[31msecond\x1b[0m\x07\x1b]0;title\x07", timestamp: `${AT}01.5Z` },
    {
      message: "com.docker.swarm.node.id=n,com.docker.swarm.task.id=t third",
      timestamp: `${AT}02Z`,
    },
    { message: "first", level: "stderr", timestamp: `${AT}01Z` },
  )]);
  const read = () => arcane.send({ ...LOG, live: { tail: 3 } });
  assert.deepEqual((await read()).data, {
    lines: [`${AT}01Z [stderr] first`, `${AT}01Z second`, `${AT}02Z third`],
  });
  await read();
  const [first, second] = arcane.seen.map(({ query }) => Object.fromEntries(query));
  assert.notEqual(first.since, second.since);
  assert.deepEqual({ ...first, since: "" }, {
    follow: "false",
    tail: "3",
    since: "",
    format: "json",
    batched: "true",
    timestamps: "true",
  });
});

test("grep is plain text, sees masked lines, and comes before tail", async () => {
  const messages = ["A.1", "a.2", "ab3", "a.4", "key=a.s3cr3t"];
  await using arcane = logging([batch(...messages.map((message) => ({ message })))]);
  const maskLine = (line) => line.replace(/=.*/, "=(hidden)");
  const { data } = await arcane.send({ ...LOG, live: { grep: ["a."], tail: 2 } }, { maskLine });
  assert.deepEqual(data, { lines: [`${AT}00Z a.2`, `${AT}00Z a.4`], searched: 5, matched: 3 });
  assert.equal(arcane.seen[0].query.get("tail"), "50000");
});

test("a project's lines keep their service, and show only a time that is true", async () => {
  await using arcane = logging([batch(
    { service: "db-1", message: "ready" },
    { service: "web-1", message: `${AT}09.000000000Z up` },
  )]);
  const reply = await arcane.send({
    ...LOG,
    facts: { joinsLogs: true, doubtfulTimes: true },
    live: { since: "1h" },
  });
  assert.deepEqual(reply.data.lines, ["[db-1] ready", `${AT}09Z [web-1] up`]);
  assert.match(reply.warnings[0], /since may have had no effect/);
});

test("a gap, a late start or an early close is reported as incomplete", async () => {
  for (const seqs of [[1, 3], [2, 3], [1]]) {
    await using arcane = logging([seqs.map((seq) => ({ seq, message: `line ${seq}` }))], {
      close: true,
    });
    const { data } = await arcane.send({ ...LOG, live: { tail: 3 } });
    assert.equal(data.lines.length, seqs.length);
    assert.match(data.incomplete, seqs.length === 1 ? /closed early/ : /skipped/);
  }
});

test("a 5 MB line is cut, and says so", async () => {
  await using arcane = logging([batch({ message: "x".repeat(5e6) + "end" })]);
  const [line] = (await arcane.send({ ...LOG, live: { tail: 1 } })).data.lines;
  assert.match(line, /^\S+ x{1000} … \[line cut\] … x{997}end$/);
});

test("an unknown container is an error, not a log line", async () => {
  const message = "Failed to stream container logs: No such container: web";
  await using arcane = logging([{ seq: 1, level: "error", service: "arcane", message }]);
  await fails(arcane.send(LOG), "not_found", "no", /No such container/);
});

test("a socket that closes at once is a dead environment, not an empty log", async () => {
  await using arcane = mock(({ path, request }) =>
    path.includes("/ws/")
      ? socket(request, [], { close: true })
      : problem(502, "Proxy request failed")
  );
  await fails(arcane.send({ ...LOG, environment: REMOTE }), "environment_unreachable");
  await fails(arcane.send(LOG), "incomplete_reply");
});

test("following ends on time, and says that nothing came", async () => {
  await using arcane = logging([]);
  const reply = await arcane.send({ ...LOG, live: { followSeconds: 0.05 } });
  assert.deepEqual(reply, { data: { lines: [] }, warnings: ["No lines came within 0.05s."] });
  assert.equal(arcane.seen[0].query.get("follow"), "true");
});

test("cancelling closes a socket that is being followed", async () => {
  await using arcane = logging([]);
  const signal = AbortSignal.timeout(100);
  const error = await arcane.send({ ...LOG, live: { followSeconds: 45 } }, { signal }).catch((e) =>
    e
  );
  assert.equal(error, signal.reason);
});

test("a downloaded log is searched whole", async () => {
  const lines = Array.from({ length: 60_000 }, (_, n) => `${AT}00.000000000Z line ${n}\r\n`);
  await using arcane = mock(() => typed("application/octet-stream", lines.join("")));
  const { data } = await arcane.send({
    reply: "log_download",
    live: { grep: ["LINE 5999"], tail: 1 },
  });
  assert.deepEqual(data, { lines: [`${AT}00Z line 59999`], searched: 60_000, matched: 11 });
});

test("parseSince() takes spans and times as people type them", () => {
  for (const span of ["90m", "1h30m", "1.5 hours", "90 Minutes ago"]) {
    assert.deepEqual(parseSince(span), { agoMs: 5_400_000 });
  }
  for (
    const time of ["2026-01-31", "2026-01-31 00:00", "2026-01-31T02:00:00+02:00", "1769817600"]
  ) {
    assert.deepEqual(parseSince(time), { epochMs: Date.UTC(2026, 0, 31) });
  }
  for (const junk of ["", "5", "1 month", "2026-13-01", "1h&tail=all"]) {
    assert.throws(() => parseSince(junk), /since must be/);
  }
});

test("readLines() gives the same lines wherever the chunks are cut", async () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "語"), minLength: 1, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
      const bytes = new TextEncoder().encode(lines.join("\n"));
      const chunks = Array.from(
        { length: bytes.length / size + 1 },
        (_, n) => bytes.subarray(n * size, (n + 1) * size),
      );
      const read = await Array.fromAsync(readLines(ReadableStream.from(chunks), 8));
      assert.deepEqual(read.flat(), lines.map((text) => keepEnds(text, 8)));
    }),
    { seed: 1 },
  );
});

test("no control character survives in a log line", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary-ascii" }), (text) => {
      const log = new LogTail({});
      log.add({ text });
      assert.doesNotMatch(log.finish().lines[0].replaceAll("\t", ""), /\p{Cc}/u);
    }),
    { seed: 1 },
  );
});
