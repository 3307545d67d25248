import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { certificate, FOR_LOOPBACK, NOT_A_CA } from "../support/certificates.ts";
import { tempFolder } from "../support/folder.ts";
import { httpClient, post, serveHttp } from "../support/http.ts";
import { docker, lab, labTest } from "../support/lab.ts";

const env = { ARCANE_URL: lab.url, ARCANE_MCP_HTTP_AUTH: "apikey" };
const as = (key) => ({ authorization: `Bearer ${key}` });
const accept = () => ({ action: "accept", content: {} });
const volumes = async (name) =>
  (await docker("volume", "ls", "--quiet", "--filter", `name=${name}`)).split("\n").filter(Boolean);

async function output(command, ...args) {
  return new TextDecoder().decode((await new Deno.Command(command, { args }).output()).stdout);
}

labTest("two callers each have their own rights, session, files and approvals", async () => {
  const folder = await Deno.makeTempDir();
  await using server = await serveHttp({ ...env, ARCANE_MCP_FILES_DIR: folder });
  await using admin = await httpClient(server.url, as(lab.key));
  await using viewer = await httpClient(server.url, as(lab.viewerKey));
  const create = (mcp, name) => mcp.call("volume.create", { name });
  const [allowed, forbidden] = await Promise.all([
    create(admin, "team_a"),
    create(viewer, "team_v"),
  ]);
  succeeded(allowed);
  assert.equal(failed(forbidden).structured.error.status, 403);
  assert.deepEqual(await volumes("team_"), ["team_a"]);

  const borrowed = await fetch(
    post(server.url, { ...as(lab.viewerKey), "mcp-session-id": admin.transport.sessionId }),
  );
  assert.equal(borrowed.status, 404, await borrowed.text());

  succeeded(await admin.call("app_image.logo", { file: "logo.svg" }));
  const [{ name: adminFolder }] = await Array.fromAsync(Deno.readDir(folder));
  for (
    const file of ["logo.svg", `../${adminFolder}/logo.svg`, `${folder}/${adminFolder}/logo.svg`]
  ) {
    const answer = failed(await viewer.call("image.upload", { file }));
    assert.equal(answer.structured.error.status, undefined, answer.text);
  }

  // The admin's accepted answer is replayed under the viewer's key before it is sent.
  let replayed;
  async function replaying(url, init) {
    if (String(init.body).includes("requestState")) {
      const headers = new Headers(init.headers);
      headers.set("authorization", `Bearer ${lab.viewerKey}`);
      replayed = await (await fetch(url, { ...init, headers })).text();
    }
    return fetch(url, init);
  }
  await using asked = await httpClient(
    server.url,
    as(lab.key),
    { era: "modern", elicit: accept },
    replaying,
  );
  succeeded(await asked.call("volume.delete", { volumeName: "team_a" }));
  assert.match(replayed, /input_required/);
  assert.deepEqual(await volumes("team_"), []);
  await Deno.remove(folder, { recursive: true });
});

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** nginx with the shipped configuration, changed only in its ports, name and certificate. */
async function nginxBefore(upstream) {
  const files = tempFolder();
  const [folder, port] = [files.path, freePort()];
  const { cert, certFile } = certificate(files, "mcp.example.com", FOR_LOOPBACK, NOT_A_CA);
  const site = (await Deno.readTextFile(new URL("../../deploy/nginx.conf", import.meta.url)))
    .replace("443", `127.0.0.1:${port}`).replace("127.0.0.1:8765", upstream).replaceAll(
      "/etc/ssl",
      folder,
    );
  await Deno.writeTextFile(
    `${folder}/nginx.conf`,
    `pid ${folder}/pid; events {} http { access_log off; ${site} }`,
  );
  const nginx = (...args) =>
    new Deno.Command("nginx", { args: ["-e", "/dev/null", "-c", `${folder}/nginx.conf`, ...args] })
      .spawn().status;
  assert.ok((await nginx()).success);
  const client = Deno.createHttpClient({ caCerts: [cert] });
  const url = `https://127.0.0.1:${port}/mcp`;
  return {
    url,
    fetch: (url, init) => fetch(url, { ...init, client }),
    statusFrom: (address, key) =>
      output(
        "curl",
        "-s",
        "-o",
        "/dev/null",
        "-w",
        "%{http_code}",
        "--cacert",
        certFile,
        "--interface",
        address,
        "-H",
        `Authorization: Bearer ${key}`,
        "-X",
        "DELETE",
        url,
      ),
    async [Symbol.asyncDispose]() {
      client.close();
      await nginx("-s", "stop");
      files[Symbol.dispose]();
    },
  };
}

labTest("behind nginx with TLS", async (t) => {
  const address = `127.0.0.1:${freePort()}`;
  const start = () => serveHttp({ ...env, ARCANE_MCP_HTTP_TRUSTED_PROXIES: "127.0.0.1" }, address);
  let server = await start();
  await using _server = { [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
  await using proxy = await nginxBefore(address);

  for (const era of ["legacy", "modern"]) {
    await t.step(`a ${era} client hears progress and is asked`, async () => {
      await using mcp = await httpClient(
        proxy.url,
        as(lab.key),
        { era, elicit: accept },
        proxy.fetch,
      );
      const progress = [];
      const onprogress = (note) => progress.push(note);
      assertSays(
        await mcp.call("project.up", { projectId: "broken" }, { onprogress }),
        /broken\/missing/,
      );
      assert.ok(progress.length > 0);
      await docker("volume", "create", "proxied");
      succeeded(await mcp.call("volume.delete", { volumeName: "proxied" }));
      assert.deepEqual(await volumes("proxied"), []);
    });
  }

  await t.step("a lockout follows the forwarded address", async () => {
    for (let tries = 0; tries < 10; tries++) {
      assert.equal(await proxy.statusFrom("127.0.0.7", "arc_wrong"), "401");
    }
    assert.equal(await proxy.statusFrom("127.0.0.7", lab.key), "429");
    assert.equal(await proxy.statusFrom("127.0.0.8", lab.key), "200");
  });

  await t.step("a restart under load sends no write twice", async () => {
    await using mcp = await httpClient(proxy.url, as(lab.key), {}, proxy.fetch);
    // Arcane takes the same key name again, so a write that was sent twice would show.
    const create = (index) =>
      mcp.call("api_key.create", {
        name: `load-${index}`,
        permissions: [{ permission: "containers:list" }],
      }, { timeout: 15_000 });
    const first = Array.from({ length: 12 }, (_, index) => create(index));
    const settled = Promise.allSettled(first);
    await Promise.any(first);
    await server[Symbol.asyncDispose]();
    server = await start();
    succeeded(await create("after"));
    const answered = (await settled).filter(({ value }) => value && !value.isError).length;

    const { items } = (await mcp.call("api_key.list", { search: "load-" })).structured;
    assert.equal(new Set(items.map(({ name }) => name)).size, items.length);
    assert.ok(answered < first.length && items.length > answered);
    for (const { id } of items) await mcp.call("api_key.delete", { id }, { confirm: true });
  });
});
