/** Finds the failures that Arcane reports inside the `data` of a successful answer. */

import type { Outgoing } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { sentence, workFailure } from "./http_errors.ts";
import { type Fields, fieldsOf, listOf, numberOf, textOf } from "../../base/json.ts";

/** The fields that count or list the parts that worked. */
const DONE = /^(started|stopped|updated|restarted|successCount|removed|\w+(Pruned|Deleted))$/;

export function failureIn(request: Outgoing, data: unknown): Failure | undefined {
  if (request.facts?.checksUpdates) return failedCheck(data);
  // The `error` of a scan or of an activity that is only read, or cancelled, is old news.
  const didWork = request.mutates || request.method !== "GET";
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
    ...partsOf(fields).map(([name, { error }]) => textOf(error) && `${name}: ${error}`),
  ].filter(textOf);
  const failed = Math.max(sizeOf(fields.failed), sizeOf(fields.failedCount));
  if (errors.length === 0 && failed === 0 && fields.success !== false) return;

  const said = errors.join("; ") || textOf(fields.message) ||
    `${listOf(fields.failed).join(", ") || failed || "the work"} failed`;
  const done = doneIn(fields);
  if (done.length === 0) return workFailure(request, said);
  return new Failure(
    "partial_failure",
    `Only part of it worked. Failed: ${sentence(said)} Done: ${sentence(done.join("; "))}`,
    { changed: request.mutates ? "partly" : "no" },
  );
}

/** A check of several images fails only if none could be checked: each one's result is news. */
function failedCheck(data: unknown): Failure | undefined {
  const results = checkResults(data);
  const errors = results.map(([, { error }]) => textOf(error));
  const said = textOf(fieldsOf(data).error) ?? (errors.every(Boolean) ? errors[0] : undefined);
  if (!said) return;
  const several = results.length > 1;
  const which = several ? ` for all ${results.length} images. For the first` : "";
  return new Failure("arcane_error", `The update check failed${which}: ${sentence(said)}`, {
    data: several ? results.map(([image, { error }]) => ({ image, error })) : undefined,
  });
}

/** Names the images that an update check could not check. */
export function uncheckedImages(data: unknown): string[] {
  const results = checkResults(data);
  const failed = results.filter(([, { error }]) => error).map(([image]) => image);
  if (failed.length === 0) return [];
  return [
    `${failed.length} of ${results.length} images could not be checked, as happens to one that ` +
    `is in no registry. Each has its error: ${sentence(failed.join(", "))}`,
  ];
}

function checkResults(data: unknown): [image: string, result: Fields][] {
  return Object.entries(fieldsOf(data)).filter(([, result]) => "hasUpdate" in fieldsOf(result))
    .map(([image, result]) => [image, fieldsOf(result)]);
}

/** The named results of work done item by item: containers or environments. */
function partsOf(fields: Fields): [name: unknown, result: Fields][] {
  return [fields.items, fields.syncResults, fields.results].flatMap(listOf).map(fieldsOf).map((
    part,
  ) => [
    part.resourceName ?? part.resourceId ?? part.environmentName ?? part.environmentId,
    part,
  ]);
}

function doneIn(fields: Fields): string[] {
  if (fields.lastSyncError) return [`the sync is saved, with the ID ${fields.id}`];
  if (fields.syncResults) return ["the change is saved in Arcane"];
  if (fields.results) {
    return partsOf(fields).filter(([, { error }]) => !error).map(([name]) => `${name}`);
  }
  return Object.entries(fields).filter(([name, value]) => DONE.test(name) && sizeOf(value) > 0)
    .map(([name, value]) => `${sizeOf(value)} ${name}`);
}

function sizeOf(countOrList: unknown): number {
  return listOf(countOrList).length || numberOf(countOrList);
}
