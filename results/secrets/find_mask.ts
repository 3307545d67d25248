/**
 * Finds the mask in a call's arguments, so that text read from a result is never written back over
 * the real secret.
 *
 * @module
 */

import { isRecord } from "../../base/json.ts";
import type { Args } from "../../catalog/action.ts";
import { clip, fromBase64, LINE_BREAK, oneLine } from "../../base/text.ts";

const MASKED = /(?:\(|%28)hidden(?:\)|%29)/i;
const LEADING_NAME = /^(?:export +)?([\w.-]+)["']?[ \t]*(?:=|:(?!\/\/))/;
const MAX_NAMES = 10;

/** The variables whose values hold the mask. A line with no name continues the one above. */
function maskedVariables(text: string): string[] {
  const names = new Set<string>();
  let name: string | undefined;
  for (const line of text.split(LINE_BREAK)) {
    name = LEADING_NAME.exec(line.replace(/^[\s#"'-]+/, ""))?.[1] ?? name;
    if (name && MASKED.test(line)) names.add(name);
  }
  return [...names];
}

function describe(path: string, names: string[]): string {
  const shown = names.slice(0, MAX_NAMES).map((name) => clip(oneLine(name), 80));
  if (names.length > MAX_NAMES) shown.push(`and ${names.length - MAX_NAMES} more`);
  return clip(oneLine(path), 200) + (shown.length > 0 ? ` (${shown.join(", ")})` : "");
}

/** Each place that carries the mask, such as `envContent (DB_PASSWORD)`. */
export function findMask(args: Args): string[] {
  const places = new Set<string>();
  const queue: { path: string; value: unknown; label?: unknown }[] = Object.entries(args)
    .map(([path, value]) => ({ path, value }));
  for (const { path, value, label } of queue) {
    if (typeof value === "string") {
      const text = MASKED.test(value) ? value : /^[\w+/=\r\n]+$/.test(value) && fromBase64(value);
      if (!text || !MASKED.test(text)) continue;
      places.add(describe(path, typeof label === "string" ? [label] : maskedVariables(text)));
    } else if (Array.isArray(value)) {
      for (const item of value) queue.push({ path, value: item });
    } else if (isRecord(value)) {
      for (const [name, field] of Object.entries(value)) {
        const label = name === "value" ? value.key ?? value.name : undefined;
        queue.push({ path: `${path}.${name}`, value: field, label });
        if (MASKED.test(name)) places.add(describe(path, []));
      }
    }
  }
  return [...places];
}
