/** A bind mount of a file that did not exist, for which Docker made a folder. @module */

import { posix } from "node:path";
import { distance } from "fastest-levenshtein";
import type { Facts } from "../facts.ts";
import { gistOf, mentions } from "../failures.ts";
import type { Lead } from "../finding.ts";
import { editOnce } from "../fixes.ts";
import { logSays } from "../links.ts";
import { inProject, isAtFileName, isNamedLikeFile, type Mount, mountsOf } from "../mounts.ts";
import { containerOf, isFailing, isUp, signOf, type Subject } from "../subject.ts";

const FOLDER_ONTO_FILE = /not a directory|mount a directory onto a file/i;

export function mountIsFolder(facts: Facts): Lead[] {
  return facts.subjects.flatMap((subject) => {
    const binds = mountsOf(subject, facts).filter(({ type }) => type === "bind");
    return binds.flatMap((mount) => judge(mount, binds, subject, facts));
  });
}

function judge(mount: Mount, binds: Mount[], subject: Subject, facts: Facts): Lead[] {
  const own = inProject(mount, facts);
  const state = own ? facts.paths?.get(own) : undefined;
  const shown = own ? `./${own}` : mount.source;
  const { failure = "" } = facts;
  const sign = signOf(subject, "isFolder");
  const isLogged = sign !== undefined && (mentions(sign.line, mount.target) ||
    isAtFileName(mount) && (mentions(sign.line, posix.basename(mount.target)) ||
        !sign.line.includes("/") && binds.filter(isAtFileName).length === 1));
  const isRefused = !isUp(subject) && FOLDER_ONTO_FILE.test(failure) &&
    mentions(failure, mount.source);
  const isEmptyFolder = state === "folder" && isNamedLikeFile(mount) &&
    ![...facts.paths!.keys()].some((path) => path.startsWith(`${own}/`));
  const willBeFolder = state === "missing" && isNamedLikeFile(mount) && !containerOf(subject);
  if (state === "file" || !isLogged && !isRefused && !isEmptyFolder && !willBeFolder) return [];

  const meant = own && similarFile(own, facts);
  const fault = willBeFolder
    ? `${shown} does not exist, so Docker will make a folder of that name and mount it at ${mount.target}.`
    : `${shown}, mounted at ${mount.target}, is a folder. Docker makes one when the file does not exist.`;
  const proof = isRefused && !state
    ? ` Its last start failed: ${facts.quote(gistOf(failure))}`
    : logSays(facts, isLogged ? sign : undefined);
  return [{
    service: subject.name,
    evidence: fault + (meant ? ` The project has ./${meant}.` : "") + proof,
    fix: meant ? editOnce(facts, `./${own}:`, `./${meant}:`) : undefined,
    certainty: isLogged || isRefused || isEmptyFolder && isFailing(subject) ? "proven" : "noted",
  }];
}

/** The one file that has the same name in another folder, or nearly the same name. */
function similarFile(path: string, { paths, subjects, saved }: Facts): string | undefined {
  const mounted = subjects.flatMap((one) =>
    mountsOf(one, { saved }).map((mount) => inProject(mount, { saved }))
  );
  const [wanted, ...rest] = [path, ...paths?.keys() ?? []].map((one) => ({
    one,
    ...posix.parse(one),
  }));
  const alike = rest.filter(({ one, dir, base, name }) =>
    paths!.get(one) === "file" && !mounted.includes(one) &&
    (base === wanted.base ||
      dir === wanted.dir && (name === wanted.name || distance(base, wanted.base) <= 2))
  );
  return alike.length === 1 ? alike[0].one : undefined;
}
