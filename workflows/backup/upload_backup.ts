/** Replaces a volume's files with an archive's. Before 3.0, Arcane's route only empties the volume. @module */

import * as z from "zod";
import { MANAGER } from "../../api/http/exchange.ts";
import { Refusal } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import { read } from "../calls.ts";
import { source, text } from "../replies/source.ts";
import { requireVolume, runningOnVolume, withSafetyCopy } from "./volumes.ts";

const WORKS_SINCE = "3.0.0";
const AGENT = source("environment.version", z.looseObject({ currentVersion: text }));

export async function uploadBackup(call: WorkflowCall): Promise<Plan> {
  if (!await isKnownToWork(call)) {
    throw new Refusal(
      "unsafe_route",
      "volume_backup.upload is refused: before Arcane 3.0, its route empties the volume and " +
        "restores nothing. Unpack the archive and send its files with volume_file.upload.",
    );
  }
  await requireVolume(call);
  const running = await runningOnVolume(call) ?? [];
  return {
    note: [
      "All that the volume holds is replaced. Arcane first takes a safety copy.",
      ...running.map((name) => `Arcane stops ${name}, and starts it again.`),
    ],
    apply: async () => ({
      data: { backupBeforeRestore: await withSafetyCopy(call, () => call.send()) },
    }),
  };
}

/** An agent is asked itself, since a silent one would be taken for its manager's version. */
async function isKnownToWork(call: WorkflowCall): Promise<boolean> {
  const works = (version = "2.0.0"): boolean => compareVersions(version, WORKS_SINCE) >= 0;
  if (!works(await call.version())) return false;
  if (call.args.environmentId === MANAGER) return true;
  return works(/\d+\.\d+\.\d+/.exec((await read(call, AGENT)).currentVersion)?.[0]);
}
