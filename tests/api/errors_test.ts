import assert from "node:assert/strict";
import { actionById } from "../../catalog/catalog.ts";
import { clientOf, fails, mock, ok, problem, REMOTE, test, typed, WRITE } from "./mock.ts";

const proxied = (status, error) => Response.json({ success: false, data: { error } }, { status });
const docker = (said) => problem(500, `Failed: Error response from daemon: ${said}`);
const DIAL = 'Get "http://agent:3553/api": dial tcp 10.0.0.2:3553: connect: connection refused';
const remote = { environment: REMOTE };
const remoteWrite = { ...WRITE, ...remote };
const routeOf = (id) => ({ facts: actionById(id).variants[0].facts });
const project = { ...WRITE, ...routeOf("project.down") };
const check = { method: "POST", ...routeOf("image_update.check_all") };

// deno-fmt-ignore
const cases: [string, object, () => Response, string, string, RegExp][] = [
  ["a bad key", {}, () => problem(401, "invalid API key"), "unauthorized", "no", /ARCANE_API_KEY/],
  ["a bad key at the proxy", remote, () => proxied(401, "Authentication required"), "unauthorized", "no", /Authentication required/],
  ["a missing permission", WRITE, () => problem(403, "permission denied: containers:stop"), "forbidden", "no", /containers:stop.*role assignments/],
  ["a key that nobody may delete", WRITE, () => problem(403, "static API keys cannot be deleted"), "conflict", "no", /cannot be deleted\.$/],
  ["a health check that may be wrong", { method: "HEAD", ...routeOf("system.health") }, () => new Response(null, { status: 500 }), "arcane_error", "no", /system\.info/],
  ["a build file that Arcane can't send", routeOf("build_file.download"), () => typed("application/json", "{"), "incomplete_reply", "no", /build_file\.get/],
  ["a template index that Arcane won't fetch", routeOf("template_registry.fetch"), () => problem(502, "Failed to fetch registry"), "arcane_error", "no", /public hosts/],
  ["a new sync whose first run failed", WRITE, () => ok({ id: "s1", lastSyncError: "compose file not found" }), "partial_failure", "partly", /compose file not found.*saved, with the ID s1/],
  ["an unknown environment", remote, () => proxied(404, "Environment not found"), "not_found", "no", /Environment not found/],
  ["an unknown environment, as a 500", remote, () => problem(500, "failed to proxy request to environment: environment not found"), "not_found", "no", /not found/],
  ["a missing route", {}, () => Response.json({ message: "Not Found" }, { status: 404 }), "no_route", "no", /too old/],
  ["a 500 for a missing container", WRITE, () => docker("No such container: web"), "not_found", "no", /No such container: web/],
  ["a 500 for a missing network", WRITE, () => docker("network lan not found"), "not_found", "no", /lan/],
  ["a 400 for a missing project", project, () => problem(400, "project not found"), "not_found", "no", /project/],
  ["a missing program in a container", WRITE, () => docker("executable file not found in $PATH"), "arcane_error", "no", /PATH/],
  ["a step that fails in a project", project, () => docker("network lan not found"), "arcane_error", "partly", /lan/],
  ["a volume in use", WRITE, () => docker("remove data: volume is in use"), "conflict", "no", /in use/],
  ["a second prune", WRITE, () => docker("a prune operation is already running"), "busy", "no", /Try again/],
  ["no Swarm", {}, () => problem(409, "Swarm mode is not enabled"), "conflict", "no", /Swarm/],
  ["a rate limit", {}, () => Response.json({ error: "rate limit exceeded" }, { status: 429, headers: { "retry-after": "12" } }), "rate_limited", "no", /12s/],
  ["an unexplained 500 to a read", {}, () => problem(500, "boom"), "arcane_error", "no", /boom/],
  ["an unexplained 500 to a write", WRITE, () => problem(500, "boom"), "arcane_error", "unknown", /boom/],
  ["a dead agent, in the proxy's shape", remote, () => proxied(502, `Proxy request failed: ${DIAL}`), "environment_unreachable", "no", /Environment 3 .*connection refused/],
  ["a dead agent, as a problem", remote, () => problem(502, `failed to proxy request to environment: ${DIAL}`), "environment_unreachable", "no", /refused/],
  ["a dead agent, as a 500", remote, () => problem(500, `Request failed: ${DIAL}`), "environment_unreachable", "no", /refused/],
  ["a dead agent, in errors[]", remoteWrite, () => problem(500, "unexpected error occurred", { errors: [{ message: `connection failed: ${DIAL}` }] }), "environment_unreachable", "no", /refused/],
  ["an edge agent that is away", remoteWrite, () => proxied(502, "Edge agent is not connected"), "environment_unreachable", "no", /Edge/],
  ["an agent that dies during a write", remoteWrite, () => proxied(502, "Proxy request failed: EOF"), "environment_unreachable", "unknown", /EOF/],
  ["a live agent's own network trouble", remoteWrite, () => docker("container cloud-tunnel is not connected to lan"), "arcane_error", "no", /cloud-tunnel/],
  ["a sign-in page", {}, () => typed("text/html", "<html>Sign in</html>"), "access_proxy", "no", /access proxy.*ARCANE_HEADERS/],
  ["a sign-in page for a download", { reply: "file" }, () => typed("text/html; charset=utf-8", "<html>"), "access_proxy", "no", /ARCANE_HEADERS/],
  ["a sign-in page for a deploy", { ...WRITE, reply: "progress" }, () => typed("text/html", "<html>"), "access_proxy", "no", /ARCANE_HEADERS/],
  ["a proxy's own 401", {}, () => typed("text/plain", "Unauthorized", 401), "access_proxy", "no", /ARCANE_HEADERS/],
  ["an empty 200 to a read", {}, () => new Response(null), "access_proxy", "no", /not from Arcane/],
  ["a gateway's page for a read", remote, () => typed("text/html", "Bad Gateway", 502), "access_proxy", "no", /gateway.*502/],
  ["a gateway's page for a write", WRITE, () => typed("text/html", "Time-out", 504), "outcome_unknown", "unknown", /check before/],
  ["a gateway's size limit", WRITE, () => typed("text/html", "Too large", 413), "too_large", "no", /proxy/],
  ["cut-off JSON to a read", {}, () => typed("application/json", '{"success":true,"data":[{"id'), "incomplete_reply", "no", /cut off/],
  ["cut-off JSON to a write", WRITE, () => typed("application/json", '{"success":tr'), "outcome_unknown", "unknown", /cut off/],
  ["success:false in a 200", {}, () => Response.json({ success: false, data: { message: "no luck" } }), "arcane_error", "no", /no luck/],
  ["a failed sync inside data", WRITE, () => ok({ success: false, error: "clone failed" }), "arcane_error", "unknown", /clone failed/],
  ["a sync that is under way", WRITE, () => ok({ success: false, message: "sync already in progress" }), "busy", "no", /in progress/],
  ["a start-all that started some", WRITE, () => ok({ success: false, started: ["a"], failed: ["b"], errors: ["b: port taken"] }), "partial_failure", "partly", /port taken.*1 started/],
  ["an updater that failed on one", WRITE, () => ok({ updated: 2, failed: 1, items: [{ resourceName: "db", error: "pull failed" }] }), "partial_failure", "partly", /db: pull failed.*2 updated/],
  ["an import that failed on all", WRITE, () => ok({ successCount: 0, failedCount: 1, errors: ["bad branch"] }), "arcane_error", "unknown", /bad branch/],
  ["a variable that one agent missed", WRITE, () => ok({ syncResults: [{ environmentName: "edge", error: "timed out" }] }), "partial_failure", "partly", /edge: timed out/],
  ["a push that one agent missed", WRITE, () => ok([{ environmentName: "edge", error: "timed out" }, { environmentName: "local" }]), "partial_failure", "partly", /edge: timed out.*Done: local/],
  ["a host that did not join the swarm", WRITE, () => ok({ results: [{ environmentId: "7", error: "no route" }] }), "arcane_error", "unknown", /7: no route/],
  ["a quadlet that was not installed", WRITE, () => ok({ installedQuadlets: {}, quadletErrors: { "a.container": "bad key" } }), "arcane_error", "unknown", /a.container: bad key/],
  ["a quadlet that was not removed", WRITE, () => ok({ removed: ["a"], errors: { b: "running" } }), "partial_failure", "partly", /b: running.*1 removed/],
  ["a pod whose container did not start", WRITE, () => ok({ pods: [{ containerErrors: ["port taken"] }] }), "arcane_error", "unknown", /port taken/],
  ["a tunnel that did not come back", WRITE, () => ok({ reconnected: false }), "arcane_error", "unknown", /not reconnected/],
  ["an update check that failed", routeOf("image_update.check_ref"), () => ok({ hasUpdate: false, error: "denied" }), "arcane_error", "no", /denied/],
  ["an update check that failed on all", check, () => ok({ a: { hasUpdate: false, error: "denied" }, b: { hasUpdate: false, error: "x" } }), "arcane_error", "no", /all 2 images.*denied/],
  ["a start on a taken port", WRITE, () => docker("Bind for 0.0.0.0:80 failed: port is already allocated"), "arcane_error", "no", /allocated/],
  ["a restart that only stopped", WRITE, () => docker("Cannot restart container web: network lan not found"), "arcane_error", "partly", /lan/],
  ["a stop that Docker gave up on", WRITE, () => docker("cannot stop container: context deadline exceeded"), "arcane_error", "unknown", /deadline/],
  ["two networks of one name", project, () => docker("network p_default is ambiguous (2 matches found on name)"), "arcane_error", "partly", /network\.delete/],
];
for (const [name, request, answer, reason, changed, message] of cases) {
  test(`send() reports ${name} as ${reason}`, async () => {
    await using arcane = mock(answer);
    const { status } = await fails(arcane.send(request), reason, changed, message);
    if (!answer().ok) assert.equal(status, answer().status);
    assert.equal(arcane.seen.filter(({ path }) => path !== "/auth/me").length, 1);
  });
}

test("send() names a 422's fields and never its echoed values", async () => {
  const errors = [{ message: "unexpected property", location: "body.x", value: { x: "s3cr3t" } }];
  await using arcane = mock(() => problem(422, "validation failed", { errors }));
  const { message } = await fails(arcane.send(WRITE), "rejected", "no", /property \(body\.x\)/);
  assert.doesNotMatch(message, /s3cr3t/);
});

test("send() reads a failed thing as a success", async () => {
  const scan = { status: "failed", error: "scanner crashed", failed: 2 };
  await using arcane = mock(() => ok(scan));
  assert.deepEqual(await arcane.send(), { data: scan });
});

test("send() unwraps envelopes, bare answers, picks and empty answers", async () => {
  const answers = [
    ok({ activityId: "a1", failed: 0, errors: [] }),
    Response.json({ $schema: "s", status: "UP" }),
    Response.json([1]),
    ok({ inner: { rows: [2] } }, { warnings: ["mind"] }),
    new Response(null, { status: 204 }),
  ];
  await using arcane = mock(() => answers.shift());
  assert.equal((await arcane.send(WRITE)).activityId, "a1");
  assert.deepEqual(await arcane.send(), { data: { status: "UP" } });
  assert.deepEqual(await arcane.send(), { data: [1] });
  assert.deepEqual(await arcane.send({ pick: "inner.rows" }), { data: [2], warnings: ["mind"] });
  assert.deepEqual(await arcane.send(WRITE), { data: null });
});

test("send() says what to set when there is no URL or no credential", async () => {
  await fails(clientOf(undefined).send(), "not_configured", "no", /ARCANE_URL/);
  await using arcane = mock(() => ok(1), { credential: undefined });
  await fails(arcane.send(), "not_configured", "no", /ARCANE_API_KEY/);
  assert.equal(arcane.seen.length, 0);
  assert.equal((await arcane.send({ credential: "none" })).data, 1);
});

test("send() refuses a key that no header can carry, without quoting it", async () => {
  await using arcane = mock(() => ok(1), { credential: { apiKey: "s3cr3t\u2019" } });
  assert.doesNotMatch((await fails(arcane.send(), "bad_header")).message, /s3cr3t/);
});
