/**
 * Just enough Compose for the sample: each service's image, environment map and named volumes,
 * from block-style YAML indented by two spaces.
 *
 * @module
 */

import { findImage } from "./images.ts";
import { ensureVolume } from "./volumes.ts";
import { removeContainers, startContainer } from "./containers.ts";
import { type Container, type Data, type Engine, newId, now } from "./world.ts";

export interface Service {
  name: string;
  image: string;
  environment: Record<string, string>;
  volumes: { source: string; target: string }[];
}

const PROJECT_LABEL = "com.docker.compose.project";
export const SERVICE_LABEL = "com.docker.compose.service";

export function servicesOf({ composeContent = "", envContent = "" }: Data): Service[] {
  const variables = new Map<string, string>();
  for (const [, name, value] of envContent.matchAll(/^(?:export )?(\w+)=(.*)$/gm)) {
    variables.set(name, unquote(value));
  }
  const text = composeContent.replace(
    /\$\{(\w+)\}/g,
    (_: string, name: string) => variables.get(name) ?? "",
  );

  const services: Service[] = [];
  const keys: string[] = [];
  for (const [, indent, key, value] of text.matchAll(/^( *)(?:- )?([\w.-]+):(.*)$/gm)) {
    const depth = indent.length / 2;
    keys[depth] = key;
    if (keys[0] !== "services") continue;
    if (depth === 1) services.push({ name: key, image: "", environment: {}, volumes: [] });
    const service = services.at(-1);
    if (!service) continue;
    if (depth === 2 && key === "image") service.image = unquote(value);
    if (depth === 3 && keys[2] === "environment") service.environment[key] = unquote(value);
    if (depth === 3 && keys[2] === "volumes") service.volumes.push({ source: key, target: value });
  }
  return services;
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
  const setUp = ({ details }: Container) => [details.imageId, details.config.env.toSorted()].join();
  if (old && !recreate && setUp(old) === setUp(fresh)) {
    if (!old.details.state.running) startContainer(old);
    return;
  }
  if (old) removeContainers(engine, [old]);
  engine.containers.unshift(fresh);
  startContainer(fresh);
}

function newContainer(engine: Engine, project: Data, service: Service, old?: Container): Container {
  const image = findImage(engine, service.image)!.details;
  const name = `${project.name}-${service.name}-1`;
  const variables = Object.entries(service.environment).map((pair) => pair.join("="));
  const shared = {
    id: newId(),
    image: service.image,
    imageId: image.id,
    labels: { [PROJECT_LABEL]: project.name, [SERVICE_LABEL]: service.name },
    ports: old?.summary.ports ?? [],
    networkSettings: { networks: { [`${project.name}_default`]: {} } },
    mounts: service.volumes.map(({ source, target }) => {
      const { name } = ensureVolume(engine, `${project.name}_${source}`).summary;
      return { type: "volume", name, destination: target, rw: true };
    }),
  };
  return {
    summary: { ...shared, names: [name], created: Math.floor(Date.now() / 1000) },
    details: {
      ...shared,
      name,
      created: now(),
      state: {},
      config: { ...image.config, env: [...variables, ...image.config.env ?? []] },
      composeInfo: { projectName: project.name, serviceName: service.name },
    },
    log: old?.log ?? [],
  };
}
