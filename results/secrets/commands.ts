/**
 * Secrets that follow a flag on a command line, written as one string or as a JSON or YAML list.
 * `--flag=value` is a pair, and is found with the other pairs.
 *
 * @module
 */

import { type Secrecy, secrecyOf, secretAt } from "./names.ts";
import { endOf, matchesOf, type Span } from "./spans.ts";
import { wordAt } from "./values.ts";

/** What stands between two arguments. */
const GAP = /(?:["']?(?:,\s{0,80}|\r?\n[ \t]{0,80}- +| +(?:\\\r?\n[ \t]*)?))/.source;
const OTHER_ARGUMENTS = /(?:[^\n;|&]|\n(?=[ \t]{0,80}["'-])){0,200}?[\s"']/.source;

const LONG_FLAG = new RegExp(`(?<![\\w-])--?([a-zA-Z][\\w.-]+)${GAP}(?!["']?-|\\s)`, "g");

/** A short flag means a password only to certain programs: to most, `-p` is a port. */
const SHORT_FLAGS = [
  ["mysql\\w*|mariadb[\\w-]{0,20}", `-p(?![\\s"']|\\d+:\\d)`],
  ["(?:redis|valkey|keydb)-cli", `-a${GAP}`],
  ["sshpass|mongo(?:sh|dump|restore)?(?=[ \"'])|(?:docker|podman|registry) login", `-p${GAP}`],
  ["mosquitto_[ps]ub|sqlcmd", `-P${GAP}`],
  ["curl", `(?:-u|--user)${GAP}["']?[\\w.@$-]*:`],
].map(([program, flag]) => `\\b(?:${program})\\b${OTHER_ARGUMENTS}${flag}`);
const SHORT_FLAG = new RegExp(SHORT_FLAGS.join("|"), "g");

export function commandSpans(text: string): Span[] {
  if (!text.includes("-")) return [];
  const flags = [
    ...matchesOf(LONG_FLAG, text).map((match) => ({ match, secrecy: secrecyOf(match[1]) })),
    ...matchesOf(SHORT_FLAG, text).map((match) => ({ match, secrecy: "certain" as Secrecy })),
  ].sort((a, b) => endOf(a.match) - endOf(b.match));

  let readUpTo = 0;
  return flags.flatMap(({ match, secrecy }) => {
    if (secrecy === "none" || endOf(match) < readUpTo) return [];
    const value = wordAt(text, endOf(match));
    readUpTo = value.end;
    return secretAt(secrecy, text, value);
  });
}

/** For each argument of a command, the part that the flag before it makes a secret. */
export function argumentSpans(words: string[]): Span[][] {
  if (!words.some((word) => word.startsWith("-"))) return [];
  const spans = commandSpans(words.join(" ")).reverse();
  let offset = 0;
  return words.map((word) => {
    const own: Span[] = [];
    while (spans.length > 0 && spans.at(-1)!.start < offset + word.length) {
      const { start, end } = spans.pop()!;
      // An argument that is the value itself is hidden whole, spaces and all.
      own.push({
        start: start - offset,
        end: start === offset ? word.length : Math.min(end - offset, word.length),
      });
    }
    offset += word.length + 1;
    return own;
  });
}
