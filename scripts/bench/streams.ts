/** Peak memory while a large answer passes through, against the same at a tenth of the size. */

import { serveArcane } from "./arcane.ts";
import { DOWNLOAD, type Job, LOG } from "./jobs.ts";
import { figure, inTurns, type Row, type Subjects } from "./measure.ts";
import { StdioServer } from "./stdio_server.ts";

export async function measureStreams({ ours }: Subjects): Promise<Row[]> {
  const rows: Row[] = [];
  for (const job of [DOWNLOAD, LOG]) {
    const sizes = [job.size / 10, job.size];
    const [tenth, whole] = await inTurns(3, sizes, (size) => peakOf(job, size, ours));
    rows.push([
      `Peak memory through ${job.name}, against a tenth of the size`,
      "flat",
      `${figure(whole / tenth, 2)} × (${figure(whole)} against ${figure(tenth)} MiB)`,
    ]);
  }
  return rows;
}

async function peakOf({ answers, call }: Job, size: number, ours: string[]): Promise<number> {
  const folder = await Deno.makeTempDir();
  try {
    await using arcane = serveArcane(answers(size));
    await using server = new StdioServer(ours, { ...arcane.env, ARCANE_MCP_FILES_DIR: folder });
    await server.open();
    await server.call(call);
    return server.peakMib;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
