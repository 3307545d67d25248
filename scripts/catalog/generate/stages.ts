/**
 * Follows an entry's routes through the versions of Arcane. A stage is a run of versions in which
 * one request does the job, though fields may be added along the way.
 *
 * @module
 */

import { type Digest, majorOf, type Operation, type Span, spansOf } from "../../../api/digest.ts";
import { type Entry, fullRoute, type Wire } from "./entries.ts";

export interface Stage extends Span {
  route: string;
  wire: Wire;
  /** On Arcane 3, the operation of Arcane 2 that moved here. */
  older?: Operation;
  /** On Arcane 3, the query values that choose this verb among those that share the route. */
  verb?: Record<string, string>;
}

/** Oldest first. */
export function stagesOf(digest: Digest, entry: Entry): Stage[] {
  const stages = (entry.route ?? []).flatMap((each) => {
    const { route, from, ...wire } = { from: undefined, ...each };
    const all = routeStages(digest, fullRoute(route), { ...entry, ...wire });
    if (all.length === 0) throw new Error(`no version of Arcane has ${route}`);
    return all.filter((stage) => !from || stage.from === from);
  });
  const newest = stages.at(-1);
  if (!newest || newest.before !== "3.0.0") return stages;
  const wire = { ...newest.wire, blanks: undefined, argumentSince: undefined, ...entry.onArcane3 };
  return [...stages, ...movedStages(digest, newest, wire)];
}

function routeStages(digest: Digest, route: string, wire: Wire): Stage[] {
  const spans = route.startsWith("SOCKET ") ? [wholeMajor(2)] : spansOf(digest, route);
  // A route that Arcane 3 kept as it was is reached through its move, like any other.
  const own = spans.filter(({ from }) => majorOf(from) === majorOf(spans[0].from));
  return own.flatMap(splitAtBreaks).map((span) => ({ ...span, route, wire }));
}

function movedStages(digest: Digest, older: Stage, wire: Wire): Stage[] {
  if (older.route.startsWith("SOCKET ")) {
    return [{ ...wholeMajor(3), route: older.route.replace("/environments/", "/agents/"), wire }];
  }
  const { route, query: verb } = digest.moves[older.route] ?? { route: older.route };
  return spansOf(digest, route)
    .filter(({ from }) => majorOf(from) > 2)
    .flatMap(splitAtBreaks)
    .map((span) => ({ ...span, route, wire, verb, older: older.seen.at(-1)?.operation }));
}

function wholeMajor(major: number): Span {
  return { since: `${major}.0.0`, from: `${major}.0.0`, before: `${major + 1}.0.0`, seen: [] };
}

function splitAtBreaks(span: Span): Span[] {
  const at = span.seen.findIndex(({ operation }, index) =>
    index > 0 && breaks(span.seen[index - 1].operation, operation)
  );
  if (at === -1) return [span];
  const { version } = span.seen[at];
  return [
    { ...span, before: version, seen: span.seen.slice(0, at) },
    ...splitAtBreaks({ ...span, since: version, from: version, seen: span.seen.slice(at) }),
  ];
}

/** Arcane refuses a body field that it has dropped, but would ignore a query parameter in silence. */
function breaks(older: Operation, newer: Operation): boolean {
  const losesParameter = Object.keys(older.query ?? {}).some((name) => !newer.query?.[name]);
  return losesParameter || (older.body !== undefined && older.body.format !== newer.body?.format);
}
