/**
 * A project's folder as a volume. Arcane's file routes give no mode, link, large or binary file, so
 * the folder is reached on the host, through a volume that is bound to it.
 *
 * @module
 */

import { posix } from "node:path";
import { Failure } from "../../base/failure.ts";
import type { Helper } from "../backup/archive/helper.ts";
import type { Leftover } from "../backup/archive/leftovers.ts";
import { outcomeOf } from "../calls.ts";
import { isAlive, isArcane } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";

export function isInside(folders: string[], path: string): boolean {
  return folders.some((folder) => path === folder || path.startsWith(`${folder}/`));
}

/** Where the host has a path that its Arcane sees. The two differ when Arcane runs in a container. */
export function onHost(path: string, containers: ListedContainer[]): string {
  const [mount] = containers.filter((one) => isArcane(one) && isAlive(one))
    .flatMap(({ mounts }) => mounts)
    .filter(({ source, destination }) => source && isInside([destination], path))
    .sort((a, b) => b.destination.length - a.destination.length);
  return mount ? posix.join(mount.source!, path.slice(mount.destination.length)) : path;
}

/** Throws unless the folder has `file`, with `mark` in it. Deleting the volume deletes no file. */
export async function bindFolder(
  helper: Helper,
  device: string,
  file: string,
  mark = "",
): Promise<Leftover & { name: string }> {
  const volume = await helper.makeVolume({ type: "none", o: "bind", device });
  const mounts = [`${volume.name}:/data:ro`];
  const found = await outcomeOf(
    helper.call,
    mark
      ? helper.run("holds", mounts, [`/data/${file}`, mark])
      : helper.run("has", mounts, [`/data/${file}`]),
  );
  if (found === true) return volume;
  if (found instanceof Failure && !/no such file/i.test(found.message)) throw found;
  throw new Failure(
    "not_found",
    `The project's folder is not at ${device} on its Docker host, so it can't be copied. ` +
      "Mount Arcane's projects folder from the host, at the same path inside and outside.",
  );
}
