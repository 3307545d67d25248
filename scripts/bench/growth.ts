/** How a call's time grows from a tenth of a large input to all of it. Linear is ten times. */

import { serveArcane } from "./arcane.ts";
import { CONTAINERS, ENV_FILE, type Job, LOG } from "./jobs.ts";
import { figure, inTurns, type Row, type Subjects, timeOf } from "./measure.ts";
import { StdioServer } from "./stdio_server.ts";

const CALLS = 5;

export async function measureGrowth({ ours }: Subjects): Promise<Row[]> {
  const rows: Row[] = [];
  for (const job of [CONTAINERS, LOG, ENV_FILE]) rows.push(await growthOf(job, ours));
  return rows;
}

async function growthOf({ name, size, answers, call }: Job, ours: string[]): Promise<Row> {
  await using smallArcane = serveArcane(answers(size / 10));
  await using largeArcane = serveArcane(answers(size));
  await using small = new StdioServer(ours, smallArcane.env);
  await using large = new StdioServer(ours, largeArcane.env);
  await Promise.all([small.open(), large.open()]);
  const [tenth, whole] = await inTurns(CALLS, [small, large], (it) => timeOf(() => it.call(call)));
  return [
    `Time for ${name}, against a tenth of the size`,
    "linear: about 10 ×",
    `${figure(whole / tenth, 1)} × (${figure(whole)} against ${figure(tenth)} ms)`,
  ];
}
