import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { tempFolder } from "../support/folder.ts";
import { fails, mock, ok, problem, rawMock, stalled, test, typed, WRITE } from "./mock.ts";

const BYTES = Uint8Array.from({ length: 200_000 }, (_, index) => index % 251);
const namesIn = (path) => [...Deno.readDirSync(path)].map(({ name }) => name).sort();
const saving = (saveAs) => ({ reply: "file", saveAs });
const uploading = (file, rest = {}) => ({
  ...WRITE,
  body: { kind: "multipart", parts: {}, file, ...rest },
});
const CHUNKED = {
  ...WRITE,
  path: "/environments/0/images/upload",
  body: { kind: "chunked", uploadKind: "image", file: "a.tar", value: { note: 1 } },
};

test("a download makes its folder, and never overwrites", async () => {
  using folder = tempFolder();
  const filesDir = `${folder.path}/key`;
  await using arcane = mock(() => new Response(BYTES), { filesDir });
  assert.deepEqual((await arcane.send(saving("a.tar"))).data, {
    file: "a.tar",
    bytes: BYTES.length,
  });
  assert.deepEqual(Deno.readFileSync(`${filesDir}/a.tar`), BYTES);
  await fails(arcane.send(saving("a.tar")), "file_exists");
  assert.deepEqual([namesIn(filesDir), arcane.seen.length], [["a.tar"], 1]);
});

test("a download does not overwrite a file that appears meanwhile", async () => {
  using folder = tempFolder();
  await using arcane = mock(() => {
    Deno.writeTextFileSync(`${folder.path}/a`, "mine");
    return new Response(BYTES);
  }, { filesDir: folder.path });
  await fails(arcane.send(saving("a")), "file_exists");
  assert.deepEqual([namesIn(folder.path), Deno.readTextFileSync(`${folder.path}/a`)], [
    ["a"],
    "mine",
  ]);
});

test("a download that is cut off, stalls or is cancelled leaves no file", async () => {
  using folder = tempFolder();
  const filesDir = folder.path;
  await using cut = rawMock(() => "HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nhalf", {
    filesDir,
  });
  await fails(cut.send(saving("a")), "incomplete_reply");
  await using slow = mock(() => new Response(stalled("half")), { filesDir, timeoutMs: 100 });
  await fails(slow.send(saving("b")), "request_timeout");
  const signal = AbortSignal.timeout(100);
  await assert.rejects(slow.send({ ...saving("c"), untimed: true }, { signal }), {
    name: "TimeoutError",
  });
  assert.deepEqual(namesIn(filesDir), []);
});

test("neither .. nor a link leads out of the folder", async () => {
  using outside = tempFolder();
  const filesDir = `${outside.path}/files`;
  Deno.mkdirSync(filesDir);
  Deno.writeTextFileSync(`${outside.path}/private`, "private");
  Deno.symlinkSync(outside.path, `${filesDir}/up`);
  Deno.symlinkSync(`${outside.path}/private`, `${filesDir}/link`);
  Deno.symlinkSync(`${outside.path}/new`, `${filesDir}/dangling`);
  await using arcane = mock(() => ok(1), { filesDir });
  for (const name of ["../private", `${outside.path}/private`, "up/private", "link", "."]) {
    await fails(arcane.send(uploading({ part: "file", name })), "bad_file", "no", /not inside/);
  }
  for (const name of ["../new", "up/new", "../files2/new", "a\0b"]) {
    await fails(arcane.send(saving(name)), "bad_file");
  }
  await fails(arcane.send(saving("dangling")), "file_exists");
  await fails(
    arcane.send(uploading({ part: "file", name: "absent" })),
    "bad_file",
    "no",
    /not exist/,
  );
  assert.deepEqual([namesIn(outside.path), arcane.seen], [["files", "private"], []]);
});

test("with no folder, only a small text file can be had", async () => {
  const bodies = ["día\n", BYTES, "x".repeat(300_000)];
  await using arcane = mock(() => typed("application/octet-stream", bodies.shift()));
  const request = { reply: "file", query: [["path", "/notes/a.txt"]] };
  assert.deepEqual((await arcane.send(request)).data, { name: "a.txt", content: "día\n" });
  await fails(arcane.send(request), "file_needed", "no", /not text.*ARCANE_MCP_FILES_DIR/);
  await fails(arcane.send(request), "file_needed", "no", /over 256 KiB/);
  await fails(arcane.send(saving("a")), "not_configured", "no", /ARCANE_MCP_FILES_DIR/);
});

test("a workspace change carries the revision, its parts and the file", async () => {
  using folder = tempFolder();
  Deno.writeFileSync(`${folder.path}/a.bin`, BYTES);
  const forms = [];
  await using arcane = mock(async ({ method, request }) => {
    if (method !== "GET") forms.push(await request.formData());
    return ok({ fileTreeRevision: "r7" });
  }, { filesDir: folder.path });
  const change = { parts: { manifest: { fileChanges: [] } }, withRevision: true };
  await arcane.send(uploading({ part: "files", name: "a.bin" }, change));
  await arcane.send(uploading({ part: "files", name: 'a"\r\nb', text: "" }));
  assert.deepEqual(JSON.parse(forms[0].get("manifest")), {
    fileChanges: [],
    fileTreeRevision: "r7",
  });
  assert.deepEqual(await forms[0].get("files").bytes(), BYTES);
  assert.deepEqual([[...forms[1].keys()], forms[1].get("files").size], [["files"], 0]);
});

test("a chunked upload sends each chunk, then the session's ID", async () => {
  using folder = tempFolder();
  Deno.writeFileSync(`${folder.path}/a.tar`, BYTES);
  const bodies: Buffer[] = [];
  await using arcane = mock(async ({ request }) => {
    bodies.push(Buffer.from(await request.bytes()));
    return ok({ id: "u1", chunkSize: 150_000 });
  }, { filesDir: folder.path });
  let sentAfter = 0;
  await arcane.send(CHUNKED, { onSent: () => sentAfter = bodies.length });
  assert.deepEqual(arcane.seen.map(({ method, path }) => `${method} ${path.slice(15)}`), [
    "POST /uploads/image",
    "PUT /uploads/image/u1/chunks/0",
    "PUT /uploads/image/u1/chunks/1",
    "POST /images/upload",
  ]);
  assert.equal(JSON.parse(String(bodies[0])).size, BYTES.length);
  assert.ok(Buffer.concat(bodies.slice(1, 3)).equals(BYTES));
  assert.deepEqual([JSON.parse(String(bodies[3])), sentAfter], [{ note: 1, uploadId: "u1" }, 3]);
});

test("a chunk that fails ends its session, and changed nothing", async () => {
  using folder = tempFolder();
  Deno.writeTextFileSync(`${folder.path}/a.tar`, "tar");
  await using arcane = mock(
    ({ method }) => method === "PUT" ? problem(500, "disk full") : ok({ id: "u1" }),
    { filesDir: folder.path },
  );
  await fails(arcane.send(CHUNKED), "arcane_error", "no", /disk full/);
  assert.deepEqual(arcane.seen.map(({ method }) => method), ["POST", "PUT", "DELETE"]);
});
