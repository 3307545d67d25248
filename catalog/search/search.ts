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
import { explains, isUnserved, UNSERVED } from "./fit.ts";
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

export interface Matches {
  /** Best first. */
  actions: Action[];
  /** False if they are only the nearest to a request that none clearly serves. */
  fits: boolean;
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
  const spellings = plain([...prose, ...vocabulary().listed, ...UNSERVED].join(" ")).match(
    /[a-z]{2,}/g,
  );
  const entries = offered.map(toEntry);
  const dictionary = toDictionary(spellings!);
  const index = { entries, rarities: raritiesOf(entries), named, dictionary };
  indexes.set(offered, index);
  return index;
}

/** Puts the first action that destroys nothing ahead of the rest. Gives none if there is none. */
export function harmlessFirst(actions: Action[]): Action[] {
  const harmless = actions.find(({ kind }) => kind !== "destructive");
  return harmless ? [...new Set([harmless, ...actions])] : [];
}

function described({ entries, rarities, dictionary }: Index, query: string): Matches {
  const request = readRequest(query, dictionary);
  const ranked = rank(entries, rarities, request);
  const leader = ranked.find((entry) => mayLead(entry, request));
  if (!leader) return { actions: [], fits: false };
  const actions = [leader, ...ranked].map((entry) => entry.action);
  const fits = !isUnserved(request) && explains(leader, request, rarities);
  return { actions: fits ? actions : harmlessFirst(actions), fits };
}

/** The matches among `offered`. Each array gets its index on first use. */
export function searchActions(offered: Action[], query: string): Matches {
  const index = indexes.get(offered) ?? buildIndex(offered);
  const { actions: ranked, fits } = described(index, query.trim());
  const commanded = actionsForCommand(query).flatMap((id) => index.named.get(id) ?? []);
  const named = index.named.get(plain(query.trim())) ?? [];
  // A domain names many actions, and the ranking says which come first, after a harmless one.
  const namedByRank = [...ranked.filter((action) => named.includes(action)), ...named];
  return {
    actions: [...new Set([...commanded, ...harmlessFirst(namedByRank), ...namedByRank, ...ranked])],
    fits: fits || commanded.length > 0 || named.length > 0,
  };
}
