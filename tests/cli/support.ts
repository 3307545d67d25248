import assert from "node:assert/strict";
import { parseCommandLine } from "../../cli/entry/command_line.ts";
import { configure } from "../../cli/entry/configure.ts";
import type { Settings } from "../../cli/settings/settings.ts";
import { StartError } from "../../cli/settings/start_error.ts";
import { certificate, FOR_LOOPBACK } from "../support/certificates.ts";
import { tempFolder } from "../support/folder.ts";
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

/** Puts TLS with a self-signed certificate in front of a loopback server, sockets included. */
export function tlsFront(
  target: string,
): Disposable & { url: string; certFile: string } {
  const folder = tempFolder();
  const { cert, key, certFile } = certificate(folder, "front", FOR_LOOPBACK);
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
