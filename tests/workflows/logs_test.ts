import assert from "node:assert/strict";
import fc from "fast-check";
import { folded, unfolded } from "../../api/live/log_fold.ts";
import { after } from "../support/clock.ts";
import { runScripted, scriptedSample } from "../support/scripted.ts";

const SECRET = "hunter2-Zq81xKp";
const web = { id: "web", config: { env: [`DB_PASSWORD=${SECRET}`] } };
const logOf = (lines, params = {}, script = {}) =>
  runScripted("container.logs", { containerId: "web", ...params }, {
    "container.get": web,
    "container.logs": { lines },
    ...script,
  });

const updates = Array.from({ length: 1200 }, (_, n) => `Copying ${n + 1} of 1200 [===>  ]\r`).join(
  "",
);

Deno.test("a redrawn line shows its last state, and a search sees every state", async () => {
  const lines = [`${updates}ERROR disk full`];
  assert.deepEqual((await logOf(lines)).data.lines, [
    "[redrawn 1201 times] Copying 1200 of 1200 [===>  ] ⏎ ERROR disk full",
  ]);
  for (
    const [grep, end] of [["error", "ERROR disk full"], ["g 77 of", "Copying 77 of 1200 [===>  ]"]]
  ) {
    assert.deepEqual((await logOf(lines, { grep })).data, {
      lines: [`[redrawn 1201 times] ${end}`],
      searched: 1,
      matched: 1,
    });
  }
});

Deno.test("a long line shows its start, its end and the match", async () => {
  const [line] = (await logOf([`start ${"a ".repeat(9000)}needle ${"b ".repeat(9000)}end`], {
    grep: "needle",
  })).data.lines;
  assert.match(line, /^start .*\[line cut\].*needle.*\[line cut\].* end$/);
  assert.ok(line.length < 2100);
});

Deno.test("a search says when it left out the middle of a line", async () => {
  const filler = "a ".repeat(50_000);
  const { data } = await logOf([`${filler}needle${filler}`], { grep: "needle" });
  assert.equal(data.incomplete, "The middle of 1 very long line was not searched.");
});

Deno.test("no part of a secret shows, or can be searched for, where a line is cut", async () => {
  for (const before of [990, 31_990, 32_990]) {
    const line = `${"a".repeat(before)} ${SECRET} ${"b ".repeat(40_000)}`;
    assert.doesNotMatch((await logOf([line])).text, /hunter/);
    assert.equal((await logOf([line], { grep: "hunter" })).data.matched, 0);
  }
});

Deno.test("a search does not find the body of a private key", async () => {
  const key = ["-----BEGIN PRIVATE KEY-----", "QUJD".repeat(16), "TUlJRXZR".repeat(8)];
  assert.equal((await logOf(key, { grep: "TUlJ" })).data.matched, 0);
});

const searches = [
  [["error", "FATAL"], 3],
  ['["error", "fatal"]', 3],
  ["[error]", 1],
  ["an error, really", 1],
  ["[1]", 1],
  [["", " "], undefined],
  [404, 1],
];
for (const [grep, matched] of searches) {
  Deno.test(`grep takes ${JSON.stringify(grep)}`, async () => {
    const lines = ["[error] 404", "an error, really", "fatal [1]", "fine"];
    assert.equal((await logOf(lines, { grep })).data.matched, matched);
  });
}

Deno.test("a|b that finds nothing gives the list form", async () => {
  for (const grep of ["error|fatal", "error\\|fatal", "(error|fatal)"]) {
    assert.match((await logOf(["error"], { grep })).warnings[0], /\["error","fatal"\]/);
  }
  assert.deepEqual((await logOf(["a|b"], { grep: "a|b" })).warnings, []);
});

Deno.test("only neighbouring lines and blocks fold", async () => {
  const chained = [
    "Traceback:",
    "File a",
    "KeyError",
    "During handling:",
    "Traceback:",
    "File a",
    "OSError",
  ];
  assert.deepEqual((await logOf(chained)).data.lines, chained);
  assert.deepEqual((await logOf(["up", "x", "x", "x", ...chained, ...chained, "x"])).data.lines, [
    "up",
    "x (×3)",
    ...chained,
    "(the 7 lines above ×2)",
    "x",
  ]);
});

Deno.test("a fold says since when, and loses no line", () => {
  const [first, last] = ["2026-01-31T08:00:00Z", "2026-01-31T09:00:00Z"];
  assert.deepEqual(folded([{ text: "x", time: first }, { text: "x", time: last }]), [
    `${last} x (×2 since ${first})`,
  ]);
  fc.assert(
    fc.property(fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 40 }), (texts) => {
      const back = unfolded(folded(texts.map((text) => ({ text }))));
      assert.deepEqual(
        back.flatMap(({ text, count }) => Array(count).fill(text)).sort(),
        texts.sort(),
      );
    }),
    { seed: 1 },
  );
});

Deno.test("a short or empty log is answered in about the flush time", async () => {
  for (const lines of [[], ["one"]]) {
    const { data, seconds, warnings } = await logOf(lines);
    assert.deepEqual([data.lines, warnings], [lines, []]);
    assert.ok(seconds <= 0.5, `${seconds}s`);
  }
  assert.ok((await logOf([], { grep: "x" })).seconds < 0.75);
});

/** An Arcane whose requests take `requestMs`, and whose logs begin after `logMs(tail)`. */
function slowArcane({ version = "2.0.0", requestMs = 0, logMs, entries, closes = false }) {
  return {
    async fetch(url) {
      if (url.pathname.endsWith("/version")) return Response.json({ currentVersion: version });
      await after(requestMs);
      return Response.json({
        success: true,
        data: url.pathname.endsWith("/projects") ? [{ id: "p", name: "p" }] : web,
      });
    },
    connect(url) {
      const { promise: closed, resolve: close } = Promise.withResolvers();
      const tail = Number(url.searchParams.get("tail"));
      return Promise.resolve({
        close,
        async *[Symbol.asyncIterator]() {
          if (!await Promise.race([closed, after(logMs(tail), true)])) return;
          const batch = entries.map((entry, index) => ({ ...entry, seq: index + 1 }));
          if (batch.length > 0) yield JSON.stringify(batch);
          if (!closes) await closed;
        },
      });
    },
  };
}

async function slowLog(arcane, action = "container.logs", params = { containerId: "web" }) {
  await using server = scriptedSample(slowArcane(arcane));
  return (await server.call(action, params)).structured;
}

Deno.test("a slow host's log is not taken for empty", async () => {
  const { data } = await slowLog({
    requestMs: 2000,
    logMs: () => 5000,
    entries: [{ message: "late" }],
  });
  assert.deepEqual(data.lines, ["late"]);
});

Deno.test("a search waits for a large log that is slow to begin", async () => {
  const arcane = { logMs: (tail) => tail > 1 ? 20_000 : 10, entries: [{ message: "late" }] };
  const { data } = await slowLog(arcane, "container.logs", { containerId: "web", grep: "late" });
  assert.equal(data.matched, 1);
});

Deno.test("Arcane 3 ends a log by closing its socket, an empty one too", async () => {
  for (const entries of [[], [{ message: "one" }]]) {
    const { data } = await slowLog({ version: "3.0.1", logMs: () => 0, entries, closes: true });
    assert.deepEqual(data, { lines: entries.map(({ message }) => message) });
  }
});

Deno.test("a project's tail is its newest lines where the time is in timestamp", async () => {
  const entries = [
    { service: "web", message: "today", timestamp: "2026-01-31T08:00:00Z" },
    { service: "db", message: "last month", timestamp: "2025-12-31T08:00:00Z" },
  ];
  for (const version of ["2.0.0", "2.17.3", "3.0.1"]) {
    const { data } = await slowLog({ version, logMs: () => 0, entries }, "project.logs", {
      projectId: "p",
      tail: 1,
    });
    assert.deepEqual(data.lines, ["2026-01-31T08:00:00Z [web] today"]);
  }
});
