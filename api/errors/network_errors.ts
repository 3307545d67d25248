/** Failures in which Arcane's answer never came, or never came whole. */

import { type Outgoing, remoteOf } from "../http/exchange.ts";
import { Failure, type FailureDetails } from "../../base/failure.ts";

const CHECK_FIRST = "Arcane may have done it or may still be doing it: check before trying again.";

const CERTIFICATE_PROBLEMS: [sign: RegExp, problem: string][] = [
  [
    /NotValidForName|not valid for name|ALTNAME|does not match/i,
    "is for another host name. Use a name that it lists in ARCANE_URL, or reissue it " +
    "(ARCANE_CA_FILE does not lift this check)",
  ],
  [
    /expired|not.?(yet.valid|valid.?yet)/i,
    "has expired or is not valid yet. Renew it or correct this machine's clock " +
    "(ARCANE_CA_FILE does not lift this check)",
  ],
  [
    /CaUsedAsEndEntity|self.signed/i,
    "is self-signed and not trusted. Set ARCANE_CA_FILE to a PEM file of that certificate",
  ],
  [
    /invalid peer certificate|unable.to.(verify|get)|CERT_/i,
    "is self-signed or from an authority that is not trusted. Set ARCANE_CA_FILE to a PEM file " +
    "of that certificate or of its CA",
  ],
];
const NOT_TLS =
  /corrupt message|InvalidContentType|wrong.version.number|EPROTO|fatal alert|handshake eof|before secure TLS/i;
const NOT_HTTP = /invalid HTTP version parsed/i;
const NEVER_CONNECTED =
  /\(Connect\)|dns error|tcp connect|lookup address|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ECONNREFUSED|refused|no route to host|network is unreachable/i;

/** Explains what a connector threw before the headers came. */
export function connectionFailure(error: unknown, request: Outgoing, base: URL): Failure {
  if (error instanceof Failure) return error;
  const cause = causesOf(error);
  const problem = CERTIFICATE_PROBLEMS.find(([sign]) => sign.test(cause))?.[1];
  if (problem) return new Failure("tls", `The TLS certificate of ${base.host} ${problem}.`);
  if (NOT_TLS.test(cause)) {
    return new Failure(
      "tls",
      `No TLS connection could be made to ${base.host} (${lastPart(cause)}). ` +
        "If Arcane serves plain HTTP there, start ARCANE_URL with http://.",
    );
  }
  if (base.protocol === "http:" && NOT_HTTP.test(cause)) {
    return new Failure(
      "tls",
      `${base.host} does not answer in plain HTTP. If it serves TLS, start ARCANE_URL with https://.`,
    );
  }
  if (request.mutates && !NEVER_CONNECTED.test(cause)) return brokenOff(request);
  return new Failure(
    "unreachable",
    `Can't reach Arcane at ${base.origin} (${lastPart(cause)}). ` +
      "Check that it is running and that ARCANE_URL is right.",
  );
}

/** The answer ended early, or is not the JSON that it claims to be. */
export function brokenOff(request: Outgoing): Failure {
  const suspect = remoteOf(request) ? "Arcane or the environment's agent" : "Arcane";
  const what = `The answer was cut off or unreadable: ${suspect} may have stopped, ` +
    "or the connection was lost.";
  return request.mutates
    ? outcomeUnknown(what)
    : new Failure("incomplete_reply", `${what} Try again.`);
}

export function timedOut(request: Outgoing, ms: number): Failure {
  const remote = remoteOf(request);
  const what = `${remote ? `Environment ${remote.id}` : "Arcane"} did not answer within ` +
    `${ms / 1000}s${request.timeoutMs ? "" : " (ARCANE_MCP_TIMEOUT)"}.`;
  if (request.mutates) {
    return new Failure("request_timeout", `${what} ${CHECK_FIRST}`, { changed: "unknown" });
  }
  const advice = request.timeoutMs ? "" : " Try again, or raise that setting.";
  return new Failure("request_timeout", what + advice);
}

export function outcomeUnknown(what: string, details: FailureDetails = {}): Failure {
  return new Failure("outcome_unknown", `${what} ${CHECK_FIRST}`, {
    ...details,
    changed: "unknown",
  });
}

/** The messages of an error and its causes, without URLs: their words could pass for a cause. */
function causesOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const { code = "" } = error as { code?: string };
  const own = `${code} ${error.message.replace(/(https?|wss?):\/\/\S*/g, "")}`.trim();
  return error.cause ? `${own}: ${causesOf(error.cause)}` : own;
}

function lastPart(cause: string): string {
  return cause.split(": ").at(-1)!.replace(/ \(os error \d+\)/, "");
}
