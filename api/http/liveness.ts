/** Tells a remote environment that is dead from one that is slow or has nothing to say. */

import { type Exchange, get, type Outgoing, publicGet, remoteOf } from "./exchange.ts";
import { Failure } from "../../base/failure.ts";
import { environmentUnreachable } from "../errors/http_errors.ts";

/** Arcane itself gives up on this route after 10 s, where most would hang for half an hour. */
const PROBE_TIMEOUT_MS = 12_000;

/** Throws when a request's environment is unknown or can't be reached, as no socket shows. */
export async function checkEnvironment(exchange: Exchange, about: Outgoing): Promise<void> {
  const remote = remoteOf(about);
  if (!remote) return;
  const failure = await failureOf(exchange, {
    ...get(`${remote.path}/activities`, remote),
    query: [["limit", "1"]],
    timeoutMs: PROBE_TIMEOUT_MS,
  });
  if (failure?.reason === "environment_unreachable" || failure?.reason === "not_found") {
    throw failure;
  }
  // When Arcane is silent too, the environment is not to blame.
  if (failure?.reason === "request_timeout" && !await failureOf(exchange, publicGet("/health"))) {
    throw environmentUnreachable(remote.id, "its agent accepts connections and does not answer");
  }
}

async function failureOf(exchange: Exchange, request: Outgoing): Promise<Failure | undefined> {
  try {
    await exchange.fetch(request, () => Promise.resolve());
  } catch (error) {
    if (exchange.signal.aborted || !(error instanceof Failure)) throw error;
    return error;
  }
}
