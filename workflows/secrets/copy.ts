/** Reads a variable of a project or a container, on any host, to be set elsewhere unseen. @module */

import { Refusal } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { isSecretName, MASK } from "../../results/mask.ts";
import { isDistinctive, mayBeName } from "../../results/secrets/known.ts";
import { read } from "../calls.ts";
import { loadProject } from "../compose/load.ts";
import { exposedReferences } from "../edit/exposure.ts";
import { CONTAINER } from "../replies/container.ts";
import { PROJECT_FILES } from "../replies/project.ts";
import { atMost } from "../wording.ts";
import { shownUnder } from "./placement.ts";

const NAMES_SHOWN = 30;

export interface Source {
  name: string;
  projectId?: string;
  service?: string;
  containerId?: string;
  environmentId?: string;
}

interface Holder {
  /** Such as `project shop`. */
  title: string;
  /** Where a variable may be, in the order in which they are tried. Those of one rank must agree. */
  ranks: { owner: string; variables: Map<string, string> }[][];
  secrets: string[];
}

export interface Copied {
  value: string;
  /** Such as `DB_PASSWORD of project shop`. */
  from: string;
}

/** `compose` is the text of the Compose file that will use the copy. */
export async function copyTo(
  call: WorkflowCall,
  target: string,
  source: Source,
  compose: string,
): Promise<Copied> {
  const holder = await holderOf(call, target, source);
  const value = valueIn(holder, source.name);
  const shown = shownUnder(source.name, value, holder.secrets);
  if (call.redact && shown.includes(MASK)) {
    requireHidden(target, source.name, value, shown, compose);
    if (shown === MASK && isDistinctive(value) && !mayBeName(value)) call.hide([value]);
  }
  return { value, from: `${source.name} of ${holder.title}` };
}

async function holderOf(call: WorkflowCall, target: string, source: Source): Promise<Holder> {
  const { projectId, service, containerId, environmentId = call.args.environmentId } = source;
  const isElsewhere = source.environmentId !== undefined;
  const fault = !source.name
    ? "needs name, the variable to copy"
    : containerId && (projectId || service)
    ? "names a container and a project or service. Give only one"
    : isElsewhere && !containerId && !projectId &&
      "has environmentId, so it needs projectId or containerId";
  if (fault) throw new Refusal("bad_arguments", `copy.${target} ${fault}.`);
  const there = call.with({ args: { ...call.args, environmentId } });
  const holder = containerId
    ? await containerAt(there, containerId)
    : await projectAt(there, projectId ?? String(call.args.projectId), service);
  return isElsewhere
    ? { ...holder, title: `${holder.title} in environment ${environmentId}` }
    : holder;
}

async function containerAt(call: WorkflowCall, containerId: string): Promise<Holder> {
  const { name, config } = await read(call, CONTAINER, { containerId });
  const variables = new Map(
    (config?.env ?? []).map((entry) => entry.split(/=(.*)/s, 2) as [string, string]),
  );
  const title = `container ${name.replace(/^\//, "") || containerId}`;
  return {
    title,
    ranks: [[{ owner: title, variables }]],
    secrets: await call.secretsOf({ containerId }),
  };
}

async function projectAt(call: WorkflowCall, given: string, service?: string): Promise<Holder> {
  const { id, name } = await read(call, PROJECT_FILES, { projectId: given });
  const projectId = id || given;
  const { model } = (await loadProject(call, projectId))!;
  const services = model.services.filter((one) => !service || one.name === service)
    .map((one) => ({ owner: one.name, variables: new Map(Object.entries(one.environment)) }));
  if (service && services.length === 0) {
    const names = model.services.map((one) => one.name).join(", ");
    throw new Refusal("not_found", `Project ${name} has no service "${service}". It has ${names}.`);
  }
  return {
    title: service ? `service ${service} of project ${name}` : `project ${name}`,
    ranks: service ? [services] : [[{ owner: ".env", variables: model.variables }], services],
    secrets: await call.secretsOf({ projectId }),
  };
}

function valueIn({ title, ranks }: Holder, name: string): string {
  for (const rank of ranks) {
    const places = rank.filter(({ variables }) => variables.get(name));
    const values = new Set(places.map(({ variables }) => variables.get(name)!));
    if (values.size === 1) return [...values][0];
    if (values.size === 0) continue;
    throw new Refusal(
      "ambiguous_match",
      `${name} differs between ${places.map(({ owner }) => owner).join(" and ")} of ${title}. ` +
        "Say which with service.",
    );
  }
  const names = new Set(ranks.flat().flatMap(({ variables }) => [...variables.keys()]));
  const others = atMost(NAMES_SHOWN, [...names]).join(", ") || "no variables";
  throw new Refusal(
    "not_found",
    names.has(name)
      ? `${name} is empty in ${title}, so there is nothing to copy.`
      : `There is no ${JSON.stringify(name)} in ${title}. It has ${others}.`,
  );
}

/** The new name must hide by itself what is hidden now: the value leaves its project's cover. */
function requireHidden(
  target: string,
  name: string,
  value: string,
  shown: string,
  compose: string,
): void {
  const willShow = shownUnder(target, value);
  const isNamed = isSecretName(target) || target === name || shown !== MASK;
  if (!isNamed || ![MASK, shown].includes(willShow)) {
    throw new Refusal(
      "exposes_secret",
      `${name} is hidden, and would show as ${target}. Copy it to a name that marks it as a ` +
        "secret, such as APP_PASSWORD.",
    );
  }
  const isTraceable = isDistinctive(value) && !mayBeName(value);
  if (isTraceable || !exposedReferences(compose, new Map([[target, value]])).size) return;
  throw new Refusal(
    "exposes_secret",
    `The Compose file uses ${target} where it would show. Use it there under a name that marks it ` +
      "as a secret, or copy it to another name.",
  );
}
