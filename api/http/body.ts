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

/** The lines of each chunk, without blank ones. A line is cut at `maxChars`. */
export async function* readLines(
  body: AsyncIterable<Uint8Array>,
  maxChars: number,
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let open = "";
  for await (const chunk of body) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = open.length < maxChars ? open + lines[0] : open;
    open = lines.pop()!;
    yield lines.map((line) => line.slice(0, maxChars)).filter((line) => line.trim());
  }
  if (open.trim()) yield [open.slice(0, maxChars)];
}
