/** Reads a whole log from Arcane's download route, holding only the lines that will be shown. */

import { readLines } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { Breath } from "./breath.ts";
import { HELD_LINE_CHARS } from "./log_line.ts";
import { LogTail, SINCE_UNPROVEN, splitTime } from "./log_text.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { parseSince, startOf } from "./since.ts";

export function readLogDownload(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const live = request.live ?? {};
  const since = live.since ? parseSince(live.since) : undefined;
  const from = since && startOf(since);
  return exchange.fetch({ ...request, pace: "transfer" }, async ({ body }) => {
    const log = new LogTail(live, exchange.maskLine);
    const breath = new Breath();
    let undated = false;
    for await (const lines of readLines(body, HELD_LINE_CHARS)) {
      for (const line of lines.map(splitTime)) {
        undated ||= !line.time;
        if (!(from && line.time && Date.parse(line.time) < from)) log.add(line);
        if (breath.isDue) await breath.take();
      }
    }
    return { data: log.finish(), warnings: since && undated ? [SINCE_UNPROVEN] : [] };
  });
}
