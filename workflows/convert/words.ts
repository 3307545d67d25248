/**
 * Splits pasted shell text into commands and their words, as a POSIX shell would, with the line
 * ends of PowerShell and cmd too. Nothing is run or expanded: each word comes out as Compose would
 * read it, with `${NAME}` for a variable and `$$` for a plain dollar.
 *
 * @module
 */

import { Refusal } from "../../base/failure.ts";

export interface Script {
  commands: string[][];
  /** The commands whose output stood in the text, such as `id -u`, by the variable put there. */
  computed: Map<string, string>;
  /** Redirections of standard input, such as `< dump.sql`. */
  inputs: string[];
  /** What a README leaves for its reader to fill in. */
  placeholders: string[];
}

/** A terminal puts `>` before each further line. */
const LINE_GOES_ON = /(?:\\[ \t]*(?:#[^\n]*)?|(?<=[ \t])[`^][ \t]*)\n(?:>>? (?![ \t]*\/))?|\\\s*$/y;
/** What is left of a line's end when a web page has joined the lines. */
const LONE_BACKSLASH = /(?<=\s)\\(?=\s)/y;
const COMMENT = /#[^\n]*|`#[^`\n]*`/y;
const COMMAND_END = /&&|\|\||[\n;&|]/y;
const REDIRECTION = /(?:\d?>>?|&>)[ \t]*(?:&\d|[^\s;&|]+)/y;
const INPUT = /<<?<?[ \t]*[^\s;&|]+/y;
/** Such as `<path to data>`. */
const PLACEHOLDER = /<[^\s<>](?:[^\n<>]*[^\s<>])?>/y;
const SUBSTITUTION = /\$\(((?:[^()]|\([^()]*\))*)\)|`([^`]*)`/y;
const VARIABLE = /\$\{(?:env:)?([A-Za-z_][^{}]*)\}|\$(?:env:)?([A-Za-z_]\w*)|%(cd)%/iy;
/** A backslash before a letter is kept, since it is then part of a Windows path. */
const ESCAPE = /\\([^\p{L}\d])/uy;
const ESCAPE_IN_QUOTES = /\\(?:([$`"\\])|\n)/y;
const CODED_QUOTE = /\$'((?:[^'\\]|\\.)*)'/sy;
const CODES: Record<string, string> = {
  "n": "\n",
  "t": "\t",
  "r": "\r",
  "'": "'",
  '"': '"',
  "\\": "\\",
};

export function splitScript(pasted: string): Script {
  const text = pasted.replace(/[\uFEFF\u200B]/g, "").replace(/\r\n?/g, "\n").replace(
    /^\s*```\w*$/gm,
    "",
  );
  const script: Script = { commands: [[]], computed: new Map(), inputs: [], placeholders: [] };
  let at = 0;
  let word: string | undefined;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function expansion(): string | undefined {
    const variable = take(VARIABLE)?.slice(1).find(Boolean);
    if (variable) return /^(pwd|cd)$/i.test(variable) ? "." : `\${${variable}}`;
    const command = take(SUBSTITUTION)?.slice(1).join("").trim();
    if (command === undefined) return undefined;
    if (/^pwd( -[LP])?$/.test(command)) return ".";
    const name = { "id -u": "PUID", "id -g": "PGID" }[command] ??
      `OUTPUT_${script.computed.size + 1}`;
    script.computed.set(name, command);
    return `\${${name}}`;
  }

  function quoted(closing: string, expands: boolean): string {
    let inside = "";
    while (!closing.includes(text[at])) {
      if (at >= text.length) {
        throw new Refusal(
          "invalid_args",
          `dockerRunCommand has a ${closing[0]} that is never closed.`,
        );
      }
      const escaped = expands && take(ESCAPE_IN_QUOTES);
      inside += escaped
        ? plain(escaped[1] ?? "")
        : (expands ? expansion() : undefined) ?? plain(text[at++]);
    }
    at++;
    return inside;
  }

  function part(): string {
    const placeholder = take(PLACEHOLDER)?.[0];
    if (placeholder) {
      script.placeholders.push(placeholder);
      return [...placeholder].map(plain).join("");
    }
    const coded = take(CODED_QUOTE)?.[1].replace(/\\(.)/gs, (all, code) => CODES[code] ?? all);
    if (coded !== undefined) return [...coded].map(plain).join("");
    if (take(/['‘]/y)) return quoted(text[at - 1] === "'" ? "'" : "’", false);
    if (take(/["“”]/y)) return quoted(text[at - 1] === '"' ? '"' : '”"', true);
    // A web page turns two hyphens into a dash.
    if (word === undefined && take(/[–—]/y)) {
      return /^\w\w/.test(text.slice(at, at + 2)) ? "--" : "-";
    }
    const escaped = take(ESCAPE);
    return escaped ? plain(escaped[1]) : expansion() ?? plain(text[at++]);
  }

  function takeInput(): boolean {
    PLACEHOLDER.lastIndex = at;
    const input = !PLACEHOLDER.test(text) && take(INPUT)?.[0];
    if (input) script.inputs.push(input);
    return Boolean(input);
  }

  function endWord(): void {
    if (word !== undefined) script.commands.at(-1)!.push(word);
    word = undefined;
  }

  while (at < text.length) {
    if (take(LINE_GOES_ON) || take(LONE_BACKSLASH) || take(/[^\S\n]+/y)) endWord();
    else if (word === undefined && (take(COMMENT) || take(REDIRECTION) || takeInput())) continue;
    else if (take(COMMAND_END)) {
      endWord();
      script.commands.push([]);
    } else word = (word ?? "") + part();
  }
  endWord();
  return { ...script, commands: script.commands.filter(({ length }) => length) };
}

function plain(character: string): string {
  return character === "$" ? "$$" : character;
}
