/** A container's command does not exist, can't be run, or is given what it does not take. @module */

import { posix } from "node:path";
import type { Facts } from "../facts.ts";
import { blamed, gistOf, mentions } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { hasCrashed, signOf, type Subject } from "../subject.ts";
import { isBadScript } from "./wrong_platform.ts";
import { soundsTroubled } from "../present.ts";

const EXIT_MEANINGS: Record<number, string> = {
  126: "Its command can't be run (exit 126).",
  127: "Its command was not found (exit 127).",
};

const REFUSED_BY_RUNTIME =
  /exec: \\*"([^"\\]*)\\*": |executable file `([^`]*)` not found|no command specified/i;
const NOT_RUNNABLE =
  /: (?:command |applet )?not found$|executable file not found|bad interpreter|: (?:exec: |line \d+: |\d+: ).*(?:permission denied|no such file)|\[FATAL tini.*exec|can't execute|cannot execute|error while loading shared librar/i;
/** The kernel says this of a script whose interpreter is missing too. */
const NO_INTERPRETER = /^(?:\S+ )?exec (?:\S+|user process caused):? "?no such file/i;
const UNKNOWN_ARGUMENT =
  /(?:unknown|unrecognized|invalid|illegal|bad|no such|unexpected) (?:long |short(?:hand)? )?(?:option|flag|argument|command|subcommand|variable)|flag provided but not defined|can't open file|can't open '|cannot find module|unable to access jarfile|could not open input file|missing script|could not find or load main class/i;
/** As getopt words it. */
const UNKNOWN_LETTER =
  /(?:invalid|illegal|unknown|unrecognized) option(?: --|:)? '?-?([A-Za-z])'?$/i;

export function badCommand(facts: Facts): Lead[] {
  const refused = refusedByRuntime(facts);
  return facts.subjects.flatMap((subject) => {
    const evidence = refused?.subject === subject ? refused.evidence : faultOf(subject, facts);
    if (wasChanged(subject)) return [];
    return evidence
      ? [{ service: subject.name, evidence, certainty: "proven" }]
      : endsAtOnce(subject, facts);
  });
}

function endsAtOnce(
  { name, condition, exitCode, command, lines, inspected }: Subject,
  facts: Facts,
): Lead[] {
  if (
    condition !== "looping" || exitCode !== 0 || !inspected ||
    lines.some(({ text }) => soundsTroubled(text))
  ) return [];
  const evidence =
    `Its command, ${
      facts.quote(command.join(" "))
    }, ends at once with exit 0, and Docker starts it again. ` +
    "A server must stay in the foreground, and a job needs no restart policy.";
  return [{ service: name, evidence, certainty: "possible" }];
}

function wasChanged({ saved, inspected }: Subject): boolean {
  return Boolean(
    saved?.command && inspected?.config && saved.command.join() !== inspected.config.cmd.join(),
  );
}

function refusedByRuntime(facts: Facts): { subject: Subject; evidence: string } | undefined {
  const { failure = "" } = facts;
  const match = REFUSED_BY_RUNTIME.exec(failure);
  const program = match?.[1] ?? match?.[2];
  const subject = match &&
    blamed(facts, program ? ({ command }) => command[0] === program : undefined);
  return subject
    ? { subject, evidence: `Docker can't start its command: ${facts.quote(gistOf(failure))}` }
    : undefined;
}

function faultOf(subject: Subject, facts: Facts): string | undefined {
  const { condition, exitCode = 0, command, lines } = subject;
  if (!hasCrashed(subject) && condition !== "unstarted") return undefined;
  const lineWith = (test: (text: string) => boolean): { line: string } | undefined => {
    const line = lines.findLast(({ text }) => test(text))?.text;
    return line ? { line } : undefined;
  };
  const unreadable = signOf(subject, "wrongFormat");
  if (unreadable) {
    if (!isBadScript(subject, facts)) return undefined;
    return `The image fits the host, so its script likely has no #! line.${
      logSays(facts, unreadable)
    }`;
  }
  const script = lineWith((text) => NO_INTERPRETER.test(text));
  if (script) {
    return `${
      facts.quote(command[0] ?? "")
    } is there, but its interpreter is not: likely Windows line ends, ` +
      `or a #! line that names a shell which the image lacks.${logSays(facts, script)}`;
  }
  const missing = lineWith((text) => NOT_RUNNABLE.test(text));
  const meaning = EXIT_MEANINGS[exitCode];
  if (missing && (meaning || !exitCode && missing.line === lines.at(-1)?.text)) {
    return (meaning ?? "Its command can't be run.") + logSays(facts, missing);
  }
  // Docker gives these codes to a start that failed of a mount or a device too.
  const hasOtherCause = condition === "unstarted" ? facts.failure : subject.signs.length > 0;
  if (meaning && !hasOtherCause) {
    if (!subject.inspected) return condition === "unstarted" ? undefined : meaning;
    return `${condition === "unstarted" ? meaning.replace("Its", "Likely: its") : meaning} It is ${
      facts.quote(command.join(" "))
    }`;
  }
  const words = command.flatMap((word) =>
    /\s/.test(word) ? [] : [word.split("=")[0].replace(/^-+/, "")]
  ).slice(1);
  const letters = command.filter((word) => /^-[A-Za-z]+$/.test(word)).join("");
  const rejected = lineWith((text) => {
    const letter = UNKNOWN_LETTER.exec(text)?.[1];
    if (letter) return letters.includes(letter);
    const rest = text.split(UNKNOWN_ARGUMENT)[1]?.replace(/(?<!\w)-+/g, " ") ?? "";
    return words.some((word) => word.length > 1 && mentions(rest, posix.basename(word)));
  });
  return rejected && `The program rejects a part of its command.${logSays(facts, rejected)}`;
}
