/** A program writes where it was given only the right to read. @module */

import { isOn } from "../../compose/service.ts";
import type { Facts } from "../facts.ts";
import { blamed, gistOf } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { isNamedLikeFile, mountInWords, mountsOf, placeOf } from "../mounts.ts";
import type { Sign } from "../signs.ts";
import { signOf, type Subject } from "../subject.ts";

export function readOnly(facts: Facts): Lead[] {
  const { failure = "" } = facts;
  const refused = /read-only file system/i.test(failure) ? blamed(facts) : undefined;
  return facts.subjects.flatMap((subject) => {
    const sign = signOf(subject, "readOnly");
    const evidence = subject === refused
      ? `Docker could not write where it had to: ${facts.quote(gistOf(failure))}`
      : sign && whereOf(sign, subject, facts)?.concat(logSays(facts, sign));
    return evidence
      ? [{ service: subject.name, evidence, certainty: "proven" }]
      : unexplainedWrite(subject, facts);
  });
}

function unexplainedWrite(subject: Subject, facts: Facts): Lead[] {
  const sign = signOf(subject, "writeFailed");
  const where = sign && whereOf(sign, subject, facts);
  if (!where) return [];
  const certainty = placeOf(sign, subject, facts).path ? "proven" : "possible";
  return [{ service: subject.name, evidence: where + logSays(facts, sign), certainty }];
}

function whereOf(sign: Sign, subject: Subject, facts: Facts): string | undefined {
  const { path, mount } = placeOf(sign, subject, facts);
  if (mount?.readOnly) {
    return `It writes to ${mountInWords(mount, facts)}, which is mounted read-only.`;
  }
  if (!mount && isOn(subject.saved?.definition.read_only)) {
    return `It has read_only: true${path ? `, and ${path} is in no volume or tmpfs` : ""}.`;
  }
  const locked = mountsOf(subject, facts).filter((one) =>
    one.readOnly && !isNamedLikeFile(one) &&
    !/localtime|timezone|\.sock$|^\/run\/secrets/.test(one.target)
  );
  if (!path && locked.length) {
    return `It has read-only mounts: ${
      locked.slice(0, 3).map((one) => mountInWords(one, facts)).join(", ")
    }.`;
  }
  // SQLite says "readonly" of a file that the user may not write, too.
  if (!/file ?system|EROFS/i.test(sign.line)) return undefined;
  return mount
    ? `The host's file system under ${mountInWords(mount, facts)} is read-only.`
    : "The file system that it writes to is read-only.";
}
