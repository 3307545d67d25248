/** Turns each of Arcane's error shapes, and those of a proxy in front of it, into a Failure. */

import { type Outgoing, remoteOf } from "../http/exchange.ts";
import { type Changed, Failure } from "../../base/failure.ts";
import { fieldsOf, listOf, parseJson, textOf } from "../../base/json.ts";
import type { Reason } from "../../base/names.ts";
import { outcomeUnknown } from "./network_errors.ts";

const MAX_REASON_CHARS = 2000;

const KINDS = "container|image|volume|network|project|service|node|secret|config|stack|backup|" +
  "registry|repository|sync|template|record|environment|event";
/** Narrow, because "executable file not found" is about a container that exists. */
const MISSING = new RegExp(
  `no such (${KINDS})\\b|\\b(${KINDS})( [^ ]{1,200})? (not found|does not exist)` +
    "|^failed to retrieve gitops sync$",
  "i",
);
const MISSING_FILE = /no such file|(file|path|directory) not found/i;
const BUSY = /already (running|in progress)/i;
const REFUSED =
  /is in use|is using|being used|active endpoints|cannot remove|conflict[:.] |already (exists|in use|paused)|is not (running|paused)|pre-?defined network/i;
const FROM_DOCKER = /response from daemon/i;
/** Docker gave up waiting, or failed half-way, so its words are no plain refusal. */
const DOCKER_IN_DOUBT =
  /timed out|[ :]timeout\b|deadline exceeded|context canceled|\bEOF\b|exit event|failed to remove/;
const FAILED_STEP = /dependency failed to start|container \S+ (is unhealthy|exited \()/;
const STOPPED_FIRST = /cannot restart container/i;
const DOUBLED_NETWORK = /network (\S+) is ambiguous|\d+ matches found (based )?on name/;
/** No permission would help with these. */
const PROTECTED = /cannot be (deleted|modified|updated)/i;
const AGENT_DOWN =
  /proxy request|send request to environment|edge (agent|tunnel) is not|no active tunnel|^request timed out|^(request|.{0,40}: connection) failed: \w+ "http/i;
const AGENT_NEVER_REACHED =
  /dial tcp|connection refused|no such host|not connected|no active tunnel|x509: /i;
const GATEWAY_STATUSES = [502, 503, 504];
/** Arcane's errors have one of these. A gateway's JSON tends to have only a `message`. */
const ARCANE_FIELDS = ["title", "detail", "success", "code", "error"];
const PROXY_ADVICE =
  "If an access proxy guards Arcane, put the headers that it needs in ARCANE_HEADERS.";

export function httpFailure(
  request: Outgoing,
  status: number,
  headers: Headers,
  text: string,
): Failure {
  const body = parseJson(text);
  const said = request.method === "HEAD" && status >= 400 ? `HTTP ${status}` : reasonIn(body);
  if (said === undefined) return foreignFailure(request, status, headers);
  const fail = (reason: Reason, message: string, changed: Changed = "no") =>
    new Failure(reason, message, { status, changed: request.mutates ? changed : "no" });

  const fields = fieldsOf(body);
  const remote = remoteOf(request);
  const isAgentDown = status >= 500 && AGENT_DOWN.test(said) ||
    GATEWAY_STATUSES.includes(status) && textOf(fieldsOf(fields.data).error);
  if (remote && isAgentDown && !said.endsWith("environment not found")) {
    const changed = request.mutates && !AGENT_NEVER_REACHED.test(said) ? "unknown" : "no";
    return environmentUnreachable(remote.id, said).with({ status, changed });
  }
  if (status === 404 && said === "Not Found" && !("title" in fields)) {
    return fail(
      "no_route",
      `Arcane has no route ${request.method} /api${request.path}. It may be too old for this ` +
        "action, as may the environment's agent: ask the user to upgrade it.",
    );
  }
  const mayBeForeign = body !== undefined && !ARCANE_FIELDS.some((name) => name in fields);
  if (mayBeForeign && GATEWAY_STATUSES.includes(status)) {
    const failure = foreignFailure(request, status, headers);
    return failure.with({ message: `${failure.message} It said: ${sentence(said)}` });
  }
  const refusal = knownRefusal(status, headers, said);
  if (refusal && mayBeForeign && status <= 403) {
    return refusal.with({ message: `${refusal.message} ${PROXY_ADVICE}` });
  }
  return refusal ?? workFailure(request, said, status).with({ status });
}

/** Arcane reports a missing thing, a refusal and a crash alike: as a 500, or as an error line. */
export function workFailure(request: Outgoing, said: string, status = 500): Failure {
  const { inSteps: hasSteps, partlyGone } = request.facts ?? {};
  const inSteps = hasSteps && FROM_DOCKER.test(said) || STOPPED_FIRST.test(said);
  const changed = request.mutates ? "unknown" : "no";
  if (status === 404 && partlyGone) {
    return new Failure("not_found", `${sentence(said)} ${partlyGone}`, { changed });
  }
  if (!(request.mutates && inSteps)) {
    if (status === 404 || MISSING.test(said) || (!request.mutates && MISSING_FILE.test(said))) {
      return new Failure("not_found", `${sentence(said)} Check the name or ID in its list.`);
    }
    if (BUSY.test(said)) return new Failure("busy", `${sentence(said)} Try again when it ends.`);
    if (status === 409 || REFUSED.test(said)) {
      return new Failure("conflict", `Arcane refused: ${sentence(said)}`);
    }
    if (status < 500) return new Failure("rejected", `Arcane refused: ${sentence(said)}`);
  }
  const isPlain = request.mutates && isPlainRefusal(said);
  return reported(said, isPlain ? (hasSteps || inSteps ? "partly" : "no") : changed);
}

/** Whether the work is known to have stopped at the step that these words name. */
export function isPlainRefusal(said: string): boolean {
  return (FROM_DOCKER.test(said) || FAILED_STEP.test(said)) && !DOCKER_IN_DOUBT.test(said);
}

export function reported(said: string, changed: Changed): Failure {
  const remedy = DOUBLED_NETWORK.test(said)
    ? " Two networks have that name. Find both with network.list, and delete the one that no " +
      "container uses by its ID, with network.delete."
    : "";
  return new Failure("arcane_error", `Arcane reported: ${sentence(said)}${remedy}`, { changed });
}

/** The statuses that mean the same whoever words them, and for a socket's handshake too. */
export function knownRefusal(status: number, headers: Headers, said: string): Failure | undefined {
  const refusal = (reason: Reason, message: string) => new Failure(reason, message, { status });
  if (status === 401) {
    return refusal(
      "unauthorized",
      `Arcane did not accept the credential. ${
        sentence(said)
      } Check ARCANE_API_KEY (over HTTP, the key that you send), or ` +
        "ARCANE_USERNAME and ARCANE_PASSWORD. A key may have expired or been deleted.",
    );
  }
  if (status === 403) {
    if (PROTECTED.test(said)) return refusal("conflict", `Arcane refused: ${sentence(said)}`);
    return refusal(
      "forbidden",
      `Arcane denied this: ${sentence(said)} Ask an Arcane admin to check the key's permissions ` +
        "and its user's role assignments for this environment.",
    );
  }
  if (status === 429) {
    const seconds = Number(headers.get("retry-after")) || 60;
    return refusal("rate_limited", `Arcane is limiting requests. Try again in ${seconds}s.`);
  }
  if (status === 413) {
    return refusal(
      "too_large",
      `The request is larger than Arcane, or a proxy in front of it, accepts: ${sentence(said)}`,
    );
  }
}

export function environmentUnreachable(id: string, cause: string): Failure {
  return new Failure(
    "environment_unreachable",
    `Environment ${id} is unreachable, though Arcane itself answered: ${sentence(cause)} ` +
      "Check that its agent is running and that Arcane can connect to it.",
    { next: [{ action: "environment.list" }] },
  );
}

export function agentTokenRefused(id: string): Failure {
  return new Failure(
    "environment_unreachable",
    `The agent of environment ${id} does not accept the access token that Arcane holds for it. ` +
      "Your own credential is fine. Set accessToken to the agent's token with environment.update.",
    { status: 401, next: [{ action: "environment.get", params: { environmentId: id } }] },
  );
}

/** An answer that is not Arcane's: a redirect, a sign-in page or a gateway's error page. */
export function foreignFailure(request: Outgoing, status: number, headers: Headers): Failure {
  if (status === 413 || status === 429) return knownRefusal(status, headers, `HTTP ${status}`)!;
  if (status >= 500) {
    const what = `A gateway in front of Arcane answered HTTP ${status}: Arcane is down, ` +
      "restarting or too slow for it.";
    if (request.mutates) return outcomeUnknown(what, { status });
    return new Failure(
      "access_proxy",
      `${what} Check Arcane and the gateway, and any headers that it needs (ARCANE_HEADERS).`,
      { status },
    );
  }
  const target = URL.parse(headers.get("location") ?? "");
  const what = status >= 300 && status < 400
    ? `a redirect${target ? ` to ${target.origin}` : ""}, which is never followed`
    : "a page that is not from Arcane's API";
  return new Failure(
    "access_proxy",
    `ARCANE_URL answered with ${what} (HTTP ${status}). ${PROXY_ADVICE} ` +
      "Otherwise set ARCANE_URL to Arcane's exact address, with the right scheme.",
    { status },
  );
}

/** Arcane's words, in any of its shapes. Never a 422's `value`, which echoes the whole request. */
export function reasonIn(body: unknown): string | undefined {
  const { detail, title, message, error, errors, data } = fieldsOf(body);
  const inner = fieldsOf(data);
  const main = [detail, inner.error, error, inner.message, message, title].find(textOf);
  const faults = listOf(errors).map(fieldsOf).map((fault) =>
    [fault.message, textOf(fault.location) && `(${fault.location})`].filter(textOf).join(" ")
  );
  return textOf([main, faults.filter(textOf).join("; ")].filter(textOf).join(": "));
}

export function sentence(said: string): string {
  const text = said.trim();
  if (text.length <= MAX_REASON_CHARS) return /[.!?]$/.test(text) ? text : `${text}.`;
  // The cut falls between words, so that it leaves no half of a secret for masking to miss.
  return `${text.slice(0, text.lastIndexOf(" ", MAX_REASON_CHARS) + 1)}…`;
}
