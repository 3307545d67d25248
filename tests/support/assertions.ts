import assert from "node:assert/strict";
import type { Answer } from "./client.ts";

/** Both halves of an answer, each of which must stand alone. */
export function halves({ text, structured }: Answer): string[] {
  return [text, JSON.stringify(structured)];
}

export function assertSays(answer: Answer, ...patterns: RegExp[]): void {
  for (const half of halves(answer)) for (const pattern of patterns) assert.match(half, pattern);
}

export function assertHides(answer: Answer, secrets: string[]): void {
  for (const half of halves(answer)) {
    for (const secret of secrets) assert.ok(!half.includes(secret), `${secret} shows in ${half}`);
  }
}

export function succeeded(answer: Answer): Answer {
  assert.equal(answer.isError, false, answer.text);
  return answer;
}

export function failed(answer: Answer): Answer {
  assert.equal(answer.isError, true, answer.text);
  return answer;
}
