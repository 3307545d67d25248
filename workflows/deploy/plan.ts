/** `project.plan`: what a plain `project.up` would do. @module */

import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { read } from "../calls.ts";
import { loadProject } from "../compose/load.ts";
import { stepOnProject } from "../project/files.ts";
import { CONTAINERS } from "../replies/container.ts";
import { PROJECT_RUNTIME } from "../replies/project.ts";
import { unlessEmpty } from "../wording.ts";
import type { ServiceChange } from "./changes.ts";
import { type DeployForecast, forecastOrRefusal } from "./forecast.ts";
import { behindProfiles } from "./remarks.ts";

const UNLOADABLE = "Arcane finds no service to run in these files, or can't load them, so this " +
  "plan rests on our own reading of them.";

export async function planProject(call: WorkflowCall): Promise<Output> {
  const loaded = await loadProject(call);
  const forecast = await forecastOrRefusal(call, loaded, { explain: true, canForce: true });
  // Without either there is no plan, so the caller gets the read's own error.
  if (!loaded) await read(call, PROJECT_RUNTIME, { projectId: call.args.projectId });
  if (!forecast.containers) await read(call, CONTAINERS);
  if (!loaded || !forecast.containers) {
    throw new Failure("unexpected_reply", "The project could not be read. Try again.");
  }
  const { losses, refusal, warnings, findings } = forecast;
  const services = recordsOf(forecast);
  const isIdle = services.every(({ change }) => change === "keep");
  return {
    data: {
      refused: refusal?.message,
      services,
      notStarted: unlessEmpty(behindProfiles(loaded.model)),
      losses,
      findings,
    },
    warnings: loaded.project.runtimeServices.length ? warnings : [UNLOADABLE, ...warnings],
    next: refusal?.next ?? (isIdle || losses.length ? [] : [stepOnProject(call, "project.up")]),
  };
}

export function recordsOf(
  { services }: DeployForecast,
): Pick<ServiceChange, "service" | "change" | "differences">[] {
  return services.map(({ service, change, differences }) => ({ service, change, differences }));
}
