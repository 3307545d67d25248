/**
 * Finds the secret values of a project, starting from anything that belongs to it. What is read is
 * kept for one key alone, since another key may not be allowed to read it.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { briefCache, type Cache } from "../../base/cache.ts";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, listOf, textOf } from "../../base/json.ts";
import type { ActionId } from "../../base/names.ts";
import { abortable } from "../../base/waiting.ts";
import type { Args } from "../../catalog/action.ts";
import { secretsIn } from "../../results/mask.ts";
import type { Caller, Scope } from "../call.ts";
import type { Job } from "../run/job.ts";
import { readRaw } from "../prepare/prepare.ts";
import type { SecretHolder } from "../workflow.ts";

const LOOK_UP_MS = 15_000;
const FRESH_MS = 30_000;
const MAX_KEPT = 500;
/** A container keeps the values that it was created with, and a log keeps what was printed. */
const FORMER = { max: MAX_KEPT, ttl: 24 * 3600_000, ttlResolution: 0 };
const MAX_FORMER_VALUES = 200;
const PROJECT_LABEL = "com.docker.compose.project";

/** What the reads of a holder tell: its own secrets, and where more are. */
interface Facts {
  secrets: string[];
  owners: SecretHolder[];
  /** A project's. */
  folder?: string;
  readAt: number;
}

const READS = {
  projectId: "project.compose",
  containerId: "container.get",
  volumeName: "volume.get",
  serviceId: "swarm_service.get",
} as const;
type Kind = keyof typeof READS;
export const HOLDER_ARGUMENTS = Object.keys(READS) as Kind[];

interface Projects {
  all: { id: string; names: unknown[] }[];
  readAt: number;
}

const fresh = new WeakMap<Caller, Cache<Facts | Projects>>();
const former = new WeakMap<Caller, LRUCache<string, string[]>>();
const ofJob = new WeakMap<Job, Map<string, Facts>>();

/** After a change, nothing that was read before it can be relied on. */
export function forgetSecrets(caller: Caller): void {
  fresh.delete(caller);
}

/** Takes in a read that the job made for its own ends, which spares the look-up. */
export function learnFrom(id: ActionId, args: Args, data: unknown, scope: Scope): void {
  const kind = HOLDER_ARGUMENTS.find((one) => READS[one] === id);
  if (!kind) return;
  const key = keyOf(args.environmentId, kind, args[kind]);
  const facts = factsOf(kind, key, args.environmentId, data, scope.context.caller);
  ofJob.getOrInsertComputed(scope.job, () => new Map()).set(key, facts);
  for (const secret of facts.secrets) scope.job.secrets.add(secret);
}

/** Hides the holder's secrets, and its project's, in all that the job shows. Gives them too. */
export async function hideSecretsOf(holder: SecretHolder, scope: Scope): Promise<string[]> {
  if (!scope.options.redact) return [];
  const kind = HOLDER_ARGUMENTS.find((one) => textOf(holder[one]));
  if (!kind) {
    const folder = holder.folder && keyOf(holder.environmentId, "folder", holder.folder);
    const alreadyRead = folder &&
      ofJob.get(scope.job)?.values().find((one) => one.folder === folder);
    if (alreadyRead) return alreadyRead.secrets;
    const ids = holder.composeName ? await projectsNamed(holder, scope) : [];
    const all = ids.map((projectId) => hideSecretsOf({ ...holder, projectId }, scope));
    return (await Promise.all(all)).flat();
  }
  const { secrets, owners } = await factsAbout(kind, holder, scope);
  for (const secret of secrets) scope.job.secrets.add(secret);
  return secrets.concat(...await Promise.all(owners.map((one) => hideSecretsOf(one, scope))));
}

/** The project that a container or a volume belongs to, by the label that Compose gives it. */
export function ownerOf(thing: unknown, environmentId: unknown): SecretHolder | undefined {
  const { labels, created, createdAt } = fieldsOf(thing);
  const composeName = textOf(fieldsOf(labels)[PROJECT_LABEL]);
  // A list of containers gives seconds.
  const since = typeof created === "number"
    ? created * 1000
    : Date.parse(String(created ?? createdAt));
  const folder = textOf(fieldsOf(labels)[`${PROJECT_LABEL}.working_dir`]);
  return composeName ? { composeName, folder, environmentId, since } : undefined;
}

function keyOf(environmentId: unknown, kind: string, id?: unknown): string {
  return JSON.stringify([environmentId, kind, id]);
}

function factsOf(
  kind: Kind,
  key: string,
  environmentId: unknown,
  data: unknown,
  by: Caller,
): Facts {
  const facts = { secrets: secretsIn(data), readAt: Date.now() };
  if (kind === "projectId") {
    const kept = former.getOrInsertComputed(by, () => new LRUCache(FORMER));
    const secrets = [...new Set([...facts.secrets, ...kept.get(key) ?? []])]
      .slice(0, facts.secrets.length + MAX_FORMER_VALUES);
    kept.set(key, secrets);
    return {
      ...facts,
      secrets,
      owners: [],
      folder: keyOf(environmentId, "folder", fieldsOf(data).path),
    };
  }
  const owner = ownerOf(data, environmentId);
  // An external volume has no label, and belongs to whatever mounts it.
  const users = listOf(fieldsOf(data).containers)
    .map((id) => ({ containerId: String(id), environmentId }));
  return { ...facts, owners: owner ? [owner] : users };
}

async function factsAbout(kind: Kind, holder: SecretHolder, scope: Scope): Promise<Facts> {
  const { environmentId, [kind]: id } = holder;
  const key = keyOf(environmentId, kind, id);
  const known = ofJob.getOrInsertComputed(scope.job, () => new Map());
  if (known.has(key)) return known.get(key)!;
  const read = async (): Promise<Facts> => {
    const data = await readAside(READS[kind], { environmentId, [kind]: id }, scope);
    return factsOf(kind, key, environmentId, data, scope.context.caller);
  };
  // The name of a container or a service may stand for other variables at any moment.
  const isKept = kind === "projectId" || kind === "volumeName";
  const facts = await abortable(isKept ? lately(key, holder, read, scope) : read(), scope.signal);
  known.set(key, facts);
  return facts;
}

async function projectsNamed(holder: SecretHolder, scope: Scope): Promise<string[]> {
  const { environmentId, composeName } = holder;
  const read = async (): Promise<Projects> => {
    const args = { environmentId, limit: -1, archived: "all" };
    const all = listOf(await readAside("project.list", args, scope)).map(fieldsOf)
      .map(({ id, name, dirName }) => ({ id: String(id), names: [name, dirName] }));
    return { all, readAt: Date.now() };
  };
  const key = keyOf(environmentId, "projects");
  const { all } = await abortable(lately(key, holder, read, scope), scope.signal);
  const letters = (name: unknown): string => String(name).toLowerCase().replace(/[^a-z\d]/g, "");
  return all.filter(({ names }) => names.map(letters).includes(letters(composeName)))
    .map(({ id }) => id);
}

/** What was read before the holder was created may lack the values that it was given. */
async function lately<T extends Facts | Projects>(
  key: string,
  { since = 0 }: SecretHolder,
  read: () => Promise<T>,
  { context: { caller } }: Scope,
): Promise<T> {
  const askedAt = Date.now();
  const cache = fresh.getOrInsertComputed(caller, () => briefCache(MAX_KEPT, FRESH_MS));
  const kept = await cache(key, read);
  const isStale = kept.readAt < askedAt && kept.readAt < since;
  return (isStale ? await cache(`${key} ${since}`, read) : kept) as T;
}

/** Other jobs may wait for the same read, so it does not end with this one. */
async function readAside(id: ActionId, args: Args, scope: Scope): Promise<unknown> {
  try {
    const signal = scope.job.site.closed;
    return await readRaw(id, args, { ...scope, signal, timeoutMs: LOOK_UP_MS });
  } catch (error) {
    // What is gone has no secrets.
    if (error instanceof Failure && error.reason === "not_found") return undefined;
    throw error;
  }
}
