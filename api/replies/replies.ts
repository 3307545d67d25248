/** Picks the way to send a request and to read its reply. */

import { download } from "../files/download.ts";
import { type Exchange, jsonPayload } from "../http/exchange.ts";
import { readFeed } from "../live/feed.ts";
import { readLogDownload } from "../live/log_download.ts";
import { readLogSocket } from "../live/log_socket.ts";
import { readPage } from "./paging.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { readContainerStats, readSystemStats } from "../live/stats.ts";
import { runCommand } from "../live/terminal.ts";
import { sendChunked, sendMultipart } from "../files/upload.ts";
import { runWork } from "./work.ts";

export function perform(
  exchange: Exchange,
  request: ApiRequest,
  filesDir?: string,
): Promise<Reply> {
  const { body, paging } = request;
  if (body?.kind === "multipart") return sendMultipart(exchange, request, body, filesDir);
  if (body?.kind === "chunked") return sendChunked(exchange, request, body, filesDir);
  const outgoing = { ...request, payload: body && jsonPayload(body.value) };
  switch (request.reply) {
    case "file":
      return download(exchange, outgoing, filesDir);
    case "log_socket":
      return readLogSocket(exchange, request);
    case "log_download":
      return readLogDownload(exchange, request);
    case "container_stats":
      return readContainerStats(exchange, request);
    case "system_stats":
      return readSystemStats(exchange, request);
    case "terminal":
      return runCommand(exchange, request);
    case "feed":
      return readFeed(exchange, request);
    default:
      return paging ? readPage(exchange, outgoing, paging) : runWork(exchange, outgoing);
  }
}
