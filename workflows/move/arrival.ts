/** The project on the other host: made, given its files, and checked before it is started. @module */

import { isDeepStrictEqual } from "node:util";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Helper } from "../backup/archive/helper.ts";
import type { Leftover } from "../backup/archive/leftovers.ts";
import { patiently } from "../backup/patience.ts";
import type { ProjectData } from "../backup/project_data.ts";
import { nextPoll, read } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { activeServices, type Service } from "../compose/model.ts";
import { asEdit } from "../history/state.ts";
import { presentId, projectMadeBy } from "../project/create.ts";
import { namesOf, refuseTwins } from "../project/names.ts";
import { type Project, PROJECT_FILES, PROJECTS } from "../replies/project.ts";
import { withPin, writtenImage } from "../upgrade/pin.ts";
import { differing, sourcesOf } from "../upgrade/sources.ts";
import { named } from "../wording.ts";
import { isInside } from "./folder.ts";
import type { Arrived } from "./images.ts";

export const PLACEHOLDER_FILE = "compose.yaml";

const MAX_LOOK_UPS = 5;

export interface Placeholder {
  project: Project;
  /** The text in its Compose file by which its folder is known. */
  mark: string;
  leftover: Leftover;
}

/** An empty project, since Arcane would refuse the real file without those that it names. */
export async function makePlaceholder(
  { call, leftovers }: Helper,
  data: ProjectData,
): Promise<Placeholder> {
  const { name } = data.project;
  const mark = `A move is under way: ${crypto.randomUUID()}`;
  const composeContent = `# ${mark}\nservices:\n  placeholder:\n    image: scratch\n`;
  const note = ({ id: projectId }: Project): Leftover =>
    leftovers.note(call, `project ${name}`, ["project.destroy", { projectId, removeFiles: true }]);
  const made = await call.bare("project.create", { name, composeContent }).catch(async (error) => {
    if (!(error instanceof Failure) || error.changed === "no") throw error;
    const unknown = await call.putBack((late) =>
      patiently(late, performance.now(), async () => (await marked(late, name, mark)).map(note))
    );
    throw unknown
      ? error.with({ message: `${error.message}\nAn empty project ${name} may be left there.` })
      : error;
  });
  const project = projectMadeBy(made);
  const leftover = note(project);
  leftover.params!.projectId = project.id = await presentId(call, project);
  // Another process may be making the same move.
  await refuseTwins(call, namesOf(name, data.model), project);
  return { project, mark, leftover };
}

async function marked(call: WorkflowCall, name: string, mark: string): Promise<Project[]> {
  const twins = (await read(call, PROJECTS)).filter((project) => project.name === name);
  const whole = await Promise.all(
    twins.map(({ id }) => read(call, PROJECT_FILES, { projectId: id })),
  );
  return whole.filter(({ composeContent }) => composeContent?.includes(mark));
}

/** Arcane's scan of its folders can drop a project whose files change, and add it under a new ID. */
export async function findAgain(
  call: WorkflowCall,
  { project, leftover }: Placeholder,
): Promise<LoadedProject> {
  for (let looks = 0; looks < MAX_LOOK_UPS; looks++) {
    const found = (await read(call, PROJECTS)).find(({ path }) => path === project.path);
    if (found) leftover.params!.projectId = found.id;
    const loaded = found && await loadProject(call, found.id);
    if (loaded?.files) return loaded;
    await nextPoll(call);
  }
  throw new Failure("not_found", "The other host's Arcane can't read the copied project.");
}

/** Arcane's global variables, and files outside the folder, are each host's own. */
export function requireSameReading(
  source: LoadedProject,
  copy: LoadedProject,
  { old, own }: Record<"old" | "own", string[]>,
): void {
  const longestFirst = [...old, ...own].sort((a, b) => b.length - a.length);
  const partsOf = ({ image, command, entrypoint, ports, mounts, environment }: Service) => {
    const parts = { image, command, entrypoint, ports, mounts };
    const variables = Object.entries(environment).map((
      [name, value],
    ) => [`variable ${name}`, value]);
    const text = JSON.stringify({ ...parts, ...Object.fromEntries(variables) });
    return JSON.parse(longestFirst.reduce((rest, folder) => rest.replaceAll(folder, "."), text));
  };
  const faults = activeServices(source.model).flatMap((service) => {
    const twin = activeServices(copy.model).find(({ name }) => name === service.name);
    if (!twin || (service.isResolved && !twin.isResolved)) {
      return [`${service.name} (not read at all)`];
    }
    const [here, there] = [service, twin].map(partsOf);
    const keys = Object.keys({ ...here, ...there }).filter((key) =>
      !isDeepStrictEqual(here[key], there[key])
    );
    // A path that names the old folder in full would lead to nothing on the other host.
    const isStranded = twin.mounts
      .some(({ source = "" }) => isInside(old, source) && !isInside(own, source));
    if (isStranded) keys.push("a mount that names the old folder");
    return keys.length ? [`${service.name} (${named(keys, 8)})`] : [];
  });
  if (!faults.length) return;
  throw new Failure(
    "would_fail",
    `The other host reads the same files differently: ${named(faults)}. Put what comes from ` +
      "Arcane's global variables in the project's own .env, and write paths in its folder as ./path.",
  );
}

export function canPin(loaded: LoadedProject, service: string): boolean {
  return writtenImage(sourcesOf(loaded), service) !== undefined;
}

export async function pinImages(
  call: WorkflowCall,
  copy: LoadedProject,
  images: Arrived[],
): Promise<void> {
  const before = sourcesOf(copy);
  const after = images.reduce(
    (sources, { service, digest }) => withPin(sources, service, { digest: digest!, skips: [] }),
    before,
  );
  const { others, ...texts } = asEdit(copy.project, differing(before, after));
  const projectId = copy.project.id;
  for (const [relativePath, content] of others!) {
    await call.bare("project_file.update", { projectId, relativePath, content });
  }
  if (Object.keys(texts).length) await call.bare("project.update", { projectId, ...texts });
}
