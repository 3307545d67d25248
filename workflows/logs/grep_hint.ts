const PATTERN_SIGN = /\.[*+]|\\[dswb.]|^\^|\$$|^\(\?i\)/;

/** For a search that found nothing: what to say if `grep` looks like a regular expression. */
export function grepHints(grep: string[] = []): string[] {
  const phrases = grep.flatMap(alternativesIn);
  if (phrases.length > grep.length) {
    return [
      `grep is plain text, and | is no "or". For any of several, give a list: ${
        JSON.stringify(phrases)
      }.`,
    ];
  }
  return grep.some((phrase) => PATTERN_SIGN.test(phrase))
    ? [
      "grep is plain text in any case, not a pattern. Give the words alone, or a list for any of them.",
    ]
    : [];
}

function alternativesIn(phrase: string): string[] {
  if (!phrase.includes("|")) return [phrase];
  return phrase.replace(/^\(\?i\)/, "").replace(/^\\?\((?:\?:)?(.*?)\\?\)$/, "$1").split(/\\?\|/)
    .map((part) => part.trim()).filter(Boolean);
}
