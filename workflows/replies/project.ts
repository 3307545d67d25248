import * as z from "zod";
import { count, flag, items, list, maybe, maybeCount, maybeText, source, text } from "./source.ts";

/** One container of a Compose service, or the service alone when it has none. */
const service = z.looseObject({
  name: text,
  image: text,
  status: text,
  containerId: maybeText,
  containerName: maybeText,
  /** Absent for a container whose service is not in the file, or is in an inactive profile. */
  serviceConfig: maybe(z.looseObject({
    image: maybeText,
    pull_policy: maybeText,
    profiles: maybe(z.array(z.string())),
    scale: maybeCount,
    deploy: maybe(z.looseObject({ replicas: maybeCount })),
  })),
});

const project = z.looseObject({
  id: text,
  name: text,
  path: maybeText,
  dirName: maybeText,
  status: text,
  isArchived: flag,
  /** Arcane sets it on the project that it runs in. */
  redeployDisabled: flag,
  composeFileName: maybeText,
  /** After 2.8: the files that `COMPOSE_FILE` names, if more than one. */
  composeFiles: maybe(z.array(z.string())),
  serviceCount: count,
  runningCount: count,
  runtimeServices: list(service),
  composeContent: maybeText,
  overrideContent: maybeText,
  envContent: maybeText,
  gitOpsManagedBy: maybeText,
});

export type ProjectService = z.infer<typeof service>;
export type Project = z.infer<typeof project>;

export const PROJECTS = source("project.list", items(project));
export const PROJECT_RUNTIME = source("project.runtime", project);
export const PROJECT_FILES = source("project.compose", project);
