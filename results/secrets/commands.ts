/**
 * Secrets that follow a flag on a command line, written as one string or as a JSON or YAML list.
 * `--flag=value` is a pair, and is found with the other pairs.
 *
 * @module
 */

import { type Secrecy, secrecyOf } from "./names.ts";
import { secretAt } from "./parts.ts";
import { endOf, matchesOf, type Span } from "./spans.ts";
import { wordAt } from "./values.ts";
import { wordSpans } from "./words.ts";

/** What stands between two arguments. */
const GAP = /(?:["']?(?:,\s{0,80}|\r?\n[ \t]{0,80}- +| +(?:\\\r?\n[ \t]*)?))/.source;
const OTHER_ARGUMENTS = /(?:[^\n;|&]|\n(?=[ \t]{0,80}["'-])){0,200}?[\s"']/.source;

/** A message about a flag goes on with one of these. */
const PROSE =
  /(?:for|is|was|and|or|to|in|on|of|as|if|when|with|without|must|not|can|cannot|has|flag|option|argument|instead|require[sd]|needs|given|provided|specified|missing)(?![^\s.,;:])/
    .source;

const LONG_FLAG = new RegExp(
  `(?<![\\w-])--?([a-zA-Z][\\w.-]+)${GAP}(?!["']?-|\\s|${PROSE})`,
  "g",
);

/** A short flag means a password only to certain programs: to most, `-p` is a port. */
const SHORT_FLAGS = [
  ["mysql\\w*|mariadb[\\w-]{0,20}|7z[ar]?|(?:un)?rar", `-p(?![\\s"']|\\d+:\\d)`],
  ["(?:redis|valkey|keydb)-cli", `-a${GAP}`],
  [
    "sshpass|cqlsh|mongo(?:sh|dump|restore)?(?=[ \"'])|(?:docker|podman|registry) login",
    `-p${GAP}`,
  ],
  ["mosquitto_[ps]ub|sqlcmd|ipmitool|(?:un)?zip", `-P${GAP}`],
  ["ldap(?:search|add|modify|delete|whoami|passwd)", `-w${GAP}`],
  ["ss-?(?:server|local)|openssl", `-k${GAP}`],
  ["curl|lftp|smbclient", `(?:-[uU]|--user)${GAP}["']?[\\w.@$-]*[:,%]`],
].map(([program, flag]) => `\\b(?:${program})\\b${OTHER_ARGUMENTS}${flag}`);
/** These take a password as their last argument, or from a pipe. */
const POSITIONS = [
  /\b(?:htpasswd|mosquitto_passwd)(?= [^\n;|&]{0,20}-\w*b) [^\n;|&]{1,200} (?=[^\s;|&]+ *(?:[\n;|&]|$))/,
  /\b(?:mc (?:alias set|config host add) \S+ \S+|add_user|change_password|wpa_passphrase) \S+ /,
  /\becho ["']?[\w.-]+:(?=\S+ *\| *(?:sudo )?chpasswd)/,
].map(({ source }) => source);
const SHORT_FLAG = new RegExp([...SHORT_FLAGS, ...POSITIONS].join("|"), "g");
const MAY_BE_COMMAND = /(?:^|[\s"'])--?[a-zA-Z]|\bmc |_user |passw|wpa_/;

export function commandSpans(text: string): Span[] {
  if (!MAY_BE_COMMAND.test(text)) return [];
  const flags = [
    ...matchesOf(LONG_FLAG, text).map((match) => ({ match, secrecy: secrecyOf(match[1]) })),
    ...matchesOf(SHORT_FLAG, text).map((match) => ({ match, secrecy: "certain" as Secrecy })),
  ].sort((a, b) => endOf(a.match) - endOf(b.match));

  let readUpTo = 0;
  return flags.flatMap(({ match, secrecy }) => {
    if (secrecy === "none" || secrecy === "public" || endOf(match) < readUpTo) return [];
    const value = wordAt(text, endOf(match));
    readUpTo = value.end;
    return secretAt(secrecy, text, value);
  });
}

/** For each word of a list, the part that the words around it make a secret. */
export function argumentSpans(words: string[], isCommand: boolean): Span[][] {
  if (!isCommand && !words.some((word) => word.startsWith("-"))) return [];
  const line = words.join(" ");
  const spans = commandSpans(line).concat(isCommand ? wordSpans(line, "command") : [])
    .sort((a, b) => b.start - a.start);
  let offset = 0;
  return words.map((word, index) => {
    const own: Span[] = [];
    while (spans.length > 0 && spans.at(-1)!.start < offset + word.length) {
      const { start, end } = spans.pop()!;
      // An argument that is the value itself is hidden whole, spaces and all.
      own.push({
        start: start - offset,
        end: start === offset && words.length > 1 && words[index - 1] !== "-c"
          ? word.length
          : Math.min(end - offset, word.length),
      });
    }
    offset += word.length + 1;
    return own;
  });
}
