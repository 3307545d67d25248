/** Bounded readers of a response's body. */

import { Buffer } from "node:buffer";

export const MIB = 1024 * 1024;

/** The first `limit` bytes. `whole` is false when there were more. */
export async function readUpTo(
  body: AsyncIterable<Uint8Array>,
  limit: number,
): Promise<{ text: string; whole: boolean }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks, Math.min(size, limit)));
  return { text, whole: size <= limit };
}

/** A longer text loses its middle, where an ellipsis then stands. */
export function keepEnds(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const head = Math.floor(maxChars / 2);
  // A slice alone would keep the whole of a huge text in memory.
  return structuredClone(`${text.slice(0, head)}…${text.slice(head + 1 - maxChars)}`);
}

/** The lines of each chunk, without blank ones. A line over `maxChars` loses its middle. */
export async function* readLines(
  body: AsyncIterable<Uint8Array>,
  maxChars: number,
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let open = "";
  for await (const chunk of body) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = open + lines[0];
    open = lines.pop()!;
    if (open.length > 2 * maxChars) open = keepEnds(open, maxChars);
    yield lines.map((line) => keepEnds(line, maxChars)).filter((line) => line.trim());
  }
  if (open.trim()) yield [keepEnds(open, maxChars)];
}
