/**
 * Secrets that show only to a reader who knows that a text is a file, and what it is called.
 *
 * @module
 */

import { isSentence } from "./looks.ts";
import { isSecretName, secrecyBelow, secrecyOf } from "./names.ts";
import { pairSpans } from "./pairs.ts";
import { secretAt, secretOfNamed } from "./parts.ts";
import { anyOf, endOf, lastGroup, matchesOf, shifted, type Span } from "./spans.ts";
import { linesBelow, wordAt } from "./values.ts";
import { wordSpans } from "./words.ts";

/** Programs and documents are named for what they are about, not for what they hold. */
const ABOUT =
  /\.(?:[cm]?[jt]sx?|py|rb|go|php|java|rs|c|h|sh|sql|html?|css|md|rst|twig|j2|pub|crt)$|authorized_keys|common-password|pam\.d\//i;
const LOG = /\.log(?:\.\d+)?$/i;
const SCRIPT = /\.(?:sh|bash|ps1|bat|cmd)$|(?:^|\/)(?:crontab|Dockerfile|Makefile|\.\w+_history)$/i;
const DATA_ENDING = /\.(?:txt|ya?ml|json|toml|ini|env|conf|cfg|csv|properties|dat|db)$/i;
const LISTS_PASSWORDS = anyOf(`userlist .*shadow- .*shadow .*htdigest passwd-.* .*\\.users`, "i");

const ONE_VALUE = /^(\s*)([^\r\n]*\S)\s*$/;
const STRUCTURED = /^(?:[{[<#]|\S+:x:\d|-----|(?:export )?[\w.-]+ ?(?:=[^=]|: ))/;
/** The first field names a user or a host. Nothing says which of the others is the password. */
const TABLE_ROW =
  /^(?![ \t]*(?:[#;[{}\]<-]|\/\/|(?:export )?["']?[\w.-]+["']?[ \t]*(?:=|:(?:\s|$)))|\S+:x:\d|password\s)[ \t]*[^\s:,]+[:, \t][ \t]*(\S[^\r\n]*)/gm;
const BARE_ROW = /^[ \t]*(?![#;[{}\]<-])([^\s:,=]+=*)(?=[ \t]*$)/gm;

const DIRECTIVE =
  /^(?:[ \t]*(?:[\w.-]+[ \t]+){1,3}(?=[a-z]+[_-]pass)|[ \t#]*(?:set[ \t]+)?)([A-Za-z][\w.-]*)[ \t]+(?![\s=:{[(])/gm;
const PAM_CONTROL = /^(?:required|requisite|sufficient|optional|include|substack)$/;
const SECTION = /^\[([\w. -]+)\][ \t]*\r?\n((?:(?!\[)[^\n]*\n?)*)/gm;
const VALUE_BEFORE_NAME = /\bvalue=(?="[^"\n]*"[ \t]+(?:name|key)="([\w.-]+)")"([^"\n]*)/g;
const COMMAND_KEY = /^([ \t]*(?:- )?)(?:command|entrypoint|test|args|script|run):/gm;

function isAllSecret(path: string): boolean {
  if (ABOUT.test(path)) return false;
  const [folder, name] = ["", ...path.split("/")].slice(-2);
  const stem = name.replace(DATA_ENDING, "").replace(/^\./, "");
  return isSecretName(stem) || secrecyBelow(stem) === "likely" || LISTS_PASSWORDS.test(stem) ||
    /^\.?secrets?$/.test(folder) && secrecyOf(stem) !== "public" || /(?:^|\.)key$/.test(stem);
}

function wholeFileSpans(text: string): Span[] {
  const only = ONE_VALUE.exec(text);
  if (only && !STRUCTURED.test(only[2])) {
    return secretAt("certain", text, {
      start: only[1].length,
      end: only[1].length + only[2].length,
    });
  }
  const rows = [...matchesOf(TABLE_ROW, text), ...matchesOf(BARE_ROW, text)];
  return pairSpans(text, "setting", "likely")
    .concat(rows.flatMap((row) => secretAt("certain", text, lastGroup(row))));
}

/** Lines such as `bind_password hunter`, with no sign between the name and its one value. */
function directiveSpans(text: string): Span[] {
  return matchesOf(DIRECTIVE, text).flatMap((match) => {
    if (!isSecretName(match[1])) return [];
    const value = wordAt(text, endOf(match));
    const word = text.slice(value.start, value.end);
    const isLast = /^["']?;?[ \t]*(?:[\r\n]|$| #)/.test(text.slice(value.end, value.end + 40));
    const isRemark = match[0].includes("#") && /^[a-z]+\W?$/i.test(word) || isSentence(word);
    return isLast && !isRemark && !PAM_CONTROL.test(word) ? secretAt("likely", text, value) : [];
  });
}

/** XML attributes come in any order. */
function attributeSpans(text: string): Span[] {
  return matchesOf(VALUE_BEFORE_NAME, text).flatMap((match) => secretOfNamed(text, match));
}

function sectionSpans(text: string): Span[] {
  return matchesOf(SECTION, text).flatMap((match) => {
    const inherited = secrecyBelow(match[1]);
    return inherited
      ? shifted(pairSpans(match[2], "setting", inherited), lastGroup(match).start)
      : [];
  });
}

/** A command that goes on below its key. */
function commandBlockSpans(text: string): Span[] {
  let readUpTo = 0;
  return matchesOf(COMMAND_KEY, text).flatMap((match) => {
    if (match.index < readUpTo) return [];
    const lines = linesBelow(text, match.index, match[1].length);
    readUpTo = lines.at(-1)?.end ?? 0;
    return lines.flatMap(({ start, end }) =>
      shifted(wordSpans(text.slice(start, end), "command"), start)
    );
  });
}

export function fileSpans(text: string, path: string): Span[] {
  if (LOG.test(path)) return [];
  const isOneId = secrecyOf(path.replace(/^.*\//, "")) === "public" && /^\S*\s*$/.test(text);
  return [
    isAllSecret(path) ? wholeFileSpans(text) : pairSpans(text, "setting"),
    isOneId ? [] : wordSpans(text, SCRIPT.test(path) ? "command" : "setting"),
    directiveSpans(text),
    sectionSpans(text),
    attributeSpans(text),
    commandBlockSpans(text),
  ].flat();
}
