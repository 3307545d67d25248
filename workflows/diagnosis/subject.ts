/** One service or container, from whatever is known of it: saved, listed, inspected, logged. @module */

import { type ComposeModel, networkNameOf, type Service } from "../compose/model.ts";
import { exitCodeOf, healthOf, nameOf } from "../container/status.ts";
import type { Container, ListedContainer } from "../replies/container.ts";
import { type LogLine, presentLines, presentSigns } from "./present.ts";
import type { Sign, SignKind } from "./signs.ts";

const KILLED = 137;
/** A clean end, Ctrl-C and SIGTERM. */
const CALM_EXITS = [0, 130, 143];

export type Condition =
  | "absent"
  | "unstarted"
  | "running"
  | "unhealthy"
  | "looping"
  | "crashed"
  | "stopped"
  | "paused";

export interface Observation {
  name: string;
  saved?: Service;
  listed?: ListedContainer;
  inspected?: Container;
  /** Before a deploy, the container that it has now. The rest tells of the one that it will have. */
  present?: ListedContainer;
  log?: LogLine[];
  /** The same log as a caller would get it. */
  printed?: { lines: string[]; incomplete?: string };
  /** It shows as running between two crashes. */
  loops?: boolean;
  /** Its end came with a stop, so exit code 137 is no crash. */
  wasStopped?: boolean;
}

export interface Subject extends Observation {
  condition: Condition;
  exitCode?: number;
  /** The container's variables, or the saved ones where it was not inspected. */
  environment: Record<string, string>;
  /** With its entrypoint. */
  command: string[];
  networkMode?: string;
  /** By Docker's names. */
  networks: string[];
  /** The lines of its log that speak of the present, oldest first. */
  lines: LogLine[];
  /** The faults in those lines, newest first. */
  signs: Sign[];
}

export function subjectOf(seen: Observation, now: number, model?: ComposeModel): Subject {
  const { saved, listed, inspected, log = [] } = seen;
  const state = inspected?.state.status ?? listed?.state;
  const exitCode = state === "running"
    ? undefined
    : inspected
    ? inspected.state.exitCode ?? 0
    : listed && exitCodeOf(listed);
  const condition = conditionOf(seen, state, exitCode);
  const hasEnded = condition === "looping" || condition === "crashed";
  const startedAt = Date.parse(inspected?.state.startedAt ?? "") || undefined;
  const run = {
    startedAt,
    hasEnded,
    loops: condition === "looping",
    isRunning: state === "running",
  };
  const lines = presentLines(log, run, now);
  const container = inspected ?? listed;
  const config = inspected?.config;
  return {
    ...seen,
    condition,
    exitCode,
    environment: config ? variablesOf(config.env) : saved?.environment ?? {},
    command: config
      ? [...config.entrypoint, ...config.cmd]
      : saved?.command
      ? [...saved.entrypoint ?? [], ...saved.command]
      : listed?.command.split(" ") ?? saved?.entrypoint ?? [],
    networkMode: container
      ? listed?.hostConfig?.networkMode ?? inspected?.hostConfig?.networkMode
      : saved?.networkMode,
    networks: container
      ? Object.keys(container.networkSettings?.networks ?? {})
      : Object.keys(saved?.networks ?? {}).map((key) => model ? networkNameOf(model, key) : key),
    lines,
    // What was stopped on purpose complains as its neighbours go.
    signs: condition === "stopped" && exitCode !== 0 ? [] : presentSigns(lines, hasEnded),
  };
}

function conditionOf(seen: Observation, state?: string, exitCode = 0): Condition {
  if (!state) return "absent";
  if (state === "created") return "unstarted";
  if (state === "paused") return "paused";
  if (state === "restarting" || seen.loops) return "looping";
  if (state === "running") return healthStatusOf(seen) === "unhealthy" ? "unhealthy" : "running";
  const isCalm = CALM_EXITS.includes(exitCode) || exitCode === KILLED && seen.wasStopped;
  return isCalm && state !== "dead" ? "stopped" : "crashed";
}

export function healthStatusOf({ inspected, listed }: Observation): string | undefined {
  return inspected ? inspected.state.health?.status : listed && healthOf(listed);
}

function variablesOf(entries: string[]): Record<string, string> {
  return Object.fromEntries(
    entries.filter((entry) => entry.includes("=")).map((entry) => entry.split(/=(.*)/s, 2)),
  );
}

export function isUp({ condition }: Subject): boolean {
  return condition === "running" || condition === "unhealthy";
}

export function hasCrashed({ condition }: Subject): boolean {
  return condition === "looping" || condition === "crashed";
}

export function isFailing(subject: Subject): boolean {
  return hasCrashed(subject) || subject.condition === "unhealthy";
}

export function signOf({ signs }: Subject, ...kinds: SignKind[]): Sign | undefined {
  return signs.find(({ kind }) => kinds.includes(kind));
}

export function containerNameOf({ listed, inspected, saved }: Observation): string | undefined {
  return (listed ? nameOf(listed) : inspected?.name ?? saved?.containerName)?.replace(/^\//, "");
}

/** Whether an activity's resource is its container, which Arcane records as it was asked for. */
export function isKnownAs(seen: Observation, given: string): boolean {
  return containerNameOf(seen) === given ||
    given.length >= 12 && containerOf(seen)?.id.startsWith(given) === true;
}

export function containerOf(seen: Observation): Container | ListedContainer | undefined {
  return seen.inspected ?? seen.listed;
}

/** Such as `has exited with code 1`. */
export function stateInWords({ condition, exitCode }: Subject): string {
  return {
    absent: "has no container",
    unstarted: "has never started",
    running: "is running",
    unhealthy: "is unhealthy",
    looping: `keeps restarting${exitCode ? ` (exit ${exitCode})` : ""}`,
    crashed: `has exited with code ${exitCode}`,
    stopped: `is stopped (exit ${exitCode})`,
    paused: "is paused",
  }[condition];
}

/** Such as `running, healthy` or `exited, exit 1`. */
export function stateOf(subject: Subject): string {
  const { condition, exitCode, inspected, listed } = subject;
  if (condition === "absent") return "no container";
  const state = condition === "looping" ? "restarting" : inspected?.state.status ?? listed!.state;
  const hasExit = exitCode !== undefined && !["unstarted", "paused"].includes(condition);
  const detail = hasExit ? `exit ${exitCode}` : isUp(subject) && healthStatusOf(subject);
  return detail ? `${state}, ${detail}` : state;
}
