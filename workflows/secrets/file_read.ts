/** Reads a file so that masking sees its name, and all of it. @module */

import { fieldsOf, textOf } from "../../base/json.ts";
import { fromBase64, toBase64 } from "../../base/text.ts";
import type { WorkflowCall } from "../../pipeline/workflow.ts";
import { maskText } from "../../results/mask.ts";
import type { Output } from "../../results/result.ts";

/** Arcane is never given `maxBytes`: the start of a secret no longer looks like one. */
export async function readFile(call: WorkflowCall): Promise<Output> {
  const { maxBytes, ...whole } = call.args;
  const reply = await call.send(call.redact ? whole : call.args);
  const file = fieldsOf(reply.data);
  // The workspace names its file, and has no such limit.
  if (file.relativePath) return reply;
  const path = String(call.args.path).trim();
  const text = call.redact && Number(maxBytes) > 0 && fromBase64(textOf(file.content) ?? "");
  if (!text) return { ...reply, data: { path, ...file } };

  const { volumeName } = call.args;
  const known = await call.attempt(
    "its secrets",
    call.secretsOf({ volumeName: textOf(volumeName) }),
  );
  const start = new TextEncoder().encode(maskText(text, known, path)).subarray(0, Number(maxBytes));
  const content = toBase64(new TextDecoder().decode(start, { stream: true }));
  return { ...reply, data: { path, ...file, content } };
}
