import assert from "node:assert/strict";
import { BlockList } from "node:net";
import { mock } from "node:test";
import fc from "fast-check";
import { Failure } from "../../base/failure.ts";
import { createLog } from "../../base/log.ts";
import { createHttpHandler } from "../../surfaces/http/handler.ts";
import { addressOf } from "../../surfaces/http/origin.ts";
import { post } from "../support/http.ts";

const MINUTE = 60_000;
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const trustedProxies = new BlockList();
trustedProxies.addSubnet("127.0.9.0", 24);

/** The handler in this process, with a clock and an Arcane that the test controls. */
function endpoint(options) {
  let now = 1_000_000;
  const clock = mock.method(Date, "now", () => now);
  const arcane = {
    checked: [],
    clients: [],
    valid: ["good", "other"],
    down: false,
    client: (...given) => arcane.clients.push(given),
    verify(key) {
      arcane.checked.push(key);
      if (arcane.down) {
        return Promise.reject(new Failure("unreachable", "at http://arcane.internal"));
      }
      return Promise.resolve(arcane.valid.includes(key) ? "valid" : "invalid");
    },
  };
  const server = { version: "1", surface: "dynamic", log: createLog("error") };
  const defaults = { mode: "token", allowedHosts: [], allowedOrigins: [], callsPerMinute: 0 };
  const handler = createHttpHandler(server, { arcane, trustedProxies, ...defaults, ...options });
  async function send(headers, { message, peer = "127.0.0.1", path = "/mcp" } = {}) {
    const request = post(`http://localhost${path}`, { host: "localhost", ...headers }, message);
    const response = await handler(request, peer);
    return { status: response.status, headers: response.headers, text: await response.text() };
  }
  return {
    arcane,
    send,
    status: async (...given) => (await send(...given)).status,
    advance: (ms) => now += ms,
    [Symbol.dispose]: () => clock.mock.restore(),
  };
}

const credential = { username: "operator", password: "secret" };

Deno.test("the token guards /mcp and leaves /healthz open", async () => {
  using http = endpoint({ token: "shared", credential });
  assert.equal(await http.status(bearer("shared")), 200);
  assert.equal(await http.status({ authorization: "bearer  shared" }), 200);
  for (const headers of [{}, bearer("share"), bearer("shared2"), { "x-arcane-api-key": "good" }]) {
    const { status, headers: answered } = await http.send(headers);
    assert.deepEqual([status, answered.has("www-authenticate")], [401, true]);
  }
  assert.equal(await http.status({ host: "10.1.2.3" }, { path: "/healthz" }), 200);
});

Deno.test("each key gets one client and one folder, never the operator's login", async () => {
  using http = endpoint({ credential, filesDir: "/files" });
  for (const key of ["good", "other", "good"]) await http.send({ "x-arcane-api-key": key });
  assert.deepEqual(http.arcane.clients, [
    [credential, "/files/operator"],
    [{ apiKey: "good" }, "/files/770e607624d6"],
    [{ apiKey: "other" }, "/files/d9298a10d1b0"],
  ]);
  assert.equal(await http.status({ "x-arcane-api-key": "" }), 401);
});

Deno.test("with no key from the caller or the server, a request is refused", async () => {
  using http = endpoint({});
  assert.match((await http.send({})).text, /X-Arcane-API-Key/);
  assert.equal(await http.status({ "x-arcane-api-key": "good" }), 200);
});

Deno.test("in apikey mode a key is checked once, and again after 15 minutes", async () => {
  using http = endpoint({ mode: "apikey", token: "shared", credential });
  const statuses = await Promise.all([1, 2, 3].map(() => http.status(bearer("good"))));
  assert.deepEqual([statuses, http.arcane.checked], [[200, 200, 200], ["good"]]);
  assert.equal(await http.status(bearer("shared")), 401);
  assert.equal(await http.status({ "x-arcane-api-key": "good" }), 401);
  http.arcane.valid = [];
  http.advance(15 * MINUTE - 1);
  assert.equal(await http.status(bearer("good")), 200);
  http.advance(1);
  assert.equal(await http.status(bearer("good")), 401);
});

Deno.test("an Arcane that is down is a 503 and locks nobody out", async () => {
  using http = endpoint({ mode: "apikey" });
  http.arcane.down = true;
  for (let tries = 0; tries < 15; tries++) {
    const { status, text } = await http.send(bearer("good"));
    assert.equal(status, 503);
    assert.doesNotMatch(text, /arcane\.internal/);
  }
  http.arcane.down = false;
  assert.equal(await http.status(bearer("good")), 200);
});

Deno.test("ten failures in a minute lock that address out for five", async () => {
  using http = endpoint({ token: "shared", credential });
  const fail = async (times) => {
    while (times--) assert.equal(await http.status(bearer("wrong")), 401);
  };
  await fail(9);
  http.advance(MINUTE);
  await fail(10);
  const { status, headers } = await http.send(bearer("shared"));
  assert.deepEqual([status, headers.get("retry-after")], [429, "300"]);
  assert.equal(await http.status({ ...bearer("shared"), "x-forwarded-for": "127.0.0.8" }), 429);
  assert.equal(await http.status(bearer("shared"), { peer: "127.0.0.2" }), 200);
  http.advance(5 * MINUTE);
  assert.equal(await http.status(bearer("shared")), 200);
});

Deno.test("a burst of bad keys from one address does not all reach Arcane", async () => {
  using http = endpoint({ mode: "apikey" });
  const burst = Array.from({ length: 200 }, (_, index) => http.status(bearer(`bad-${index}`)));
  assert.equal(await http.status(bearer("good"), { peer: "127.0.0.2" }), 200);
  assert.equal((await Promise.all(burst)).at(-1), 429);
  assert.ok(http.arcane.checked.length <= 12, `${http.arcane.checked.length} checks`);
});

Deno.test("the rate limit is each key's own, and counts every call of a batch", async () => {
  using http = endpoint({ mode: "apikey", callsPerMinute: 3 });
  const ping = (id) => ({ jsonrpc: "2.0", id, method: "ping" });
  assert.equal(await http.status(bearer("good"), { message: [ping(1), ping(2)] }), 200);
  http.advance(20_000);
  assert.equal(await http.status(bearer("good")), 200);
  const { status, headers } = await http.send(bearer("good"));
  assert.deepEqual([status, headers.get("retry-after")], [429, "40"]);
  const message = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } };
  assert.equal(await http.status(bearer("good"), { message }), 202);
  assert.equal(await http.status(bearer("other")), 200);
  http.advance(40_000);
  assert.equal(await http.status(bearer("good")), 200);
});

Deno.test("a foreign Host or Origin is refused, and an allowed origin gets CORS", async () => {
  const allowedOrigins = ["https://app.example.com"];
  using http = endpoint({ credential, allowedHosts: ["mcp.example.com"], allowedOrigins });
  assert.equal(await http.status({ host: "MCP.example.com:443" }), 200);
  assert.match((await http.send({ host: "evil.example" })).text, /HTTP_ALLOWED_HOSTS/);
  for (const origin of ["https://evil.example", "http://app.example.com", "null"]) {
    assert.equal(await http.status({ origin }), 403);
  }
  const { status, headers } = await http.send({ origin: allowedOrigins[0] });
  assert.deepEqual([status, headers.get("access-control-allow-origin")], [200, allowedOrigins[0]]);
});

Deno.test("a body that is too large, too deep or not JSON is refused by name", async () => {
  using http = endpoint({ credential });
  const deep = `{"jsonrpc":"2.0","id":1,"method":"ping","params":${"[".repeat(9e4)}${
    "]".repeat(9e4)
  }}`;
  for (
    const [message, status, words] of [[" ".repeat(4 * 2 ** 20 + 1), 413, /4 MiB/], [
      deep,
      400,
      /nesting limit of 32/,
    ], ["{", 400, /-32700.*not valid JSON/]]
  ) {
    const answer = await http.send({}, { message });
    assert.equal(answer.status, status);
    assert.match(answer.text, words);
  }
});

for (
  const [peer, forwarded, want] of [
    ["127.0.0.1", "127.0.0.5", "127.0.0.1"],
    ["127.0.9.1", "127.0.0.6, 127.0.0.5", "127.0.0.5"],
    ["::ffff:127.0.9.1", "127.0.0.5:4711,127.0.9.2", "127.0.0.5"],
    ["127.0.9.1", "[2001:db8::1]:443", "2001:db8::1"],
    ["127.0.9.1", "unknown", "127.0.9.1"],
  ]
) {
  Deno.test(`a request from ${peer} forwarded for ${forwarded} counts against ${want}`, () => {
    assert.equal(
      addressOf(peer, new Headers({ "x-forwarded-for": forwarded }), trustedProxies),
      want,
    );
  });
}

Deno.test("nothing that a caller puts in X-Forwarded-For changes its address", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.string())), (claims) => {
      const headers = new Headers({ "x-forwarded-for": [...claims, "127.0.0.5"].join(", ") });
      assert.equal(addressOf("127.0.9.1", headers, trustedProxies), "127.0.0.5");
    }),
    { seed: 19 },
  );
});
