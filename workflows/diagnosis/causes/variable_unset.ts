/** A variable that a service needs has no value, or only a part of it. @module */

import { distance } from "fastest-levenshtein";
import type { Step } from "../../../base/failure.ts";
import { maskText } from "../../../results/mask.ts";
import type { ComposeModel } from "../../compose/model.ts";
import { named } from "../../wording.ts";
import { type Blank, blanksOf, hasBlankInImage } from "../blanks.ts";
import type { Facts } from "../facts.ts";
import { mentions } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { onProject } from "../fixes.ts";
import { logSays } from "../links.ts";
import { goesOnWithout, variableMissedIn } from "../missed_variable.ts";
import { complainsOfConnection, isGrave } from "../present.ts";
import { hasCrashed, isFailing, signOf, type Subject } from "../subject.ts";

/** Images take a blank for these as "use the default". */
const OPTIONAL =
  /^(?:TZ|P?[UG]ID|UMASK|LANG)$|(?:^|_)(?:(?:EN|DIS)ABLED?|ALLOW|EXTRA|DEBUG|LOG_?LEVEL|OPT(?:ION)?S|(?:NO|HTTPS?)_PROXY)(?:_|$)/i;

export function variableUnset(facts: Facts): Lead[] {
  const blanks = facts.saved ? blanksOf(facts.saved) : [];
  const logged = facts.subjects.flatMap((subject) => {
    const own = blanks.filter(({ service }) => service === subject.name);
    const blank = blankReferences(
      own.filter(({ isCut, isAccident }) => !isCut && !isAccident),
      subject,
      facts,
    );
    const isProven = blank.some(({ certainty }) => certainty === "proven");
    return [
      ...isProven ? [] : missedByProgram(subject, facts),
      ...blank,
      ...cutValues(own.filter(({ isCut, isAccident }) => isCut || isAccident), subject, facts),
    ];
  });
  return [...requiredReferences(facts), ...logged];
}

function requiredReferences(facts: Facts): Lead[] {
  const required = facts.saved?.model.unset.filter(({ isRequired }) => isRequired) ?? [];
  if (!required.length || !facts.isUnloadable) return [];
  const [section, key] = required[0].path;
  const names = required.map(({ name }) => name);
  return [{
    service: section === "services" ? key : facts.subjects[0]?.name ?? "",
    ...notSet(names, "Compose refuses the file", facts),
    certainty: "proven",
    blocksDeploy: true,
  }];
}

function notSet(names: string[], effect: string, facts: Facts): Pick<Lead, "evidence" | "fix"> {
  const [name, meant] = names.map((one) => [one, misspelling(one, facts.saved!.model)])
    .find(([, other]) => other) ?? [];
  return {
    evidence: `The Compose file uses ${named(names, 6)}, which .env does not set, so ${effect}.` +
      (meant ? ` .env has ${meant}, which nothing uses.` : ""),
    fix: name && meant ? copyOf(meant, name, facts) : undefined,
  };
}

/** It has never run with the files as they are. */
function isUntried({ condition, present }: Subject, facts: Facts): boolean {
  if (facts.isPlanned) return present?.state !== "running";
  return Boolean(facts.failure) && (condition === "absent" || condition === "unstarted");
}

function blankReferences(blanks: Blank[], subject: Subject, facts: Facts): Lead[] {
  if (!blanks.length) return [];
  const isIn = (text: string, { name, keys }: Blank): boolean =>
    [name, ...keys].some((key) => key.length > 3 && mentions(text, key));
  const line = subject.lines.findLast(({ text }) =>
    (hasCrashed(subject) || isGrave(text)) && blanks.some((blank) => isIn(text, blank))
  )?.text;
  const misspelt = blanks.filter(({ name }) => misspelling(name, facts.saved!.model));
  const isTroubled = isFailing(subject) || line !== undefined || subject.signs.length > 0 ||
    complainsOfConnection(subject.lines) ||
    misspelt.length > 0 && subject.lines.some(({ text }) => isGrave(text));
  // A blank is often meant. A service that runs well with it says so.
  if (!misspelt.length && !isTroubled && !isUntried(subject, facts)) return [];

  const shown = line
    ? blanks.filter((blank) => isIn(line, blank))
    : misspelt.length
    ? misspelt
    : blanks.filter(({ name }) => !OPTIONAL.test(name));
  if (!shown.length) return [];
  const keys = shown.flatMap(({ keys, name }) => keys.filter((key) => key !== name));
  const effect = `it is blank${keys.length ? ` in ${named(keys, 4)}` : ""}`;
  const { evidence, fix } = notSet(shown.map(({ name }) => name), effect, facts);
  const isPlain = misspelt.length > 0;
  const isNeeded = facts.isPlanned ||
    shown.some(({ keys }) =>
      keys.some((key) => /^(?:POSTGRES|MYSQL|MARIADB|DB|DATABASE)_/.test(key))
    );
  return [{
    service: subject.name,
    evidence: evidence + logSays(facts, line ? { line } : undefined),
    fix,
    certainty: line || isPlain && isTroubled || facts.failure && hasBlankInImage(subject, facts)
      ? "proven"
      : isPlain
      ? "noted"
      : isNeeded
      ? "suspected"
      : "possible",
  }];
}

/** The unused variable of `.env` that is plainly meant to be this one. */
function misspelling(name: string, { variables, usedVariables }: ComposeModel): string | undefined {
  const bare = (text: string): string => text.toUpperCase().replace(/[^A-Z\d]/g, "");
  const sorted = (text: string): string => [...bare(text)].sort().join("");
  const isSlip = (other: string): boolean => {
    const [a, b] = [bare(name), bare(other)];
    if (a.replace(/\d/g, "") === b.replace(/\d/g, "")) return a === b;
    return a.length >= 6 &&
        (distance(a, b) === 1 || distance(a, b) === 2 && sorted(a) === sorted(b)) ||
      a.replace(/PASSWORD|PASSWD|PWD/, "PASS") === b.replace(/PASSWORD|PASSWD|PWD/, "PASS");
  };
  return [...variables].find(([other, value]) =>
    value && !usedVariables.has(other) && isSlip(other)
  )?.[0];
}

function copyOf(from: string, to: string, facts: Facts): Step | undefined {
  const value = facts.saved!.model.variables.get(from)!;
  const isHarmless = [from, to].every((name) =>
    maskText(`${name}=${value}`) === `${name}=${value}`
  );
  const params = isHarmless ? { variables: { [to]: value } } : { copy: { [to]: { name: from } } };
  return onProject(facts, "project.set_env", params);
}

function cutValues(blanks: Blank[], subject: Subject, facts: Facts): Lead[] {
  const isTroubled = isFailing(subject) || subject.signs.length > 0;
  if (!blanks.length || !isTroubled && !isUntried(subject, facts)) return [];
  const inEnv = blanks.filter(({ isCut }) => isCut).map(({ name }) => name);
  const keys = blanks.flatMap(({ keys }) => keys);
  const [place, remedy] = inEnv.length
    ? [`In .env, the value of ${named(inEnv, 5)}`, "Put the value in single quotes."]
    : [`In the Compose file, ${keys.length ? named(keys, 5) : "a value"}`, "Write it as $$."];
  return [{
    service: subject.name,
    evidence:
      `${place} holds a $ that Compose reads as an unset variable, so a part of it is lost. ${remedy}`,
    certainty: signOf(subject, "loginFailed") ? "proven" : "suspected",
  }];
}

/** The program names a variable that its container lacks. */
function missedByProgram(subject: Subject, facts: Facts): Lead[] {
  if (!subject.inspected || subject.condition === "stopped") return [];
  const blank = Object.keys(subject.environment).filter((key) =>
    key.length > 3 && !subject.environment[key]
  );
  const complaints = subject.lines.slice(-20).flatMap(({ text }, at, lines) => {
    if (!hasCrashed(subject) && !isGrave(text)) return [];
    const name = variableMissedIn(text, lines[at + 1]?.text) ??
      blank.find((key) => isGrave(text) && !goesOnWithout(text) && mentions(text, key));
    return name && !subject.environment[name] ? [{ name, line: text }] : [];
  });
  const complaint = complaints.at(-1);
  if (!complaint || subject.saved?.environment[complaint.name]) return [];
  const { name } = complaint;
  const alike = Object.keys(subject.environment).find((other) =>
    other !== name && distance(other.toUpperCase(), name) <= 2
  );
  const hint = facts.saved?.model.variables.get(name)
    ? " .env sets it, but the Compose file does not pass it to this service."
    : alike
    ? ` It has ${alike}.`
    : "";
  const state = name in subject.environment
    ? `${name} is blank in the container.`
    : `The container has no ${name}.`;
  return [{
    service: subject.name,
    evidence: state + hint + logSays(facts, complaint),
    certainty: "proven",
  }];
}
