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
export function fitsHost(subject: Subject, facts: Facts): boolean | undefined {
  const image = facts.images?.get(containerOf(subject)?.imageId ?? "")?.architecture;
  const native = RUNS.find(([kernel]) => kernel.test(facts.architecture ?? ""))?.[1];
  return image && native ? native.includes(image) : undefined;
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
  if (fits || !sign && (fits === undefined || subject.lines.length > 0)) return [];
  const { image, imageId } = containerOf(subject)!;
  const built = facts.images?.get(imageId)?.architecture;
  const fault = fits === undefined
    ? `Image ${image} is likely built for another processor.`
    : `Image ${image} is built for ${built}, and the host is ${facts.architecture}.`;
  return [{
    service: subject.name,
    evidence: fault + logSays(facts, sign),
    certainty: sign ? "proven" : "suspected",
  }];
}
