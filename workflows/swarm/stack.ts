/** Arcane replaces a stack's whole folder, so each file that a call leaves out is sent again. @module */

import { parse } from "yaml";
import { fieldsOf, listOf } from "../../base/json.ts";
import { compareVersions } from "../../base/version.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { envValues } from "../project/dotenv.ts";
import { keepingVariables } from "../project/env_guard.ts";
import { STACK_SOURCE } from "../replies/swarm.ts";
import { named } from "../wording.ts";
import { verified } from "./service.ts";
import { dataOfTasks } from "./task_data.ts";
import { stackSubject } from "./tasks.ts";

/** Before it, `swarm_stack.update` only saves. */
const UPDATE_DEPLOYS_FROM = "2.8.0";

export async function saveStack(call: WorkflowCall): Promise<Plan> {
  const { name } = call.args;
  const subject = stackSubject(call);
  const withEnv = await keepingVariables(call, {
    action: "swarm_stack.source",
    idArgument: "name",
    resendsCurrent: true,
    mayBeNew: true,
  });
  const saved = await tryFind(call, STACK_SOURCE, { name });
  const params: Args = {
    ...withEnv,
    overrideContent: withEnv.overrideContent ?? (saved?.overrideContent || undefined),
    files: withEnv.files ?? (saved?.files.length ? saved.files : undefined),
  };
  const sent = listOf(params.files).map((file) => fieldsOf(file).relativePath);
  const dropped = saved?.files.map((file) => file.relativePath).filter((it) => !sent.includes(it));

  const isDeploy = call.action === "swarm_stack.deploy";
  const version = await call.version();
  const deploys = isDeploy || !version || compareVersions(version, UPDATE_DEPLOYS_FROM) >= 0;
  const running = (await subject.services() ?? []).map((service) => service.name);
  const [before, after] = [saved, params].map((files) => files && servicesIn(name, files));
  const declared = after && [...after.keys()];
  const left = deploys && declared ? running.filter((one) => !declared.includes(one)) : [];
  const prunes = !isDeploy || params.prune === true;
  const isEdited = (service: string): boolean =>
    after?.has(service)
      ? after.get(service) !== before?.get(service)
      : prunes && after !== undefined;
  const replaces = isDeploy && (saved !== undefined || running.length > 0);
  return {
    destructive: replaces,
    losses: await dataOfTasks(call, deploys ? running.filter(isEdited) : []),
    note: [
      ...replaces ? [`Stack ${name} exists: its Compose file and its services are replaced.`] : [],
      ...left.length && prunes ? [`Removes the services that it leaves out: ${named(left)}.`] : [],
      ...dropped?.length ? [`Deletes the saved files that it leaves out: ${named(dropped)}.`] : [],
    ],
    warnings: [
      ...left.length && !prunes
        ? [`Left out, but still running without prune: ${named(left)}.`]
        : [],
      ...deploys ? [] : ["This Arcane only saves it. swarm_stack.deploy applies it."],
    ],
    requests: [{ action: call.action, params }],
    apply: () => deploys ? deployAndWatch(call, params) : call.send(params),
  };
}

export function bringStackUp(call: WorkflowCall): Plan {
  return { apply: () => deployAndWatch(call, call.args) };
}

async function deployAndWatch(call: WorkflowCall, params: Args): ReturnType<Plan["apply"]> {
  const subject = stackSubject(call);
  const oldTasks = await subject.tasks() ?? [];
  return await verified(call, await call.send(params), subject, oldTasks, "the deploy");
}

/**
 * Each service by its full name, with a text that changes when its definition does. Undefined when
 * a file is not YAML. Arcane then refuses it, and says why.
 */
function servicesIn(stack: unknown, files: Args): Map<string, string> | undefined {
  try {
    const definitions = [files.composeContent, files.overrideContent].flatMap((text) =>
      Object.entries(fieldsOf(fieldsOf(parse(String(text ?? ""), { merge: true })).services))
    );
    const variables = [...envValues(String(files.envContent ?? ""))];
    const byName = Map.groupBy(definitions, ([service]) => `${stack}_${service}`);
    return new Map([...byName].map(([service, parts]) => {
      const text = JSON.stringify(parts);
      const used = variables.filter(([name]) => text.includes(name) || text.includes("env_file"));
      return [service, text + JSON.stringify(used)];
    }));
  } catch {
    return undefined;
  }
}
