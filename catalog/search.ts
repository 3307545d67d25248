/**
 * Finds the actions that a request is after, be it an ID, a Docker command line, keywords or a
 * sentence in English or Spanish.
 *
 * @module
 */

import { type Action, domainOf, toolName } from "./action.ts";
import { actionsForCommand } from "./search/command_line.ts";
import { type Entry, toEntry } from "./search/entry.ts";
import { rank } from "./search/ranking.ts";
import { readRequest, type Request } from "./search/request.ts";
import { type Dictionary, toDictionary } from "./search/spelling.ts";
import { vocabulary } from "./search/vocabulary.ts";
import { plain } from "./search/words.ts";

interface Index {
  entries: Entry[];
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
  const prose = offered.map(({ title, words }) => `${title} ${words ?? ""}`);
  const spellings = plain([...prose, ...vocabulary().listed].join(" ")).match(/[a-z]{2,}/g);
  const index = { entries: offered.map(toEntry), named, dictionary: toDictionary(spellings!) };
  indexes.set(offered, index);
  return index;
}

/**
 * A destructive action comes first only if the request isn't a question, orders what the action
 * does, and wants no report that the action doesn't give, as "upgrade status" does.
 */
function mayLead({ action, concepts, verbs }: Entry, { mood, clues }: Request): boolean {
  if (action.kind !== "destructive") return true;
  const last = clues.at(-1)!;
  const isReport = last.role === "report" || (last.role === "look" && mood === "names");
  const wantsReport = isReport && !concepts.has(last.concept);
  const orders = clues.filter(({ role, isOrder }) => role === "change" && isOrder);
  const isOrdered = orders.flatMap(({ concept, also }) => [concept, ...also])
    .some((verb) => verbs.includes(verb));
  return mood !== "asks" && isOrdered && !wantsReport;
}

function described({ entries, dictionary }: Index, query: string): Action[] {
  const request = readRequest(query, dictionary);
  const ranked = rank(entries, request);
  const leader = ranked.find((entry) => mayLead(entry, request));
  return leader ? [leader, ...ranked].map((entry) => entry.action) : [];
}

/** The best matches among `offered`, best first. Each array gets its index on first use. */
export function searchActions(offered: Action[], query: string, limit: number): Action[] {
  const index = indexes.get(offered) ?? buildIndex(offered);
  const ranked = described(index, query.trim());
  const commanded = actionsForCommand(query).flatMap((id) => index.named.get(id) ?? []);
  const named = index.named.get(plain(query.trim())) ?? [];
  // A domain names many actions, and the ranking says which of them come first.
  const namedByRank = ranked.filter((action) => named.includes(action));
  return [...new Set([...commanded, ...namedByRank, ...named, ...ranked])].slice(0, limit);
}
