/** The sample Arcane on loopback, and answers of any size to put in its place. */

import { createSample } from "../../sample/arcane.ts";
import { SAMPLE_KEY } from "../../sample/manager.ts";
import { type Data, newId, recorded } from "../../sample/world.ts";
import type { Env } from "./process.ts";

/** By the end of the path that they answer. */
export type Answers = Record<string, () => Response>;

const VERSION = "2.17";
const CHUNK_BYTES = 100_000;
const SERVICES = ["web", "api", "worker", "db", "cache"];

export function serveArcane(answers: Answers = {}): { env: Env } & AsyncDisposable {
  const sample = createSample({ version: VERSION });
  const counts = JSON.stringify({
    success: true,
    data: recorded("/environments/0/containers")!.counts,
  });
  // Ready-made, so that the server under load is the slower of the two.
  const all = Object.entries({ "/containers/counts": json(counts), ...answers });
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const [path] = request.url.split("?");
    return all.find(([end]) => path.endsWith(end))?.[1]() ?? sample.fetch(request);
  });
  return {
    env: { ARCANE_BASE_URL: `http://127.0.0.1:${server.addr.port}`, ARCANE_API_KEY: SAMPLE_KEY },
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

export function json(text: string): () => Response {
  return () => new Response(text, { headers: { "content-type": "application/json" } });
}

/** A web server's log, with a secret to hide on every hundredth line. */
export function logOf(bytes: number): () => Response {
  const lines = Array.from({ length: 1_000 }, (_, at) => {
    const query = at % 100 === 0 ? `token=${newId().slice(0, 24)}` : `page=${at}`;
    return `2026-01-05T10:00:00.000000000Z level=info method=GET path=/orders?${query} ` +
      `status=${at % 250 === 0 ? 502 : 200} ms=${at % 97}\n`;
  });
  return repeated(new TextEncoder().encode(lines.join("")), bytes);
}

export function fileOf(bytes: number): () => Response {
  return repeated(new Uint8Array(CHUNK_BYTES).fill(1), bytes);
}

function repeated(chunk: Uint8Array, bytes: number): () => Response {
  const chunks = Array(Math.ceil(bytes / chunk.length)).fill(chunk);
  return () => new Response(ReadableStream.from(chunks));
}

/** Arcane's list of this many copies of a recorded Compose container, with an image's labels. */
export function containerList(count: number): string {
  const list = recorded("/environments/0/containers")!;
  const model = list.data.find(({ names }: Data) => names[0] === "shop-db-1");
  const data = Array.from({ length: count }, (_, at) => {
    const service = SERVICES[at % SERVICES.length];
    const project = `stack${Math.floor(at / SERVICES.length)}`;
    const labels = {
      ...model.labels,
      "com.docker.compose.project": project,
      "com.docker.compose.service": service,
      "org.opencontainers.image.created": "2026-01-05T10:00:00Z",
      "org.opencontainers.image.licenses": "MIT",
      "org.opencontainers.image.revision": newId().slice(0, 40),
      "org.opencontainers.image.source": `https://git.example.com/${project}/${service}`,
      "org.opencontainers.image.title": service,
      "org.opencontainers.image.version": "1.4.2",
    };
    const image = `registry.example.com/${project}/${service}:1.4.2`;
    return { ...model, id: newId(), names: [`${project}-${service}-1`], image, labels };
  });
  return JSON.stringify({ ...list, data, pagination: { ...list.pagination, totalItems: count } });
}
