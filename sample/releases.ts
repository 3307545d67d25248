/** Arcane's checks of the sample's registry. @module */

import { ok } from "./answers.ts";
import type { Handlers } from "./call.ts";
import { type Data, type Engine, now, type Resource } from "./world.ts";

export function digestOf({ summary }: Resource): string | undefined {
  return summary.repoDigests?.[0]?.split("@")[1];
}

/** What the registry has for a tag: a published build, or else the engine's own if it was pulled. */
function check(engine: Engine, tag: string): Data {
  const local = engine.images.find(({ summary }) => summary.repoTags.includes(tag));
  const currentDigest = local && digestOf(local);
  const latestDigest = engine.registry[tag] ? digestOf(engine.registry[tag]) : currentDigest;
  const answer = currentDigest
    ? {
      hasUpdate: latestDigest !== currentDigest,
      updateType: "digest",
      currentDigest,
      latestDigest,
    }
    : { hasUpdate: false, error: `manifest for ${tag} not found: manifest unknown` };
  return engine.checks[tag] = { ...answer, checkTime: now() };
}

export const updateChecks: Handlers = {
  "POST E/image-updates/check-batch": ({ engine, body }) =>
    ok(Object.fromEntries(body.imageRefs.map((tag: string) => [tag, check(engine, tag)]))),
  "GET E/image-updates/by-refs": ({ engine, query }) => {
    const tags = query.imageRefs?.split(",") ?? [];
    return ok(
      Object.fromEntries(Object.entries(engine.checks).filter(([tag]) => tags.includes(tag))),
    );
  },
};
