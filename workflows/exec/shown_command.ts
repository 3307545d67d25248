/** A command as its approver sees it: with its secrets masked, and nothing else out of sight. */

import { secretSpans } from "../../results/mask.ts";
import { hideSpans, type Span } from "../../results/secrets/spans.ts";

/** What would not show in a note, or would show as something else. */
const INVISIBLE = /[^\P{C}\t\n]|[\u2028\u2029]/gu;
const FIRST_WORD = /^(?:\\.|[^\s;&|])*/;
const RUNS_CODE = /\$\(|`/;

export interface ShownCommand {
  lines: string[];
  secrets: string[];
}

export function shownCommand(command: string, known: string[] = []): ShownCommand {
  const textAt = ({ start, end }: Span): string => command.slice(start, end);
  // In a file an unquoted value runs to the line's end. In a shell, a command follows it.
  const spans = secretSpans(command, known).map((span) => {
    if (command[span.start - 1] !== "=" || known.includes(textAt(span))) return span;
    return { ...span, end: span.start + FIRST_WORD.exec(textAt(span))![0].length };
  });
  const secrets = spans.map(textAt);
  const lines = hideSpans(command, spans).trimEnd()
    .replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)
    .split("\n").map((line, index) => `${index === 0 ? "$" : ">"} ${line}`);
  if (secrets.some((secret) => RUNS_CODE.test(secret))) {
    lines.push("A part that is hidden as a secret holds shell syntax, which runs too.");
  }
  return { lines, secrets };
}
