/** Reads a JSON answer, and refuses to call it a success unless it is one. */

import { MIB, readUpTo } from "../http/body.ts";
import type { Answer, Exchange, Outgoing } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { foreignFailure, reasonIn, workFailure } from "../errors/http_errors.ts";
import { type Fields, fieldsOf, listOf, parseJson, textOf } from "../../base/json.ts";
import { brokenOff } from "../errors/network_errors.ts";
import { failureIn, uncheckedImages } from "../errors/partial_failure.ts";

const MAX_JSON_MIB = 64;

const ARCANE_MARKS = ["success", "$schema", "activityId", "id"];
const SIGN_IN_FIELD = /^(message|redirect|location|login|sign_?in|authenticated)/i;

export interface Envelope {
  data: unknown;
  /** Arcane took the work on (202), and has not done it yet. */
  accepted: boolean;
  pagination: Fields;
  activityId?: string;
  warnings: string[];
}

export function fetchEnvelope(exchange: Exchange, request: Outgoing): Promise<Envelope> {
  return exchange.fetch(request, (answer) => readEnvelope(request, answer));
}

export async function readEnvelope(request: Outgoing, answer: Answer): Promise<Envelope> {
  const body = await readJson(request, answer);
  const { $schema: _, success, ...outer } = fieldsOf(body);
  const bare = Object.keys(fieldsOf(body)).length > 0 ? outer : body;
  const data = "data" in outer && (success !== undefined || outer.pagination) ? outer.data : bare;
  const accepted = answer.status === 202;
  const inner = fieldsOf(data);
  const activityId = textOf(inner.activityId ?? outer.activityId);

  const failure = failureIn(request, data) ??
    (success === false || (data === bare && isError(outer))
      ? workFailure(request, reasonIn(body) ?? "it failed, and gave no reason")
      : undefined);
  if (failure) throw failure.with({ activityId });
  if (!accepted && isForeign(request, body)) throw notArcanes(request, answer);
  return {
    data,
    accepted,
    pagination: fieldsOf(outer.pagination),
    activityId,
    warnings: [
      ...warningsIn(data === bare ? {} : outer),
      ...request.facts?.checksUpdates ? uncheckedImages(data) : [],
    ],
  };
}

/** An error whose status a proxy has turned into 200. */
function isError({ error, ...rest }: Fields): boolean {
  return Number(rest.status ?? rest.code) >= 400 ||
    (textOf(error) !== undefined && Object.keys(rest).length === 0);
}

/** A proxy's own JSON. A change must prove that Arcane answered; many reads have no envelope. */
function isForeign({ mutates, facts }: Outgoing, body: unknown): boolean {
  const names = Object.keys(fieldsOf(body));
  if (body === null || names.some((name) => ARCANE_MARKS.includes(name))) return false;
  if (names.length > 0 && names.every((name) => SIGN_IN_FIELD.test(name))) return true;
  return mutates && !facts?.bareReply;
}

async function readJson(request: Outgoing, answer: Answer): Promise<unknown> {
  const { text, whole } = await readUpTo(answer.body, MAX_JSON_MIB * MIB);
  if (!whole) {
    throw new Failure(
      "too_large",
      `Arcane's answer is larger than the limit of ${MAX_JSON_MIB} MiB. Ask for less, with a filter.`,
      { changed: request.mutates ? "unknown" : "no" },
    );
  }
  const claimsJson = answer.type.includes("json");
  // An empty 200 is what some proxies give for a host that they don't know.
  const hasNoBody = !text && !claimsJson && answer.status !== 200 || answer.status === 204;
  if (hasNoBody || request.method === "HEAD") return null;
  const body = parseJson(text);
  if (body !== undefined) return body;
  if (claimsJson) throw brokenOff(request);
  throw notArcanes(request, answer);
}

function notArcanes(request: Outgoing, { status, headers }: Answer): Failure {
  const changed = request.mutates ? "unknown" : "no";
  return foreignFailure(request, status, headers).with({ changed });
}

/** What the envelope says beside `data`, and would be lost with it. */
function warningsIn({ warnings, failedEnvironments }: Fields): string[] {
  return [
    ...listOf(warnings).map(String),
    ...listOf(failedEnvironments).map((environment) =>
      `An environment did not answer, so its items are missing: ${JSON.stringify(environment)}`
    ),
  ];
}
