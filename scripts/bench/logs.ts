/** What reading a log costs: other callers during a search, and a diagnosis whose log is empty. */

import { HttpServer } from "./http_server.ts";
import { figure, inTurns, median, type Row, type Subjects, timeOf } from "./measure.ts";
import { read, SMALL_CALL } from "./messages.ts";
import { StdioServer } from "./stdio_server.ts";

const LINES = 50_000;
const BATCH = 50;
/** Every line matches, so every line has to be masked. */
const SEARCH = read("container.logs", { containerId: "web", grep: "request" });
/** The test lab's container that logs nothing. */
const QUIET = { containerId: "sick" };

export async function measureLogs({ ours }: Subjects): Promise<Row[]> {
  return [await stall(ours), await emptyLog(ours)];
}

async function stall(ours: string[]): Promise<Row> {
  await using arcane = serveLog();
  await using server = new HttpServer(ours, {
    ARCANE_BASE_URL: `http://127.0.0.1:${arcane.addr.port}`,
    ARCANE_MCP_HTTP_RATE_LIMIT: "off",
  });
  const [searcher, other] = ["a", "b"].map((key) =>
    server.sessionlessCaller({ "x-arcane-api-key": `arc_key-of-caller-${key}` })
  );
  const small = (): Promise<number> => timeOf(() => other(SMALL_CALL));
  await searcher(read("container.logs", { containerId: "web", tail: BATCH }));
  const alone: number[] = [];
  while (alone.length < 50) alone.push(await small());

  let searchMs: number | undefined;
  const search = timeOf(() => searcher(SEARCH)).then((ms) => searchMs = ms);
  let [slowest, mostCpuMs] = [0, 0];
  while (searchMs === undefined) {
    const before = server.cpuMs;
    const call = small();
    await Promise.race([call, search]);
    slowest = Math.max(slowest, await call);
    // On a busy machine, this is the part of the wait that is the server's own.
    mostCpuMs = Math.max(mostCpuMs, server.cpuMs - before);
  }
  return [
    `The slowest small call during a search of ${figure(LINES)} JSON lines`,
    "≤ 100 ms",
    `${figure(slowest)} ms, ${mostCpuMs} ms of CPU (alone: ${
      figure(median(alone), 1)
    } ms; the search: ${figure(searchMs)} ms)`,
  ];
}

function serveLog(): Deno.HttpServer<Deno.NetAddr> {
  const entry = (seq: number) => ({
    seq,
    level: "stdout",
    timestamp: new Date(1.7e12 + seq).toISOString(),
    message: JSON.stringify({
      level: "info",
      request: crypto.randomUUID(),
      path: "/orders",
      ms: seq % 97,
    }),
  });
  const frames = Array.from(
    { length: LINES / BATCH },
    (_, frame) =>
      JSON.stringify(Array.from({ length: BATCH }, (_, at) => entry(frame * BATCH + at + 1))),
  );
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (!request.headers.has("upgrade")) {
      return Response.json({ success: true, data: { currentVersion: "2.8.1" } });
    }
    const tail = Number(new URL(request.url).searchParams.get("tail"));
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onopen = async () => {
      for (const frame of frames.slice(0, tail / BATCH)) {
        if (socket.readyState === WebSocket.OPEN) socket.send(frame);
        // The small calls are timed in this process too.
        await new Promise((ring) => setTimeout(ring));
      }
    };
    return response;
  });
}

async function emptyLog(ours: string[]): Promise<Row> {
  const measure = [
    "`container.diagnose` with an empty log, against a plain read",
    "≤ 12 ×",
  ] as const;
  const [url, key] = ["ARCANE_TEST_URL", "ARCANE_TEST_API_KEY"].map((name) => Deno.env.get(name));
  if (!url || !key) return [...measure, "not run: it needs the lab of the live tests"];
  await using server = new StdioServer(ours, { ARCANE_URL: url, ARCANE_API_KEY: key });
  await server.open();
  const calls = [read("container.diagnose", QUIET), read("container.get", QUIET)];
  const [diagnosis, plain] = await inTurns(5, calls, (call) => timeOf(() => server.call(call)));
  return [
    ...measure,
    `${figure(diagnosis / plain, 1)} × (${figure(diagnosis)} against ${figure(plain)} ms)`,
  ];
}
