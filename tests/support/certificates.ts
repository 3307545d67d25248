import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import type { Folder } from "./folder.ts";

/** A test that makes a certificate is ignored on a machine without `openssl`. */
export const NEEDS_OPENSSL = { ignore: spawnSync("openssl", ["version"]).error !== undefined };

export const FOR_LOOPBACK = "-addext subjectAltName=IP:127.0.0.1";
export const NOT_A_CA = "-addext basicConstraints=critical,CA:FALSE";

/** Writes `<name>.crt` and `<name>.key` with `openssl req -x509`, and gives their text. */
export function certificate(
  { path }: Folder,
  name: string,
  ...options: string[]
): { cert: string; key: string; certFile: string } {
  const args = [
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes",
    `-subj /CN=${name} -keyout ${name}.key -out ${name}.crt`,
    ...options,
  ].join(" ").split(" ");
  const { status, stderr } = spawnSync("openssl", args, { cwd: path });
  assert.equal(status, 0, String(stderr));
  const read = (ending: string) => Deno.readTextFileSync(`${path}/${name}.${ending}`);
  return { cert: read("crt"), key: read("key"), certFile: `${path}/${name}.crt` };
}
