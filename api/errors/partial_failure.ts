/** Finds the failures that Arcane reports inside the `data` of a successful answer. */

import type { Outgoing } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { sentence, workFailure } from "./http_errors.ts";
import { type Fields, fieldsOf, listOf, numberOf, textOf } from "../../base/json.ts";

/** The fields that count or list the parts that worked. */
const DONE = /^(started|stopped|updated|restarted|successCount|removed|\w+(Pruned|Deleted))$/;

export function failureIn(request: Outgoing, data: unknown): Failure | undefined {
  const isCheck = request.facts?.checksUpdates === true;
  // The `error` of a scan or of an activity that is only read, or cancelled, is old news.
  const didWork = request.mutates || request.method !== "GET" || isCheck;
  if (!didWork || request.facts?.showsOldError) return;
  const fields = Array.isArray(data) ? { results: data } : fieldsOf(data);
  const errors = [
    fields.error,
    // A new sync runs at once. On one that is only changed, the last error is old news.
    request.method === "POST" && fields.lastSyncError,
    fields.reconnected === false && "the agent has not reconnected",
    ...listOf(fields.errors),
    ...[fields.errors, fields.quadletErrors].flatMap((byName) => Object.entries(fieldsOf(byName)))
      .map((entry) => entry.join(": ")),
    ...listOf(fields.pods).flatMap((pod) => listOf(fieldsOf(pod).containerErrors)),
    ...partsOf(fields, isCheck).map(([name, { error }]) => textOf(error) && `${name}: ${error}`),
  ].filter(textOf);
  const failed = Math.max(sizeOf(fields.failed), sizeOf(fields.failedCount));
  if (errors.length === 0 && failed === 0 && fields.success !== false) return;

  const said = errors.join("; ") || textOf(fields.message) ||
    `${listOf(fields.failed).join(", ") || failed || "the work"} failed`;
  const done = doneIn(fields, isCheck);
  if (done.length === 0) {
    return isCheck
      ? new Failure("arcane_error", `The update check failed: ${sentence(said)}`)
      : workFailure(request, said);
  }
  return new Failure(
    "partial_failure",
    `Only part of it worked. Failed: ${sentence(said)} Done: ${sentence(done.join("; "))}`,
    { changed: request.mutates ? "partly" : "no" },
  );
}

/** The named results of work done item by item: images, containers or environments. */
function partsOf(fields: Fields, isCheck: boolean): [name: unknown, result: Fields][] {
  if (isCheck) {
    return Object.entries(fields).filter(([, result]) => "hasUpdate" in fieldsOf(result))
      .map(([image, result]) => [image, fieldsOf(result)]);
  }
  return [fields.items, fields.syncResults, fields.results].flatMap(listOf).map(fieldsOf).map((
    part,
  ) => [
    part.resourceName ?? part.resourceId ?? part.environmentName ?? part.environmentId,
    part,
  ]);
}

function doneIn(fields: Fields, isCheck: boolean): string[] {
  if (fields.lastSyncError) return [`the sync is saved, with the ID ${fields.id}`];
  if (fields.syncResults) return ["the change is saved in Arcane"];
  if (fields.results) {
    return partsOf(fields, isCheck).filter(([, { error }]) => !error).map(([name]) => `${name}`);
  }
  if (isCheck) {
    return partsOf(fields, isCheck).filter(([, { error }]) => !error)
      .sort(([, a], [, b]) => Number(b.hasUpdate) - Number(a.hasUpdate))
      .map(([image, { hasUpdate }]) => `${image} ${hasUpdate ? "has an update" : "is up to date"}`);
  }
  return Object.entries(fields).filter(([name, value]) => DONE.test(name) && sizeOf(value) > 0)
    .map(([name, value]) => `${sizeOf(value)} ${name}`);
}

function sizeOf(countOrList: unknown): number {
  return listOf(countOrList).length || numberOf(countOrList);
}
