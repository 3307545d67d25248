/** A stand-in for an Arcane with many hosts, which takes its time over each request. */

import { containerList } from "./arcane.ts";
import type { Env } from "./process.ts";

export interface FleetShape {
  hosts: number;
  containers: number;
  requestMs: number;
  /** By the host's number. */
  hangs?(host: number): boolean;
}

export interface FleetArcane extends AsyncDisposable {
  env: Env;
  /** Those with a key, which are the ones that Arcane is slow to answer. */
  readonly requests: number;
}

const wrapped = (data: unknown): string => JSON.stringify({ success: true, data });

export function serveFleet({ hosts, containers, requestMs, hangs }: FleetShape): FleetArcane {
  const environments = Array.from({ length: hosts }, (_, at) => (
    { id: String(at), name: `host-${at}`, enabled: true, status: "online" }
  ));
  const list = containerList(containers).replace(/"status":"[^"]*"/g, '"status":"Up 3 days"');
  const answers = Object.entries({
    "/version": wrapped({ currentVersion: "2.8.1" }),
    "/environments": wrapped(environments),
    "/containers": list,
  });
  const closing = Promise.withResolvers<void>();
  let requests = 0;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (request.headers.has("x-api-key")) {
      requests++;
      await new Promise((ring) => setTimeout(ring, requestMs));
    }
    const host = /\/environments\/(\d+)\//.exec(pathname)?.[1];
    if (host && hangs?.(Number(host))) await closing.promise;
    const body = answers.find(([end]) => pathname.endsWith(end))?.[1] ?? wrapped([]);
    return new Response(body, { headers: { "content-type": "application/json" } });
  });
  return {
    env: {
      ARCANE_BASE_URL: `http://127.0.0.1:${server.addr.port}`,
      ARCANE_API_KEY: "arc_bench-key",
    },
    get requests() {
      return requests;
    },
    [Symbol.asyncDispose]() {
      closing.resolve();
      return server.shutdown();
    },
  };
}
