/** The time from spawning a server to holding its tool list. */

import { serveArcane } from "./arcane.ts";
import { againstPeer, inTurns, type Row, serversOf, type Subjects } from "./measure.ts";
import { StdioServer } from "./stdio_server.ts";

const STARTS = 21;

export async function measureStart(subjects: Subjects): Promise<Row[]> {
  await using arcane = serveArcane();
  const times = await inTurns(STARTS, serversOf(subjects), async (command) => {
    const start = performance.now();
    await using server = new StdioServer(command, arcane.env);
    await server.open();
    return performance.now() - start;
  });
  return [["Spawn to tool list", "≤ 0.5 × the peer", againstPeer(times, "ms")]];
}
