/**
 * Just enough Compose for the sample: each service's image, variables, restart policy, ports and
 * volumes, in their short forms.
 *
 * @module
 */

import { parse } from "yaml";
import { findImage } from "./images.ts";
import { ensureVolume } from "./volumes.ts";
import { removeContainers, startContainer } from "./containers.ts";
import { type Container, type Data, type Engine, newId, now } from "./world.ts";

export interface Service {
  name: string;
  /** As Arcane gives it, with its keys in Arcane's order. */
  config: Data;
}

const PROJECT_LABEL = "com.docker.compose.project";
export const SERVICE_LABEL = "com.docker.compose.service";

export function servicesOf({ composeContent = "", envContent = "" }: Data): Service[] {
  const variables = new Map<string, string>();
  for (const [, name, value] of envContent.matchAll(/^(?:export )?(\w+)=(.*)$/gm)) {
    variables.set(name, unquote(value));
  }
  const filled = (_: unknown, value: unknown): unknown =>
    typeof value === "string"
      ? value.replace(
        /\$\{(\w+)(?::?-([^}]*))?\}/g,
        (_, name, other = "") => variables.get(name) ?? other,
      )
      : value;
  try {
    const { services } = parse(composeContent, filled, { merge: true, logLevel: "error" });
    return Object.entries<Data>(services).map(([name, own]) => ({ name, config: configOf(own) }));
  } catch {
    return [];
  }
}

function configOf({ image = "", build, environment, ports, restart, labels, volumes }: Data): Data {
  return {
    build: typeof build === "string" ? { context: build } : build,
    command: null,
    entrypoint: null,
    environment: asMap(environment),
    image,
    labels: asMap(labels),
    networks: { default: null },
    ports: ports?.map((port: unknown) => {
      const [target, published, host_ip] = String(port).split(":").reverse();
      return { mode: "ingress", host_ip, target: Number(target), published, protocol: "tcp" };
    }),
    restart,
    volumes: volumes?.map((volume: string) => {
      const [source, target] = String(volume).split(":");
      return /^[./]/.test(source)
        ? { type: "bind", source, target }
        : { type: "volume", source, target, volume: {} };
    }),
  };
}

function asMap(given?: Data | string[]): Record<string, string> | undefined {
  const pairs = Array.isArray(given)
    ? given.map((pair) => pair.split(/=(.*)/s))
    : Object.entries(given ?? {});
  return given &&
    Object.fromEntries(pairs.map(([name, value]) => [name, String(value ?? "")]).sort());
}

function unquote(value: string): string {
  return value.trim().replace(/^(["'])(.*)\1$/, "$2");
}

export function containersOf(engine: Engine, project: Data): Container[] {
  return engine.containers.filter(({ summary }) => summary.labels[PROJECT_LABEL] === project.name);
}

export function containerOf(
  engine: Engine,
  project: Data,
  service: Service,
): Container | undefined {
  return containersOf(engine, project)
    .find(({ summary }) => summary.labels[SERVICE_LABEL] === service.name);
}

/** Starts a service whose image is on the engine, in a new container if it changed or if forced. */
export function deploy(engine: Engine, project: Data, service: Service, recreate: boolean): void {
  const old = containerOf(engine, project, service);
  const fresh = newContainer(engine, project, service, old);
  const setUp = ({ details }: Container) =>
    [details.image, details.imageId, details.config.env.toSorted()].join();
  if (old && !recreate && setUp(old) === setUp(fresh)) {
    if (!old.details.state.running) startContainer(old);
    return;
  }
  if (old) removeContainers(engine, [old]);
  engine.containers.unshift(fresh);
  startContainer(fresh);
}

function newContainer(engine: Engine, project: Data, service: Service, old?: Container): Container {
  const { image: reference, environment = {}, labels, restart, volumes = [] } = service.config;
  const { details: image, crash } = findImage(engine, reference)!;
  const name = `${project.name}-${service.name}-1`;
  const variables = Object.entries(environment).map((pair) => pair.join("="));
  const shared = {
    id: newId(),
    image: reference,
    imageId: image.id,
    labels: { ...labels, [PROJECT_LABEL]: project.name, [SERVICE_LABEL]: service.name },
    ports: old?.summary.ports ?? [],
    networkSettings: old?.summary.networkSettings ??
      { networks: { [`${project.name}_default`]: {} } },
    mounts: volumes.map(({ type, source, target: destination }: Data) => {
      if (type === "bind") return { type, source, destination, rw: true };
      const { name } = ensureVolume(engine, `${project.name}_${source}`).summary;
      return { type, name, destination, rw: true };
    }),
  };
  const keptLog = old?.details.state.exitCode ? [] : old?.log ?? [];
  return {
    summary: { ...shared, names: [name], created: Math.floor(Date.now() / 1000) },
    details: {
      ...shared,
      name,
      created: now(),
      state: crash ? { exitCode: 1 } : {},
      hostConfig: { restartPolicy: restart ?? "no" },
      config: { ...image.config, env: [...variables, ...image.config.env ?? []] },
      composeInfo: { projectName: project.name, serviceName: service.name },
    },
    log: crash ? [{ level: "stderr", message: crash }] : keptLog,
  };
}
