/** A program's user may not use a file, a socket or a port. @module */

import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { mountInWords, mountsOf, placeOf } from "../mounts.ts";
import { hasCrashed, signOf, type Subject } from "../subject.ts";

const CANNOT_RUN = 126;

export function permissionDenied(facts: Facts): Lead[] {
  return facts.subjects.flatMap((subject) => {
    const writable = mountsOf(subject, facts).filter(({ readOnly }) => !readOnly);
    const sign = signOf(subject, "denied") ?? unopenedDatabase(subject, writable.length > 0);
    if (!sign || subject.exitCode === CANNOT_RUN) return [];
    const { path, mount } = placeOf(sign, subject, facts);
    // A running program also says this of its own users.
    if (!hasCrashed(subject) && !path && !/EACCES|errno|os error/i.test(sign.line)) return [];
    const user = userOf(subject);
    const what = mount
      ? `may not use ${mountInWords(mount, facts)}. Check its owner and mode.`
      : /\b(?:bind|listen)\b/i.test(sign.line)
      ? "may not listen on a port below 1024."
      : path
      ? `may not use ${path}, which is in no mount.`
      : writable.length
      ? `was denied access. It mounts ${
        writable.slice(0, 3).map((one) => mountInWords(one, facts)).join(", ")
      }.`
      : "was denied access.";
    const evidence = `It ${user ? `runs as user ${user} and ` : ""}${what}${logSays(facts, sign)}`;
    return [{ service: subject.name, evidence, certainty: "proven" }];
  });
}

function userOf({ inspected, environment }: Subject): string | undefined {
  return inspected?.config?.user || environment.PUID || environment.USER_UID;
}

/** SQLite does not pass on the system's error. */
function unopenedDatabase(subject: Subject, hasMount: boolean): { line: string } | undefined {
  const isUnprivileged = !/^(?:0|root)?(?::|$)/.test(userOf(subject) ?? "");
  const line = subject.lines.findLast(({ text }) =>
    /unable to open database file|SQLITE_CANTOPEN|readonly database/i.test(text)
  )?.text;
  return line && hasMount && isUnprivileged ? { line } : undefined;
}
