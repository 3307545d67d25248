/**
 * The routes that the catalog speaks for, on any version. Routes are compared by their shape, since
 * a parameter's name and the word for an environment differ between versions.
 *
 * @module
 */

import type { ActionId } from "../base/names.ts";
import { allActions } from "./catalog.ts";

const ANY = "{}";

/** The action that has a route, or `closed` for one that the catalog keeps from being sent. */
export type Owner = ActionId | "closed";

let owners: Map<string, Owner> | undefined;

/** A route is a method and a path, such as `GET /environments/{id}/containers`. */
export function shapeOf(route: string): string {
  return route.toLowerCase().replace(/\{[^{}]*\}/g, ANY).replace(/\/$/, "")
    .replace(/ \/agents(?=\/|$)/, " /environments")
    .replace(/ \/environments\/0(?=\/|$)/, ` /environments/${ANY}`);
}

function ownersByShape(): Map<string, Owner> {
  return owners ??= new Map([
    ...allActions().flatMap(({ closedRoutes = [] }) => closedRoutes)
      .map((route) => [shapeOf(route), "closed"] as const),
    ...allActions().toReversed().flatMap(({ id, variants }) =>
      variants.map(({ method, path }) => [shapeOf(`${method} ${path}`), id] as const)
    ),
  ]);
}

export function ownerOf(route: string): Owner | undefined {
  return ownersByShape().get(shapeOf(route));
}

/**
 * The owner of a route of the catalog that Arcane would pick in place of `route`, once its values
 * are filled in. Arcane's router prefers a fixed word to a parameter, from the left. An Arcane
 * that may lack `route` could pick any that fits.
 */
export function ownerOfFilled(
  route: string,
  filled: string,
  mayLackIt: boolean,
): Owner | undefined {
  const [own, given] = [route, filled].map((each) => shapeOf(each).split("/"));
  for (const [shape, owner] of ownersByShape()) {
    const theirs = shape.split("/");
    if (theirs.length !== given.length) continue;
    if (!theirs.every((part, at) => part === ANY || part === given[at])) continue;
    if (mayLackIt || theirs.find((part, at) => part !== own[at]) !== ANY) return owner;
  }
}
