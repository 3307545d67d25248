/**
 * The parts of Arcane's replies that workflows read. Go leaves out zero values and writes an empty
 * list as `null`, so much is optional.
 *
 * @module
 */

export type Labels = Record<string, string> | null;

export interface ListedContainer {
  id: string;
  names: string[];
  image: string;
  imageId: string;
  /** Seconds since 1970. */
  created: number;
  state: string;
  /** Docker's words, such as `Up 5 seconds (unhealthy)`: all that a list tells of health. */
  status: string;
  labels?: Labels;
  mounts?: { type: string; name?: string }[] | null;
  networkSettings?: { networks?: Record<string, unknown> | null };
}

export interface Container {
  id: string;
  name: string;
  image: string;
  state: {
    status: string;
    exitCode?: number;
    startedAt?: string;
    finishedAt?: string;
    health?: { status: string; failingStreak?: number; log?: { output?: string }[] | null };
  };
  config?: { healthcheck?: { test?: string[] } };
  hostConfig?: { restartPolicy?: string };
  labels?: Labels;
}

export interface Image {
  id: string;
  repoTags: string[] | null;
  repoDigests: string[] | null;
  /** Seconds since 1970. */
  created: number;
  size: number;
}

export interface Volume {
  name: string;
  driver: string;
  options?: Labels;
  labels?: Labels;
}

export interface Network {
  id: string;
  name: string;
  driver: string;
  scope: string;
  created: string;
  isDefault: boolean;
}

/** One container of a Compose service, or the service alone when it has none. */
export interface ProjectService {
  name: string;
  image: string;
  status: string;
  containerId?: string;
  /** Absent for a container whose service is not in the file, or is in an inactive profile. */
  serviceConfig?: {
    image?: string;
    build?: unknown;
    pull_policy?: string;
    profiles?: string[];
    provider?: unknown;
    scale?: number;
    deploy?: { replicas?: number };
  };
}

export interface Project {
  id: string;
  name: string;
  serviceCount: number;
  runningCount: number;
  runtimeServices?: ProjectService[] | null;
  composeContent?: string;
  envContent?: string;
  gitOpsManagedBy?: string;
}

export interface ListedSwarmService {
  id: string;
  name: string;
  mode: string;
  replicas: number;
  runningReplicas: number;
  networks?: string[] | null;
}

export interface SwarmService {
  id: string;
  spec: {
    TaskTemplate?: { ContainerSpec?: { Image?: string } };
    Mode?: { Replicated?: { Replicas?: number } };
  };
  updateStatus?: { State?: string; Message?: string };
}

export interface SwarmTask {
  id: string;
  currentState: string;
  error?: string;
  createdAt: string;
}

export interface Activity {
  metadata?: Record<string, unknown>;
}

export interface Backup {
  id: string;
  size: number;
  createdAt: string;
  activityId?: string;
  status?: string;
  error?: string;
}
