/**
 * A prompt's arguments are a user's text that ends up among a model's instructions. So identifiers
 * are checked, and every value is shown as one short quoted line.
 *
 * @module
 */

import { Failure } from "../base/failure.ts";
import { oneLine } from "../base/text.ts";
import type { ArgumentName, Prompt } from "./prompt.ts";

export type Values = Partial<Record<ArgumentName, string>>;

interface Argument {
  description: string;
  /** Gives the value in its usual spelling, or throws. */
  read(text: string, name: ArgumentName): string;
  /** Its items are separated by commas. */
  isList?: boolean;
  default?: string;
}

export const SEVERITIES = ["CRITICAL", "HIGH", "MEDIUM", "LOW", "UNKNOWN"];

const MAX_SHOWN = 200;
const IDENTIFIER = /^[\w.:/@-]{1,255}$/;
const INVISIBLE = /[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;

export const ARGUMENTS: Record<ArgumentName, Argument> = {
  environmentId: {
    description: "The environment's ID or name. The configured one by default",
    read: identifier,
  },
  containerId: { description: "The container's ID or name", read: identifier },
  projectId: { description: "The project's ID, from the project list", read: identifier },
  serviceId: { description: "The Swarm service's ID or name", read: identifier },
  volumeName: { description: "The volume's name", read: identifier },
  imageId: { description: "One image's sha256 ID. All images by default", read: identifier },
  services: {
    description: "Service names, separated by commas. All by default",
    read: identifier,
    isList: true,
  },
  severity: {
    description: `Any of ${SEVERITIES.join(", ")}, separated by commas. CRITICAL,HIGH by default`,
    read: severity,
    isList: true,
    default: "CRITICAL,HIGH",
  },
  symptom: { description: "What you saw, in your own words", read: visibleLine },
};

export function argumentsOf({ required, optional }: Prompt): ArgumentName[] {
  return [...required, "environmentId", ...optional];
}

/** A blank value is an absent one, since clients send an empty field as `""`. */
export function readValues(prompt: Prompt, given: Record<string, string | undefined>): Values {
  const values: Values = {};
  for (const name of argumentsOf(prompt)) {
    const { read, isList, description, default: fallback } = ARGUMENTS[name];
    const text = given[name] ?? "";
    const items = (isList ? text.split(",") : [text]).map((item) => item.trim()).filter(Boolean);
    const value = [...new Set(items.map((item) => read(item, name)))].join(",") || fallback;
    if (value) values[name] = value;
    else if (prompt.required.includes(name)) throw invalid(name, `is required. ${description}.`);
  }
  return values;
}

export function isIdentifier(text: string): boolean {
  return IDENTIFIER.test(text);
}

export function quoted(text: string): string {
  const line = visibleLine(text);
  // A character takes at most two code units.
  const shown = [...line.slice(0, 2 * MAX_SHOWN)].slice(0, MAX_SHOWN).join("");
  return JSON.stringify(shown) + (shown === line ? "" : " (cut short)");
}

function visibleLine(text: string): string {
  return oneLine(text.replace(INVISIBLE, ""));
}

function identifier(text: string, name: ArgumentName): string {
  if (isIdentifier(text)) return text;
  throw invalid(name, "takes IDs or names: letters, digits and ._-:/@, at most 255 characters.");
}

function severity(text: string, name: ArgumentName): string {
  if (SEVERITIES.includes(text.toUpperCase())) return text.toUpperCase();
  throw invalid(name, `takes ${SEVERITIES.join(", ")}, separated by commas, not ${quoted(text)}.`);
}

function invalid(name: ArgumentName, rule: string): Failure {
  return new Failure("bad_arguments", `Argument ${name} ${rule}`);
}
