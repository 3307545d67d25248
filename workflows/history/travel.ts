/**
 * Whether the history's folder would leave the host or reach a container, and how its texts are kept
 * free of secrets where it would.
 *
 * @module
 */

import { posix } from "node:path";
import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { MASK, maskText, secretsOfFile } from "../../results/mask.ts";
import { tryRead } from "../calls.ts";
import type { ComposeModel } from "../compose/model.ts";
import type { Project } from "../replies/project.ts";
import { items, maybeText, source } from "../replies/source.ts";
import { HISTORY_FOLDER } from "./folder.ts";
import type { Change } from "./format.ts";

const GIT_BACKUP_SINCE = "2.12.0";

const SYNCS = source(
  "gitops_sync.list",
  items(z.looseObject({ projectId: maybeText, mode: maybeText })),
);

/** Where the history would go, in words, by any of these readings of the project. */
export async function whereItTravels(
  call: WorkflowCall,
  project: Project,
  models: ComposeModel[],
): Promise<string | undefined> {
  const folder = project.path ?? `/${project.dirName}`;
  const holdsHistory = (path: string | undefined): boolean => {
    if (!path || /^\w+(:\/\/|@)/.test(path)) return false;
    const outer = posix.resolve(folder, path).replace(/\/?$/, "/");
    return `${folder}/${HISTORY_FOLDER}/`.startsWith(outer);
  };
  for (const { name, buildContext, mounts } of models.flatMap(({ services }) => services)) {
    if (holdsHistory(buildContext)) return `the build context of ${name}`;
    const binds = mounts.filter(({ type }) => type === "bind");
    if (binds.some(({ source }) => holdsHistory(source))) return `a bind mount of ${name}`;
  }
  return await isBackedUpToGit(call, project) ? "Arcane's backup to Git" : undefined;
}

async function isBackedUpToGit(call: WorkflowCall, { id }: Project): Promise<boolean> {
  if (compareVersions(await call.version() ?? "2", GIT_BACKUP_SINCE) < 0) return false;
  const syncs = await tryRead(call, SYNCS);
  return (syncs ?? []).some(({ projectId, mode }) => projectId === id && mode === "backup");
}

export function secretsOfChange({ files }: Pick<Change, "files">): string[] {
  return Object.entries(files).flatMap(([path, { before, after }]) =>
    [...new Set([before, after])].flatMap((text) => secretsOfFile(path, text ?? ""))
  );
}

/** The change with every secret of its files hidden. */
export function withoutSecrets(change: Change): Change {
  const known = secretsOfChange(change);
  const files = Object.entries(change.files).map(([path, file]) => {
    const [before, after] = [file.before, file.after].map((text) =>
      text && maskText(text, known, path)
    );
    const isSame = before === file.before && after === file.after;
    return [path, isSame ? file : { before, after, masked: true }];
  });
  return { ...change, files: Object.fromEntries(files) };
}

/** A stored text, with each line that had a secret taken from the file as it is now. */
export function withPresentSecrets(
  path: string,
  stored: string,
  present: string,
  known: string[],
): string | Failure {
  const masked = maskText(present, known, path).split("\n");
  const real = Map.groupBy(present.split("\n"), (_, at) => masked[at].trimEnd());
  const lines = stored.split("\n");
  const wanted = Map.groupBy(lines, (line) => line.trimEnd());
  const missing = lines.findIndex((line) =>
    line.includes(MASK) && real.get(line.trimEnd())?.length !== wanted.get(line.trimEnd())!.length
  );
  if (missing < 0) {
    return lines.map((line) => line.includes(MASK) ? real.get(line.trimEnd())!.shift() : line)
      .join("\n");
  }
  return new Failure(
    "not_undoable",
    `Line ${missing + 1} of the earlier ${path} had a secret, which the history could not keep ` +
      "and the file no longer has. Edit the file by hand: project.history shows what changed.",
  );
}
