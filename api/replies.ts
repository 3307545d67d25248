/** Picks the way to send a request and to read its reply. */

import { type Exchange, jsonPayload } from "./exchange.ts";
import { readLogSocket } from "./log_socket.ts";
import { readPage } from "./paging.ts";
import type { ApiRequest, Reply } from "./request.ts";
import { runWork } from "./work.ts";

export function perform(
  exchange: Exchange,
  request: ApiRequest,
  _filesDir?: string,
): Promise<Reply> {
  if (request.reply === "log_socket") return readLogSocket(exchange, request);
  const payload = request.body?.kind === "json" ? jsonPayload(request.body.value) : undefined;
  const outgoing = { ...request, payload };
  return request.paging
    ? readPage(exchange, outgoing, request.paging)
    : runWork(exchange, outgoing);
}
