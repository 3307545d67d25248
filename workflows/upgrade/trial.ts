/** Deploys a project and judges it against how it was doing before. @module */

import * as z from "zod";
import type { Reply } from "../../api/request.ts";
import { Failure } from "../../base/failure.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf, read, wasDenied } from "../calls.ts";
import type { LoadedProject } from "../compose/load.ts";
import { isFailing, stateOf } from "../container/status.ts";
import { type Member, membersOf } from "../deploy/containers.ts";
import type { DeployForecast } from "../deploy/forecast.ts";
import { restartedBetween } from "../deploy/restarts.ts";
import { deployAndWatch } from "../deploy/verify.ts";
import { watchContainers } from "../deploy/watch.ts";
import { endOfLog } from "../logs/logs.ts";
import { CONTAINERS, type ListedContainer } from "../replies/container.ts";
import { flag, list, maybeText, text } from "../replies/source.ts";
import { unlessEmpty } from "../wording.ts";
import { doubtAbout, gaveUpWaiting, HEALTH_PATIENCE_MS } from "./health.ts";

const LOG_LINES = 5;
const MAX_LINE_CHARS = 300;
const HEALTH_POLL_MS = 5000;
const NOT_YET_HEALTHY = /has not passed its health check yet/;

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
  const up = (): Promise<Reply | Failure> => outcomeOf(call, call.bare("project.up", params));
  const until = performance.now() + (seconds === 0 ? 0 : HEALTH_PATIENCE_MS);
  let began = performance.now();
  const secondsSince = (time: number): number => Math.round((performance.now() - time) / 1000);
  let early: Settled | undefined;

  async function send(): Promise<Reply> {
    let reply = await up();
    began = performance.now();
    await onceSent?.(call);
    if (gaveUpWaiting(reply)) {
      early = await settle(call, baseline, until, dependants(baseline));
      // What depends on the slow service has not been started.
      if (!early.fault) reply = await up();
      if (gaveUpWaiting(reply)) return { data: null };
    }
    if (reply instanceof Failure) throw reply;
    return reply;
  }

  const options = { forecast, excused: baseline.excused, seconds };
  const watch = await outcomeOf(call, deployAndWatch(unhurried, send, options));
  if (!(watch instanceof Failure)) {
    const { fault, waited } = early?.fault ? early : await settle(call, baseline, until);
    const warnings = watch.warnings.filter((line) => !waited || !NOT_YET_HEALTHY.test(line));
    return { fault, seconds: waited ? secondsSince(began) : watch.seconds, warnings };
  }
  if (watch.changed === "unknown" && watch.reason !== "arcane_error" || wasDenied(watch)) {
    throw watch;
  }
  const fault = early?.fault ?? faultOf(watch, baseline);
  return { fault, seconds: secondsSince(began), warnings: watch.warnings };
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
    log: shown(lines, healthCheck),
  };
}

interface Settled {
  fault?: Fault;
  waited: boolean;
}

/** Compose stops these while what they depend on is replaced, and starts them last. */
function dependants({ loaded }: Baseline): string[] {
  return loaded.model.services.flatMap(({ name, dependsOn }) =>
    Object.keys(dependsOn).length ? name : []
  );
}

/** Looks until a service has failed or every health check has passed, or else until that time. */
async function settle(
  call: WorkflowCall,
  baseline: Baseline,
  until: number,
  waiting: string[] = [],
): Promise<Settled> {
  for (let waited = false;; waited = true) {
    const members = await runningBefore(call, baseline);
    // One that is not started yet waits for a slow one. The watch has the last word on it.
    const started = members.filter(({ service, container: { state } }) =>
      state !== "created" && !(state === "exited" && waiting.includes(service))
    );
    const fault = await faultAmong(call, started.filter(isBroken));
    if (fault) return { fault, waited };
    const doubts = await Promise.all(members.map(({ container }) => doubtAbout(call, container)));
    if (!doubts.some(Boolean)) return { waited };
    if (performance.now() >= until) {
      const failing = members.filter((_, at) => waited && doubts[at]?.hasFailed);
      return { fault: await faultAmong(call, failing, ", and its check still fails"), waited };
    }
    call.progress(`${baseline.loaded.project.name}: waiting for a health check to pass`);
    await call.wait(HEALTH_POLL_MS);
  }
}

/** What one look shows to be wrong with the services that ran before. */
export async function faultNow(call: WorkflowCall, baseline: Baseline): Promise<Fault | undefined> {
  return await faultAmong(call, (await runningBefore(call, baseline)).filter(isBroken));
}

/** The present containers of the services that ran before. */
async function runningBefore(call: WorkflowCall, { loaded, running }: Baseline): Promise<Member[]> {
  return membersOf(loaded, await read(call, CONTAINERS))
    .filter(({ service, isOneOff }) => !isOneOff && running.includes(service));
}

function isBroken({ container }: Member): boolean {
  return container.state !== "running" || isFailing(container);
}

async function faultAmong(
  call: WorkflowCall,
  broken: Member[],
  remark = "",
): Promise<Fault | undefined> {
  if (!broken.length) return;
  const [{ container: first }] = broken;
  const [lines = [], doubt] = await Promise.all([
    endOfLog(call, first.id, LOG_LINES),
    doubtAbout(call, first),
  ]);
  const states = broken.map(({ service, container }) => `${service} - ${stateOf(container)}`);
  return {
    why: [...new Set(states)].join("; ") + remark,
    services: broken.map(({ service }) => service),
    log: shown(lines, doubt?.output),
  };
}

function shown(log: string[], healthCheck?: string): string[] | undefined {
  const lines = [...log.slice(-LOG_LINES), ...healthCheck ? [`(health check) ${healthCheck}`] : []];
  return unlessEmpty(lines.map((line) => clip(oneLine(line), MAX_LINE_CHARS)));
}
