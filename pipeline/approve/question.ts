/**
 * Words the confirmation question. It shows what will be sent, in a form in which no value can
 * rewrite the question or give a secret away.
 *
 * @module
 */

import { isRecord } from "../../base/json.ts";
import type { Action, Args } from "../../catalog/action.ts";
import { triggers } from "../../catalog/approval.ts";
import { MASK, maskText } from "../../results/mask.ts";
import { clip, counted, oneLine } from "../../base/text.ts";
import type { Prepared } from "../call.ts";
import { hideCredentials } from "../prepare/credentials.ts";
import { quote } from "../../base/log.ts";

const MAX_ARGUMENTS = 6;
const MAX_CHARACTERS = 80;
const MAX_BYTES = 200;
const MAX_DEPTH = 3;

export function questionFor(call: Prepared): string {
  const { action, args } = call;
  const visible = hideCredentials(action, args);
  const shown = firstFew(inOrder(action, args), (name) => {
    const givenName = Object.hasOwn(call.names, name) ? ` (${quoted(call.names[name])})` : "";
    const mark = name === "environmentId" && call.usesDefaultEnvironment ? " (default)" : "";
    return pair(name, visible[name], 1) + givenName + mark;
  });
  return [
    `Run ${action.id} (${action.title})${shown && ` on ${shown}`}?`,
    "This is destructive: it deletes or replaces state in Arcane and may not be reversible.",
    "Accept to run it now; decline to do nothing.",
  ].join("\n");
}

function inOrder(action: Action, args: Args): string[] {
  const names = Object.keys(args).sort();
  // When some must be left out, the argument that makes the call destructive is not one of them.
  const decisive = names.length > MAX_ARGUMENTS
    ? triggers(action, args).map(({ argument }) => argument.split(".")[0])
    : [];
  const first = [...action.inputSchema.required ?? [], "environmentId", ...decisive];
  return [...new Set([...first, ...names])].filter((name) => name in args);
}

function firstFew(names: string[], render: (name: string) => string): string {
  const shown = names.slice(0, MAX_ARGUMENTS).map(render);
  if (names.length > shown.length) shown.push(`+${names.length - shown.length} more`);
  return shown.join(", ");
}

function pair(name: string, value: unknown, depth: number): string {
  return `${/^[\w.-]{1,80}$/.test(name) ? name : quoted(name)}=${display(name, value, depth)}`;
}

function display(name: string, value: unknown, depth: number): string {
  if (Array.isArray(value)) return `[${counted(value.length, "item")}]`;
  if (isRecord(value)) {
    if (depth > MAX_DEPTH) return "{…}";
    return `{${firstFew(Object.keys(value).sort(), (key) => pair(key, value[key], depth + 1))}}`;
  }
  if (typeof value !== "string" || value === MASK) return String(value);
  const bytes = new TextEncoder().encode(value).length;
  const isFileContent = /content$|^yaml$|^dockerfileInline$/i.test(name);
  if (isFileContent || bytes > MAX_BYTES) return `(${bytes} bytes)`;
  return quoted(maskText(value));
}

function quoted(text: string): string {
  return quote(clip(oneLine(text), MAX_CHARACTERS));
}
