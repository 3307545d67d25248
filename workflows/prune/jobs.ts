/** Arcane's background jobs, which prune and update by its settings, past every check of ours. @module */

import { Refusal } from "../../base/failure.ts";
import type { Args } from "../../catalog/action.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { tryFind } from "../calls.ts";
import { runUpdater } from "../container/updater.ts";
import { SETTINGS } from "../replies/settings.ts";
import { PRUNE_KINDS } from "./modes.ts";

/** While one of these settings is off, the job returns at once, and Arcane calls that completed. */
const SWITCHES = new Map([
  ["auto-heal", ["autoHealEnabled"]],
  ["auto-update", ["autoUpdate", "pollingEnabled"]],
  ["image-polling", ["pollingEnabled"]],
  ["scheduled-prune", ["scheduledPruneEnabled"]],
  ["vulnerability-scan", ["vulnerabilityScanEnabled"]],
]);

const PRUNE_SETTINGS = {
  containers: "pruneContainer",
  images: "pruneImage",
  volumes: "pruneVolume",
  networks: "pruneNetwork",
  buildCache: "pruneBuildCache",
};

export async function runJob(call: WorkflowCall): Promise<Plan> {
  const jobId = String(call.args.jobId);
  const switches = SWITCHES.get(jobId);
  const settings = switches && await tryFind(call, SETTINGS);
  const off = switches?.find((key) => settings?.get(key) === "false");
  if (off) {
    throw new Refusal(
      "job_off",
      `Job ${jobId} does nothing while the setting ${off} is false. settings.update turns it on.`,
    );
  }
  if (jobId === "auto-update") return await runUpdater(call);
  if (jobId === "scheduled-prune" && settings) return await pruneBy(call, settings);
  return { apply: () => call.send() };
}

async function pruneBy(call: WorkflowCall, settings: Map<string, string>): Promise<Plan> {
  const modes: Args = Object.fromEntries(PRUNE_KINDS.flatMap((kind) => {
    const mode = settings.get(`${PRUNE_SETTINGS[kind]}Mode`) || "none";
    const until = settings.get(`${PRUNE_SETTINGS[kind]}Until`);
    return mode === "none" ? [] : [[kind, mode === "olderThan" ? { mode, until } : { mode }]];
  }));
  if (!Object.keys(modes).length) return { apply: () => call.send() };
  const args = { ...modes, acceptLoss: call.args.acceptLoss };
  const plan = await call.plan("system.prune", args);
  // The job's own volume prune can take named volumes, and Arcane's backups.
  if (modes.volumes) return { ...plan, apply: () => call.run("system.prune", args) };
  return { changes: plan.changes, note: plan.note, apply: () => call.send() };
}
