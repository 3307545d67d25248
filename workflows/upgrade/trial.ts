/** Deploys a project and judges it against how it was doing before. @module */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, wasDenied } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { isFailing, stateOf } from "../container/status.ts";
import { membersOf } from "../deploy/containers.ts";
import type { DeployForecast } from "../deploy/forecast.ts";
import { restartedBetween } from "../deploy/restarts.ts";
import { deployAndWatch } from "../deploy/verify.ts";
import { watchContainers } from "../deploy/watch.ts";
import { endOfLog } from "../logs/logs.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { flag, list, maybeText, text } from "../replies/source.ts";
import { unlessEmpty } from "../wording.ts";

const LOG_LINES = 5;
const MAX_LINE_CHARS = 300;

const details = z.object({
  services: list(z.object({ service: text, state: text, failed: flag })),
  logs: list(z.object({ healthCheck: maybeText, lines: list(z.string()) })),
}).catch({ services: [], logs: [] });

export interface Baseline {
  loaded: LoadedProject;
  /** The services that were failing, and are not blamed on the upgrade. */
  excused: string[];
  /** The services that ran. For them, an exit with code 0 is a failure too. */
  running: string[];
}

export interface Fault {
  why: string;
  /** The services that failed, if it was any one's doing. */
  services: string[];
  log?: string[];
}

export interface Trial {
  fault?: Fault;
  seconds?: number;
  warnings: string[];
}

/** A container in a restart loop shows as running now and then, so a young one is watched briefly. */
export async function baselineOf(
  call: WorkflowCall,
  loaded: LoadedProject,
  earlier: ListedContainer[],
): Promise<Baseline> {
  const members = membersOf(loaded, earlier).filter(({ isOneOff }) => !isOneOff);
  const targets = members.map(({ service, container }) => ({
    name: service,
    containerId: container.id,
    wasFailing: isFailing(container),
  }));
  const brief = call.with({ args: { ...call.args, watchSeconds: undefined } });
  const seen = (await watchContainers(brief, targets))?.containers ?? [];
  const restarted = restartedBetween(earlier, seen.flatMap(({ container }) => container ?? []));
  const excused = seen
    .filter(({ failed, target }) =>
      failed || target.wasFailing || restarted.includes(target.containerId!)
    )
    .map(({ name }) => name);
  const running = seen
    .filter(({ name, container }) => container?.state === "running" && !excused.includes(name))
    .map(({ name }) => name);
  return { loaded, excused, running };
}

/**
 * `onceSent` runs when Arcane has answered, before the watch. It throws, rather than give a fault,
 * when the state of the services is not known or the deploy was never sent.
 */
export async function tryDeploy(
  call: WorkflowCall,
  baseline: Baseline,
  forecast: DeployForecast | undefined,
  seconds: number | undefined,
  onceSent?: (call: WorkflowCall) => Promise<void>,
): Promise<Trial> {
  const params = { projectId: call.args.projectId, pullPolicy: "missing" };
  const unhurried = call.with({ args: { ...call.args, watchSeconds: undefined } });
  let began = performance.now();
  async function send(): ReturnType<WorkflowCall["send"]> {
    const reply = await outcomeOf(call, call.bare("project.up", params));
    began = performance.now();
    await onceSent?.(call);
    if (reply instanceof Failure) throw reply;
    return reply;
  }
  const options = { forecast, excused: baseline.excused, seconds };
  const watch = await outcomeOf(call, deployAndWatch(unhurried, send, options));
  if (!(watch instanceof Failure)) {
    const fault = await faultNow(call, baseline);
    return { fault, seconds: watch.seconds, warnings: watch.warnings };
  }
  if (watch.changed === "unknown" && watch.reason !== "arcane_error" || wasDenied(watch)) {
    throw watch;
  }
  const watched = Math.round((performance.now() - began) / 1000);
  return { fault: faultOf(watch, baseline), seconds: watched, warnings: watch.warnings };
}

function faultOf(failure: Failure, { excused }: Baseline): Fault {
  const { services, logs } = details.parse(failure.data);
  const failed = services.filter(({ service, failed }) => failed && !excused.includes(service));
  // Those that never started were only waiting for another.
  const broken = failed.filter(({ state }) => !/^(created|has no container)/.test(state));
  const states = new Set(broken.map(({ service, state }) => `${service} - ${state}`));
  const [{ lines = [], healthCheck = undefined } = {}] = logs;
  return {
    why: [...states].join("; ") || oneLine(failure.message.split("\n")[0]),
    services: broken.map(({ service }) => service),
    log: shown([
      ...lines.slice(-LOG_LINES),
      ...healthCheck ? [`(health check) ${healthCheck}`] : [],
    ]),
  };
}

/** What one look shows to be wrong with the services that ran before. */
export async function faultNow(
  call: WorkflowCall,
  { loaded, running }: Baseline,
): Promise<Fault | undefined> {
  const members = membersOf(loaded, await read(call, CONTAINERS)).filter((one) => !one.isOneOff);
  const broken = members.filter(({ service, container }) =>
    running.includes(service) && (container.state !== "running" || isFailing(container))
  );
  if (!broken.length) return;
  const states = new Set(
    broken.map(({ service, container }) => `${service} - ${stateOf(container)}`),
  );
  return {
    why: [...states].join("; "),
    services: broken.map(({ service }) => service),
    log: shown(await endOfLog(call, broken[0].container.id, LOG_LINES) ?? []),
  };
}

function shown(lines: string[]): string[] | undefined {
  return unlessEmpty(lines.map((line) => clip(oneLine(line), MAX_LINE_CHARS)));
}
