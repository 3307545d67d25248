/**
 * Words the confirmation question. It shows what will be sent, in a form in which no value can
 * rewrite the question or give a secret away.
 *
 * @module
 */

import type { Action, Args } from "../catalog/action.ts";
import { confirmNote, triggers } from "../catalog/approval.ts";
import { MASK, maskText } from "../results/mask.ts";
import { oneLine } from "../results/text.ts";
import { isObject } from "./arguments.ts";
import type { Prepared } from "./call.ts";
import { quote } from "./log.ts";

const MAX_ARGUMENTS = 6;
const MAX_CHARACTERS = 80;
const MAX_BYTES = 200;
const MAX_DEPTH = 3;

export function questionFor(call: Prepared): string {
  const { action, args } = call;
  const visible = hideCredentials(action, args);
  const shown = firstFew(inOrder(action, args), (name) => {
    const givenName = call.names[name] ? ` (${quoted(call.names[name])})` : "";
    const mark = name === "environmentId" && call.usesDefaultEnvironment ? " (default)" : "";
    return pair(name, visible[name], 1) + givenName + mark;
  });
  return [
    `Run ${action.id} (${action.title})${shown && ` on ${shown}`}?`,
    "This is destructive: it deletes or replaces state in Arcane and may not be reversible.",
    "Accept to run it now; decline to do nothing.",
    confirmNote(action, args),
  ].filter(Boolean).join("\n");
}

/** Replaces, at any depth, each value whose name suggests a credential. */
export function hideCredentials<T>({ secretArguments = [] }: Action, value: T): T {
  function hide(inner: unknown, path: string): unknown {
    if (Array.isArray(inner)) return inner.map((item) => hide(item, path));
    if (!isObject(inner)) return inner;
    return Object.fromEntries(
      Object.entries(inner).map(([name, field]) => {
        const at = path ? `${path}.${name}` : name;
        const isSecret = suggestsCredential(name) ||
          secretArguments.some((secret) => secret.toLowerCase() === at.toLowerCase());
        return [name, isSecret && typeof field !== "boolean" ? MASK : hide(field, at)];
      }),
    );
  }
  return hide(value, "") as T;
}

function suggestsCredential(name: string): boolean {
  return /key|token|secret|password|recovery|credential|passphrase/i.test(name) &&
    !/(Id|Name)$/.test(name);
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
  if (Array.isArray(value)) return `[${value.length} ${value.length === 1 ? "item" : "items"}]`;
  if (isObject(value)) {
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
  const characters = [...oneLine(text)];
  const isLong = characters.length > MAX_CHARACTERS;
  return quote(
    isLong ? `${characters.slice(0, MAX_CHARACTERS - 1).join("")}…` : characters.join(""),
  );
}
