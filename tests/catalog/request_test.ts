import assert from "node:assert/strict";
import fc from "fast-check";
import { actionById, allActions } from "../../catalog/catalog.ts";
import { buildRequest, checkPathArguments } from "../../catalog/request/request.ts";
import { selectVariant } from "../../catalog/request/variant.ts";

function build(id, manager, args, agent) {
  const action = actionById(id);
  const versions = { manager, agent };
  return buildRequest(
    action,
    selectVariant(action, versions),
    { environmentId: "0", ...args },
    versions,
  );
}

function requestLine({ method, path, query }) {
  const text = query.map((pair) => pair.join("=")).join("&");
  return `${method} ${path.replace("/environments/0", "E").replace("/agents/0", "A")}${
    text && `?${text}`
  }`;
}

const json = (value) => ({ kind: "json", value });
const change = (fileChange, file) => ({
  kind: "multipart",
  withRevision: true,
  parts: { manifest: { fileChanges: [fileChange] } },
  ...file && { file },
});
const web = { containerId: "web" };
const shop = { projectId: "p" };
const data = { volumeName: "data" };

const sent = [
  ["container.restart", "2.0.0", web, "POST E/containers/web/restart"],
  [
    "container.restart",
    "3.0.1",
    { ...web, action: "kill" },
    "POST A/containers/web?action=restart",
  ],
  [
    "container.kill",
    "3.0.1",
    { ...web, signal: "SIGHUP" },
    "POST A/containers/web?signal=SIGHUP&action=kill",
  ],
  [
    "podman_quadlet.lifecycle",
    "3.0.1",
    { name: "db", action: "stop" },
    "POST A/podman/quadlets/db?action=stop",
  ],
  ["image.get", "2.0.0", { imageId: "sha256:ab@c d" }, "GET E/images/sha256:ab@c%20d"],
  ["volume.list", "2.0.0", { inUse: false }, "GET E/volumes?sort=name&inUse=false"],
  ["volume.delete", "2.0.0", { volumeName: "sizes" }, "DELETE E/volumes/sizes"],
  ["event.list", "2.0.0", {}, "GET /events?sort=timestamp&order=desc"],
  ["event.list", "3.0.1", {}, "GET /events?sort=timestamp&order=desc&includeTotal=true"],
  [
    "project.restart",
    "2.4.0",
    { ...shop, services: ["a", "b"] },
    "POST E/projects/p/restart?services=a,b",
  ],
  ["project.restart", "2.0.0", { ...shop, services: [] }, "POST E/projects/p/restart"],
  [
    "project.restart",
    "3.0.1",
    { ...shop, services: ["a", "b"] },
    "POST A/projects/p?services=a&services=b&action=restart",
  ],
  [
    "project.update_services",
    "3.0.1",
    { ...shop, services: ["a"] },
    "POST A/projects/p?services=a&action=updateservices",
  ],
  ["project.up", "2.0.0", { ...shop, recreateVolumes: false }, "POST E/projects/p/up"],
  [
    "project.up",
    "3.0.1",
    { ...shop, pullPolicy: "always" },
    "POST A/projects/p/deploy?action=up",
    json({ pullPolicy: "always" }),
  ],
  [
    "project.destroy",
    "2.8.0",
    shop,
    "DELETE E/projects/p/destroy",
    json({ removeFiles: false, removeVolumes: false }),
  ],
  [
    "project.destroy",
    "3.0.1",
    { ...shop, removeFiles: true },
    "DELETE A/projects/p",
    json({ removeFiles: true, removeVolumes: false }),
  ],
  [
    "project.update",
    "3.0.1",
    { ...shop, envContent: "", dropVariables: true },
    "PATCH A/projects/p",
    json({ envContent: "" }),
  ],
  [
    "project.create",
    "2.7.0",
    { name: "n", composeContent: "$name" },
    "POST E/projects",
    json({ name: "n", composeContent: "$name" }),
  ],
  ["project.create", "2.8.0", { name: "n", composeContent: "c" }, "POST E/projects", {
    kind: "multipart",
    parts: { project: { name: "n", composeContent: "c" }, manifest: { fileChanges: [] } },
  }],
  ["image.prune", "2.0.0", {}, "POST E/images/prune", json({ mode: "dangling" })],
  [
    "image.prune",
    "2.0.0",
    { dangling: false },
    "POST E/images/prune",
    json({ dangling: false, mode: "all" }),
  ],
  [
    "image.prune",
    "3.0.1",
    { dangling: false, mode: "dangling" },
    "POST A/images/prune",
    json({ dangling: false, mode: "dangling" }),
  ],
  ["image.upload", "2.0.0", { file: "a.tar" }, "POST E/images/upload", {
    kind: "multipart",
    parts: {},
    file: { part: "file", name: "a.tar" },
  }],
  ["image.upload", "2.8.0", { file: "a.tar" }, "POST E/images/upload", {
    kind: "chunked",
    uploadKind: "image",
    file: "a.tar",
    value: {},
  }],
  [
    "updater.run",
    "2.17.1",
    { dryRun: true, automatic: true },
    "POST E/updater/run?automatic=true",
    json({ dryRun: true }),
  ],
  ["job.run", "2.17.3", { jobId: "j" }, "POST E/jobs/j/run"],
  [
    "registry.update",
    "3.0.1",
    { id: "r", enabled: false },
    "PATCH /registries/r",
    json({ enabled: false }),
  ],
  [
    "oidc_mapping.create",
    "2.0.0",
    { claimValue: "c", roleId: "r" },
    "POST /oidc/role-mappings",
    json({ claimValue: "c", roleId: "r" }),
  ],
  [
    "settings.update",
    "3.0.1",
    { autoUpdate: "true" },
    "PATCH A/settings",
    json({ autoUpdate: "true" }),
  ],
  [
    "system_backup.restore",
    "3.0.1",
    { id: "b", recoveryKey: "k" },
    "POST A/backups/b?action=restore",
    json({ recoveryKey: "k" }),
  ],
  [
    "volume.create",
    "3.0.1",
    { name: "v", driverOpts: { o: "1" } },
    "POST A/volumes",
    json({ name: "v", options: { o: "1" } }),
  ],
  [
    "volume_file.get",
    "2.0.0",
    { ...data, path: "/a/b" },
    "GET E/volumes/data/browse/content?path=/a/b",
  ],
  [
    "volume_file.get",
    "2.8.0",
    { ...data, path: "/a/b", maxBytes: 9 },
    "GET E/volumes/data/workspace/file?relativePath=a/b",
  ],
  [
    "volume_file.delete",
    "2.8.0",
    { ...data, path: "/a" },
    "PUT E/volumes/data/workspace",
    change({ operation: "delete", relativePath: "a", recursive: true }),
  ],
  [
    "volume_file.upload",
    "2.8.1",
    { ...data, file: "a.txt", path: "/etc/" },
    "PUT E/volumes/data/workspace",
    change(
      { operation: "create_file", relativePath: "etc/a.txt", uploadIndex: 0 },
      { part: "files", name: "a.txt" },
    ),
  ],
  [
    "volume_file.upload",
    "3.0.1",
    { ...data, file: "out/a.txt" },
    "PATCH A/volumes/data/workspace",
    change(
      { operation: "create_file", relativePath: "a.txt", uploadIndex: 0 },
      { part: "files", name: "out/a.txt" },
    ),
  ],
  [
    "project_file.change",
    "2.8.0",
    { ...shop, operation: "rename", relativePath: "a", newName: "b" },
    "PUT E/projects/p/workspace",
    change({ operation: "rename", relativePath: "a", newName: "b" }),
  ],
  [
    "project_file.change",
    "2.8.0",
    { ...shop, operation: "create_file", relativePath: "a", content: "" },
    "PUT E/projects/p/workspace",
    change(
      { operation: "create_file", relativePath: "a", uploadIndex: 0 },
      { part: "files", name: "a", text: "" },
    ),
  ],
  ["container.logs", "2.11.0", { ...web, grep: "x" }, "GET E/ws/containers/web/logs"],
  ["container.logs", "2.12.0", { ...web, grep: "x" }, "GET E/containers/web/logs/download"],
  ["container.logs", "2.12.0", { ...web, grep: "x", since: "1h" }, "GET E/ws/containers/web/logs"],
];
for (const [id, version, args, line, body] of sent) {
  Deno.test(`buildRequest() sends ${id} ${JSON.stringify(args)} to ${version}`, () => {
    const request = build(id, version, args);
    assert.equal(requestLine(request), line);
    assert.deepEqual(request.body, body);
  });
}

const refused = [
  [
    "container.list",
    "2.8.0",
    { label: "a" },
    "older_arcane",
    /^label of container.list needs Arcane 2.11.0; this one runs 2.8.0/,
  ],
  ["project.restart", "2.3.2", { ...shop, services: ["a"] }, "older_arcane", /needs Arcane 2.4.0/],
  ["updater.run", "2.17.0", { automatic: true }, "older_arcane", /needs Arcane 2.17.1/],
  ["volume_backup.create", "2.8.0", { ...data, destination: "s3" }, "older_arcane", /^destination/],
  [
    "container.list",
    undefined,
    { status: "exited" },
    "older_arcane",
    /3.0.0; this one's version is not known/,
  ],
  [
    "environment.update",
    "3.0.1",
    { regenerateApiKey: true },
    "gone_from_arcane",
    /no longer takes regenerateApiKey/,
  ],
  [
    "swarm_node.agent_deployment_create",
    "3.0.1",
    { nodeId: "n", rotate: true },
    "gone_from_arcane",
    /rotate/,
  ],
  ["container.get", "2.0.0", { containerId: "counts" }, "invalid_args", /another operation/],
  [
    "podman_pod.lifecycle",
    "3.0.1",
    { podId: "prune", action: "start" },
    "invalid_args",
    /another operation/,
  ],
  [
    "environment.pair",
    "2.0.0",
    { apiKey: "a\r\nHost: b" },
    "invalid_args",
    /^apiKey must be one line/,
  ],
];
for (const [id, version, args, reason, message] of refused) {
  Deno.test(`buildRequest() refuses ${id} ${JSON.stringify(args)} on ${version}`, () => {
    assert.throws(() => build(id, version, args), { reason, message });
  });
}

Deno.test("buildRequest() judges arguments by the agent, and routes by the manager", () => {
  const args = { environmentId: "e", label: "a" };
  assert.throws(() => build("container.list", "3.0.1", args, "2.8.0"), { reason: "older_arcane" });
  const request = build("container.list", "3.0.1", args, "2.11.0");
  assert.deepEqual(request.environment, { id: "e", path: "/agents/e" });
});

Deno.test("buildRequest() fills in the blanks that each version requires", () => {
  const body = (version) =>
    build("registry.update", version, { id: "r", enabled: false }).body.value;
  assert.deepEqual([body("2.6.0").enabled, body("2.6.0").url], [false, null]);
  assert.equal("repositoryNames" in body("2.6.0"), false);
  assert.equal(body("2.7.0").repositoryNames, null);
});

Deno.test("buildRequest() pages every list, whether Arcane does or not", () => {
  const paging = (id, version, args) => build(id, version, args).paging;
  assert.deepEqual(paging("volume.list", "2.0.0", { start: 5, limit: -1 }), {
    start: 5,
    limit: -1,
    mode: "whole",
  });
  assert.deepEqual(paging("event.list", "2.0.0", { limit: 0 }), {
    start: 0,
    limit: 50,
    mode: "database",
  });
  assert.equal(paging("swarm_secret.list", "2.8.0").mode, "unpaged");
  assert.equal(paging("swarm_secret.list", "3.0.1").mode, "whole");
  assert.equal(build("settings.get", "3.0.1").pick, "settings");
});

Deno.test("buildRequest() sends the caller's credential only where Arcane needs it", () => {
  const pair = build("environment.pair", "2.0.0", { apiKey: "k" });
  assert.deepEqual([pair.credential, pair.headers], ["none", { "X-API-Key": "k" }]);
  assert.equal(build("notification.dispatch", "3.0.1", { apiKey: "k" }).credential, "none");
  assert.equal(build("app.version", "2.0.0").credential, "none");
  assert.equal(build("settings.public", "2.0.0").credential, "caller");
});

for (const value of ["", " ", ".", "..", "a/b", "a\\b", "a?b", "a#b", "%2e%2e", "a\nb", "\ud800"]) {
  Deno.test(`checkPathArguments() refuses ${JSON.stringify(value)}`, () => {
    for (const name of ["containerId", "environmentId"]) {
      assert.throws(() => checkPathArguments(actionById("container.get"), { [name]: value }), {
        reason: "invalid_args",
        message: new RegExp(`^${name} can't`),
      });
    }
  });
}

Deno.test("no argument leaves its route, even after a proxy decodes the path", () => {
  const variants = allActions().filter(({ pathArguments }) => pathArguments)
    .flatMap((action) => action.variants.map((variant) => ({ action, variant })));
  const piece = fc.oneof(
    fc.constantFrom(
      "/",
      "\\",
      ".",
      "..",
      "?",
      "#",
      "%",
      "%2F",
      "%2e",
      " ",
      "\t",
      ":",
      "@",
      "{id}",
      "$&",
    ),
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.stringMatching(/^[a-z]{1,4}$/),
  );
  const value = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(""));
  let built = 0;
  fc.assert(
    fc.property(fc.constantFrom(...variants), value, ({ action, variant }, text) => {
      const args = Object.fromEntries(action.pathArguments.map((name) => [name, text]));
      let path;
      try {
        path = buildRequest(action, variant, args, { manager: variant.from }).path;
      } catch (error) {
        return assert.equal(error.reason, "invalid_args");
      }
      built++;
      const forwarded = new URL(`${decodeURIComponent(path)}/end`, "http://arcane.test");
      assert.deepEqual(
        forwarded.pathname.split("/").map(decodeURIComponent),
        [...variant.path.split("/").map((segment) => segment[0] === "{" ? text : segment), "end"],
      );
    }),
    { seed: 13, numRuns: 3000 },
  );
  assert.ok(built > 500, `only ${built} requests were built`);
});

Deno.test("an updater run is not sent to an Arcane that would ignore its limits and update all", () => {
  const some = { resourceIds: ["web"], type: "container" };
  assert.throws(() => build("updater.run", "2.3.2", some), { reason: "older_arcane" });
  assert.deepEqual(build("updater.run", "2.4.0", some).body, json(some));
});
