/**
 * A project's model, from Arcane. Arcane's own reading of each service wins over ours, since it
 * knows its global variables and every file. It gives no top-level volume or network, no inactive
 * service and nothing of files that are not yet saved: those come from our reading.
 *
 * Callers need `project.compose`, `project.runtime` and `project_file.get` in their `uses`.
 *
 * @module
 */

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { type Fields, fieldsOf, listOf } from "../../base/json.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { secretsIn } from "../../results/mask.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { type Project, PROJECT_FILES, PROJECT_RUNTIME } from "../replies/project.ts";
import { source } from "../replies/source.ts";
import type { ComposeModel, Service } from "./model.ts";
import { type ComposeFiles, parseCompose, type Setting } from "./parse.ts";
import { serviceOf } from "./service.ts";

const FILE = source("project_file.get", z.looseObject({ content: z.string() }));
/** Compose's hash of a service depends on the order of its keys, which a shape would change. */
const RAW_RUNTIME = source("project.runtime", z.unknown());
const MAX_OTHER_FILES = 30;
const DECLARED_NAME_SINCE = "2.2.0";

export interface LoadedProject {
  /** With its files and its `runtimeServices`, as far as each could be read. */
  project: Project;
  model: ComposeModel;
  /** Absent when they could not be read. The model then has only Arcane's active services. */
  files?: ComposeFiles;
  setting: Setting;
}

/** What an edit would save. `name` is Arcane's name of the project. */
export type Edit = ComposeFiles & { name?: string };

/** The project as saved, or undefined when nothing of it can be read. Its secrets get hidden. */
export async function loadProject(
  call: WorkflowCall,
  projectId: unknown = call.args.projectId,
): Promise<LoadedProject | undefined> {
  const [saved, raw] = await Promise.all([
    tryRead(call, PROJECT_FILES, { projectId }),
    tryRead(call, RAW_RUNTIME, { projectId }),
  ]);
  const runtime = PROJECT_RUNTIME.shape.safeParse(raw).data;
  if (!saved && !runtime) return undefined;
  const project = { ...runtime, ...saved, runtimeServices: runtime?.runtimeServices ?? [] };
  project.redeployDisabled ||= runtime?.redeployDisabled;
  call.hide(secretsIn(project));
  const setting = {
    ...await settingFor(call, project.name ?? "", project.path),
    layers: project.composeFiles?.length ? project.composeFiles.slice(1) : undefined,
  };
  const { composeContent, overrideContent, envContent } = saved ?? {};
  const given = { composeContent, overrideContent, envContent };
  const { model, files } = await parseWhole(call, projectId, given, setting);
  const services = new Map(model.services.map((service) => [service.name, service]));
  for (const { name, serviceConfig } of listOf(fieldsOf(raw).runtimeServices).map(fieldsOf)) {
    if (!serviceConfig) continue;
    const service = serviceOf(String(name), fieldsOf(serviceConfig), setting.folder ?? ".");
    services.set(service.name, { ...service, isActive: true, isResolved: true });
  }
  const resolved = withServices(model, [...services.values()]);
  return { project: project as Project, model: resolved, files: saved && files, setting };
}

/** The project as it would read after this edit. What the edit leaves alone stays Arcane's. */
export async function withEdit(
  call: WorkflowCall,
  loaded: LoadedProject,
  { name = loaded.setting.name, others = new Map(), ...texts }: Edit,
): Promise<LoadedProject> {
  const setting = { ...loaded.setting, name };
  const edited: ComposeFiles = {
    ...loaded.files,
    ...Object.fromEntries(Object.entries(texts).filter(([, text]) => text !== undefined)),
    others: new Map([...loaded.files?.others ?? [], ...others]),
  };
  const { model, files } = await parseWhole(call, loaded.project.id, edited, setting);
  const before = parseCompose(loaded.files ?? {}, loaded.setting);
  const turnedOn = loaded.model.services.flatMap((one) => one.isActive ? one.profiles : []);
  const services = model.services.map((service) => {
    const [ours, arcanes] = [before, loaded.model].map(({ services }) =>
      services.find((one) => one.name === service.name)
    );
    const isActive = service.isActive || service.profiles.some((one) => turnedOn.includes(one));
    if (!ours || !arcanes?.isResolved) return { ...service, isActive };
    if (isDeepStrictEqual(ours.definition, service.definition)) return arcanes;
    const definition = carriedOver(ours.definition, service.definition, arcanes.definition);
    const laidOver = serviceOf(service.name, definition, setting.folder ?? ".");
    return { ...laidOver, isActive, isEdited: true };
  });
  // These come from a file that only Arcane can read.
  const unseen = loaded.model.services.filter(({ name }) =>
    ![...before.services, ...services].some((one) => one.name === name)
  );
  return { ...loaded, model: withServices(model, [...services, ...unseen]), files, setting };
}

/** How this environment's Arcane would read the files of a project with this name. */
export async function settingFor(
  call: WorkflowCall,
  name: string,
  folder?: string,
): Promise<Setting> {
  const version = await call.version();
  const isEarly = version !== undefined && compareVersions(version, DECLARED_NAME_SINCE) < 0;
  return { name, folder, ignoresDeclaredName: isEarly };
}

/** Reads the files that the Compose files name, and those that these name. */
async function parseWhole(
  call: WorkflowCall,
  projectId: unknown,
  given: ComposeFiles,
  setting: Setting,
): Promise<{ model: ComposeModel; files: ComposeFiles }> {
  const files = { ...given, others: new Map(given.others) };
  const tried = new Set<string>();
  for (;;) {
    const model = parseCompose(files, setting);
    const wanted = model.unread.filter((path) => !tried.has(path) && !/^(\.\.|\/|~)/.test(path))
      .slice(0, MAX_OTHER_FILES - tried.size);
    if (!wanted.length) return { model, files };
    await Promise.all(wanted.map(async (relativePath) => {
      tried.add(relativePath);
      const file = await outcomeOf(call, read(call, FILE, { projectId, relativePath }));
      if (file instanceof Failure) return;
      call.hide(secretsIn(file));
      files.others.set(relativePath, file.content);
    }));
  }
}

/** The edited definition, with Arcane's reading of each key and variable that the edit left. */
function carriedOver(before: Fields, after: Fields, resolved: Fields): Fields {
  const keys = new Set([...Object.keys(resolved), ...Object.keys(after)]);
  return Object.fromEntries([...keys].flatMap((key) => {
    const [was, is, arcanes] = [before[key], after[key], resolved[key]];
    const value = isDeepStrictEqual(was, is)
      ? arcanes
      : key === "environment"
      ? carriedOver(fieldsOf(was), fieldsOf(is), fieldsOf(arcanes))
      : is;
    return value === undefined ? [] : [[key, value]];
  }));
}

function withServices(model: ComposeModel, services: Service[]): ComposeModel {
  return { ...model, services: services.toSorted((a, b) => a.name.localeCompare(b.name)) };
}
