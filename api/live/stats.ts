/** Takes one sample from a statistics socket. */

import type { Socket } from "../http/connector.ts";
import { fetchEnvelope } from "../replies/envelope.ts";
import { type Exchange, get } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { containerFigures, systemFigures } from "./figures.ts";
import { workFailure } from "../errors/http_errors.ts";
import { type Fields, fieldsOf, parseJson, textOf, valueAt } from "../../base/json.ts";
import { checkEnvironment } from "../http/liveness.ts";
import type { ApiRequest, Reply } from "../request.ts";
import { Slots } from "../http/slots.ts";
import { Alarm } from "../../base/waiting.ts";

const SAMPLE_MS = 6000;

/** Arcane lets an address open five of these, and people at that address need theirs. */
const systemSockets = new Slots(2, SAMPLE_MS);

export async function readContainerStats(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  // CPU use is a difference, which a running container's first sample does not have.
  const usable = (stats: Fields, index: number) =>
    index > 0 || Boolean(valueAt(stats, "precpu_stats.system_cpu_usage")) ||
    !valueAt(stats, "cpu_stats.cpu_usage.total_usage");
  const stats = await exchange.connect(request, (socket) => sample(socket, request, usable));
  if (stats) return { data: containerFigures(stats) };
  await checkEnvironment(exchange, request);
  // An unknown container's socket just stays silent.
  const container = request.facts?.subject;
  if (container) await fetchEnvelope(exchange, get(container, request.environment));
  throw noSample();
}

export async function readSystemStats(exchange: Exchange, request: ApiRequest): Promise<Reply> {
  const free = await systemSockets.take({ name: request.path, width: 1 }, exchange.signal);
  const stats = await exchange.connect(request, (socket) => sample(socket, request, () => true))
    .finally(free);
  if (stats) return { data: systemFigures(stats) };
  await checkEnvironment(exchange, request);
  throw noSample();
}

async function sample(
  socket: Socket,
  request: ApiRequest,
  usable: (stats: Fields, index: number) => boolean,
): Promise<Fields | undefined> {
  using deadline = new Alarm();
  deadline.set(SAMPLE_MS, () => socket.close());
  let index = 0;
  for await (const frame of socket) {
    const stats = fieldsOf(parseJson(frame));
    const error = textOf(stats.error);
    if (error) throw workFailure(request, error);
    if (Object.keys(stats).length > 0 && usable(stats, index++)) return stats;
  }
}

function noSample(): Failure {
  return new Failure("incomplete_reply", "Arcane sent no statistics. Try again.");
}
