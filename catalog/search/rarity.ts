/**
 * How much a concept says, by how few actions and domains share it.
 *
 * @module
 */

import { domainOf } from "../action.ts";
import type { Entry } from "./entry.ts";

/** About 1 for a concept of 30 actions in 8 domains. A concept of no action has no value. */
export type Rarities = Map<string, number>;

const RARITY = { amongActions: 0.14, amongDomains: 0.12 };

export function raritiesOf(entries: Entry[]): Rarities {
  const users = new Map<string, string[]>();
  for (const { action, concepts } of entries) {
    const domain = domainOf(action.id);
    for (const concept of concepts.keys()) {
      if (!users.get(concept)?.push(domain)) users.set(concept, [domain]);
    }
  }
  const rarityOf = (domains: string[]): number =>
    1 + RARITY.amongActions * Math.log(30 / domains.length) +
    RARITY.amongDomains * Math.log(8 / new Set(domains).size);
  return new Map([...users].map(([concept, domains]) => [concept, rarityOf(domains)]));
}
