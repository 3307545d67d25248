export const MASK = "(hidden)";

/** The characters of a text from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Every match of a global pattern. Unlike `matchAll`, it does not copy the pattern first. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** What a sticky pattern matches at `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? "";
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** The span of a match's last group, which must end where the match ends. */
export function lastGroup(match: RegExpExecArray): Span {
  return { start: endOf(match) - match[match.length - 1].length, end: endOf(match) };
}

export function shifted(spans: Span[], offset: number): Span[] {
  return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
}

/** In order, with overlaps joined, and cut at line breaks so that masking keeps every line. */
export function tidy(text: string, spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined.flatMap(({ start, end }) =>
    shifted(matchesOf(/(\S[^\r\n]*)/g, text.slice(start, end)).map(lastGroup), start)
  );
}

export function hideSpans(text: string, spans: Span[]): string {
  if (spans.length === 0) return text;
  let masked = "";
  let position = 0;
  for (const { start, end } of tidy(text, spans)) {
    masked += text.slice(position, start) + MASK;
    position = end;
  }
  return masked + text.slice(position);
}

/** Matches a whole text that is one of these patterns, which white space parts. */
export function anyOf(patterns: string, flags?: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join("|")})$`, flags);
}
