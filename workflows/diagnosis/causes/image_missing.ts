/** A service's image is not on the host and can't be pulled. @module */

import { asReference } from "../../deploy/differences.ts";
import { hasBlankInImage } from "../blanks.ts";
import type { Facts } from "../facts.ts";
import { gistOf, mentions } from "../failures.ts";
import type { Lead } from "../finding.ts";
import type { Subject } from "../subject.ts";

const FAILED_PULL =
  /(?<!no matching )manifest (?:for \S+ )?(?:unknown|not found)|pull access denied|no such image|repository \S* ?(?:does not exist|not found)|(?:failed|unable) to (?:pull|resolve reference|get image)|error pulling|toomanyrequests|no basic auth|unauthorized:|denied: requested|invalid reference format|\/v2\/\S*: /i;
const BY_ID = /@|^(?:sha256:)?[\da-f]{12,}$/;

function imageOf({ saved }: Subject): string {
  return saved?.image ?? "";
}

function repositoryOf(image: string): string {
  return asReference(image.split("@")[0]).replace(/:[^/]*$/, "");
}

function neverPulls({ saved, listed, present }: Subject): boolean {
  return saved?.pullPolicy === "never" && saved.image !== (present ?? listed)?.image;
}

export function needsImageTags({ failure = "", subjects }: Facts): boolean {
  return FAILED_PULL.test(failure) || subjects.some(neverPulls);
}

export function imageMissing(facts: Facts): Lead[] {
  const tags = facts.imageTags?.map(asReference);
  const wanting = facts.subjects.filter((one) => imageOf(one) && !one.saved!.buildContext);
  const absent = wanting.filter((one) =>
    !tags?.includes(asReference(imageOf(one))) && one.listed?.image !== imageOf(one)
  );
  const refused = refusedPulls(facts.failure ?? "", wanting, absent);
  return wanting.flatMap((subject) => {
    const image = imageOf(subject);
    const isBarred = neverPulls(subject) && tags !== undefined && absent.includes(subject) &&
      !BY_ID.test(image);
    if (!isBarred && !refused.includes(subject) || hasBlankInImage(subject, facts)) return [];
    const others = tags?.filter((tag) =>
      repositoryOf(tag) === repositoryOf(image) && tag !== asReference(image)
    );
    const why = isBarred
      ? "is not on this host, and its pull_policy is never."
      : `could not be pulled: ${facts.quote(gistOf(facts.failure!))}`;
    const hint = others?.length ? ` The host has ${others.slice(0, 2).join(", ")}.` : "";
    return [{
      service: subject.name,
      evidence: `Image ${image} ${why}${hint}`,
      certainty: "proven",
      blocksDeploy: isBarred,
    }];
  });
}

/** Docker names the image, its repository, its registry or nothing, by how far the pull came. */
function refusedPulls(failure: string, wanting: Subject[], absent: Subject[]): Subject[] {
  if (!FAILED_PULL.test(failure) || /no matching manifest/.test(failure)) return [];
  const named = wanting.filter((one) =>
    mentions(failure, asReference(imageOf(one))) ||
    /:[^/]+$/.test(imageOf(one)) && mentions(failure, imageOf(one))
  );
  if (named.length) {
    return named.filter((one) => absent.includes(one) || one.saved!.pullPolicy === "always");
  }
  // It names an image that the files no longer have.
  if (/(?:manifest for|no such image:|pull image|resolve reference) \S/i.test(failure)) return [];
  const partsOf = [repositoryOf, (image: string) => image.split("/")[0]];
  const hinted = partsOf.map((part) =>
    absent.filter((one) => mentions(failure, part(imageOf(one))))
  )
    .find(({ length }) => length);
  return hinted ?? (absent.length === 1 && !/ for \S+,/.test(failure) ? absent : []);
}
