/** The time of a small call and of a search, each from the request's first byte to the answer. */

import { readSet } from "../../tests/search/request_sets.ts";
import { serveArcane } from "./arcane.ts";
import { figure, inTurns, median, type Row, type Subjects, timeOf } from "./measure.ts";
import { search, SMALL_CALL } from "./messages.ts";
import { BARE_SERVER } from "./process.ts";
import { StdioServer } from "./stdio_server.ts";

const CALLS = 500;

export async function measureCall({ ours }: Subjects): Promise<Row[]> {
  await using arcane = serveArcane();
  await using server = new StdioServer(ours, arcane.env);
  await using bare = new StdioServer(BARE_SERVER, arcane.env);
  await Promise.all([server.open(), bare.open()]);
  const [own, least] = await inTurns(
    CALLS,
    [server, bare],
    (it) => timeOf(() => it.call(SMALL_CALL)),
  );

  const searches: number[] = [];
  for (const { query } of readSet("held_out")) {
    searches.push(await timeOf(() => server.call(search(query))));
  }
  const [first, ...later] = searches;
  return [[
    "Time added to a small call, median",
    "≤ 1 ms",
    `${figure(own - least, 2)} ms (${figure(own, 2)} against ${figure(least, 2)} ms)`,
  ], [
    "A search after the first, median",
    "≤ 2 ms",
    `${figure(median(later), 2)} ms (the first: ${figure(first)} ms)`,
  ]];
}
