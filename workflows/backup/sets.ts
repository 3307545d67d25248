/**
 * Which backups were taken together, and why. Arcane can't label a backup, so the sets are written
 * down in the project's own folder. They hold no secret.
 *
 * @module
 */

import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { HISTORY_FOLDER, readText, writeStep } from "../history/folder.ts";

export const SETS_FILE = `${HISTORY_FOLDER}/backups.json`;

/** Arcane reads and writes a project's file only up to 1 MiB. */
const MAX_FILE_CHARS = 500_000;

const member = z.object({
  volumeName: z.string(),
  backupId: z.string(),
  /** `service:/path` of an anonymous volume, whose name changes with its container. */
  mountedAt: z.string().optional(),
  /** Present when a plain volume with these labels can take its place. */
  labels: z.record(z.string(), z.string()).optional(),
});

const set = z.object({
  backupId: z.string(),
  /** `safety` is what a restore found, so it may be the damaged data. */
  kind: z.enum(["manual", "safety"]),
  createdAt: z.string(),
  volumes: z.array(member),
  /** The ID of each service's image. */
  images: z.record(z.string(), z.string()).optional(),
});

const file = z.object({ version: z.literal(1), sets: z.array(set) });

export type Member = z.infer<typeof member>;
export type BackupSet = z.infer<typeof set>;

export function newSet(
  kind: BackupSet["kind"],
  rest: Pick<BackupSet, "volumes" | "images">,
): BackupSet {
  const createdAt = new Date().toISOString();
  const time = createdAt.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const backupId = `${kind === "safety" ? "safety" : "set"}-${time}-${
    crypto.randomUUID().slice(0, 4)
  }`;
  return { backupId, kind, createdAt, ...rest };
}

/** The sets of the call's project, oldest first. */
export async function readSets(call: WorkflowCall): Promise<BackupSet[]> {
  return parse(await readFile(call));
}

async function readFile(call: WorkflowCall): Promise<string | null> {
  const text = await readText(call, SETS_FILE);
  if (text instanceof Failure) throw text;
  return text;
}

function parse(text: string | null): BackupSet[] {
  if (!text?.trim()) return [];
  try {
    return file.parse(JSON.parse(text.replace(/^\uFEFF/, ""))).sets;
  } catch {
    throw new Failure(
      "unreadable_file",
      `The project's ${SETS_FILE} is damaged, or is of a later version, so it is left as it is. ` +
        "The backups are not harmed: project.restore also takes an ID from volume_backup.list.",
    );
  }
}

export async function recordSet(call: WorkflowCall, added: BackupSet): Promise<void> {
  const before = await readFile(call);
  const sets = [...parse(before), added];
  const format = (): string => `${JSON.stringify({ version: 1, sets })}\n`;
  while (format().length > MAX_FILE_CHARS && sets.length > 1) sets.shift();
  const { action, params } = await writeStep(call, SETS_FILE, format(), before !== null);
  await call.bare(action, params, { bookkeeping: true });
}
