import assert from "node:assert/strict";
import { Slots } from "../../api/http/slots.ts";
import { UNCANCELLED } from "../../base/waiting.ts";
import {
  clientOf,
  fails,
  KEY,
  mock,
  never,
  ok,
  problem,
  rawMock,
  REMOTE,
  stalled,
  test,
  typed,
  WRITE,
} from "./mock.ts";

const LOG = { path: "/environments/0/ws/containers/web/logs", reply: "log_socket" };

test("a refused connection changed nothing, and names the address", async () => {
  const closed = mock(never);
  await closed[Symbol.asyncDispose]();
  for (const request of [{}, WRITE, LOG]) {
    await fails(closed.send(request), "unreachable", "no", /127\.0\.0\.1.*ARCANE_URL/);
  }
});

test("https to a plain HTTP port says so", async () => {
  await using plain = rawMock(() => "HTTP/1.1 400 Bad Request\r\n\r\n");
  await fails(clientOf(`https://${plain.url.host}`).send(WRITE), "tls", "no", /http:\/\//);
});

test("a write that times out was sent once, and its outcome is unknown", async () => {
  const arrived = Promise.withResolvers<void>();
  await using arcane = mock(() => (arrived.resolve(), never()), { timeoutMs: 500 });
  await fails(arcane.send(WRITE), "request_timeout", "unknown", /ARCANE_MCP_TIMEOUT.*check/);
  await arrived.promise;
  assert.equal(arcane.seen.length, 1);
});

test("a read times out on a body that stalls", async () => {
  await using arcane = mock(() => typed("application/json", stalled("{")), { timeoutMs: 100 });
  await fails(arcane.send(), "request_timeout");
});

for (const method of ["POST", "PUT", "DELETE", "GET"]) {
  test(`a mutating ${method} is not sent again when its connection dies`, async () => {
    const alive = "HTTP/1.1 204 No Content\r\nconnection: keep-alive\r\n\r\n";
    await using arcane = rawMock((request) => request.includes("/fatal") ? "" : alive);
    await arcane.send();
    await arcane.send({ method, mutates: true });
    await fails(
      arcane.send({ method, mutates: true, path: "/fatal" }),
      "outcome_unknown",
      "unknown",
    );
    assert.equal(arcane.seen.filter((request) => request.includes("/fatal")).length, 1);
  });
}

test("a body shorter than its length is no success, even if it parses", async () => {
  const head = "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n";
  await using arcane = rawMock(() => `${head}{}`);
  await fails(arcane.send(), "incomplete_reply");
});

test("an endless answer or error page is given up", async () => {
  const spaces = new Uint8Array(1 << 20).fill(32);
  const endless = () => new ReadableStream({ pull: (body) => body.enqueue(spaces) });
  await using arcane = mock(({ path }) =>
    typed("application/json", endless(), path === "/error" ? 502 : 200)
  );
  await fails(arcane.send(), "too_large", "no", /64 MiB/);
  await fails(arcane.send({ path: "/error" }), "access_proxy");
});

for (const status of [301, 302, 307]) {
  test(`no credential follows a ${status}`, async () => {
    await using signIn = mock(() => ok([]));
    await using arcane = mock(() => Response.redirect(`${signIn.url}?state=s3cr3t`, status));
    for (const request of [{}, WRITE, LOG]) {
      const { message } = await fails(arcane.send(request), "access_proxy", "no", /ARCANE_HEADERS/);
      assert.doesNotMatch(message, /s3cr3t/);
    }
    assert.equal(signIn.seen.length, 0);
  });
}

test("extra headers go on requests and sockets, and count as secrets", async () => {
  const headers = { "CF-Token": "Bearer abc123", "x-api-key": "other" };
  await using arcane = mock(() => problem(401, "no"), { headers });
  for (const request of [{}, LOG]) await fails(arcane.send(request), "unauthorized");
  const sent = arcane.seen.map((
    { headers },
  ) => [headers.get("cf-token"), headers.get("x-api-key")]);
  assert.deepEqual(sent, [["Bearer abc123", KEY], ["Bearer abc123", KEY]]);
  assert.ok([KEY, "abc123"].every((secret) => arcane.client.secrets().includes(secret)));
});

test("a cancelled call throws the signal's reason; a queued one is never sent", async () => {
  const arrived = Promise.withResolvers<void>();
  await using arcane = mock(() => (arrived.resolve(), never()), { maxRequests: 1 });
  const cancel = new AbortController();
  const sent: string[] = [];
  const calls = ["first", "second"].map((name) =>
    arcane.send(WRITE, { signal: cancel.signal, onSent: () => sent.push(name) }).catch((e) => e)
  );
  await arrived.promise;
  cancel.abort("gone");
  assert.deepEqual(await Promise.all(calls), ["gone", "gone"]);
  assert.deepEqual(sent, ["first"]);
});

test("the cap holds across clients, and checking keys takes one slot", async () => {
  await using arcane = mock(({ request }) =>
    request.headers.get("x-api-key") === "bad" ? problem(401, "no") : ok(1)
  );
  let [waiting, most] = [0, 0];
  const connector = {
    fetch(url, init) {
      most = Math.max(most, ++waiting);
      return fetch(url, init).finally(() => waiting--);
    },
  };
  const { arcane: shared } = clientOf(arcane.url, { connector });
  const verdicts = await Promise.all(["bad", KEY, "bad\n!"].map((key) => shared.verify(key)));
  assert.deepEqual([verdicts, most], [["invalid", "valid", "invalid"], 1]);
  const request = { method: "GET", path: "/x", query: [], credential: "caller" };
  await Promise.all(
    Array.from(
      { length: 50 },
      (_, n) => shared.client({ apiKey: `k${n}` }).send(request, { signal: UNCANCELLED }),
    ),
  );
  assert.equal(most, 2);
});

test("verify() and probe() throw when Arcane is down", async () => {
  await using arcane = mock(() => typed("text/html", "Bad Gateway", 502));
  await fails(arcane.arcane.verify(KEY), "access_proxy");
  await fails(arcane.arcane.probe(), "access_proxy");
  assert.equal(arcane.seen[1].headers.has("x-api-key"), false);
});

test("calls to an environment that hangs leave a slot for the rest", async () => {
  await using arcane = mock(({ path }) => path === "/dead" ? never() : ok(1));
  const cancel = new AbortController();
  const order: string[] = [];
  const send = (path, environment?) =>
    arcane.send({ path, environment }, { signal: cancel.signal, onSent: () => order.push(path) });
  const dead = Promise.allSettled(Array.from({ length: 9 }, () => send("/dead", REMOTE)));
  await send("/alive");
  cancel.abort();
  await dead;
  assert.deepEqual(order.slice(0, 2), ["/dead", "/alive"]);
});

test("a read that hangs ends once its environment proves dead", async () => {
  await using arcane = mock(({ path }) =>
    path.endsWith("/activities") ? problem(502, "failed to proxy request: timeout") : never()
  );
  await fails(arcane.send({ environment: REMOTE }), "environment_unreachable");
});

test("Slots serves lanes in turn, and takes back a slot that is never freed", async () => {
  const slots = new Slots(1, 1);
  const order: string[] = [];
  await Promise.all([..."aaaab"].map(async (name) => {
    await slots.take({ name, width: 1 }, UNCANCELLED);
    order.push(name);
  }));
  assert.ok(order.indexOf("b") < 4, String(order));
});
