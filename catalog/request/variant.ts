/**
 * Chooses the request that a version of Arcane takes for an action, and refuses an action that the
 * version is proven to lack. An unknown version passes: Arcane then has the last word.
 *
 * @module
 */

import { majorOf } from "../../api/digest.ts";
import { Refusal } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { Action, Variant } from "../action.ts";
import { actionById } from "../catalog.ts";
import { argumentsInPath } from "./path.ts";
import { argumentsIn } from "./template.ts";

/** A version that is not known counts as the newest 2.x. */
export interface Versions {
  manager?: string;
  agent?: string;
}

const OLDEST = "2.0.0";
const NEWEST_2 = "2.999.0";
const NEWEST_3 = "3.999.0";

export function needsAgentVersion({ variants }: Action): boolean {
  if (!variants.some((variant) => variant.proxied)) return false;
  const [first, ...later] = variants;
  const sameThroughout = first.from === OLDEST && first.before === "3.0.0" &&
    !first.argumentSince && !first.argumentBefore && !first.wholeLog && !first.timedSince;
  const taken = placedArguments(first);
  return !sameThroughout || later.flatMap(placedArguments).some((name) => !taken.includes(name));
}

const placed = new WeakMap<Variant, string[]>();

/** The arguments that have a place in the variant's request. */
export function placedArguments(variant: Variant): readonly string[] {
  return placed.getOrInsertComputed(variant, findPlaced);
}

function findPlaced(variant: Variant): string[] {
  const { path, query = {}, headers = {}, body = {}, saveAs, folder, live = {} } = variant;
  const paging = variant.paging ? ["start", "limit"] : [];
  return [
    ...argumentsInPath(path),
    ...[query, headers, body, saveAs, folder, live].flatMap(argumentsIn),
    ...paging,
  ];
}

/** Undefined for a workflow with no route. Throws a `Refusal` when this Arcane can't run it. */
export function selectVariant(action: Action, versions: Versions): Variant | undefined {
  const { variants } = action;
  if (variants.length === 0) return;
  const version = answeringVersion(action, versions);
  const gated = version === undefined
    ? variants.findLast(({ from }) => majorOf(from) === 2) ?? variants[0]
    : variantAt(action, version);
  // A manager on 3.x takes only its own routes, whatever its agent runs.
  const { manager } = versions;
  const routed = gated && manager && majorOf(manager) > majorOf(gated.from)
    ? variantAt(action, manager)
    : gated;
  if (!routed) {
    throw gated ? missing(action, manager!) : missing(action, version!, version !== manager);
  }
  if (routed.unverified) {
    throw new Refusal(
      "unverified_request",
      `${action.id} is not sent to Arcane ${manager ?? routed.from}: the request that it takes ` +
        "is not known, and a write is never guessed.\nAsk the user to do this in Arcane itself.",
    );
  }
  return routed;
}

/** The version of the Arcane that does the work, if it is known. */
export function answeringVersion(action: Action, { manager, agent }: Versions): string | undefined {
  if (!agent || !action.variants.some((variant) => variant.proxied)) return manager;
  // A manager on 2.x has no way to reach the routes of a newer agent's major version.
  return majorOf(agent) > majorOf(manager ?? NEWEST_2) ? manager : agent;
}

export function variantAt(action: Action, version: string): Variant | undefined {
  const nearest = [OLDEST, version, NEWEST_3].sort(compareVersions)[1];
  const reached = (other: string): boolean => compareVersions(nearest, other) >= 0;
  return action.variants.findLast(({ from, before }) => reached(from) && !reached(before));
}

/** Whether a call would pass the version gate. */
export function availableOn(action: Action, version: string, byId = actionById): boolean {
  const variant = variantAt(action, version);
  const routed = action.variants.length === 0 || (variant !== undefined && !variant.unverified);
  const needs = action.workflow?.needs ?? [];
  return routed && needs.every((id) => availableOn(byId(id)!, version, byId));
}

function missing(
  { id, since, variants, replacedBy }: Action,
  version: string,
  isAgents = false,
): Refusal {
  const next = variants.find(({ from }) => compareVersions(version, from) < 0);
  if (next) {
    const needed = next === variants[0] ? since : `${next.from} or later`;
    return new Refusal(
      "older_arcane",
      `${id} needs Arcane ${needed}; this one runs ${version}.\n` +
        `Ask the user to upgrade ${
          isAgents ? "this environment's agent" : "Arcane"
        } before retrying.`,
    );
  }
  const advice = replacedBy ? `Use ${replacedBy} instead.` : "Nothing replaces it.";
  return new Refusal("gone_from_arcane", `${id} is gone from Arcane ${version}. ${advice}`, {
    next: replacedBy ? [{ action: replacedBy }] : [],
  });
}
