import { distance as editDistance } from "fastest-levenshtein";

/** The candidate that `word` most likely misspells, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = bare(word.slice(0, 100));
  let best: string | undefined;
  let bestDistance = Math.max(2, wanted.length / 3) + 1;
  for (const candidate of candidates) {
    const other = bare(candidate);
    const isPart = wanted.length > 1 && (other.includes(wanted) || wanted.includes(other));
    // A name that was cut short or drawn out is close, but a plain typo is closer.
    const distance = Math.min(
      editDistance(wanted, other),
      isPart ? 2 + Math.abs(other.length - wanted.length) / 100 : Infinity,
    );
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A sentence to append that suggests the nearest candidate, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const suggestion = nearest(word, candidates);
  return suggestion ? ` Did you mean ${suggestion}?` : "";
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, "");
}
