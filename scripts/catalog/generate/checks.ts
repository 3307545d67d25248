/**
 * What stops the generator. Each fault is one line that names the entry or the route.
 *
 * @module
 */

import type { Digest } from "../../../api/digest.ts";
import { type Action, domainOf, toolName } from "../../../catalog/action.ts";
import { type Entries, fullRoute } from "./entries.ts";
import { stagesOf } from "./stages.ts";

const MAX_TOOL_NAME = 48;

export function coverageFaults(digest: Digest, { actions, leftOut }: Entries): string[] {
  const excused = Object.keys(leftOut).map(fullRoute);
  const covered = new Set([
    ...Object.values(actions).flatMap((entry) => stagesOf(digest, entry)).map(({ route }) => route),
    ...excused.flatMap((route) => [route, digest.moves[route]?.route]),
  ]);
  return [
    ...Object.keys(digest.operations).filter((route) => !covered.has(route))
      .map((route) => `${route} has no entry, and no reason under leftOut`),
    ...excused.filter((route) => !digest.operations[route])
      .map((route) => `leftOut: no version of Arcane has ${route}`),
  ];
}

export function catalogFaults(actions: Action[]): string[] {
  const ids = actions.map(({ id }) => id);
  const owners = [...new Set(ids.map(domainOf)), ...ids];
  const byName = Map.groupBy(owners, toolName);
  const nameFaults = [...byName].flatMap(([name, sharing]) => {
    if (sharing.length > 1) return [`${sharing.join(" and ")} share the tool name ${name}`];
    return name.length > MAX_TOOL_NAME ? [`${name} is over ${MAX_TOOL_NAME} characters`] : [];
  });
  return [...nameFaults, ...actions.flatMap((action) => referenceFaults(action, ids))];
}

function referenceFaults(action: Action, ids: string[]): string[] {
  const { next, check, preview, replacedBy, workflow, destructiveWhen, confirmNote } = action;
  const named = [next, check, preview, replacedBy, workflow?.needs, workflow?.uses].flat();
  const tests = [destructiveWhen, confirmNote?.when, action.defaultsWhen].flat();
  const argumentPaths = [
    ...tests.map((test) => test?.argument),
    ...Object.keys(action.defaults ?? {}),
    ...action.secretArguments ?? [],
    ...action.ignorable ?? [],
    ...action.offMatters ?? [],
  ];
  return [
    ...named.filter((id) => id && !ids.includes(id)).map((id) => `there is no action ${id}`),
    ...argumentPaths.filter((path) => path && !action.inputSchema.properties[path.split(".")[0]])
      .map((path) => `it has no argument ${path}`),
    ...destructiveWhen && action.kind !== "destructive" ? ["`when` needs kind: destructive"] : [],
  ].map((fault) => `${action.id}: ${fault}`);
}
