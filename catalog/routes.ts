/**
 * The routes that the catalog speaks for, on any version. Routes are compared by their shape, since
 * a parameter's name and the word for an environment differ between versions.
 *
 * @module
 */

import type { ActionId } from "../base/names.ts";
import { allActions } from "./catalog.ts";

const ANY = "{}";

let owners: Map<string, ActionId | "closed"> | undefined;

/** A route is a method and a path, such as `GET /environments/{id}/containers`. */
export function shapeOf(route: string): string {
  return route.replace(/\{[^}]*\}/g, ANY).replace(" /agents", " /environments")
    .replace(/ \/environments\/0(?=\/|$)/, ` /environments/${ANY}`).toLowerCase();
}

function ownersByShape(): Map<string, ActionId | "closed"> {
  return owners ??= new Map([
    ...allActions().flatMap(({ closedRoutes = [] }) => closedRoutes)
      .map((route) => [shapeOf(route), "closed"] as const),
    ...allActions().toReversed().flatMap(({ id, variants }) =>
      variants.map(({ method, path }) => [shapeOf(`${method} ${path}`), id] as const)
    ),
  ]);
}

/** The action that has the route, or `closed` for one that the catalog keeps from being sent. */
export function ownerOf(route: string): ActionId | "closed" | undefined {
  return ownersByShape().get(shapeOf(route));
}

/**
 * The same for a route of the catalog that Arcane would pick in place of `route`, once its values
 * are filled in. Arcane's router prefers a fixed word to a parameter, from the left.
 */
export function ownerOfFilled(route: string, filled: string): ActionId | "closed" | undefined {
  const [own, given] = [route, filled].map((each) => shapeOf(each).split("/"));
  for (const [shape, owner] of ownersByShape()) {
    const theirs = shape.split("/");
    if (theirs.length !== given.length) continue;
    if (!theirs.every((part, at) => part === ANY || part === given[at])) continue;
    if (theirs.find((part, at) => part !== own[at]) !== ANY) return owner;
  }
}
