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
 * A destructive action comes first only for a request that isn't a question, has a verb of change,
 * and wants no report that the action doesn't give, as "upgrade status" does.
 */
function mayLead({ action, concepts }: Entry, { mood, clues }: Request): boolean {
  if (action.kind !== "destructive") return true;
  const last = clues.at(-1)!;
  const wantsReport = last.role === "report" && !concepts.has(last.concept);
  return mood !== "asks" && !wantsReport &&
    clues.some(({ role, isOrder }) => role === "change" && isOrder);
}

/** The best matches among `offered`, best first. The index is built on first use. */
export function searchActions(offered: Action[], query: string, limit: number): Action[] {
  const { entries, named, dictionary } = indexes.get(offered) ?? buildIndex(offered);
  const request = readRequest(query.trim(), dictionary);
  const ranked = rank(entries, request);
  const leader = ranked.find((entry) => mayLead(entry, request));
  const described = leader ? [leader, ...ranked].map((entry) => entry.action) : [];

  const names = [plain(query.trim()), ...query.includes("?") ? [] : actionsForCommand(query)];
  const exact = names.flatMap((name) => named.get(name) ?? []);
  const exactByRank = names.length > 1 ? exact : described.filter((it) => exact.includes(it));
  return [...new Set([...exactByRank, ...exact, ...described])].slice(0, limit);
}
