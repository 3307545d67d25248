/** A service's image is not on the host and can't be pulled. @module */

import type { Facts } from "../facts.ts";
import { gistOf, mentions } from "../failures.ts";
import type { Lead } from "../finding.ts";
import type { Subject } from "../subject.ts";

export const FAILED_PULL =
  /manifest (?:for \S+ )?(?:unknown|not found)|pull access denied|no such image|repository \S* ?(?:does not exist|not found)|(?:failed|unable) to (?:pull|resolve reference|get image)|error pulling|toomanyrequests|no basic auth|unauthorized:|denied: |invalid reference format|\/v2\/"?: /i;

/** The image as Docker lists it. */
function asTag(image: string): string {
  const short = image.replace(/^(?:index\.)?docker\.io\/(?:library\/)?/, "");
  return /:[^/]*$/.test(short) ? short : `${short}:latest`;
}

function repositoryOf(image: string): string {
  return asTag(image.split("@")[0]).replace(/:[^/]*$/, "");
}

export function imageMissing(facts: Facts): Lead[] {
  const { failure = "", imageTags, subjects } = facts;
  const tags = imageTags?.map(asTag);
  const imageOf = ({ saved }: Subject): string => saved?.image ?? "";
  const isHere = (image: string): boolean => tags?.includes(asTag(image)) ?? false;
  const wanting = subjects.filter((one) => imageOf(one) && !one.saved!.buildContext);
  const absent = wanting.filter((one) =>
    !isHere(imageOf(one)) && one.listed?.image !== imageOf(one)
  );
  const named = wanting.filter((one) =>
    mentions(failure, imageOf(one)) || mentions(failure, asTag(imageOf(one)))
  );
  const pulled = !FAILED_PULL.test(failure) || /no matching manifest/.test(failure)
    ? []
    : named.length
    ? named.filter((one) => absent.includes(one) || one.saved!.pullPolicy === "always")
    : absent.filter((one) =>
      mentions(failure, repositoryOf(imageOf(one))) && !/manifest for /.test(failure) ||
      absent.length === 1 && !/\S+\/\S+|:\w/.test(gistOf(failure))
    );
  return wanting.flatMap((subject) => {
    const image = imageOf(subject);
    const isBarred = subject.saved!.pullPolicy === "never" && tags !== undefined &&
      absent.includes(subject) && !/@|^(?:sha256:)?[\da-f]{12,}$/.test(image);
    if (!isBarred && !pulled.includes(subject)) return [];
    const others = tags?.filter((tag) =>
      repositoryOf(tag) === repositoryOf(image) && tag !== asTag(image)
    );
    const why = isBarred
      ? "is not on this host, and its pull_policy is never."
      : `could not be pulled: ${facts.quote(gistOf(failure))}`;
    return [{
      service: subject.name,
      evidence: `Image ${image} ${why}${
        others?.length ? ` The host has ${others.slice(0, 2).join(", ")}.` : ""
      }`,
      certainty: "proven",
      blocksDeploy: isBarred,
    }];
  });
}
