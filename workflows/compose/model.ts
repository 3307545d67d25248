/** A Compose project with every short form spelt out and every variable filled in. @module */

import type { Fields } from "../../base/json.ts";

export interface Port {
  /** Absent for every address. */
  hostIp?: string;
  /** A port or a range such as `8000-8010`. Absent when Docker picks one. */
  published?: string;
  target: number;
  protocol: string;
}

export interface ServiceMount {
  /** `volume`, `bind`, `tmpfs` or a rarer one. */
  type: string;
  /** A key of the project's `volumes`, or a path. Absent for an anonymous volume. */
  source?: string;
  target: string;
  readOnly: boolean;
}

export interface Dependency {
  condition: string;
  required: boolean;
  /** The service is restarted along with this dependency. */
  restart: boolean;
}

export interface Service {
  name: string;
  /** False when it is behind a profile that Arcane does not turn on. */
  isActive: boolean;
  profiles: string[];
  image?: string;
  /** The folder or address that it is built from. */
  buildContext?: string;
  pullPolicy?: string;
  containerName?: string;
  replicas: number;
  restart?: string;
  command?: string[];
  entrypoint?: string[];
  /** With what its `envFiles` give, where they could be read. */
  environment: Record<string, string>;
  envFiles: string[];
  labels: Record<string, string>;
  ports: Port[];
  mounts: ServiceMount[];
  /** By key of the project's `networks`. Empty with a `networkMode`. */
  networks: Record<string, { aliases: string[]; ipv4Address?: string }>;
  networkMode?: string;
  /** With the services that `links`, `volumes_from` and `network_mode` name. */
  dependsOn: Record<string, Dependency>;
  /** The command, in Docker's form: `["CMD-SHELL", "…"]`. Absent when there is none or it is off. */
  healthcheck?: { test: string[] };
  /** Every key, for those that have no field above. Arcane's own reading where `isResolved`. */
  definition: Fields;
  /** Arcane read it, so it holds all that a deploy would use, global variables included. */
  isResolved: boolean;
  /** Arcane's reading, with an unsaved edit laid over it. */
  isEdited?: boolean;
}

/** A top-level volume or network. */
export interface Resource {
  /** Docker's name for it. */
  name: string;
  external: boolean;
  driver?: string;
  options: Record<string, string>;
  labels: Record<string, string>;
  definition: Fields;
}

/** A `${NAME}` with no default, for which the files give no value. */
export interface UnsetVariable {
  name: string;
  /** Where it is used, such as `["services", "db", "environment", "PASSWORD"]`. */
  path: string[];
  /** It is written `${NAME:?…}`, so Compose refuses the file. */
  isRequired: boolean;
}

export interface ComposeModel {
  /** What Compose calls the project: the label on its containers, and its volumes' prefix. */
  name: string;
  /** The files' top-level `name`, as written but for variables. */
  declaredName?: string;
  /** Sorted by name, the inactive ones included. */
  services: Service[];
  volumes: Record<string, Resource>;
  networks: Record<string, Resource>;
  /** The files behind top-level `secrets` and `configs`. */
  mountedFiles: string[];
  /** The values of `.env`, as Compose computes them. */
  variables: Map<string, string>;
  /** Every variable that the Compose files name. */
  usedVariables: Set<string>;
  unset: UnsetVariable[];
  /** The variables of `.env` that lose a part to an unset `$name` in their value. */
  cut: string[];
  /** Included, extended and `env_file` files that could not be read, relative to the project. */
  unread: string[];
  /** Why the files can't be read as Compose files. The rest then holds what Arcane gave, if any. */
  error?: string;
}

export function activeServices({ services }: ComposeModel): Service[] {
  return services.filter(({ isActive }) => isActive);
}

/** Docker's name of the volume behind a mount, unless that is anonymous or no volume. */
export function volumeNameOf(model: ComposeModel, mount: ServiceMount): string | undefined {
  if (mount.type !== "volume" || !mount.source) return undefined;
  return model.volumes[mount.source]?.name ?? `${model.name}_${mount.source}`;
}

export function networkNameOf(model: ComposeModel, key: string): string {
  return model.networks[key]?.name ?? `${model.name}_${key}`;
}

/** Compose drops what it does not allow in a name, so `My Shop` and `myshop` are one project. */
export function asComposeName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d_-]/g, "").replace(/^[_-]+/, "");
}
