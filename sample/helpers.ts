/** The helper containers that unpack a backup. The sample runs no script, so it goes by the job's name. @module */

import { ok } from "./answers.ts";
import type { Call } from "./call.ts";
import { containers } from "./containers.ts";
import type { Match } from "./routes.ts";
import { markUnrecorded, plainAnswer } from "./unrecorded.ts";
import { ensureVolume } from "./volumes.ts";
import { newId, now } from "./world.ts";

const ROUTE = "POST E/containers";
const NO = 44;

export function runHelper(call: Call): Response {
  const { name, image, labels } = call.body;
  const job = labels?.["arcane-mcp.helper"];
  if (!job) {
    return containers[ROUTE]?.(call) ??
      markUnrecorded(plainAnswer(call, { route: ROUTE, operation: {} } as Match));
  }
  const exitCode = exitCodeOf(call, job);
  const shared = { id: newId(), image, labels, mounts: [] };
  call.engine.containers.push({
    summary: { ...shared, names: [name], state: "exited", status: `Exited (${exitCode}) now` },
    details: { ...shared, name, state: { status: "exited", exitCode, finishedAt: now() } },
    log: [{ level: "stderr", message: "The sample unpacks backups, and does no other job." }],
  });
  return markUnrecorded(ok({ id: shared.id, name, image, status: "exited" }));
}

function exitCodeOf({ engine, body: { cmd, volumes } }: Call, job: string): number {
  const backup = engine.backups.find(({ summary }) => cmd[2] === `/store/${summary.id}.tar.gz`);
  if (job === "has") return backup ? 0 : NO;
  if (!backup) return 1;
  const volume = ensureVolume(engine, volumes.at(-1).split(":")[0]);
  volume.files = { ...job === "unpack" && volume.files, ...backup.files };
  return 0;
}
