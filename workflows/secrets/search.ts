/**
 * Arcane searches error messages and addresses as it stores them, so a search could spell out a
 * secret letter by letter. Its matches are searched again as they show, and only then counted.
 *
 * @module
 */

import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { maskData } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";
import { outcomeOf } from "../calls.ts";
import { pageOf } from "../fleet/page.ts";

const USUAL_LIMIT = 50;

export async function searchAsShown(call: WorkflowCall): Promise<Output> {
  const { search } = call.args;
  if (!search || !call.redact || call.origin.action !== call.action) return await call.send();
  const reply = await call.send({ ...call.args, start: 0, limit: -1 });
  const rows = listOf(reply.data);
  const known = await Promise.all(rows.map((row) => secretsOfSubject(call, fieldsOf(row))));
  const wanted = String(search).trim().toLowerCase();
  const matches = rows.filter((row, index) =>
    Object.values(fieldsOf(maskData(row, known[index])))
      .some((field) => textOf(field)?.toLowerCase().includes(wanted))
  );
  const { rows: data, more } = pageOf(call, matches, USUAL_LIMIT);
  const start = Number(call.args.start ?? 0);
  return { ...reply, data, page: { start, total: matches.length, hasMore: more.length > 0 } };
}

/** Those that can't be read are not hidden in the answer either. */
async function secretsOfSubject(
  call: WorkflowCall,
  { resourceType, resourceId, environmentId, error, severity }: Record<string, unknown>,
): Promise<string[]> {
  const isFailure = Boolean(error) || severity === "error";
  if (!isFailure || resourceType !== "project" && resourceType !== "container") return [];
  const holder = {
    [`${resourceType}Id`]: textOf(resourceId),
    environmentId: call.args.environmentId ?? environmentId,
  };
  const secrets = await outcomeOf(call, call.secretsOf(holder));
  return Array.isArray(secrets) ? secrets : [];
}
