/** Reads over many hosts: their time against that of their requests, and their memory. */

import { type FleetShape, serveFleet } from "./fleet_arcane.ts";
import { figure, type Row, type Subjects, timeOf } from "./measure.ts";
import { read, type ToolCall } from "./messages.ts";
import { StdioServer } from "./stdio_server.ts";

const REQUEST_MS = 200;
/** The default of ARCANE_MCP_MAX_REQUESTS. */
const CAP = 2;
const OVERVIEW = read("fleet.overview");
const FIND = read("fleet.find", { text: "stack7" });
/** The others take a request for each container or volume, since Arcane has no list. */
const FROM_LISTS = [OVERVIEW, FIND, read("fleet.timeline")];

interface Run {
  ms: number;
  requests: number;
  peakMib: number;
  data: { environments?: { status: string }[] };
}

async function run(command: string[], call: ToolCall, shape: FleetShape): Promise<Run> {
  await using arcane = serveFleet(shape);
  await using server = new StdioServer(command, arcane.env);
  await server.open();
  let data: Run["data"] = {};
  const ms = await timeOf(async () => {
    ({ data } = (await server.call(call)).structuredContent as Pick<Run, "data">);
  });
  return { ms, requests: arcane.requests, peakMib: server.peakMib, data };
}

export async function measureFleet({ ours }: Subjects): Promise<Row[]> {
  const shape = { containers: 100, requestMs: REQUEST_MS };
  async function timed(call: ToolCall, hosts: number): Promise<Row> {
    const { ms, requests } = await run(ours, call, { ...shape, hosts });
    const least = requests * REQUEST_MS / CAP;
    return [
      `\`${call.arguments.action}\` over ${hosts} hosts of 100 containers, against its requests at the cap`,
      "≤ 1.3 ×",
      `${figure(ms / least, 2)} × (${figure(ms / 1000, 1)} s for ${requests} requests)`,
    ];
  }
  const few: Row[] = [];
  for (const call of FROM_LISTS) few.push(await timed(call, 5));
  const hanging = run(ours, OVERVIEW, { ...shape, hosts: 50, hangs: (host) => host % 2 === 1 })
    .then(({ ms, data }): Row => [
      "`fleet.overview` with 25 of 50 hosts hanging",
      "≤ 50 s, all 25 healthy hosts",
      `${figure(ms / 1000, 1)} s, ${
        data.environments!.filter(({ status }) => status === "ok").length
      } healthy hosts`,
    ]);
  // These mostly wait, so they run side by side.
  return few.concat(await Promise.all([...FROM_LISTS.map((call) => timed(call, 50)), hanging]));
}

export async function measureFleetMemory({ ours }: Subjects): Promise<Row[]> {
  const shape = { hosts: 50, containers: 1000, requestMs: REQUEST_MS };
  return await Promise.all([OVERVIEW, FIND].map(async (call): Promise<Row> => {
    const { peakMib, requests } = await run(ours, call, shape);
    return [
      `Peak memory of \`${call.arguments.action}\` over 50 hosts of 1,000 containers`,
      "≤ 150 MiB",
      `${figure(peakMib)} MiB (${requests} requests)`,
    ];
  }));
}
