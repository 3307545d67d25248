/** An image is built for another processor than the host's. @module */

import type { Facts } from "../facts.ts";
import { blamed, gistOf, mentions } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { containerOf, hasCrashed, signOf, type Subject } from "../subject.ts";

const NO_SUCH_PLATFORM =
  /no matching manifest for|no match for platform|does not (?:match|provide) the specified platform|operating system "\w+" cannot be used/i;

/** The architectures of the images that each kernel runs without emulation. */
const RUNS: [kernel: RegExp, images: string[]][] = [
  [/^(?:x86_64|amd64)$/, ["amd64", "386"]],
  [/^(?:aarch64|arm64)$/, ["arm64"]],
  [/^arm/, ["arm"]],
];

/** Undefined when the image's or the host's architecture is not known. */
function fitsHost(subject: Subject, facts: Facts): boolean | undefined {
  const image = facts.images?.get(containerOf(subject)?.imageId ?? "")?.architecture;
  const native = RUNS.find(([kernel]) => kernel.test(facts.architecture ?? ""))?.[1];
  return image && native ? native.includes(image) : undefined;
}

/** An image that can't run says so, or ends without a word. */
export function mayBeForeign(subject: Subject): boolean {
  const isMute = hasCrashed(subject) && subject.log?.length === 0;
  return signOf(subject, "wrongFormat") !== undefined ||
    isMute && [1, 132, 255].includes(subject.exitCode ?? 0);
}

/** The kernel says the same of a script with no `#!` line as of another processor's program. */
export function isBadScript(subject: Subject, facts: Facts): boolean {
  const line = signOf(subject, "wrongFormat")?.line ?? "";
  const program = /exec (\S+): exec format/.exec(line)?.[1] ?? subject.command[0] ?? "";
  const isOwnFile = containerOf(subject)?.mounts.some(({ destination }) => destination === program);
  return line !== "" && fitsHost(subject, facts) === true &&
    (isOwnFile || /\.(?:sh|bash|py|pl|rb|js)$/.test(program));
}

export function wrongPlatform(facts: Facts): Lead[] {
  return [...refusedImage(facts), ...facts.subjects.flatMap((one) => foreignImage(one, facts))];
}

function refusedImage(facts: Facts): Lead[] {
  const { failure = "", subjects } = facts;
  if (!NO_SUCH_PLATFORM.test(failure)) return [];
  const waiting = subjects.filter(({ saved, listed }) => saved && saved.image !== listed?.image);
  const subject = waiting.find(({ saved }) => mentions(failure, saved!.image ?? "\0")) ??
    waiting.find(({ saved }) => saved!.definition.platform) ??
    (waiting.length === 1 ? waiting[0] : blamed(facts));
  if (!subject) return [];
  return [{
    service: subject.name,
    evidence: `Its image is not built for the platform that is asked for: ${
      facts.quote(gistOf(failure))
    }`,
    certainty: "proven",
  }];
}

function foreignImage(subject: Subject, facts: Facts): Lead[] {
  if (!hasCrashed(subject) && subject.condition !== "unstarted") return [];
  const sign = signOf(subject, "wrongFormat");
  const fits = fitsHost(subject, facts);
  // With an emulator a foreign image runs, and then it logs.
  if (sign ? isBadScript(subject, facts) : fits !== false || subject.lines.length > 0) return [];
  const { image, imageId } = containerOf(subject)!;
  const built = facts.images?.get(imageId)?.architecture;
  const fault = fits
    ? `Likely: its program is built for another processor than the host's ${facts.architecture}, though image ${image} says ${built}.`
    : fits === undefined
    ? `Image ${image} is likely built for another processor.`
    : `Image ${image} is built for ${built}, and the host is ${facts.architecture}.`;
  return [{
    service: subject.name,
    evidence: fault + logSays(facts, sign),
    certainty: sign ? "proven" : "suspected",
  }];
}
