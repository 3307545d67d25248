/** Ranks a document's operations by the words that they share with a query, rare words first. */

import type { InstanceOperation } from "../../catalog/instance/operations.ts";

const FILLERS = new Set("a an the of to in on for and or my me all with from by i".split(" "));
/** A description names much that its operation is not about. */
const DESCRIPTION_WEIGHT = 0.3;

export function bestFirst(operations: InstanceOperation[], query: string): InstanceOperation[] {
  const entries = operations.map((operation) => {
    const { id, route, summary = "", description = "" } = operation;
    const [names, prose] = [`${id} ${route} ${summary}`, description].map(stemsOf);
    return { operation, names, prose, score: 0 };
  });
  for (const stem of stemsOf(query)) {
    const having = entries.filter(({ names, prose }) => names.has(stem) || prose.has(stem));
    const rarity = Math.log(1 + entries.length / having.length);
    for (const entry of having) {
      entry.score += rarity * (entry.names.has(stem) ? 1 : DESCRIPTION_WEIGHT);
    }
  }
  return entries.filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.names.size - b.names.size)
    .map(({ operation }) => operation);
}

function stemsOf(text: string): Set<string> {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().match(/[\p{L}\d]+/gu);
  return new Set(
    (words ?? []).filter((word) => !FILLERS.has(word))
      .map((word) => word.replace(/(?<=...)(ies|ing|es|ed|[ey]|(?<!s)s)$/, "")),
  );
}
