/** Reads and writes text in a project's folder, by 2.0's file routes or the later workspace. @module */

import * as z from "zod";
import { Failure, Refusal, type Step } from "../../base/failure.ts";
import { compareVersions } from "../../base/version.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { outcomeOf } from "../calls.ts";
import { maybeText, text } from "../replies/source.ts";
import type { Text } from "./format.ts";

export const HISTORY_FOLDER = ".arcane-mcp";

const WORKSPACE_SINCE = "2.8.0";
/** The workspace gives a file's text in spite of this reason for not editing it. */
const FROM_GIT = "gitops_managed";

const file = z.looseObject({ content: text, readOnlyReason: maybeText }).catch({ content: "" });

/** Whether the path leads into the history's folder, or through it, however it is spelt. */
export function touchesHistory(path: unknown): boolean {
  return String(path).split(/[\\/]/).some((part) => part.trim().toLowerCase() === HISTORY_FOLDER);
}

export function refuseHistoryPath(path: unknown): void {
  if (!touchesHistory(path)) return;
  throw new Refusal(
    "protected_path",
    `${HISTORY_FOLDER} holds the project's history, which file actions neither show nor edit. Use ` +
      "project.history, project.undo or project.clear_history.",
  );
}

/** The file's text, null if there is none, or why it can't be read. */
export async function readText(call: WorkflowCall, relativePath: string): Promise<Text | Failure> {
  const { projectId } = call.args;
  const reply = await outcomeOf(call, call.bare("project_file.get", { projectId, relativePath }));
  if (reply instanceof Failure) return reply.reason === "not_found" ? null : reply;
  const { content, readOnlyReason: reason } = file.parse(reply.data);
  if (!reason || reason === FROM_GIT) return content;
  return new Failure(
    reason === "too_large" ? "too_large" : "unreadable_file",
    `Arcane does not give its text (${reason}).`,
  );
}

/** Only the workspace can delete a file, and only there is creating one a request of its own. */
export async function hasWorkspace(call: WorkflowCall): Promise<boolean> {
  return compareVersions(await call.version() ?? WORKSPACE_SINCE, WORKSPACE_SINCE) >= 0;
}

/** The request that gives a file this text. Where it can't be deleted, it is emptied. */
export async function writeStep(
  call: WorkflowCall,
  relativePath: string,
  content: Text,
  exists: boolean,
): Promise<Step> {
  const params = { projectId: call.args.projectId, relativePath };
  if ((exists && content !== null) || !await hasWorkspace(call)) {
    return { action: "project_file.update", params: { ...params, content: content ?? "" } };
  }
  const operation = content === null
    ? { operation: "delete" }
    : { operation: "create_file", content };
  return { action: "project_file.change", params: { ...params, ...operation } };
}
