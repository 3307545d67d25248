/**
 * The sample's state: what was recorded from a real Arcane, in a form that writes can change.
 *
 * @module
 */

import recording from "./recording.jsonl" with { type: "text" };

/** A piece of Arcane's JSON. The sample passes most of it through unread. */
// deno-lint-ignore no-explicit-any
export type Data = Record<string, any>;

/** A thing as its list shows it, and as it is inspected. */
export interface Resource {
  summary: Data;
  details: Data;
}

export interface Image extends Resource {
  /** What its program logs before it exits with code 1. */
  crash?: string;
}

export interface LogLine {
  level: "stdout" | "stderr";
  message: string;
}

export interface Container extends Resource {
  /** Oldest first. */
  log: LogLine[];
}

/** Text by path, with no first slash. */
export type Files = Record<string, string>;

export interface Volume {
  summary: Data;
  size: number;
  files: Files;
}

/** One Docker engine, and what its Arcane knows about it. */
export interface Engine {
  containers: Container[];
  images: Image[];
  networks: Resource[];
  volumes: Volume[];
  backups: { summary: Data; files: Files }[];
  /** Each as its `compose` route gives it. */
  projects: Data[];
  /** By project ID: the files beside its Compose file and `.env`. */
  projectFiles: Record<string, Files>;
  /** Absent outside a Swarm. */
  swarm?: { services: Resource[]; tasks: Data[] };
  /** Newest first. */
  activities: Data[];
  /** By tag. The registry also has each of the engine's images that was pulled from it. */
  registry: Record<string, Image>;
  /** By tag: Arcane's last check of the registry. */
  checks: Record<string, Data>;
}

export interface World {
  environments: Data[];
  /** By environment ID. An environment with no engine is unreachable. */
  engines: Record<string, Engine>;
  /** Bearer and refresh tokens that a login gave out. */
  tokens: { access: Set<string>; refresh: Set<string> };
  /** Where the log's last line is dated, so that `since` finds it on any day. */
  startedAt: number;
}

const SHOP_WEB = "registry.example/shop/web";
const CHATTY_LINES = 20_000;

const answers = new Map<string, Data>(
  recording.trim().split("\n").map((line) => JSON.parse(line)).map((it) => [it.path, it.body]),
);

/** A copy of the answer that was recorded for a GET of this path, or a socket's frames. */
export function recorded(path: string): Data | undefined {
  return structuredClone(answers.get(path));
}

export function createWorld(): World {
  const environments: Data[] = recorded("/environments")!.data;
  const online = environments.filter(({ status }) => status === "online");
  const engines = Object.fromEntries(
    online.map(({ id }) => [id, loadEngine(`/environments/${id}`)]),
  );
  publish(engines[0], `${SHOP_WEB}:latest`, { version: "2" });
  publish(engines[0], `${SHOP_WEB}:3`, {
    version: "3",
    crash: "FATAL release 3: migration 0007 failed",
  });
  return {
    environments,
    engines,
    tokens: { access: new Set(), refresh: new Set() },
    startedAt: Date.now(),
  };
}

function loadEngine(base: string): Engine {
  const data = (path: string) => recorded(base + path)?.data;
  const resources = (path: string): Resource[] =>
    data(path).map((summary: Data) => ({ summary, details: data(`${path}/${summary.id}`) }));
  const images = resources("/images");
  const tasks = data("/swarm/tasks");
  const containers = resources("/containers");
  // Compose's hashes cover the registry's address, which the recording has replaced.
  for (const { labels } of containers.flatMap(({ summary, details }) => [summary, details])) {
    delete labels?.["com.docker.compose.config-hash"];
  }
  return {
    containers: containers.map((it) => ({ ...it, log: loadLog(base, it.details) })),
    images,
    networks: resources("/networks"),
    volumes: data("/volumes").map((summary: Data) => ({
      summary,
      size: data("/volumes/sizes").find(({ name }: Data) => name === summary.name).size,
      files: recorded(`${base}/volumes/${summary.name}/browse`) ?? {},
    })),
    backups: [],
    projects: data("/projects").map(({ id }: Data) => data(`/projects/${id}/compose`)),
    projectFiles: {},
    swarm: tasks && { services: resources("/swarm/services"), tasks },
    activities: data("/activities"),
    registry: {},
    checks: {},
  };
}

/** Puts a newer build of one of the engine's images in the registry, under this tag. */
export function publish(
  engine: Engine,
  tag: string,
  { version, crash }: { version: string; crash?: string },
): void {
  const repo = tag.replace(/:[^:/]*$/, "");
  const base = engine.images.find(({ summary }) =>
    summary.repoDigests?.[0]?.startsWith(`${repo}@`)
  )!;
  const { summary, details } = structuredClone(base);
  const identity = {
    id: `sha256:${newId()}`,
    repoTags: [tag],
    repoDigests: [`${repo}@sha256:${newId()}`],
  };
  const labels = { "org.opencontainers.image.version": version };
  engine.registry[tag] = {
    summary: { ...summary, ...identity, repo, tag: tag.slice(repo.length + 1), labels },
    details: { ...details, ...identity },
    crash,
  };
}

function loadLog(base: string, { id, name }: Data): LogLine[] {
  if (name === "chatty") {
    const line = (_: unknown, at: number): LogLine => ({
      level: "stdout",
      message: `line ${at + 1}`,
    });
    return Array.from({ length: CHATTY_LINES }, line);
  }
  const frames = recorded(`${base}/ws/containers/${id}/logs`) as Data[];
  return frames
    .sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp))
    .map(({ level, message }) => ({ level, message }));
}

/** An ID of Docker's kind. */
export function newId(): string {
  return crypto.getRandomValues(new Uint8Array(32)).toHex();
}

export function now(): string {
  return new Date().toISOString();
}
