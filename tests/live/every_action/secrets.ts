/** The values that no answer and no log line may show. @module */

import type { Action } from "../../../catalog/action.ts";
import { valuesAt } from "../../../base/json.ts";

import { halves } from "../../support/assertions.ts";
import type { Answer } from "../../support/client.ts";
import { lab } from "../../support/lab.ts";

const secrets = new Set([...lab.secrets, lab.key, lab.viewerKey, lab.password].filter(Boolean));

/** A new secret to plant. It is short and wordy, so its shape does not give it away. */
export function secret(): string {
  const value = `Planted-${secrets.size}-word`;
  secrets.add(value).add(btoa(value));
  return value;
}

export function secretsShownIn(text: string): string[] {
  return [...secrets].filter((value) => text.includes(value));
}

/** What an answer shows beyond what its action exists to reveal. That is a secret from then on. */
export function leaksIn({ reveals = [] }: Action, answer: Answer): string[] {
  if (reveals.includes("*")) return [];
  const revealed = reveals.flatMap((path) => valuesAt(answer.structured.data, path));
  for (const value of revealed) if (value) secrets.add(String(value));
  return secretsShownIn(halves(answer).join("\n")).filter((value) => !revealed.includes(value));
}
