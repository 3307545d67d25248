/**
 * Reads a listed container's status text. Arcane gives no restart count, and its lists hold
 * health, exit code and uptime only in Docker's words.
 *
 * @module
 */

import type { ListedContainer, Mount } from "../replies/container.ts";

export const PROJECT_LABEL = "com.docker.compose.project";
export const SERVICE_LABEL = "com.docker.compose.service";
export const SWARM_SERVICE_LABEL = "com.docker.swarm.service.name";
const ARCANE_LABELS = ["com.getarcaneapp.arcane", "com.getarcaneapp.arcane.agent"];

export function nameOf(container: ListedContainer): string {
  return container.names[0] ?? container.id;
}

export function exitCodeOf({ status }: ListedContainer): number | undefined {
  const code = /^(?:Exited|Restarting) \((-?\d+)\)/.exec(status)?.[1];
  return code === undefined ? undefined : Number(code);
}

/**
 * The least that it has been up, in seconds: Arcane 2.0 repeats an old list until a container
 * changes. Docker stops counting seconds after a minute, and that is Infinity.
 */
export function uptimeOf({ status }: ListedContainer): number {
  if (status.startsWith("Up Less than a second")) return 0;
  return Number(/^Up (\d+) second/.exec(status)?.[1] ?? Infinity);
}

export function healthOf({ status }: ListedContainer): string | undefined {
  return /\((?:health: )?(healthy|unhealthy|starting)\)/.exec(status)?.[1];
}

/** Such as `running`, `running, unhealthy` or `restarting, exit 1`. */
export function stateOf(container: ListedContainer): string {
  const exitCode = exitCodeOf(container);
  const health = healthOf(container);
  if (exitCode !== undefined) return `${container.state}, exit ${exitCode}`;
  if (health === "starting") return `${container.state}, health check pending`;
  return health ? `${container.state}, ${health}` : container.state;
}

export function isFailing(container: ListedContainer): boolean {
  if (container.state === "exited") return exitCodeOf(container) !== 0;
  return ["restarting", "dead"].includes(container.state) || healthOf(container) === "unhealthy";
}

/** Docker counts a paused or restarting container as running: it can't be pruned. */
export function isAlive({ state }: ListedContainer): boolean {
  return ["running", "paused", "restarting"].includes(state);
}

/** Arcane itself, or its agent. */
export function isArcane({ labels = {}, redeployDisabled }: ListedContainer): boolean {
  return redeployDisabled ||
    ARCANE_LABELS.some((label) => /^(true|1|yes|on)$/i.test(labels[label]));
}

export function volumesOf({ mounts }: Pick<ListedContainer, "mounts">): string[] {
  return mounts.flatMap(({ type, name }) => type === "volume" && name ? [name] : []);
}

export function anonymousMounts({ mounts }: Pick<ListedContainer, "mounts">): Mount[] {
  return mounts.filter(({ type, name = "" }) => type === "volume" && hasGeneratedName(name));
}

export function hasGeneratedName(volumeName: string): boolean {
  return /^[0-9a-f]{64}$/.test(volumeName);
}
