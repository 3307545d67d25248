/**
 * Gives each setting its value: from its flag, else its variable, else its default.
 *
 * @module
 */

import { nearest } from "../../catalog/nearest.ts";
import { CONNECTION, flagOf, type Setting, SETTINGS, stemOf } from "../settings/settings.ts";
import { StartError } from "../settings/start_error.ts";
import type { ValueType } from "../settings/values.ts";

export interface Sources {
  flags: Map<string, string>;
  variables: Record<string, string | undefined>;
  /** Told what was put right or ignored. A warning never holds a value. */
  warn(message: string): void;
}

export const VARIABLES: string[] = Object.values<Setting>(SETTINGS)
  .flatMap(({ variable, alias }) => [variable, alias].filter((name) => name !== undefined));

/** What `setup` prints in place of a secret, or of a URL that it was not given. */
export const UNFILLED = "<fill this in>";

const QUOTES = ['""', "''", "“”", "‘’"];
const PLACEHOLDER = /^(?:\$\{[^}]*\}+|\$ARCANE_\w+|%ARCANE_\w+%)$/;

export function readSetting<T>(setting: Setting<T>, sources: Sources): T | undefined {
  const given = givenText(setting, sources);
  const text = given?.text ?? setting.default;
  if (text === undefined) return;
  return parseValue(given?.name ?? "", text, setting.type, !setting.secret && !setting.sensitive);
}

/** The text given for a setting, and the name it was given under. An empty variable is unset. */
export function givenText(
  setting: Setting,
  { flags, variables, warn }: Sources,
): { name: string; text: string } | undefined {
  for (const name of [flagOf(setting), setting.variable, setting.alias]) {
    const raw = name && (flags.get(name) ?? variables[name]);
    if (!name || !raw) continue;
    const text = unwrap(raw);
    if (!text.trim() && !flags.has(name)) continue;
    if (text === UNFILLED && Object.values<Setting>(CONNECTION).includes(setting)) {
      warn(`${name} has not been filled in`);
      continue;
    }
    if (PLACEHOLDER.test(text)) {
      throw new StartError(
        `${name} holds a placeholder that the MCP client or the shell did not fill in. ` +
          "Define the variable that it names, or give the value itself.",
      );
    }
    if (text !== raw) warn(`${name} had quotes or whitespace around it, which were removed`);
    return { name, text };
  }
}

/** Removes outer whitespace, which includes a byte order mark, and one matching pair of quotes. */
export function unwrap(raw: string): string {
  const text = raw.trim();
  return QUOTES.includes(text[0] + text.slice(1).at(-1)) ? text.slice(1, -1) : text;
}

export function parseValue<T>(name: string, text: string, type: ValueType<T>, echo: boolean): T {
  let parsed;
  try {
    parsed = type.parse(text);
  } catch (error) {
    throw error instanceof StartError ? new StartError(`${name} ${error.message}.`) : error;
  }
  if (parsed !== undefined) return parsed;
  const found = echo ? `; it is ${JSON.stringify(text.slice(0, 80))}` : "";
  throw new StartError(`${name} must be ${type.expected}${found}.`);
}

/**
 * A variable that is nearly one of ours does nothing, so it is pointed out. Where it was meant to
 * restrict the assistant, going on without it would leave Arcane exposed, so it stops the start.
 */
export function checkVariableNames({ variables, warn }: Sources): void {
  const { readOnly, safeMode, excludeTools, onlyTools, elicitation, httpToken } = SETTINGS;
  const restricting = [readOnly, safeMode, excludeTools, onlyTools, elicitation, httpToken];
  for (const name of Object.keys(variables)) {
    if (!name.startsWith("ARCANE_") || VARIABLES.includes(name) || !variables[name]) continue;
    const meant = nearestVariable(name);
    const message = `${name} is not a setting.${meant ? ` Did you mean ${meant}?` : ""}`;
    const restricts = restricting.some(({ variable }) => variable === meant);
    if (meant && restricts && !variables[meant]) throw new StartError(message);
    if (meant || name.startsWith("ARCANE_MCP_")) warn(message);
  }
}

/**
 * Compares names without their prefix, which would make any two look alike. They must begin alike
 * too: Arcane and other programs have variables with this prefix that only end like ours.
 */
function nearestVariable(name: string): string | undefined {
  const wanted = stemOf(name);
  const guess = nearest(wanted, VARIABLES.map(stemOf).filter((stem) => stem[0] === wanted[0]));
  return VARIABLES.find((variable) => stemOf(variable) === guess);
}
