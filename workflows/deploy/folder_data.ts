/** The data that lies in a project's folder, and would go with it. @module */

import { posix } from "node:path";
import { Failure, type Loss } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, tryRead } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { parseCompose } from "../compose/parse.ts";
import { nameOf, volumesOf } from "../container/status.ts";
import type { ListedContainer } from "../replies/container.ts";
import { PROJECTS } from "../replies/project.ts";
import type { Volume } from "../replies/volume.ts";
import { named } from "../wording.ts";

const KEEP = "To keep it, leave removeFiles out, or move it away first.";
/** Past this many, paths are taken to exist. */
const MAX_LOOK_UPS = 20;

export interface FolderUse {
  /** Relative to the project's folder. */
  path: string;
  user: string;
  /** The project only reads it, so it is one of the files that the user put there. */
  isOwnInput: boolean;
}

export function usesOfFolder(
  loaded: LoadedProject,
  ours: ListedContainer[],
  all: ListedContainer[],
  volumes: Volume[],
): FolderUse[] {
  const { model, files = {}, setting } = loaded;
  const written = parseCompose(files, { ...setting, folder: undefined });
  const roots = rootsOf(
    loaded,
    written.services.flatMap(({ mounts }) => mounts.map(({ source }) => source)),
  );
  const mounted = [
    ...[...model.services, ...written.services].flatMap(({ name, mounts }) =>
      mounts.filter(({ type }) => type === "bind")
        .map(({ source, readOnly }) => ({ source, user: name, isOwnInput: readOnly }))
    ),
    ...all.flatMap((container) =>
      container.mounts.filter(({ type }) => type === "bind").map(({ source, rw }) => ({
        source,
        user: nameOf(container),
        isOwnInput: !rw && ours.includes(container),
      }))
    ),
    ...volumes.map(({ name, options }) => {
      const user = all.find((container) => volumesOf(container).includes(name));
      const source = options?.device?.startsWith("/") ? options.device : undefined;
      return { source, user: user ? nameOf(user) : `volume ${name}`, isOwnInput: false };
    }),
  ];
  return mounted.flatMap(({ source, ...use }) => {
    const path = source && inside(roots, source);
    return path ? [{ path, ...use }] : [];
  });
}

/** The folder as Arcane knows it, and as the host does if Arcane runs in a container. */
function rootsOf({ model, project }: LoadedProject, written: (string | undefined)[]): string[] {
  const relative = written.filter((path) => path && !/^[/~.]/.test(path));
  const binds = model.services.flatMap(({ mounts }) => mounts).filter(({ type }) =>
    type === "bind"
  );
  const folderName = `/${posix.basename(project.path ?? "")}`;
  const onHost = binds.flatMap(({ source = "" }) => {
    const end = relative.find((path) => source.endsWith(`${folderName}/${path}`));
    return end ? source.slice(0, -end.length - 1) : [];
  });
  return [...new Set([project.path ?? [], onHost].flat())];
}

function inside(roots: string[], source: string): string | undefined {
  if (!/^([/~]|[a-z]:)/i.test(source)) return source.startsWith("..") ? undefined : source;
  const root = roots.find((root) => source === root || source.startsWith(`${root}/`));
  return root && (source.slice(root.length + 1) || ".");
}

export async function lossesInFolder(
  call: WorkflowCall,
  { project }: LoadedProject,
  uses: FolderUse[],
): Promise<Loss[]> {
  const byPath = Map.groupBy(uses.filter(({ isOwnInput }) => !isOwnInput), ({ path }) => path);
  const [projects, ...data] = await Promise.all([
    tryRead(call, PROJECTS, { archived: "all" }),
    ...[...byPath].sort().map(async ([path, users], index): Promise<Loss[]> => {
      if (index < MAX_LOOK_UPS && await isAbsent(call, path)) return [];
      const why = `It is in the project's folder, and holds the data of ${users[0].user}.`;
      return [{ name: path === "." ? "./" : `./${path}`, why, keep: KEEP }];
    }),
  ]);
  const nested = (projects ?? []).filter(({ path }) =>
    project.path && path?.startsWith(`${project.path}/`)
  );
  return [
    ...data.flat(),
    ...nested.map(({ name }) => ({
      name,
      why: "That project's folder is inside this one's.",
      keep: KEEP,
    })),
  ];
}

/** Arcane's list of files leaves out large ones and some folders, so it can't show that one is empty. */
async function isAbsent(call: WorkflowCall, relativePath: string): Promise<boolean> {
  const args = { projectId: call.args.projectId, relativePath };
  const file = await outcomeOf(call, call.bare("project_file.get", args));
  return file instanceof Failure && file.status === 404 && file.reason === "not_found";
}

export function inputsAmong(uses: FolderUse[]): string {
  return named(uses.filter(({ isOwnInput }) => isOwnInput).map(({ path }) => `./${path}`).sort());
}
