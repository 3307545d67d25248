/**
 * Corrects slips of the fingers. The shorter the word, the fewer kinds of slip count, because a
 * short unknown word is more often a name ("blog") than a mistake ("log").
 *
 * @module
 */

/** Correctly spelt words, by their first letter. */
export type Dictionary = Partial<Record<string, string[]>>;

const COST = { swapped: 0.6, doubled: 0.6, dropped: 0.8, added: 1.1, mistyped: 1.2 };

export function toDictionary(words: Iterable<string>): Dictionary {
  return Object.groupBy(new Set(words), (word) => word[0]);
}

function allowance(length: number): number {
  return length < 3 ? 0 : length < 6 ? 0.8 : length < 8 ? 1.4 : 2;
}

/** The cost of the slips that turn `meant` into `typed`, or Infinity if it is over `budget`. */
function slips(typed: string, meant: string, budget: number, i = 0, j = 0): number {
  if (budget < 0) return Infinity;
  while (i < typed.length && typed[i] === meant[j]) i++, j++;
  if (i >= typed.length && j >= meant.length) return 0;
  const after = (cost: number, skipTyped: number, skipMeant: number): number =>
    cost + slips(typed, meant, budget - cost, i + skipTyped, j + skipMeant);
  const isSwap = typed[i] === meant[j + 1] && typed[i + 1] === meant[j];
  return Math.min(
    isSwap ? after(COST.swapped, 2, 2) : Infinity,
    after(typed[i] === typed[i - 1] ? COST.doubled : COST.added, 1, 0),
    after(COST.dropped, 0, 1),
    after(COST.mistyped, 1, 1),
  );
}

/** The word that was most likely meant; among equals, the first in the dictionary. */
export function correct(typed: string, dictionary: Dictionary): string | undefined {
  let best: string | undefined;
  let budget = allowance(typed.length);
  const swappedStart = dictionary[typed[1]]?.filter((word) => word[1] === typed[0]) ?? [];
  for (const word of [...dictionary[typed[0]] ?? [], ...swappedStart]) {
    if (Math.abs(word.length - typed.length) > 2) continue;
    const cost = slips(typed, word, budget);
    if (cost <= budget) [best, budget] = [word, cost - 0.01];
  }
  return best;
}
