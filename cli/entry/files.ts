/**
 * The files that the settings name. They are read here, at the start, so that the worker needs no
 * access to them. No message repeats the key file's path, which may be a misplaced key.
 *
 * @module
 */

import { parseValue, type Sources, unwrap } from "./read_values.ts";
import type { Values } from "../settings/settings.ts";
import { StartError } from "../settings/start_error.ts";
import { token } from "../settings/values.ts";

type Paths = Pick<Values, "apiKeyFile" | "caFile" | "filesDir">;

const KEY_FILE = "The file in ARCANE_API_KEY_FILE";
const CERTIFICATE = /-----BEGIN CERTIFICATE-----([A-Za-z\d+/=\s]+)-----END CERTIFICATE-----/g;
const FAULTS: Record<string, string> = {
  NotFound: "does not exist. Give its full path",
  IsADirectory: "is a folder. Name the file",
  PermissionDenied: "may not be read by this user. Change its owner or mode",
  NotCapable: "is outside Deno's --allow-read list. Add it there",
};

/** Makes each path absolute. No shell stands between an MCP client and us, so `~` is ours to read. */
export function resolvePaths(paths: Paths, { HOME, USERPROFILE }: Sources["variables"]): Paths {
  const home = HOME ?? USERPROFILE;
  const resolve = (path: string | undefined) => {
    if (!path || /^(?:[/\\]|[a-z]:)/i.test(path)) return path;
    return home && /^~(?:[/\\]|$)/.test(path) ? home + path.slice(1) : `${Deno.cwd()}/${path}`;
  };
  const filesDir = resolve(paths.filesDir);
  return {
    apiKeyFile: resolve(paths.apiKeyFile),
    caFile: resolve(paths.caFile),
    filesDir: filesDir && realFolder(filesDir),
  };
}

/** Links are followed now, so that the worker can tell a path inside the folder from one outside. */
function realFolder(path: string): string {
  const name = `ARCANE_MCP_FILES_DIR (${path})`;
  const folder = accessing(name, () => Deno.realPathSync(path));
  if (Deno.statSync(folder).isDirectory) return folder;
  throw new StartError(`${name} is a file. Name a folder.`);
}

export function readKeyFile(path: string): string {
  const key = unwrap(accessing(KEY_FILE, () => Deno.readTextFileSync(path)));
  if (!key) throw new StartError(`${KEY_FILE} is empty. Put the API key in it.`);
  return parseValue(
    KEY_FILE,
    key,
    { ...token, expected: `UTF-8 text with ${token.expected}` },
    false,
  );
}

/** The file's certificates and nothing else, so that a private key beside them goes no further. */
export function readCaFile(path: string): string {
  const name = `ARCANE_CA_FILE (${path})`;
  const text = accessing(name, () => Deno.readTextFileSync(path));
  const bodies = [...text.matchAll(CERTIFICATE)].map(([, body]) => body.replace(/\s/g, ""));
  const begun = text.split("-----BEGIN CERTIFICATE-----").length - 1;
  if (!begun) {
    throw new StartError(
      `${name} holds no PEM certificate. It must be UTF-8 text with a -----BEGIN CERTIFICATE----- ` +
        "block. To convert a DER file: openssl x509 -inform der -in FILE",
    );
  }
  if (bodies.length < begun || !bodies.every(isWholeCertificate)) {
    throw new StartError(`${name} holds a certificate that is cut or damaged. Copy it again.`);
  }
  return bodies.map((body) => {
    const lines = body.match(/.{1,64}/g)!.join("\n");
    return `-----BEGIN CERTIFICATE-----\n${lines}\n-----END CERTIFICATE-----\n`;
  }).join("");
}

/** A certificate is one DER sequence, whose first bytes state the length of the rest. */
function isWholeCertificate(base64: string): boolean {
  try {
    const der = Uint8Array.fromBase64(base64);
    const [tag, form, high, low] = der;
    return tag === 0x30 && der.length === (form === 0x82 ? 4 + high * 256 + low : 3 + high);
  } catch {
    return false;
  }
}

function accessing<T>(name: string, access: () => T): T {
  try {
    return access();
  } catch (error) {
    const kind = (error as Error).name;
    throw new StartError(`${name} ${FAULTS[kind] ?? `could not be read (${kind})`}.`);
  }
}
