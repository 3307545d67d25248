/**
 * Finds the actions that a request is after, be it an ID, a Docker command line, keywords or a
 * sentence in English or Spanish.
 *
 * @module
 */

import { type Action, domainOf, toolName } from "../action.ts";
import { wordsFor } from "./action_words.ts";
import { actionsForCommand } from "./command_line.ts";
import { type Entry, toEntry } from "./entry.ts";
import { rank } from "./ranking.ts";
import { type Rarities, raritiesOf } from "./rarity.ts";
import { readRequest } from "./request.ts";
import { mayLead } from "./safety.ts";
import { type Dictionary, toDictionary } from "./spelling.ts";
import { vocabulary } from "./vocabulary.ts";
import { plain } from "./words.ts";

interface Index {
  entries: Entry[];
  rarities: Rarities;
  /** Actions by ID, title, domain, and the tool names of ID and domain. */
  named: Map<string, Action[]>;
  dictionary: Dictionary;
}

const indexes = new WeakMap<Action[], Index>();

function buildIndex(offered: Action[]): Index {
  const named = new Map<string, Action[]>();
  for (const action of offered) {
    const { id, title } = action;
    for (const name of [id, toolName(id), plain(title), domainOf(id), toolName(domainOf(id))]) {
      named.set(name, [...named.get(name) ?? [], action]);
    }
  }
  const prose = offered.map(({ id, title }) => `${title} ${wordsFor(id) ?? ""}`);
  const spellings = plain([...prose, ...vocabulary().listed].join(" ")).match(/[a-z]{2,}/g);
  const entries = offered.map(toEntry);
  const dictionary = toDictionary(spellings!);
  const index = { entries, rarities: raritiesOf(entries), named, dictionary };
  indexes.set(offered, index);
  return index;
}

function described({ entries, rarities, dictionary }: Index, query: string): Action[] {
  const request = readRequest(query, dictionary);
  const ranked = rank(entries, rarities, request);
  const leader = ranked.find((entry) => mayLead(entry, request));
  return leader ? [leader, ...ranked].map((entry) => entry.action) : [];
}

/** The best matches among `offered`, best first. Each array gets its index on first use. */
export function searchActions(offered: Action[], query: string, limit: number): Action[] {
  const index = indexes.get(offered) ?? buildIndex(offered);
  const ranked = described(index, query.trim());
  const commanded = actionsForCommand(query).flatMap((id) => index.named.get(id) ?? []);
  const named = index.named.get(plain(query.trim())) ?? [];
  // A domain names many actions, and the ranking says which come first, after a harmless one.
  const namedByRank = [...ranked.filter((action) => named.includes(action)), ...named];
  const harmless = namedByRank.filter(({ kind }) => kind !== "destructive").slice(0, 1);
  return [...new Set([...commanded, ...harmless, ...namedByRank, ...ranked])].slice(0, limit);
}
