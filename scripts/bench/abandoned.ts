/** HTTP memory after round upon round of sessions that are never closed and keys that are wrong. */

import { serveArcane } from "./arcane.ts";
import { HttpServer } from "./http_server.ts";
import { figure, type Row, type Subjects } from "./measure.ts";
import { INITIALIZED } from "./messages.ts";

const ROUNDS = 4;
const VISITS = 10_000;
const AT_ONCE = 20;
const BEHIND_PROXY = {
  ARCANE_MCP_HTTP_AUTH: "apikey",
  ARCANE_MCP_HTTP_TRUSTED_PROXIES: "127.0.0.1",
};

export async function measureAbandoned({ ours }: Subjects): Promise<Row[]> {
  await using arcane = serveArcane();
  await using server = new HttpServer(ours, { ...arcane.env, ...BEHIND_PROXY });
  const sizes: string[] = [];
  let visits = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    await Promise.all(Array.from({ length: AT_ONCE }, async () => {
      while (visits < round * VISITS) await visit(server, arcane.env.ARCANE_API_KEY, visits++);
    }));
    sizes.push(figure(server.residentMib));
  }
  return [[
    `Memory after each ${figure(VISITS)} abandoned sessions and as many bad keys`,
    "stops growing",
    `${sizes.join(", ")} MiB`,
  ]];
}

/** Each visit is forwarded for another address, so that none is locked out before its key is read. */
async function visit(server: HttpServer, key: string, number: number): Promise<void> {
  const from = { "x-forwarded-for": `2001:db8:${number.toString(16)}::1` };
  await server.callerWithSession({ ...from, authorization: `Bearer ${key}` });
  const wrong = { ...from, authorization: `Bearer arc_wrong-key-${number}` };
  const refusal = await server.post(wrong, INITIALIZED);
  await refusal.text();
  if (refusal.status !== 401) throw new Error(`A wrong key got ${refusal.status}, not 401.`);
}
