/** Tells a remote environment that is dead from one that is slow or has nothing to say. */

import { type Exchange, get, type Outgoing, remoteOf } from "./exchange.ts";
import { Failure } from "./failure.ts";
import { environmentUnreachable } from "./http_errors.ts";

/** Arcane itself gives up on this route after 10 s, where most would hang for half an hour. */
const PROBE_TIMEOUT_MS = 12_000;

/** Throws when a request's environment can't be reached. A socket to it opens all the same. */
export async function checkEnvironment(exchange: Exchange, about: Outgoing): Promise<void> {
  const remote = remoteOf(about);
  if (!remote) return;
  const request = get(`${remote.path}/activities`, remote);
  try {
    await exchange.fetch(
      { ...request, query: [["limit", "1"]], timeoutMs: PROBE_TIMEOUT_MS },
      () => Promise.resolve(),
    );
  } catch (error) {
    if (exchange.signal.aborted || !(error instanceof Failure)) throw error;
    if (error.reason === "environment_unreachable") throw error;
    if (error.reason === "request_timeout") {
      throw environmentUnreachable(remote.id, "its agent accepts connections and does not answer");
    }
  }
}
