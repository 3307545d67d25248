/** Reads a whole log from Arcane's download route, holding only the lines that will be shown. */

import { readLines } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { LogTail, MAX_LINE_CHARS, SINCE_UNPROVEN, splitTime } from "./log_text.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { parseSince } from "./since.ts";

export function readLogDownload(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const live = request.live ?? {};
  const since = live.since ? parseSince(live.since) : undefined;
  const from = since && ("agoMs" in since ? Date.now() - since.agoMs : since.epochMs);
  return exchange.fetch({ ...request, pace: "transfer" }, async ({ body }) => {
    const log = new LogTail(live, exchange.maskLine);
    let undated = false;
    for await (const lines of readLines(body, MAX_LINE_CHARS)) {
      for (const line of lines.map(splitTime)) {
        undated ||= !line.time;
        if (!(from && line.time && Date.parse(line.time) < from)) log.add(line);
      }
    }
    return { data: log.finish(), warnings: since && undated ? [SINCE_UNPROVEN] : [] };
  });
}
