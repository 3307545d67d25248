/** The actions on a project's other files. They neither show nor edit the history, and can be undone. @module */

import { posix } from "node:path";
import { Failure, Refusal } from "../../base/failure.ts";
import { fieldsOf, listOf } from "../../base/json.ts";
import type { Plan, WorkflowCall } from "../../pipeline/workflow.ts";
import type { Output } from "../../results/result.ts";
import { planFileWrite } from "../project/files.ts";
import { readText, refuseHistoryPath, touchesHistory } from "./folder.ts";
import { planRecord } from "./record.ts";

const PAGE_SIZE = 50;

export async function listFiles(call: WorkflowCall): Promise<Output> {
  refuseHistoryPath(call.args.path);
  const reply = await call.send({ ...call.args, start: 0, limit: -1 });
  const files = listOf(reply.data).filter((file) => !touchesHistory(fieldsOf(file).relativePath));
  const [start, limit] = [Number(call.args.start ?? 0), Number(call.args.limit || PAGE_SIZE)];
  const end = limit < 0 ? files.length : start + limit;
  const page = { start, total: files.length, hasMore: end < files.length };
  return { ...reply, data: files.slice(start, end), page };
}

export async function readFile(call: WorkflowCall): Promise<Output> {
  refuseHistoryPath(call.args.relativePath);
  return await call.send();
}

export async function updateFile(call: WorkflowCall): Promise<Plan> {
  const [path, content] = [String(call.args.relativePath), String(call.args.content ?? "")];
  const { saving, record, ...plan } = await planFileWrite(call, path, content, { isWhole: true });
  const [before] = Object.values(record.written).map((file) => file.before);
  if (call.args.operation === "create_file" && before !== null) {
    throw new Refusal("conflict", `${path} exists. Replace its text with project_file.update.`);
  }
  const message = `${before === null ? "Created" : "Saved"} ${path}.`;
  return { ...plan, apply: saving(() => ({ data: { message } })) };
}

export async function changeFile(call: WorkflowCall): Promise<Plan> {
  const { operation, relativePath, newName, newParentPath } = call.args as Record<string, string>;
  [relativePath, newName, newParentPath].forEach(refuseHistoryPath);
  if (operation === "create_folder") return { apply: () => call.send() };
  if (operation === "create_file") return await updateFile(call);
  if (operation === "update_file") {
    if (call.args.content !== undefined) return await updateFile(call);
    throw new Refusal("bad_arguments", "update_file needs content: the file's whole new text.");
  }

  // The arguments name what goes, so where it can't be kept that is said, and is no loss.
  const path = posix.normalize(relativePath);
  const text = await readText(call, path);
  if (text === null) return { apply: () => call.send() };
  if (text instanceof Failure) {
    const note =
      `The history keeps only single text files, so project.undo can't put ${path} back.`;
    return { note: [note], apply: () => call.send() };
  }
  const target = operation === "rename"
    ? posix.join(posix.dirname(path), newName ?? "")
    : posix.join(newParentPath ?? ".", posix.basename(path));
  const files = { [path]: null, ...operation !== "delete" && { [target]: text } };
  const { losses, warnings, around } = await planRecord(call, { files, isWhole: true });
  return {
    warnings,
    note: losses.length > 0 ? [`project.undo can't put ${path} back.`] : [],
    apply: () => around(() => call.send()),
  };
}
