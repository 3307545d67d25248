/**
 * What on one host has a newer image. Arcane compares the registry with the host's tag, which says
 * "up to date" after any pull. So the registry is compared here with what each container runs.
 *
 * @module
 */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { asComposeName } from "../compose/model.ts";
import { nameOf, PROJECT_LABEL, SERVICE_LABEL, SWARM_SERVICE_LABEL } from "../container/status.ts";
import type { Fleet } from "../fleet/hosts.ts";
import { FOLDER_LABEL } from "../project/names.ts";
import { CONTAINER, CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { type Image, IMAGES } from "../replies/image.ts";
import { type Project, PROJECTS } from "../replies/project.ts";
import { flag, source, text } from "../replies/source.ts";
import { shortId } from "../wording.ts";
import { readOptOuts } from "./opt_out.ts";
import { type Pin, pinOf } from "./pin.ts";
import { digestOf, digestsOf, imageNamed, isImageId, tagOf, versionOf } from "./reference.ts";
import { sourcesOf } from "./sources.ts";

/** They go in a URL. */
const REFERENCES_A_READ = 40;
const MAX_ERROR_CHARS = 120;

const check = z.looseObject({ hasUpdate: flag, latestDigest: text, checkTime: text, error: text });
const CHECKS = source("image_update.list", z.record(z.string(), check.nullable()).catch({}));

type Check = z.infer<typeof check>;

/** A service of a project, or a container of none. */
export interface Unit {
  project?: Project;
  name: string;
  containers: ListedContainer[];
  /** Without a pin of ours. */
  image: string;
  pin?: Pin;
  isOptedOut: boolean;
  /** Why no registry is asked about it. */
  fixed?: "pinned" | "built" | "local";
}

export interface Finding extends Unit {
  /** `bad` is an update that was rolled back before. */
  status: "update" | "current" | "bad" | "pinned" | "unchecked";
  why?: string;
  version?: string;
  checkTime?: string;
}

export function hasUpdateToTake({ status, isOptedOut }: Finding): boolean {
  return status === "update" && !isOptedOut;
}

export interface Survey {
  projects: Project[];
  findings: Finding[];
  /** Those that a registry can be asked about. */
  references: string[];
}

/** With `ask`, the registries are asked first. Otherwise Arcane's last answers count. */
export async function surveyHost(call: WorkflowCall, { ask }: { ask: boolean }): Promise<Survey> {
  const containers = await read(call, CONTAINERS);
  const [projects, images, isOptedOut] = await Promise.all([
    read(call, PROJECTS),
    read(call, IMAGES),
    readOptOuts(call),
  ]);
  const groups = Map.groupBy(containers.filter(isSteady), (one) => projectOf(one, projects));
  const units =
    (await Promise.all([...groups].map(([project, some]) => unitsOf(call, project, some))))
      .flat().map((unit) => ({ ...unit, isOptedOut: unit.containers.some(isOptedOut) }));
  for (const unit of units) {
    const isLocal = unit.containers.some(({ imageId }) => !digestOf(images, imageId, unit.image));
    unit.fixed ??= unit.image.includes("@") ? "pinned" : isLocal ? "local" : undefined;
  }
  const references = [...new Set(units.flatMap(({ fixed, image }) => fixed ? [] : image))];
  if (ask && references.length) await askRegistries(call, references);
  const checks = await readChecks(call, references);
  const findings = units.map((unit) => judged(unit, images, checks.get(unit.image)));
  return { projects, findings: withWaiting(findings), references };
}

/** With no host at all, "nothing to update" would be a false success. */
export function requireAnyHost(fleet: Fleet<Survey>): Fleet<Survey> {
  if (fleet.visited.length || !fleet.missed.length) return fleet;
  const isDenied = fleet.missed.every(({ why }) => why === "not readable");
  throw new Failure(
    isDenied ? "forbidden" : "environment_unreachable",
    ["No environment could be read.", ...fleet.warnings].join("\n"),
  );
}

/** Swarm replaces its own tasks, and what `docker compose run` left is no service. */
function isSteady({ labels = {} }: ListedContainer): boolean {
  return !labels[SWARM_SERVICE_LABEL] && labels["com.docker.compose.oneoff"] !== "True";
}

function projectOf({ labels = {} }: ListedContainer, projects: Project[]): Project | undefined {
  if (!labels[PROJECT_LABEL]) return;
  return projects.find(({ name }) => asComposeName(name) === labels[PROJECT_LABEL]) ??
    projects.find(({ path }) => path && path === labels[FOLDER_LABEL]);
}

/** The files are read only where the list of containers does not tell the image's tag. */
async function unitsOf(
  call: WorkflowCall,
  project: Project | undefined,
  containers: ListedContainer[],
): Promise<Omit<Unit, "isOptedOut">[]> {
  const isOdd = containers.some(({ image }) => isImageId(image) || image.includes("@"));
  const loaded = project && isOdd ? await loadProject(call, project.id) : undefined;
  const byName = Map.groupBy(
    containers,
    (one) => project && one.labels?.[SERVICE_LABEL] || nameOf(one),
  );
  return await Promise.all([...byName].map(async ([name, containers]) => {
    const [{ id, image: listed }] = containers;
    const written = fromFiles(loaded, name);
    const inspected = !written && isImageId(listed)
      ? await tryRead(call, CONTAINER, { containerId: id })
      : undefined;
    return { project, name, containers, image: inspected?.image || listed, ...written };
  }));
}

function fromFiles(
  loaded: LoadedProject | undefined,
  name: string,
): Pick<Unit, "image" | "pin" | "fixed"> | undefined {
  const service = loaded?.model.services.find((one) => one.name === name);
  if (!service?.image) return;
  const pin = pinOf(sourcesOf(loaded!), name);
  const image = pin ? service.image.split("@")[0] : service.image;
  return { image, pin, fixed: service.buildContext ? "built" : undefined };
}

/** Arcane stores each answer, the failures too. A batch in which all failed has them as its data. */
async function askRegistries(call: WorkflowCall, imageRefs: string[]): Promise<void> {
  const failure = await outcomeOf(call, call.bare("image_update.check_batch", { imageRefs }));
  if (!(failure instanceof Failure) || failure.data !== undefined) return;
  await call.attempt("asking the registries", Promise.reject(failure));
}

async function readChecks(
  call: WorkflowCall,
  references: string[],
): Promise<Map<string, Check | null>> {
  const parts = [];
  for (let start = 0; start < references.length; start += REFERENCES_A_READ) {
    parts.push(
      tryRead(call, CHECKS, { imageRefs: references.slice(start, start + REFERENCES_A_READ) }),
    );
  }
  return new Map((await Promise.all(parts)).flatMap((part) => Object.entries(part ?? {})));
}

function judged(unit: Unit, images: Image[], check?: Check | null): Finding {
  const { image, containers, pin, fixed } = unit;
  if (fixed === "pinned") return { ...unit, status: "pinned", why: "its image is given by digest" };
  if (fixed) return { ...unit, status: "unchecked", why: "built or loaded on the host" };
  const running = containers.map(({ imageId }) => images.find(({ id }) => id === imageId));
  const facts = {
    ...unit,
    version: versionOf(running[0]),
    checkTime: check?.checkTime || undefined,
  };
  const pulled = imageNamed(images, tagOf(image));
  // "Up to date" was said of the tag as it was then, and a pull may have moved it since.
  const isOvertaken = check && !check.hasUpdate && pulled && pulled.id !== check.latestDigest &&
    !digestsOf(pulled, image).includes(check.latestDigest);
  const answered = check && !check.error
    ? isOvertaken && digestOf(images, pulled.id, image) || check.latestDigest
    : "";
  const isWaiting = pulled && containers.some(({ imageId }) => imageId !== pulled.id);
  const latest = answered || (isWaiting ? digestOf(images, pulled.id, image) : undefined);
  if (!latest) {
    const why = check?.error ? clip(oneLine(check.error), MAX_ERROR_CHARS) : "never checked";
    return { ...facts, status: "unchecked", why };
  }
  if (pin?.skips.includes(shortId(latest))) {
    return { ...facts, status: "bad", why: `release ${shortId(latest)} was rolled back` };
  }
  const isCurrent = running.every((one) =>
    one && (one.id === latest || digestsOf(one, image).includes(latest))
  );
  return { ...facts, status: isCurrent ? "current" : "update" };
}

/** What was rolled back only along with a bad release waits for that one's fix. */
function withWaiting(findings: Finding[]): Finding[] {
  return findings.map((one) => {
    const cause = one.status === "update" && one.pin?.skips.length === 0 &&
      findings.find(({ project, status }) => project === one.project && status === "bad");
    return cause ? { ...one, status: "bad", why: `it was rolled back with ${cause.name}` } : one;
  });
}
