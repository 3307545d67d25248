/**
 * Secrets that their own shape or setting gives away, whatever name they go under.
 *
 * @module
 */

import { secretAt, secretOfNamed } from "./parts.ts";
import { privateKeySpans } from "./private_keys.ts";
import { lastGroup, matchesOf, type Span } from "./spans.ts";

const TOKENS = [
  /arc_(?:wh_)?[A-Za-z\d]{20,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  /eyJhIjoi[\w+/=-]{40,}/, // Cloudflare tunnel
  /SWM(?:TKN|KEY)-\d-[\w+/-]{16,}/,
  /(?:gh[pousr]_|github_pat_|dckr_pat_|glpat-|glrt-|npm_|hf_|hvs\.|dop_v1_)(?=[\w-]{0,40}[A-Z\d])[\w-]{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /AIza[\w-]{35}/,
  /(?:sk-|[sr]k_(?:live|test)_|whsec_|tskey-|GOCSPX-)(?=[\w-]{0,40}[A-Z\d])[\w-]{16,}/,
  /(?:xox[a-z]|xapp)-[\w-]{10,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /claim-(?=[\w-]{0,20}[A-Z\d])[\w-]{20}(?![\w-])/, // Plex
  /AGE-SECRET-KEY-1[A-Z\d]{20,}/,
];
const TOKEN = new RegExp(`(?<![\\w-])(${TOKENS.map(({ source }) => source).join("|")})`, "g");

/** Patterns, and a sign without which none of them can match. Most lines have no sign. */
type Family = [sign: RegExp, ...patterns: RegExp[]];

/** In each of these, the last group is the secret. */
const PLACED: Family[] = [
  [
    /@/,
    // The password runs to the last @ before the query, so it may hold @ and / itself.
    /:\/\/(?:\$\{[^}\s]{0,200}\}|\$(?!\{)|[^\s:/"'<>[$]){0,256}:(?!\d{1,5},|(?<=(?:http|ws)s?:\/\/[^:]*:)\d{1,5}[/?#]|\/\/)((?:(?!:\/\/|[?&]\w+=)[^\s"<>]){1,2048})(?=@(?!sha256:))/g,
    // What follows the colon is no port, so no query has begun, whatever it holds.
    /:\/\/[\w.%-]{1,256}:(?!\d{1,5}[/?#,])([^\s"<>@/]{1,256})(?=@(?!sha256:))/g,
    /:\/\/(?=[\w-]{0,40}[\d_])([\w-]{20,})(?=@)/g,
    /\b(?:discord|slack|telegram|pushover|pover|teams|zulip|ntfys?|bark):\/\/([^\s"'/]+)(?=@)/g,
    // A login with no scheme before it, as Go's and Oracle's drivers take it.
    /(?<![\w.-])[\w.-]+:(?!\/\/)(\S{1,256})(?=@(?:tcp|unix)\()/g,
    /(?:(?:^|[\s="'])(?!mailto|sips?:|ssh:|jdbc)[\w.-]+:|(?:thin:|oci:|sqlplus |=(?=\w+\/[^\s@]+@\/\/))\w+\/)([^\s@:/"']{1,256})(?=@(?:\/\/)?(?!sha256)[a-z][\w.-]*(?::\d{2,5}\b|\/\w))/g,
  ],
  [
    /:\/\/|\/api\/(?:webhook|push)|\.com\//,
    /\b(?:pushbullet|pbul|ifttt|tgram|discord|slack|msteams):\/\/(?![^\s"'/]*@)([^\s"'?,]+)/g,
    /\b(?:gotifys?|mattermost|mmosts?|rocketchat|googlechat):\/\/[^\s"'/]+\/([^\s"'?,]+)/g,
    /(?:hooks\.slack\.com\/[a-z]+|webhook\.office\.com\/\w+|hc-ping\.com)\/([\w@/-]+)/g,
    /[?&]u=[^\s&]+&p=([^\s&"']+)/g, // InfluxDB, Subsonic
    /\/api\/(?:webhooks\/\d+|webhook|push)\/([\w-]{8,})/g,
  ],
  [/mysqli|PDO/, /\b(?:mysqli|mysqli_connect|PDO)\((?:[^,\n]{1,200}, ?){2}["']([^"'\n]+)(?=["'])/g],
  [
    / code(?: is|:)/i,
    /\b(?:one-time|verification|confirmation|setup|pairing|activation|recovery|access|login|invite) code(?: is|:)+ +(?=[a-z-]{0,20}\d)([a-z\d-]{5,64})/gi,
  ],
  [/:AA/, /(?<!\d)\d{6,12}:(AA[\w-]{30,})/g], // Telegram bot
  [
    /\$|\{(?:[A-Z]|noop)/, // Passwords as they are stored, after their scheme
    /\{(?:PLAIN|CLEAR(?:TEXT)?|noop)\}([^\s:,"']+)/g,
    /((?:\$\$?(?:\d[a-z]?|g?y|[PHS]|apr1|argon2\w*|[sb]crypt[\w-]*|pbkdf2[\w-]*|sha\d+|md5)|pbkdf2[\w:]+|scrypt:[\d:]+|SCRAM-SHA-\d+)\$[\w$./+=,:-]{12,}|\{(?:S?SHA|S?MD5|PBKDF2|CRYPT)[\w-]*\}[\w+/=$.]{20,})/g,
  ],
  [
    /earer |Basic /,
    /\b[Bb]earer +(?=[\w.~+/-]{1,40}[\dA-Z])([\w.~+/-]{8,}=*)/g,
    /\bBasic +(?=\w{0,40}[a-z\d][A-Z])((?:[A-Za-z\d+/]{4}){2,}(?:[A-Za-z\d+/]{2,3}=+)?)(?![\w+/])/g,
  ],
  [
    /pass|identified|auth|pw|user /i,
    /\b(?:identified (?:with \w+ )?by|(?:(?:user|role) \S+ (?:\w+ ){0,5}|with |encrypted )password) +["']([^"'\n]+)(?=["'])/gi,
    /\bPASSWORD(?: +|\(| FOR \S+ ?= ?)'([^'\n]+)(?=')/g,
    /\bpassword\b[^:\n]{0,60} is: +(\S+)(?=\s*$)/gi,
    /(?:^|\n)[ \t#]*(?:requirepass|masterauth|rootpw|bindpw|sentinel auth-pass \S+)[ \t]+["']?([^\s"']+)/g,
    /(?:^|\n)[ \t]*machine \S+\s+login \S+\s+password[ \t]+(\S+)/g,
    /\b(?:username|user|login) \S+ and (?:the )?password:? +(?=\S*\d)(\S{6,})/gi,
    /\buser \S+ (?:on|off) [^\n>]{0,200}>([^\s"']+)/g, // Redis's access lists
    /\bstats auth [^\s:]+:(\S+)/g,
  ],
];

/** In each of these, the first group is a name, and the last is the value that it judges. */
const NAMED: Family[] = [
  [/\$\{/, /\$\{(\w+):?[-=]((?:[^$}\n]|\$(?!\{))+)(?=\})/g],
  [
    /<\//,
    /<([\w.:-]+)(?: [^<>\n]*)?>\s*(?:<!\[CDATA\[)?([^<\s](?:[^<]{0,4000}?[^<\s])??)(?=(?:\]\]>)?\s*<\/)/g,
    /\b(?:name|key)=["']([\w.:-]+)["'][^<>\n]{0,80}>(?:\s*<value>)?([^<>\n]+)(?=<\/)/gi,
    /<(?:[\w-]*name|key)>([\w. -]+)<\/[\w-]+>\s*<(?:[\w-]*value|string|data)>([^<>\n]+)(?=<\/)/gi,
  ],
  [
    /\( ?["']/, // A call that sets a name, or reads it with a default.
    /(?:define|[eE]nv|\.get|\.set\w*|\.put|\.fetch)\( ?["']([\w.-]+)["'], *["']((?:[^\n"']|["'](?! *\))){1,256})(?=["'] *\))/g,
  ],
  [/ENV /, /\bENV +(\w+) +["']?([^\s"'=][^\r\n"']*)/g],
];

function matchesOfAny(families: Family[], text: string): RegExpExecArray[] {
  let matches: RegExpExecArray[] = [];
  for (const family of families) {
    if (!family[0].test(text)) continue;
    for (const pattern of family.slice(1)) matches = matches.concat(matchesOf(pattern, text));
  }
  return matches;
}

export function tokenSpans(text: string): Span[] {
  return matchesOf(TOKEN, text).map(lastGroup);
}

export function shapeSpans(text: string): Span[] {
  const named = matchesOfAny(NAMED, text).flatMap((match) => secretOfNamed(text, match));
  const placed = matchesOfAny(PLACED, text)
    .flatMap((match) => secretAt("certain", text, lastGroup(match)));
  return named.concat(placed, privateKeySpans(text));
}
