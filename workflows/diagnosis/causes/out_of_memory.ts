/** A program ran out of memory. Arcane does not pass on Docker's flag for that. @module */

import { readableSize } from "../../../base/size.ts";
import type { Facts } from "../facts.ts";
import { blamed, gistOf } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { hasCrashed, isUp, signOf, type Subject } from "../subject.ts";
import { hasComeBack } from "../endings.ts";
import { isGrave } from "../present.ts";

const KILLED = 137;
const CHILD_KILLED =
  /(?:^|\d )\s*Killed\b|signal:? (?:9\b|killed)|\bSIGKILL\b|(?:code|status) 137\b/;
const NEARLY_ALL = 0.85;
/** Few programs get by with less. */
const TINY_LIMIT = 64 * 1024 ** 2;
const TOO_LITTLE_TO_START = /OOM-killed|memory limit too low|minimum memory limit/i;

/** A container that Docker restarts at once never shows its exit code. */
export function needsMemoryUse({ inspected }: Subject): boolean {
  return inspected !== undefined && hasComeBack(inspected) && Boolean(inspected.hostConfig?.memory);
}

export function outOfMemory(facts: Facts): Lead[] {
  return facts.subjects.flatMap((subject) => {
    const found = judge(subject, facts);
    return found ? [{ service: subject.name, ...found }] : [];
  });
}

function judge(subject: Subject, facts: Facts): Omit<Lead, "service"> | undefined {
  const { condition, exitCode, inspected, lines, saved } = subject;
  const bytes = inspected?.hostConfig?.memory;
  const limit = bytes ? `a memory limit of ${readableSize(bytes)}` : "no memory limit";
  const proven = (evidence: string): Omit<Lead, "service"> => ({ evidence, certainty: "proven" });

  const sign = signOf(subject, "noMemory");
  if (sign) {
    return proven(`It says that it ran out of memory, and it has ${limit}.${logSays(facts, sign)}`);
  }
  const { failure = "" } = facts;
  const isLimited = (one: Subject): boolean =>
    /"mem(?:ory|_limit)"/.test(JSON.stringify(one.saved?.definition ?? {}));
  if (TOO_LITTLE_TO_START.test(failure) && blamed(facts, saved && isLimited) === subject) {
    return proven(`Its memory limit is too low for it to start: ${facts.quote(gistOf(failure))}`);
  }
  const unproven = "Arcane does not show Docker's out-of-memory flag.";
  if (hasCrashed(subject) && exitCode === KILLED) {
    if (bytes) return proven(`Likely: it was killed (exit 137) and has ${limit}. ${unproven}`);
    // Nobody stops a container over and over. One that was killed once may have been stopped.
    if (condition !== "looping") return undefined;
    const scope = inspected ? "It has no memory limit, so the host would be short." : unproven;
    return {
      evidence: `Likely: it keeps being killed (exit 137). ${scope}`,
      certainty: "suspected",
    };
  }
  const killed = lines.slice(-10).findLast(({ text }) => CHILD_KILLED.test(text));
  if (bytes && killed && (hasCrashed(subject) || isUp(subject))) {
    return proven(
      `Likely: a process in it was killed, and it has ${limit}.${
        logSays(facts, { line: killed.text })
      }`,
    );
  }
  if (!bytes || !needsMemoryUse(subject)) return undefined;
  const used = facts.memoryUse?.service === subject.name ? facts.memoryUse.bytes : 0;
  const isLooping = condition === "looping";
  if (used > NEARLY_ALL * bytes) {
    const evidence = `Likely: it has ended and been restarted, and now uses ${
      readableSize(used)
    } with ${limit}. ${unproven}`;
    return { evidence, certainty: isLooping ? "proven" : "noted" };
  }
  if (
    isLooping && (bytes <= TINY_LIMIT || used > bytes / 2) &&
    !subject.log?.some(({ text }) => isGrave(text))
  ) {
    return {
      evidence:
        `Likely: it keeps ending with no error, as a kill leaves it (exit 137), and has ${limit}. ${unproven}`,
      certainty: "possible",
    };
  }
}
