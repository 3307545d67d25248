import assert from "node:assert/strict";
import { OPENING, Transcript } from "../../api/live/shell_protocol.ts";
import { createPolicy } from "../../catalog/policy.ts";
import { sampleConnector } from "../../sample/sample.ts";
import { SAMPLE_VERSIONS } from "../support/arcane.ts";
import { scriptedSample } from "../support/scripted.ts";

const EXEC = "container.exec";

/** The sample, whose terminal hears only what `passes`. `typed` has all that was sent. */
function watched({ version = "2.0", passes = () => true, ...options } = {}) {
  const connector = sampleConnector(version);
  const typed = [];
  let opened = 0;
  const server = scriptedSample({
    ...connector,
    async connect(...given) {
      opened++;
      const socket = await connector.connect(...given);
      const send = (text) => {
        typed.push(text);
        if (passes(text, socket)) socket.send(text);
      };
      return { ...socket, send };
    },
  }, options);
  const exec = async (command, more = {}, confirm = true) =>
    await server.call(EXEC, { containerId: "chatty", command, ...more }, { confirm });
  return { ...server, exec, typed, opened: () => opened };
}

for (const version of SAMPLE_VERSIONS) {
  Deno.test(`on ${version}, a command gives its exit code and output, and only 0 succeeds`, async () => {
    await using server = watched({ version });
    assert.deepEqual((await server.exec("echo é 'a'")).structured.data, {
      exitCode: 0,
      output: "é 'a'",
    });
    const { isError, structured } = await server.exec("echo no; exit 4");
    assert.deepEqual([isError, structured.data], [true, { exitCode: 4, output: "no" }]);
  });
}

Deno.test("the note shows the whole command, masked, with nothing invisible", async () => {
  await using server = watched();
  const long = "x".repeat(3000);
  const { text } = await server.exec(`echo ${long}\nDB_PASSWORD=Zq81xKp-7 run\recho hi`, {}, false);
  assert.ok(text[0].includes(`$ echo ${long}\n> DB_PASSWORD=(hidden) run\\u{d}echo hi`), text[0]);
  const prefixed = await server.exec('PGPASSWORD=Zq81xKp-7 psql -c "DROP TABLE t"', {}, false);
  assert.match(prefixed.text[0], /\$ PGPASSWORD=\(hidden\) psql -c "DROP TABLE t"/);
  const sly = await server.exec('DB_PASSWORD="a1$(rm -r /data)" true', {}, false);
  assert.match(sly.text[0], /rm -r|holds shell syntax/);
  assert.equal(server.opened(), 0);
});

Deno.test("read-only mode, safe mode and an exclusion open no terminal", async () => {
  const policy = (rules) => ({
    policy: createPolicy({ readOnly: false, exclude: [], only: [], ...rules }),
  });
  const modes = [[policy({ readOnly: true }), "read_only"], [
    policy({ exclude: [EXEC] }),
    "excluded",
  ], [{ safeMode: true }]];
  for (const [options, reason] of modes) {
    await using server = watched(options);
    assert.equal((await server.exec("echo hi")).structured.error?.reason, reason);
    assert.equal(server.opened(), 0);
  }
});

Deno.test("a command that can't run is refused before anyone is asked", async () => {
  await using server = watched();
  const reasonOf = async (...call) => (await server.exec(...call, false)).structured.error.reason;
  assert.equal(await reasonOf("id", { containerId: "old-job" }), "not_running");
  for (const command of [" ", "a\0b", "é".repeat(50_001)]) {
    assert.equal(await reasonOf(command, {}), "invalid_args");
  }
});

Deno.test("a terminal that closes under the command is not opened again", async () => {
  await using server = watched({ passes: (text, socket) => text !== ".\n" || socket.close() });
  const { error, changed } = (await server.exec("echo hi")).structured;
  assert.deepEqual([error.reason, changed, server.opened()], ["outcome_unknown", "unknown", 1]);
});

Deno.test("a shell that never answers is not sent the command", async () => {
  await using server = watched({ passes: () => false });
  assert.equal((await server.exec("echo hi")).structured.changed, "no");
  assert.deepEqual(server.typed, [OPENING]);
});

Deno.test("a command that outlasts its time is interrupted, then killed", async () => {
  await using server = watched({ passes: (text) => text === OPENING });
  const { error } = (await server.exec("echo hi", { timeoutSeconds: 3 })).structured;
  assert.match(error.message, /within 3s, and was told to stop, but may still be running/);
  assert.deepEqual(server.typed.slice(-2), ["\x03", "kill\n"]);
});

Deno.test("the marks are found wherever the frames are cut, and not in the echo", () => {
  assert.ok(OPENING.length < 1000);
  const transcript = new Transcript();
  const { mark } = transcript;
  for (const character of `${OPENING}${mark} 4\r\n`) transcript.add(character);
  assert.equal(transcript.stage, "opening");
  for (const character of `arcane-mcp:ready\r\n${mark} 4\r\n${mark}<out>0.${mark}>12.late`) {
    transcript.add(character);
  }
  assert.deepEqual([transcript.text, transcript.exitCode], ["out>0.", 12]);
});
