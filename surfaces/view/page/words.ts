/** How states, causes, times and names read on the page. @module */

import { clip, oneLine } from "../../../base/text.ts";

export type Tone = "good" | "warn" | "bad" | "idle";

const TONES: [Tone, RegExp][] = [
  ["bad", /^(?:unreachable|down|failed|unhealthy|restarting|dead|rolled.back)/],
  ["good", /^(?:ok|running|healthy|succeeded|upgraded)$/],
  ["idle", /^(?:stopped|exited|created|archived|disabled|keep|unknown|no container|not )/],
];

export function toneOf(state: string): Tone {
  return TONES.find(([, pattern]) => pattern.test(state))?.[0] ?? "warn";
}

/** `out_of_memory` as "Out of memory". */
export function label(name: string): string {
  const words = name.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function joined(...facts: (string | false | 0 | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

/** A name inside a request for the chat, where it can't pass for the user's own words. */
export function quoted(name: string): string {
  return JSON.stringify(clip(oneLine(name), 80));
}

export function timeOf(iso: string, withDate = false): string {
  const time = new Date(iso);
  if (Number.isNaN(time.getTime())) return iso;
  return time.toLocaleString([], {
    timeStyle: "short",
    dateStyle: withDate ? "medium" : undefined,
  });
}
