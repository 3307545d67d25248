import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseCommandLine } from "../../cli/command_line.ts";
import { configure, type Settings } from "../../cli/configure.ts";
import { StartError } from "../../cli/start_error.ts";
import { commandLine, type Env } from "../support/process.ts";

export function read(variables: Env, args: string[] = []): Settings & { warnings: string[] } {
  const warnings: string[] = [];
  const { flags } = parseCommandLine(args);
  return { ...configure({ flags, variables, warn: (text) => warnings.push(text) }), warnings };
}

/** The message with which these settings stop the start. */
export function refusal(variables: Env, args: string[] = []): string {
  try {
    read(variables, args);
  } catch (error) {
    if (error instanceof StartError) return error.message;
    throw error;
  }
  assert.fail(`accepted: ${JSON.stringify([variables, args])}`);
}

/** Runs a program to its end, in a clean environment. */
export async function run(
  [command, ...args]: string[],
  variables: Env = {},
): Promise<{ code: number; stdout: string; stderr: string }> {
  // Without SYSTEMROOT, a program on Windows has no network.
  const { SYSTEMROOT = Deno.env.get("SystemRoot") } = Deno.env.toObject();
  const env = commandLine([], { ...SYSTEMROOT && { SYSTEMROOT }, ...variables }).env;
  const { code, stdout, stderr } = await new Deno.Command(command, { args, env, clearEnv: true })
    .output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

export interface Folder extends Disposable {
  path: string;
  /** Gives the file's full path. */
  write(name: string, content: string | Uint8Array): string;
}

export function tempFolder(): Folder {
  const path = Deno.realPathSync(Deno.makeTempDirSync());
  return {
    path,
    write(name, content) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      Deno.writeFileSync(join(path, name), bytes);
      return join(path, name);
    },
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}

/** A second server of the test's own, which should hear nothing. */
export function bystander(): AsyncDisposable & { url: string; heard: Request[] } {
  const heard: Request[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    heard.push(request);
    return new Response("heard");
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, heard, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** A test that makes a certificate is ignored on a machine without `openssl`. */
export const NEEDS_OPENSSL = { ignore: spawnSync("openssl", ["version"]).error !== undefined };

/** A certificate for 127.0.0.1 of the kind that `openssl req -x509` makes by default. */
export async function selfSigned(folder: Folder): Promise<{ certFile: string; keyFile: string }> {
  const [certFile, keyFile] = [join(folder.path, "cert.pem"), join(folder.path, "key.pem")];
  const options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext " +
    "subjectAltName=IP:127.0.0.1";
  const args = [...options.split(" "), "-out", certFile, "-keyout", keyFile];
  const { success, stderr } = await new Deno.Command("openssl", { args }).output();
  assert(success, new TextDecoder().decode(stderr));
  return { certFile, keyFile };
}

/** Puts TLS with a self-signed certificate in front of a loopback server, sockets included. */
export async function tlsFront(
  target: string,
): Promise<Disposable & { url: string; certFile: string }> {
  const folder = tempFolder();
  const { certFile, keyFile } = await selfSigned(folder);
  const [cert, key] = [certFile, keyFile].map((file) => Deno.readTextFileSync(file));
  const listener = Deno.listenTls({ hostname: "127.0.0.1", port: 0, cert, key });
  const relay = async (front: Deno.Conn) => {
    const back = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(target).port) });
    await Promise.all([front.readable.pipeTo(back.writable), back.readable.pipeTo(front.writable)]);
  };
  // A client that distrusts the certificate breaks the connection, and that is no fault here.
  (async () => {
    for await (const front of listener) relay(front).catch(() => {});
  })();
  return {
    url: `https://127.0.0.1:${listener.addr.port}`,
    certFile,
    [Symbol.dispose]() {
      listener.close();
      folder[Symbol.dispose]();
    },
  };
}
