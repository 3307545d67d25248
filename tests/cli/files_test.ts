import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { certificate, NEEDS_OPENSSL } from "../support/certificates.ts";
import { tempFolder } from "../support/folder.ts";
import { read, refusal } from "./support.ts";

const KEY = "arc_0123456789abcdef";

Deno.test("a key file is read as editors and shells save it", () => {
  using folder = tempFolder();
  for (const text of [KEY, `${KEY}\n`, `\ufeff${KEY}\r\n`, `\n  "${KEY}" \n\n`]) {
    const ARCANE_API_KEY_FILE = folder.write("key", text);
    assert.deepEqual(read({ ARCANE_API_KEY_FILE }).credential, { apiKey: KEY });
  }
});

Deno.test("a key file that can't be used names the cause, and neither its text nor its path", () => {
  using folder = tempFolder();
  const cases: [string, RegExp][] = [
    [KEY, /does not exist/],
    [folder.path, /is a folder/],
    [folder.write("empty", "\n"), /is empty/],
    [folder.write("dotenv", `ARCANE_API_KEY=${KEY}\n`), /the value alone/],
    [folder.write("comment", `# for the assistant\n${KEY}\n`), /the value alone/],
    [folder.write("utf16", Buffer.from(`\ufeff${KEY}\r\n`, "utf16le")), /UTF-8/],
  ];
  for (const [ARCANE_API_KEY_FILE, cause] of cases) {
    const message = refusal({ ARCANE_API_KEY_FILE });
    assert.match(message, cause);
    assert.match(message, /ARCANE_API_KEY_FILE/);
    assert(!message.includes(KEY), message);
  }
});

Deno.test("two different keys are refused, since either guess could be the stronger one", () => {
  using folder = tempFolder();
  const ARCANE_API_KEY_FILE = folder.write("key", KEY);
  assert.deepEqual(read({ ARCANE_API_KEY_FILE, ARCANE_API_KEY: KEY }).credential, { apiKey: KEY });
  assert.match(refusal({ ARCANE_API_KEY_FILE, ARCANE_API_KEY: "arc_other" }), /different keys/);
});

Deno.test(
  "a CA file gives its certificates and nothing else, or says what is wrong",
  NEEDS_OPENSSL,
  () => {
    using folder = tempFolder();
    const { cert: pem, key } = certificate(folder, "self");
    const variables = (content: string | Uint8Array) => ({
      ARCANE_CA_FILE: folder.write("ca", content),
    });

    const saved = [
      `\ufeff${pem.replaceAll("\n", "\r\n")}`,
      pem.replaceAll("\n", " "),
      pem.replaceAll("\n", "  \n    "),
      `subject=CN = test\n${key}${pem}`,
    ];
    for (const text of saved) assert.equal(read(variables(text)).caPem, pem);
    assert.equal(read(variables(pem + pem)).caPem, pem + pem);

    const lines = pem.split("\n");
    const der = Buffer.from(lines.slice(1, -2).join(""), "base64");
    for (const content of ["", key, der, Buffer.from(pem, "utf16le")]) {
      assert.match(refusal(variables(content)), /^ARCANE_CA_FILE .* holds no PEM certificate/);
    }
    for (
      const text of [lines.toSpliced(3, 1).join("\n"), pem.slice(0, 300), pem + pem.slice(0, 300)]
    ) {
      assert.match(refusal(variables(text)), /cut or damaged/);
    }
  },
);

Deno.test("the files folder is resolved through ~ and links, and must be a folder", () => {
  using folder = tempFolder();
  const HOME = folder.path;
  Deno.mkdirSync(`${HOME}/real`);
  Deno.symlinkSync(`${HOME}/real`, `${HOME}/link`);
  assert.equal(read({ HOME, ARCANE_MCP_FILES_DIR: "~/link/" }).filesDir, `${HOME}/real`);
  assert.match(refusal({ HOME, ARCANE_MCP_FILES_DIR: "~/missing" }), /does not exist/);
  assert.match(refusal({ ARCANE_MCP_FILES_DIR: folder.write("file", "") }), /Name a folder/);
});
