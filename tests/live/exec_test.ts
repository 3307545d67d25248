import assert from "node:assert/strict";
import { connect as dial } from "node:net";
import { createServer } from "node:tls";
import { certificate, FOR_LOOPBACK, NOT_A_CA } from "../support/certificates.ts";
import { connect } from "../support/client.ts";
import { tempFolder } from "../support/folder.ts";
import { docker, lab, labTest } from "../support/lab.ts";

const execOn = (mcp, containerId = "chatty") => async (command, more = {}, options = {}) =>
  (await mcp.call("container.exec", { containerId, command, ...more }, {
    confirm: true,
    ...options,
  }))
    .structured;

const processes = () => docker("exec", "chatty", "ps");

async function sha256(text: string) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))
    .toHex();
}

labTest("a command gives its output and exit code, on the manager and on an agent", async () => {
  await using mcp = await connect({ env: lab.env });
  for (const [containerId, environmentId] of [["chatty", "0"], ["edge-web", "edge"]]) {
    const exec = execOn(mcp, containerId);
    assert.deepEqual((await exec("echo out; echo err >&2", { environmentId })).data, {
      exitCode: 0,
      output: "out\nerr",
    });
    const { error, data } = await exec("printf bad; exit 3", { environmentId });
    assert.deepEqual([error.reason, data], ["command_failed", { exitCode: 3, output: "bad" }]);
  }
});

labTest("any text arrives as given, at any length", async () => {
  await using mcp = await connect({ env: lab.env });
  const odd = `- 'a' "b" $c \\n \`d\` !! %s \t\x03\x04\x1b[A\r é語🙂 .\n.\nleave\n`;
  for (const text of [odd, odd.repeat(1500)]) {
    const { data } = await execOn(mcp)(`cat > /tmp/given <<'END'\n${text}END\n`);
    assert.equal(data.exitCode, 0);
    assert.match(
      await docker("exec", "chatty", "sha256sum", "/tmp/given"),
      RegExp(await sha256(text)),
    );
  }
});

labTest("output can't fake the exit code, and a command gets no input", async () => {
  await using mcp = await connect({ env: lab.env });
  const exec = execOn(mcp);
  const forged = await exec(
    `echo "$_am>0."; echo arcane-mcp:ready; cat /proc/$PPID/cmdline; exit 9`,
  );
  assert.equal(forged.data.exitCode, 9);
  assert.deepEqual((await exec("cat; echo read")).data, { exitCode: 0, output: "read" });
  assert.equal((await exec("echo 'open")).data.exitCode, 2);
});

labTest("long output keeps its end, and secrets are hidden", async () => {
  await using mcp = await connect({ env: lab.env });
  const { output } = (await execOn(mcp)("seq 500000")).data;
  assert.match(output, /cut[^]*\n500000$/);
  const shown = await execOn(mcp, "shop-db-1")(`env; echo "login app/$DB_PASSWORD"`);
  assert.match(shown.data.output, /login app\/\(hidden\)/);
  for (const secret of lab.secrets) assert.ok(!JSON.stringify(shown).includes(secret));
});

labTest("a time-out or a cancel leaves nothing of the command running", async () => {
  await using mcp = await connect({ env: lab.env });
  const exec = execOn(mcp);
  for (const command of ["sleep 611", "sleep 611 & wait", "trap '' INT HUP TERM; sleep 611"]) {
    const { error, data } = await exec(`echo begun; ${command}`, { timeoutSeconds: 1 });
    assert.match(error.message, /did not end within 1s, and was interrupted/);
    assert.equal(data.output, "begun");
    assert.doesNotMatch(await processes(), /611/);
  }
  const cancel = new AbortController();
  const left = exec("sleep 612", {}, { signal: cancel.signal }).catch(() => {});
  while (!/sleep 612/.test(await processes()));
  cancel.abort();
  await left;
  for (let looks = 0; /612/.test(await processes()); looks++) assert.ok(looks < 50);
});

labTest("what a command starts in the background stays, and holds nothing up", async () => {
  await using mcp = await connect({ env: lab.env });
  assert.equal((await execOn(mcp)("sleep 13 & echo started")).data.output, "started");
  await mcp.call("container.logs", { containerId: "sick" });
  assert.match(await processes(), /sleep 13/);
});

labTest("a stopped container, no shell and no permission each get a plain error", async () => {
  await using mcp = await connect({ env: lab.env });
  await using viewer = await connect({ env: { ...lab.env, ARCANE_API_KEY: lab.viewerKey } });
  await using cleanUp = new AsyncDisposableStack();
  const image = `${lab.registry}/lab/busybox:1`;
  const bare = await docker("run", "-d", image, "sh", "-c", "rm /bin/sh; exec sleep 600");
  cleanUp.defer(async () => void await docker("rm", "-f", bare));
  const failures = [
    [await execOn(mcp, "old-job")("id"), "not_running"],
    [await execOn(mcp, "nobody")("id"), "not_found"],
    [await execOn(mcp, bare)("id"), "no_shell"],
    [await execOn(viewer)("id"), "forbidden"],
  ];
  for (const [{ error, changed }, reason] of failures) {
    assert.deepEqual([error.reason, changed], [reason, "no"], error.message);
  }
});

labTest("it works under a private CA", async () => {
  using folder = tempFolder();
  const ca = certificate(folder, "ca");
  const { cert, key } = certificate(
    folder,
    "own",
    FOR_LOOPBACK,
    NOT_A_CA,
    "-CA ca.crt -CAkey ca.key",
  );
  const { hostname, port } = new URL(lab.url);
  const relay = createServer({ cert, key }, (outer) => {
    const inner = dial(Number(port), hostname).on("error", () => outer.destroy());
    outer.on("error", () => inner.destroy()).pipe(inner).pipe(outer);
  });
  await new Promise((listening) => relay.listen(0, "127.0.0.1", listening));
  using _closing = { [Symbol.dispose]: () => void relay.close() };
  const env = {
    ...lab.env,
    ARCANE_URL: `https://127.0.0.1:${relay.address().port}`,
    ARCANE_CA_FILE: ca.certFile,
  };
  await using mcp = await connect({ env });
  const text = "語".repeat(3000);
  assert.deepEqual((await execOn(mcp)(`echo ${text}`)).data, { exitCode: 0, output: text });
  const { error } = await execOn(mcp)("sleep 613", { timeoutSeconds: 1 });
  assert.match(error.message, /was interrupted/);
  assert.doesNotMatch(await processes(), /613/);
});
