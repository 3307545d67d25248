/** `container.diagnose`: why a container fails, with its state, health and the end of its log. @module */

import { timeless } from "../../api/live/log_fold.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read, tryRead } from "../calls.ts";
import { type LoadedProject, loadProject } from "../compose/load.ts";
import { asComposeName } from "../compose/model.ts";
import { cameBackLately, lastExitOf, observe } from "../container/restart_loop.ts";
import { isFailing, nameOf, stateOf } from "../container/status.ts";
import { CONTAINER, type Container, CONTAINERS } from "../replies/container.ts";
import { PROJECTS } from "../replies/project.ts";
import { unlessEmpty } from "../wording.ts";
import type { Facts } from "./facts.ts";
import { findingsOf } from "./findings.ts";
import { gather } from "./gather.ts";
import { linksOf } from "./links.ts";
import { composeProjectOf, servicesOf } from "./members.ts";

import { type Ranked, rankedLeads } from "./rules.ts";
import type { Observation } from "./subject.ts";
import { FOLDER_LABEL } from "../project/names.ts";

const LOG_LINES = 20;
const LINES_BESIDE_FINDINGS = 5;

const EXIT_MEANINGS: Record<number, string> = {
  126: "its command can't be run",
  127: "its command was not found",
  137: "killed: out of memory, or by a stop that it ignored",
  139: "segmentation fault",
  143: "told to stop",
};

export async function diagnoseContainer(call: WorkflowCall): Promise<Output> {
  const { containerId } = call.args;
  const { container, restarting } = await observe(
    call,
    () => read(call, CONTAINER, { containerId }),
  );
  const project = composeProjectOf(container);
  const [containers, saved] = await Promise.all([
    tryRead(call, CONTAINERS),
    project ? savedProjectOf(call, container, project) : undefined,
  ]);
  const listed = containers?.find(({ id }) => id === container.id);
  const members = containers?.filter((one) => project && composeProjectOf(one) === project) ?? [];
  const seen = listed && project ? servicesOf(members, saved, listed.id) : [];
  const focus: Observation = seen.find((one) => one.listed === listed) ??
    { name: container.name, listed };
  if (!seen.includes(focus)) seen.push(focus);
  Object.assign(focus, { inspected: container, loops: restarting });
  const { facts } = await gather(call, { saved, containers, seen, focus });

  const findings = await findingsOf(call, leadsAbout(focus.name, facts));
  const { state } = container;
  const siblings = members.filter((one) => one !== listed && isFailing(one));
  const ended = ["exited", "restarting", "dead"].includes(state.status);
  const exitCode = ended ? state.exitCode ?? 0 : undefined;
  const data = {
    findings,
    name: container.name,
    image: container.image,
    state: focus.loops ? "restarting" : state.status,
    exitCode,
    exitMeaning: exitCode === undefined ? undefined : EXIT_MEANINGS[exitCode],
    lastExit: lastExitOf(container),
    restartPolicy: container.hostConfig?.restartPolicy,
    health: healthOf(container),
    log: state.status === "created"
      ? "no lines"
      : focus.printed && endOf(focus.printed, findings.length ? LINES_BESIDE_FINDINGS : LOG_LINES),
    siblingsInTrouble: unlessEmpty(siblings.map((one) => `${nameOf(one)} - ${stateOf(one)}`)),
  };
  if (state.status === "created" && !findings.length) {
    const params = { containerId: container.name, environmentId: call.args.environmentId };
    const warning = "It has never run, and Arcane does not say why. The error of a start would.";
    return { data, warnings: [warning], next: [{ action: "container.start", params }] };
  }
  const warnings = !focus.loops && cameBackLately(container)
    ? ["It exited and started again within the last minute. A slow restart loop looks like this."]
    : undefined;
  return { data, warnings, next: [] };
}

function healthOf({ state: { health }, config }: Container): Record<string, unknown> | undefined {
  if (!health) return undefined;
  return {
    status: health.status,
    // The first word only says whether a shell runs the rest.
    check: config?.healthcheck?.test?.slice(1).join(" "),
    failures: health.failingStreak || undefined,
    lastOutput: health.log?.at(-1)?.output?.trim(),
  };
}

/** Arcane's project that the container comes from, if it manages one. */
async function savedProjectOf(
  call: WorkflowCall,
  { labels }: Container,
  name: string,
): Promise<LoadedProject | undefined> {
  const projects = await tryRead(call, PROJECTS) ?? [];
  const project = projects.find(({ path }) => path && path === labels?.[FOLDER_LABEL]) ??
    projects.find((one) => asComposeName(one.name) === name);
  const saved = project && await loadProject(call, project.id);
  return saved?.model.name === name ? saved : undefined;
}

/** Its own leads, and those of the services that keep it from working. */
function leadsAbout(name: string, facts: Facts): Ranked[] {
  const own = facts.subjects.find((one) => one.name === name)!;
  const leads = rankedLeads(facts);
  const isOwn = ({ service, cause }: Ranked): boolean =>
    service === name || cause === "unfinished_change";
  // A deploy that fails of one service starts none of the others.
  if (own.condition === "unstarted" && !leads.some(isOwn)) {
    return leads.filter(({ certainty }) => certainty === "proven");
  }
  const needed = [
    ...Object.keys(own.saved?.dependsOn ?? {}),
    ...linksOf(facts).flatMap(({ from, to }) => from === own && to ? [to.name] : []),
  ];
  const fallen = leads.flatMap((lead) =>
    lead.follows && (isOwn(lead) || needed.includes(lead.follows)) ? [lead.follows] : []
  );
  const suffers = own.condition !== "running" || own.signs.length > 0;
  return leads.filter((lead) =>
    isOwn(lead) || fallen.includes(lead.follows ?? lead.service) ||
    suffers && needed.includes(lead.service) && lead.certainty === "proven"
  );
}

function endOf(
  { lines, incomplete }: NonNullable<Observation["printed"]>,
  count: number,
): string[] | string {
  const end = lines.slice(-count).map(timeless);
  if (incomplete) return [...end, `(${incomplete})`];
  return end.length ? end : "no lines";
}
