/**
 * Keeps a destructive action out of first place unless the request plainly orders it.
 *
 * @module
 */

import type { Entry } from "./entry.ts";
import type { Clue, Request } from "./request.ts";

/** What the request is after, if its shape tells: "upgrade status", "bring up the logs of …". */
function pointsOf({ mood, clues }: Request): Clue[] {
  return clues.filter(({ role }, place) => {
    const [isLast, isObject] = [place === clues.length - 1, clues[place - 1]?.isOrder];
    if (role === "report") return isLast || isObject;
    if (role === "thing") return isObject || (isLast && (mood === "names" || clues.length === 2));
    // Before a thing it is that thing's name: "delete the test stack".
    const isName = clues[place + 1]?.role === "thing";
    return role === "look" && (isObject && !isName || (isLast && mood === "names"));
  });
}

function orders({ role, isOrder, isGuess, concept, also }: Clue, { verbs }: Entry): boolean {
  return role === "change" && isOrder && !isGuess &&
    [concept, ...also].some((verb) => verbs.includes(verb));
}

export function mayLead(entry: Entry, request: Request): boolean {
  if (entry.action.kind !== "destructive") return true;
  return request.mood !== "asks" && request.clues.some((clue) => orders(clue, entry)) &&
    pointsOf(request).every(({ concept, also }) =>
      [concept, ...also].some((it) => entry.concepts.has(it))
    );
}
