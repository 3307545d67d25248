/**
 * Secrets that their own shape or setting gives away, whatever name they go under.
 *
 * @module
 */

import { secrecyOf, secretAt } from "./names.ts";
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

/** In each of these, the last group is the secret. */
const PLACED = [
  // The password runs to the last @ before the query, so it may hold @ and / itself.
  /:\/\/[^\s:/"'<>[]{0,256}:(?!\d{1,5}[?#,]|(?<=(?:http|ws)s?:\/\/[^:]*:)\d{1,5}\/|\/\/)((?:(?!:\/\/|[?&]\w+=)[^\s"<>]){1,2048})(?=@(?!sha256:))/g,
  /:\/\/(?=[\w-]{0,40}\d)([\w-]{20,})(?=@)/g,
  /\b(?:discord|slack|telegram|pushover|pover|teams|zulip):\/\/([^\s"'/]+)(?=@)/g,
  /\b(?:pushbullet|pbul|ifttt|tgram|discord|slack):\/\/(?![^\s"'/]*@)([^\s"'?,]+)/g,
  /\b(?:gotifys?|mattermost|rocketchat|googlechat):\/\/[^\s"'/]+\/([^\s"'?,]+)/g,
  /(?:hooks\.slack\.com\/[a-z]+|webhook\.office\.com\/\w+|hc-ping\.com)\/([\w@/-]+)/g,
  /\/api\/(?:webhooks\/\d+|webhook|push)\/([\w-]{8,})/g,
  /(?<![\w.-])[\w.-]+:(?!\/\/)(\S{1,256})(?=@(?:tcp|unix)\()/g, // Go's MySQL DSN
  /(?<!\d)\d{6,12}:(AA[\w-]{30,})/g, // Telegram bot
  /(\$\$?(?:2[abxy]|apr1|argon2i?d?|[156y])\$[\w$./+=,]{12,}|\{S?SHA\}[\w+/=]{20,})/g,
  /\b[Bb]earer +(?=[\w.~+/-]{0,40}[\dA-Z_])([\w.~+/-]{8,}=*)/g,
  /\b(?:IDENTIFIED (?:WITH \w+ )?BY|identified by|PASSWORD|with password) +'([^'\n]+)(?=')/g,
  /(?:^|\n)[ \t#]*(?:requirepass|masterauth|rootpw|bindpw)[ \t]+["']?([^\s"']+)/g,
  /(?:^|\n)(?:machine \S+ login \S+ )?password[ \t]+(?!required)([^\s=:]\S*)(?=\r?\n|$)/g,
];

/** In each of these, the first group is a name, and the last is the value that it judges. */
const NAMED = [
  /\$\{(\w+):?[-=]((?:[^$}\n]|\$(?!\{))+)(?=\})/g,
  /<([\w.:-]+)(?: [^<>\n]*)?>(?:<!\[CDATA\[)?([^<\n]+?)(?=(?:\]\]>)?<\/)/g,
  /\b(?:name|key)=["']([\w.-]+)["']>([^<>\n]+)(?=<\/)/g,
  /\bdefine\( *["'](\w+)["'], *["']((?:[^\n"']|["'](?! *\))){1,256})(?=["'] *\))/g,
  /\bENV +(\w+) +["']?([^\s"'=][^\r\n"']*)/g,
];

function matchesOfAny(patterns: RegExp[], text: string): RegExpExecArray[] {
  let matches: RegExpExecArray[] = [];
  for (const pattern of patterns) {
    if (text.search(pattern) >= 0) matches = matches.concat(matchesOf(pattern, text));
  }
  return matches;
}

export function tokenSpans(text: string): Span[] {
  return matchesOf(TOKEN, text).map(lastGroup);
}

export function shapeSpans(text: string): Span[] {
  const named = matchesOfAny(NAMED, text)
    .flatMap((match) => secretAt(secrecyOf(match[1]), text, lastGroup(match)));
  const placed = matchesOfAny(PLACED, text)
    .flatMap((match) => secretAt("certain", text, lastGroup(match)));
  return named.concat(placed, privateKeySpans(text));
}
