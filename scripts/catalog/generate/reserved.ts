import { type Digest, type Span, spansOf } from "../../../api/digest.ts";
import { compareVersions } from "../../../base/version.ts";
import { splitRoute } from "./entries.ts";
import type { Stage } from "./stages.ts";

/**
 * The values of path arguments that would select another route, such as a volume named `sizes`.
 * Arcane's router prefers a fixed word to a parameter, at the first segment where they differ.
 */
export function reservedValues(
  digest: Digest,
  stage: Stage,
  path: string,
): Record<string, string>[] {
  const { method } = splitRoute(stage.route);
  const ours = path.split("/");
  const isParameter = (segment: string): boolean => segment.startsWith("{");
  const overlaps = ({ since, before }: Span): boolean =>
    compareVersions(since, stage.before) < 0 && compareVersions(stage.from, before) < 0;
  return Object.keys(digest.operations).flatMap((route) => {
    const theirs = splitRoute(route).path.split("/");
    if (!route.startsWith(`${method} `) || theirs.length !== ours.length) return [];
    const differing = ours.map((segment, index) => [segment, theirs[index]])
      .filter(([a, b]) => a !== b && !(isParameter(a) && isParameter(b)));
    const wins = differing.length > 0 && isParameter(differing[0][0]) &&
      differing.every((pair) => pair.some(isParameter));
    const values = differing.filter(([a]) => isParameter(a)).map(([a, b]) => [a.slice(1, -1), b]);
    return wins && spansOf(digest, route).some(overlaps) ? [Object.fromEntries(values)] : [];
  });
}
