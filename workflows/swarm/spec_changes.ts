/** What differs between two specs of a Swarm service. @module */

import { fieldsOf } from "../../base/json.ts";
import { change, withoutDigest } from "../wording.ts";
import type { SwarmService } from "../replies/swarm.ts";

const IMAGE_PATH = "TaskTemplate.ContainerSpec.Image";

/** Digests are shown only when they are all that differs, as with two builds of `latest`. */
export function imageChange(before: SwarmService, after: SwarmService): string {
  const [was, is] = [before, after].map(({ spec }) =>
    spec.TaskTemplate?.ContainerSpec?.Image ?? ""
  );
  const [from, to] = [was, is].map(withoutDigest);
  return from === to && was !== is ? change(was, is) : change(from, to);
}

/** Paths without their values, since a spec holds secrets. */
export function otherChanges(before: SwarmService, after: SwarmService): string[] {
  return changedPaths(before.spec, after.spec).filter((path) => path !== IMAGE_PATH);
}

export function changedPaths(before: unknown, after: unknown, path: string[] = []): string[] {
  const [from, to] = [before, after].map(fieldsOf);
  const keys = Object.keys({ ...from, ...to });
  if (keys.length) return keys.flatMap((key) => changedPaths(from[key], to[key], [...path, key]));
  // Docker writes an unset part as nothing, or as an empty or zero value.
  const [was, is] = [before, after].map((value) => JSON.stringify(value || {}));
  return was === is ? [] : [path.join(".")];
}
