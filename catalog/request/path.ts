/**
 * Puts arguments in a route's path so that none can lead to another route. Encoding is not enough:
 * a manager decodes the path once before it hands the request to an agent.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";
import type { Action, Args } from "../action.ts";

/** The start of a route that is about one environment, as Arcane's documents spell it. */
export const ENVIRONMENT_ROOT = /^(\/environments\/|\/agents\/)\{\w+\}/;

const PLACEHOLDER = /\{(\w+)\}/g;
const UNSAFE = /[/\\?#%\p{Cc}\p{Cs}]/u;

export function argumentsInPath(path: string): string[] {
  return Array.from(path.matchAll(PLACEHOLDER), ([, name]) => name);
}

export function checkPathArguments(action: Action, args: Args): void {
  for (const name of action.pathArguments ?? []) {
    if (args[name] !== undefined) segment(name, args[name]);
  }
}

export function fillPath(path: string, args: Args, reserved: Args[] = []): string {
  const clash = reserved.map(Object.entries)
    .find((values) => values.every(([name, value]) => args[name] === value));
  if (clash) {
    const [[name, value]] = clash;
    throw invalid(name, `can't be "${value}": Arcane would take the call for another operation`);
  }
  return path.replace(PLACEHOLDER, (_, name) => segment(name, args[name]));
}

function segment(name: string, value: unknown): string {
  const text = String(value ?? "");
  if (["", ".", ".."].includes(text.trim())) throw invalid(name, `can't be empty, "." or ".."`);
  if (UNSAFE.test(text)) throw invalid(name, "can't hold / \\ ? # % or a control character");
  // Arcane does not decode these two, as in sha256:… and name@digest.
  return encodeURIComponent(text).replaceAll("%3A", ":").replaceAll("%40", "@");
}

function invalid(name: string, rule: string): Refusal {
  return new Refusal("invalid_args", `${name} ${rule}.\nGive the item's ID, as its list shows it.`);
}
