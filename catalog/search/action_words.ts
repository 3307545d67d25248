import text from "./action_words.txt" with { type: "text" };

const WORDS = new Map(
  [...text.matchAll(/^([\w.]+): (.+)$/gm)].map(([, id, words]) => [id, words]),
);

/** The phrases that admins use for an action, separated by commas. */
export function wordsFor(actionId: string): string | undefined {
  return WORDS.get(actionId);
}
