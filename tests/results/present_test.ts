import assert from "node:assert/strict";
import { Failure, Refusal } from "../../base/failure.ts";
import { actionById } from "../../catalog/catalog.ts";
import { presentFailure, presentRunning } from "../../results/present.ts";
import { oneLine } from "../../base/text.ts";
import { present, sizeOf, viewWith } from "./fixtures.ts";

const list = { id: "container.list", show: ["id", "names", "state", "ports", "size"] };
const container = (index) => ({
  id: index.toString(16).padStart(12, "a").padEnd(64, "0"),
  names: [`/web-${index}`],
  state: "running",
  size: 1_572_864,
  ports: [
    { ip: "0.0.0.0", publicPort: 8080, privatePort: 80, type: "tcp" },
    { ip: "::", publicPort: 8080, privatePort: 80, type: "tcp" },
    { privatePort: 53, type: "udp" },
  ],
  labels: { "com.docker.compose.project": "shop", tier: "front" },
});
const containers = (count) => Array.from({ length: count }, (_, index) => container(index));

Deno.test("a list gives its rows, paging, warnings and next steps in both parts", () => {
  const { text, structured } = present(
    { data: containers(1), page: { start: 5, total: 9, hasMore: true }, warnings: ["Slow\nhost"] },
    { action: { ...list, next: ["container.get"] }, args: { environmentId: "3", start: 5 } },
  );
  const omitted = "labels; use fields.";
  const next = [
    'container.list {"environmentId":"3","start":6}',
    'container.get {"containerId":"…","environmentId":"3"}',
  ];
  assert.deepEqual(text[0].split("\n"), [
    "container.list: items 6-6 of 9, next start 6",
    " id | names | state | ports | size",
    " aaaaaaaaaaa0 | web-0 | running | 8080->80, 53/udp | 1.5 MiB",
    "Warning: Slow host",
    `Omitted: ${omitted}`,
    `Next: ${next.join("; ")}`,
  ]);
  const item = { id: "aaaaaaaaaaa0", names: ["web-0"], state: "running", size: 1_572_864 };
  assert.deepEqual(structured, {
    action: "container.list",
    items: [{ ...item, ports: ["8080->80", "53/udp"] }],
    total: 9,
    nextStart: 6,
    warnings: ["Slow host"],
    omitted,
    next,
  });
});

Deno.test("an empty list says so", () => {
  const { text, structured } = present({
    data: null,
    page: { start: 0, total: 0, hasMore: false },
  });
  assert.deepEqual(text, ["container.get: 0 items"]);
  assert.deepEqual(structured, { action: "container.get", items: [], total: 0, next: [] });
});

Deno.test("a list with no columns of its own gets telling ones", () => {
  const item = { note: "n".repeat(200), spec: { a: 1 }, status: "ok", name: "a", id: "1", x: null };
  assert.match(present({ data: [item] }).text[0], /^ id \| name \| status\n 1 \| a \| ok$/m);
});

Deno.test("a table drops a pinned tag's digest, and names a shared registry once", () => {
  const digest = `@sha256:${"ab".repeat(32)}`;
  const images = ["a:1", `b:2${digest}`, "c", "d", "e"];
  const data = images.map((image) => ({ image: `registry.example/${image}` }));
  assert.deepEqual(present({ data }).text[0].split("\n").slice(1, 5), [
    "  image (after registry.example/)",
    "  a:1",
    "  b:2",
    "  c",
  ]);
  const untagged = `registry.example/f${digest}`;
  assert.ok(present({ data: [...data, { image: untagged }] }).text[0].includes(untagged));
  assert.ok(present({ data }, { fields: ["image"] }).text[0].includes(data[1].image));
});

Deno.test("content is not decoded where this version of Arcane sends it plain", () => {
  const action = { base64: ["content"], plainWith: "relativePath" };
  const data = { content: "abcd", relativePath: "a.txt" };
  assert.deepEqual(present({ data }, { action }).structured.data, data);
});

Deno.test("a cut list continues at the first item that it left out", () => {
  const page = { start: 100, total: 3100, hasMore: false };
  const result = present({ data: containers(3000), page }, { action: list });
  const { items, nextStart, omitted } = result.structured;
  assert.ok(sizeOf(result) <= 20_000 && sizeOf(result) > 18_000);
  assert.equal(nextStart, 100 + items.length);
  assert.match(omitted, new RegExp(`^${3000 - items.length} items did not fit.* ${nextStart}\\.`));
  assert.equal(result.text[0].match(/ web-\d+ /g).length, items.length);
});

Deno.test("one huge item is cut inside, and the list still moves on", () => {
  const data = [{ id: "1", text: "x".repeat(50_000) }, { id: "2", text: "y" }];
  const { structured } = present({ data, page: { start: 0, total: 2, hasMore: false } });
  assert.match(structured.items[0].text, /^x{15000,}…\(\d+ characters cut\)$/);
  assert.equal(structured.nextStart, 1);
});

Deno.test("fields go through lists and dotted names, and give exact values", () => {
  const fields = ["id", "ports.privatePort", "labels.com.docker.compose.project"];
  const { text, structured } = present({ data: containers(1) }, { action: list, fields });
  assert.deepEqual(structured.items, [{
    id: container(0).id,
    ports: [{ privatePort: 80 }, { privatePort: 80 }, { privatePort: 53 }],
    labels: { "com.docker.compose.project": "shop" },
  }]);
  assert.equal(text[0].split("\n")[2], ` ${container(0).id} | 80, 80, 53 | shop`);
  assert.deepEqual(
    present({ data: containers(2) }, { action: list, fields: ["*"] }).structured.items,
    containers(2),
  );
});

Deno.test("a field that matches nothing is named, with the fields that there are", () => {
  const data = { id: "1", state: { status: "up", pid: 7 } };
  const { text, structured } = present({ data }, { fields: ["id", "state.helth"] });
  assert.deepEqual(structured.data, { id: "1" });
  assert.equal(
    structured.omitted,
    "No field matches state.helth. There are: state.status, state.pid.",
  );
  assert.ok(text[0].includes(structured.omitted));
});

Deno.test("other data reads as an outline, without empty values", () => {
  const data = {
    $schema: "http://arcane.example/schema.json",
    name: "shop",
    empty: { list: [], text: "", nothing: null },
    running: false,
    tags: ["a", "b"],
    content: "a:\r\n  b: \x1b[31m1\r\n",
    mounts: [{ from: "a|b", to: "/a" }, { from: "c" }],
  };
  const { text, structured } = present({ data });
  assert.deepEqual(text[0].split("\n"), [
    "container.get:",
    "  name: shop",
    "  running: false",
    "  tags: [a, b]",
    "  content: |",
    "    a:",
    "      b: 1",
    "  mounts:",
    "    from | to",
    "    a\\|b | /a",
    "    c | -",
  ]);
  assert.ok(!("$schema" in structured.data));
});

Deno.test("a cut keeps the small fields whole and names the large one", () => {
  const result = present({ data: { content: "line\n".repeat(200_000), name: "shop" } });
  assert.ok(sizeOf(result) <= 20_000);
  assert.equal(result.structured.data.name, "shop");
  assert.match(result.structured.omitted, /content \(\d+ of 1000000 characters\)/);
});

Deno.test("text outside ASCII counts by its bytes", () => {
  const { text } = present({ data: { lines: Array(5000).fill("数据库连接失败".repeat(5)) } });
  const { length } = new TextEncoder().encode(text[0]);
  assert.ok(length > 15_000 && length <= 20_000);
});

Deno.test("deep nesting is cut off", () => {
  let data = { password: "s3cr3t" };
  for (let depth = 0; depth < 50_000; depth++) data = { inner: [data] };
  assert.match(present({ data }).text[0], /nested too deeply/);
});

Deno.test("a cut log keeps its end and its facts", () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `line ${index + 1} ${"x".repeat(50)}`);
  const result = present({ data: { lines, searched: 9000, matched: 5000, incomplete: "A gap." } });
  const { data, omitted } = result.structured;
  assert.ok(sizeOf(result) <= 20_000);
  assert.deepEqual(data.lines, lines.slice(-data.lines.length));
  assert.match(omitted, new RegExp(`^${5000 - data.lines.length} earlier lines`));
  assert.match(result.text[0], /5000 of 9000 searched lines matched\nincomplete: A gap\.\n/);
  assert.ok(result.text[0].includes(data.lines.join("\n  ")));
});

Deno.test("a write with no data says that it succeeded, and under which activity", () => {
  const action = { id: "project.up", kind: "write" };
  const { text, structured } = present({ data: undefined, activityId: "a1" }, { action });
  assert.deepEqual(text, ["project.up succeeded.\nActivity: a1"]);
  assert.deepEqual(structured, {
    action: action.id,
    data: { succeeded: true },
    activityId: "a1",
    next: [],
  });
});

Deno.test("a write is never advised to be repeated for more fields", () => {
  const action = { kind: "write", show: ["id"] };
  assert.doesNotMatch(present({ data: { id: "1", more: 2 } }, { action }).text[0], /use fields/);
});

Deno.test("next steps are those offered, three at most, aimed at what was made", () => {
  const next = ["project.delete", "project.up", "project.get", "container.get", "project.logs"];
  const call = { action: { id: "project.create", next }, args: { environmentId: "0" } };
  assert.deepEqual(present({ data: { id: "p1" } }, call).structured.next, [
    'project.up {"projectId":"p1"}',
    'project.get {"projectId":"p1"}',
    "container.get",
  ]);
  const elsewhere = present({ data: { id: "p1" } }, { ...call, view: { environmentId: "3" } });
  assert.equal(elsewhere.structured.next[0], 'project.up {"projectId":"p1","environmentId":"0"}');
});

Deno.test("content is decoded, then masked, then picked", () => {
  const data = {
    files: [{ content: btoa("TZ=UTC\nPW=s3cr3t") }, { content: btoa("\0\x01") }],
    note: "s3cr3t",
  };
  const action = { base64: ["files.content"] };
  assert.deepEqual(present({ data }, { action }).structured.data.files, [
    { content: "TZ=UTC\nPW=(hidden)" },
    { content: "(not text)" },
  ]);
  assert.deepEqual(present({ data }, { action, fields: ["note"] }).structured.data, {
    note: "(hidden)",
  });
});

Deno.test("the catalog reveals and hides, but the server's own secrets never show", () => {
  const data = {
    token: "new-token",
    apiKey: "own-key",
    password: "abc",
    spec: { body: ["plain"] },
  };
  const action = { reveals: ["token", "apiKey"], hide: ["spec"] };
  const shown = (view) =>
    present({ data }, { action, view: { secrets: ["own-key"], ...view } }).structured.data;
  assert.deepEqual(shown({}), {
    token: "new-token",
    apiKey: "(hidden)",
    password: "(hidden)",
    spec: { body: ["(hidden)"] },
  });
  assert.deepEqual(shown({ redact: false }), { ...data, apiKey: "(hidden)" });
});

Deno.test("a secret in the data is hidden in the warnings too", () => {
  const output = { data: { token: "s3cr3t" }, warnings: ["s3cr3t, known-1"] };
  assert.deepEqual(present(output, { view: { known: ["known-1"] } }).structured.warnings, [
    "(hidden), (hidden)",
  ]);
});

Deno.test("a failure says what changed, and keeps its next steps in a second block", () => {
  const next = [{ action: "project.get", params: { projectId: "p1" } }];
  const details = { changed: "partly", status: 500, activityId: "a1", next };
  const failure = new Failure("arcane_error", "bad line PW=s3cr3t", details);
  assert.deepEqual(presentFailure("project.up", failure, viewWith()), {
    text: [
      "bad line PW=(hidden)\nSome changes were made.",
      'Activity: a1\nNext: project.get {"projectId":"p1"}',
    ],
    structured: {
      action: "project.up",
      error: { reason: "arcane_error", message: "bad line PW=(hidden)", status: 500 },
      changed: "partly",
      activityId: "a1",
      next: ['project.get {"projectId":"p1"}'],
    },
    isError: true,
  });
});

Deno.test("a refusal that says that nothing was done stays word for word", () => {
  const message =
    "api_key.delete is destructive (Delete an API key). Nothing was done.\nUse confirm: true.";
  const result = presentFailure(
    undefined,
    new Refusal("needs_confirmation", message),
    viewWith({ sample: true }),
  );
  assert.equal(result.text[0], message);
});

Deno.test("any other refusal is followed by a block that says that nothing changed", () => {
  const { text } = presentFailure(
    "image.prune",
    new Refusal("read_only", "Not available"),
    viewWith(),
  );
  assert.deepEqual(text, ["Not available", "Nothing was changed."]);
});

Deno.test("every kind of result from the sample says so in both parts", () => {
  const view = viewWith({ sample: true });
  const results = [
    present({ data: [] }, { view }),
    presentFailure("project.up", new Failure("arcane_error", "No."), view),
    presentRunning("project.up", "a1", { action: "activity.wait" }, view),
  ];
  for (const { text, structured } of results) {
    assert.match(text.join("\n"), /sample/i);
    assert.ok(structured.sample);
  }
});

Deno.test("running work names its activity and the call that follows it", () => {
  const wait = { action: "activity.wait", params: { activityId: "a1" } };
  const { text, structured } = presentRunning("project.up", "a1", wait, viewWith());
  const next = ['activity.wait {"activityId":"a1"}'];
  assert.deepEqual(structured, { action: "project.up", running: true, activityId: "a1", next });
  assert.ok(text[0].includes("still running") && text[0].includes(next[0]));
});

Deno.test("oneLine() folds, and strips terminal sequences, control and bidirectional characters", () => {
  const text = " a\r\n\tb\x1b[1;31m\x1b]0;title\x07\u202e\0\u2028c\x85d ";
  assert.equal(oneLine(text), "a b c d");
});

Deno.test("a list's folder is not offered as the file to read next", () => {
  const action = { id: "volume_file.list", next: ["volume_file.get"] };
  const required = ["volumeName", "path"];
  const view = { argumentsOf: () => ({ required, all: required }) };
  const args = { volumeName: "data", path: "/etc" };
  assert.deepEqual(present({ data: [] }, { action, args, view }).structured.next, [
    'volume_file.get {"volumeName":"data","path":"…"}',
  ]);
});

Deno.test("an activity is named once", () => {
  const output = { data: { message: "Stopped", activityId: "a1" }, activityId: "a1" };
  const { text, structured } = present(output, { action: { id: "container.stop", kind: "write" } });
  assert.deepEqual(text, ["container.stop succeeded.\n  message: Stopped\nActivity: a1"]);
  assert.deepEqual([structured.data, structured.activityId], [{ message: "Stopped" }, "a1"]);
});

Deno.test("services with their variables filled in are left out where no .env tells the secrets", () => {
  const config = { environment: { DB: "plain-word" } };
  const runtimeServices = [{ name: "web", serviceConfig: config }];
  const data = { name: "shop", services: [config], runtimeServices };
  for (const id of ["project.get", "project.runtime", "project.updates"]) {
    const call = { action: actionById(id), fields: ["*"] };
    assert.deepEqual(present({ data }, call).structured.data, {
      name: "shop",
      runtimeServices: [{ name: "web" }],
    });
    assert.deepEqual(present({ data }, { ...call, view: { redact: false } }).structured.data, data);
  }
});

const composed = { id: "project.diagnose", workflow: { needs: [], uses: [] } };

Deno.test("a workflow's records are rows, with what fits no cell below each", () => {
  const fix = { action: "project.up", params: { projectId: "shop" } };
  const findings = [
    { cause: "not_applied", service: "web", fix },
    { cause: "disk_full", service: "db", log: ["write failed", "exiting"] },
  ];
  const { text } = present({ data: { findings, losses: [] } }, { action: composed });
  assert.deepEqual(text[0].split("\n"), [
    "project.diagnose:",
    "  findings:",
    "    cause | service",
    "    not_applied | web",
    '      fix: project.up {"projectId":"shop"}',
    "    disk_full | db",
    "      log: |",
    "        write failed",
    "        exiting",
    "  losses: none",
  ]);
});

Deno.test("a ready call is cut whole or not at all", () => {
  const fix = { action: "project.set_env", params: { variables: { A: "x".repeat(30_000) } } };
  const { structured } = present({ data: { cause: "variable_unset", fix } }, { action: composed });
  assert.deepEqual(structured.data, { cause: "variable_unset", fix: null });
  assert.match(structured.omitted, /fix/);
});
