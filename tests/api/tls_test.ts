import assert from "node:assert/strict";
import { tlsConnector } from "../../api/http/tls_connector.ts";
import { certificate, FOR_LOOPBACK, NEEDS_OPENSSL, NOT_A_CA } from "../support/certificates.ts";
import { tempFolder } from "../support/folder.ts";
import { clientOf, fails, KEY, mock, never, ok, problem, socket, test, WRITE } from "./mock.ts";

const LOG = { path: "/ws/containers/web/logs", reply: "log_socket", live: { tail: 1 } };
const UPLOAD = { ...WRITE, body: { kind: "multipart", parts: { part: "sent" } } };

function certificates() {
  using folder = tempFolder();
  const make = (name, ...options) => {
    const { cert, key } = certificate(folder, name, ...options);
    return { cert, key };
  };
  const [here, leaf] = [FOR_LOOPBACK, NOT_A_CA];
  const byCa = "-CA ca.crt -CAkey ca.key";
  return {
    ca: make("ca"),
    issued: make("issued", here, leaf, byCa),
    elsewhere: make("elsewhere", "-addext subjectAltName=DNS:other.test", leaf, byCa),
    selfSignedCa: make("self-ca", here, "-addext basicConstraints=critical,CA:TRUE"),
    selfSigned: make("self", here, leaf),
  };
}
const { ca, issued, elsewhere, selfSignedCa, selfSigned } = NEEDS_OPENSSL.ignore
  ? {}
  : certificates();

async function answer({ path, request }) {
  if (request.headers.get("x-api-key") !== KEY) return problem(401, "no key");
  if (path === LOG.path) return socket(request, [[{ seq: 1, message: "hello" }]]);
  if (path === "/moved") return Response.redirect(new URL("/sign-in", request.url));
  return path === "/hangs" ? never() : ok(await request.text());
}

const setups = {
  "a private CA": [issued, ca],
  "a self-signed certificate that is a CA": [selfSignedCa, selfSignedCa],
  "a self-signed certificate": [selfSigned, selfSigned],
};
for (const [name, [tls, trusted]] of Object.entries(setups)) {
  test(`${name} is refused with the fix, and works once named`, async () => {
    await using arcane = mock(answer, { tls });
    const mistaken = clientOf(arcane.url, { connector: tlsConnector(elsewhere.cert) });
    for (const { send } of [arcane, mistaken]) {
      for (const request of [{}, WRITE, LOG]) {
        await fails(send(request), "tls", "no", /not trusted.*ARCANE_CA_FILE/);
      }
    }
    assert.equal(arcane.seen.length, 0);

    const { send } = clientOf(arcane.url, { connector: tlsConnector(trusted.cert) });
    assert.equal((await send({ ...WRITE, body: { kind: "json", value: "é" } })).data, '"é"');
    assert.match((await send(UPLOAD)).data, /"sent"/);
    assert.deepEqual((await send(LOG)).data.lines, ["hello"]);
  }, NEEDS_OPENSSL);
}

test("plain HTTP to a TLS port is told to use https", async () => {
  await using arcane = mock(answer, { tls: issued });
  const { send } = clientOf(new URL(String(arcane.url).replace("https:", "http:")));
  await fails(send(WRITE), "tls", "no", /start ARCANE_URL with https/);
}, NEEDS_OPENSSL);

test("a trusted certificate for another name is refused", async () => {
  await using arcane = mock(answer, { tls: elsewhere, connector: tlsConnector(ca.cert) });
  for (const request of [WRITE, LOG]) {
    await fails(arcane.send(request), "tls", "no", /another host/);
  }
}, NEEDS_OPENSSL);

test("under a private CA, faults read as they do without one", async () => {
  const connector = tlsConnector(ca.cert);
  const arcane = mock(answer, { tls: issued, connector });
  await fails(arcane.send({ path: "/moved" }), "access_proxy");
  await fails(arcane.send({ ...LOG, credential: "none" }), "unauthorized");
  const hasty = clientOf(arcane.url, { connector, timeoutMs: 200 });
  await fails(hasty.send({ ...WRITE, path: "/hangs" }), "request_timeout", "unknown");
  await fails(hasty.send({ ...LOG, path: "/hangs" }), "request_timeout");
  await arcane[Symbol.asyncDispose]();
  for (const request of [WRITE, LOG]) await fails(arcane.send(request), "unreachable");
}, NEEDS_OPENSSL);
