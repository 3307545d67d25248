/** A program's user may not use a file, a socket or a port. @module */

import { textsOf } from "../../compose/service.ts";
import { named } from "../../wording.ts";
import type { Facts } from "../facts.ts";
import type { Lead } from "../finding.ts";
import { logSays } from "../links.ts";
import { mountInWords, mountsOf, placeOf } from "../mounts.ts";
import { hasCrashed, signOf, type Subject } from "../subject.ts";
import type { Sign } from "../signs.ts";

const CANNOT_RUN = 126;
const ROOT = /^(?:0|root)?(?::|$)/;

export function permissionDenied(facts: Facts): Lead[] {
  return facts.subjects.flatMap((subject) => {
    const writable = mountsOf(subject, facts).filter(({ readOnly }) => !readOnly);
    const sign = signOf(subject, "denied") ?? unexplainedWrite(subject, facts);
    if (!sign || subject.exitCode === CANNOT_RUN) return [];
    const { path, mount } = placeOf(sign, subject, facts);
    // A running program also says this of its own users.
    if (!hasCrashed(subject) && !path && !/EACCES|errno|os error/i.test(sign.line)) return [];
    const user = userOf(subject);
    const dropped = textsOf(subject.saved?.definition.cap_drop);
    const isRoot = ROOT.test(subject.inspected?.config?.user ?? "");
    // Root needs no file's permission, unless it has given up that power.
    const what = dropped.length && isRoot
      ? `likely needs a capability that cap_drop (${
        named(dropped, 4)
      }) takes from it. cap_add gives one back.`
      : mount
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
    const isSure = sign.kind === "denied";
    const evidence = `${isSure ? "It" : "Likely: it"} ${
      user ? `runs as user ${user} and ` : ""
    }${what}${logSays(facts, sign)}`;
    return [{ service: subject.name, evidence, certainty: isSure ? "proven" : "suspected" }];
  });
}

function userOf({ inspected, environment }: Subject): string | undefined {
  return inspected?.config?.user || environment.PUID || environment.USER_UID;
}

/** Some programs, SQLite among them, do not pass on the system's error. */
function unexplainedWrite(subject: Subject, facts: Facts): Sign | undefined {
  const sign = signOf(subject, "writeFailed") ??
    subject.signs.find(({ line }) => /readonly database/i.test(line));
  if (!sign || ROOT.test(userOf(subject) ?? "")) return undefined;
  const { path, mount } = placeOf(sign, subject, facts);
  const mounts = path ? [mount] : mountsOf(subject, facts);
  return mounts.some((one) => one && !one.readOnly && one.type !== "tmpfs") ? sign : undefined;
}
