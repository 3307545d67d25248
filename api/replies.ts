/** Picks the way to send a request and to read its reply. */

import { download } from "./download.ts";
import { type Exchange, jsonPayload } from "./exchange.ts";
import { readFeed } from "./feed.ts";
import { readLogDownload } from "./log_download.ts";
import { readLogSocket } from "./log_socket.ts";
import { readPage } from "./paging.ts";
import type { ApiRequest, Reply } from "./request.ts";
import { readContainerStats, readSystemStats } from "./stats.ts";
import { sendChunked, sendMultipart } from "./upload.ts";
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
    case "feed":
      return readFeed(exchange, request);
    default:
      return paging ? readPage(exchange, outgoing, paging) : runWork(exchange, outgoing);
  }
}
