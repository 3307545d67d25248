/** Spans of time as people write them, such as `90s`, `1m30s` or `2 hours`. @module */

const UNIT_MS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const PART =
  /(\d{1,9}(?:\.\d{1,9})?) ?(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?) ?/gy;

/** In milliseconds. Undefined when the text is no duration, as a number without its unit is not. */
export function parseDuration(text: string): number | undefined {
  let total = 0;
  const unread = text.toLowerCase().replace(PART, (_, amount, unit) => {
    total += Number(amount) * (UNIT_MS[unit] ?? UNIT_MS[unit[0]]);
    return "";
  });
  return text && !unread ? Math.round(total) : undefined;
}

export function formatDuration(ms: number): string {
  if (ms % 60_000 === 0) return `${ms / 60_000}m`;
  return ms % 1_000 === 0 ? `${ms / 1_000}s` : `${ms}ms`;
}
