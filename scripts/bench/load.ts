/** HTTP under load: each caller has a key of its own, and calls again as soon as it is answered. */

import { serveArcane } from "./arcane.ts";
import { type Caller, HttpServer } from "./http_server.ts";
import { figure, type Row, type Subjects } from "./measure.ts";
import { SMALL_CALL } from "./messages.ts";
import { BARE_SERVER } from "./process.ts";

const CALLERS = 200;
const SECONDS = 60;
const UNLIMITED = { ARCANE_MCP_HTTP_RATE_LIMIT: "off", ARCANE_MCP_MAX_REQUESTS: `${CALLERS}` };

interface Tally {
  calls: number;
  errors: number;
}

export async function measureLoad({ ours }: Subjects): Promise<Row[]> {
  await using arcane = serveArcane();
  await using server = new HttpServer(ours, { ...arcane.env, ...UNLIMITED });
  await using bare = new HttpServer(BARE_SERVER, arcane.env);
  const own = { calls: 0, errors: 0 };
  const least = { ...own };
  // Half before and half after, so that a drift in the machine's speed cancels out.
  await keepCalling(bare, SECONDS / 2, least);
  await keepCalling(server, SECONDS, own);
  await keepCalling(bare, SECONDS / 2, least);
  if (least.errors > 0) throw new Error(`The bare server failed ${least.errors} calls.`);

  const compare = (a: number, b: number, decimals = 0) =>
    `${figure(a / b, 2)} × (${figure(a, decimals)} against ${figure(b, decimals)})`;
  return [[
    `${CALLERS} callers at once for ${SECONDS} s`,
    "no error, under 200 MiB",
    `${own.errors} errors in ${figure(own.calls)} calls, peak ${figure(server.peakMib)} MiB`,
  ], [
    "… calls a second, against the bare server",
    "",
    compare(own.calls / SECONDS, least.calls / SECONDS),
  ], [
    "… milliseconds of CPU a call, against the bare server",
    "",
    compare(server.cpuMs / own.calls, bare.cpuMs / least.calls, 2),
  ]];
}

async function keepCalling(server: HttpServer, seconds: number, tally: Tally): Promise<void> {
  const callers = await Promise.all(
    Array.from({ length: CALLERS }, (_, at) => callerOf(server, at)),
  );
  const end = performance.now() + seconds * 1_000;
  await Promise.all(callers.map(async (call) => {
    while (performance.now() < end) {
      await call(SMALL_CALL).then(() => tally.calls++, () => tally.errors++);
    }
  }));
}

/** Half of the callers speak each protocol generation. */
function callerOf(server: HttpServer, at: number): Caller | Promise<Caller> {
  const key = { "x-arcane-api-key": `arc_key-of-caller-${at}` };
  return at % 2 === 0 ? server.callerWithSession(key) : server.sessionlessCaller(key);
}
