/**
 * Cuts a request into clauses, and tells what each does and what each word does in it.
 *
 * @module
 */

import { PREAMBLE, type Term } from "./terms.ts";

/** Keywords only name things. A sentence that neither asks nor orders wishes for a change. */
export type Mood = "asks" | "orders" | "wishes" | "names";

export interface Clause {
  mood: Mood;
  terms: Term[];
}

const QUESTION_WORDS = ["_question", "who", "when", "where", "why"];
const SENTENCE_WORDS = ["_a", "_article", "_needs", "_pronoun"];
const WISH_WORDS = ["_wanted", "_news"];
const DESIRE_WORDS = ["_needs", "_polite", "_wanted"];
const BEFORE_NOUNS = ["_article", "one", "my", "latest", "recent", "next"];
/** "update config" at the end of keywords is a thing. */
const AFTER_NOUNS = ["config", "settings", "schedule"];
/** What stands between things and their purpose: "images to prune", "users able to deploy". */
const BEFORE_PURPOSES = ["_relation", "_that", "_a", "permission"];

export function means(term: Term | undefined, ...concepts: string[]): boolean {
  return term !== undefined && concepts.includes(term.concept);
}

function mayMean(term: Term | undefined, concept: string): boolean {
  return term !== undefined && (term.concept === concept || term.also.includes(concept));
}

/** "build list" and "upgrade status" start like orders, but end with what they are after. */
function endsInItsPoint(terms: Term[]): boolean {
  const { role, form } = terms.at(-1)!;
  const isPoint = role === "look" || role === "report" || (role === "change" && form === "base");
  return isPoint && terms.length > 1 && terms.every((term) => term.role !== "grammar");
}

function moodOf(terms: Term[]): Mood {
  // A question may start with its preposition: "on which host does it run".
  const lead = terms.find(({ concept }) => !PREAMBLE.has(concept) && concept !== "_relation");
  const verb = lead?.form === "base" ? lead.role : undefined;
  if (verb === "change") return endsInItsPoint(terms) ? "names" : "orders";
  if (verb === "look" || means(lead, ...QUESTION_WORDS)) return "asks";
  // "status of the stack" asks, and "traffic is high" only states.
  if (lead?.role === "report" && !means(terms[1], "_question")) return "asks";
  const isSentence = terms.some((term) => means(term, ...WISH_WORDS)) ||
    (terms.length > 3 && terms.some((term) => means(term, ...SENTENCE_WORDS)));
  return isSentence ? "wishes" : "names";
}

/** True for the verb in "bring up the compose file of the blog" and "put it on the screen". */
function onlyShows(terms: Term[], place: number): boolean {
  const rest = terms.slice(place + 1);
  const mayShow = mayMean(terms[place], "_showing");
  if (rest.some((term) => means(term, "_screen"))) return mayShow || terms[place].role === "change";
  if (!mayShow || rest.some((term) => mayMean(term, "_loading"))) return false;
  const link = rest.find((term) => means(term, "_relation", "_and"));
  const object = rest.slice(0, link && rest.indexOf(link)).findLast((it) => it.role !== "grammar");
  return means(object, "list", "inspect") || mayMean(object, "_readable");
}

function toClause(said: Term[]): Clause {
  const lead = said.findIndex(({ concept }) => !PREAMBLE.has(concept));
  const terms = lead >= 0 && onlyShows(said, lead)
    ? said.with(lead, { concept: "show", role: "look", also: [], form: "base" })
    : said;
  return { mood: moodOf(terms), terms };
}

export function clausesOf(terms: Term[]): Clause[] {
  const clauses: Term[][] = [];
  for (const [place, term] of terms.entries()) {
    if (place === 0 || means(term, "_break", "_aside")) clauses.push([]);
    clauses.at(-1)!.push(term);
  }
  return clauses.map(toClause);
}

/** True in "give it a restart"; false in "the deploy" and "image update info". */
export function standsAsVerb({ mood, terms }: Clause, place: number): boolean {
  const [before, { role, form }, after] = [terms[place - 1], terms[place], terms[place + 1]];
  if (role !== "look" && (role !== "change" || mood === "asks")) return false;
  if (means(before, ...BEFORE_NOUNS)) return false;
  // "volumes to delete" names some, and deletes none.
  const followsPlural = terms[place - 2]?.form === "plural" && !means(terms[place - 2], "_polite");
  if (mood === "names" && followsPlural && means(before, ...BEFORE_PURPOSES)) return false;
  if (mood === "names" && means(after, ...AFTER_NOUNS) && place === terms.length - 2) return false;
  if (means(before, "_a")) return mood !== "asks" && after?.role !== "thing";
  // "I need it restarted" orders as much as "restart it".
  if (form === "tensed") {
    // "volumes that can be pruned" only picks some out.
    if (means(terms[place - 2], "_that")) return false;
    return terms.slice(0, place).some((it) => means(it, "_needs", "_wanted"));
  }
  return form === "base" && !(mood === "names" && ["report", "look"].includes(after?.role));
}

/** True for the verb in "it seems to update" and "the port I set", which nobody asks for. */
export function isOnlyTold({ mood, terms }: Clause, place: number): boolean {
  const nearest = terms.slice(0, place).findLast((it) => means(it, "_pronoun", ...DESIRE_WORDS));
  const isDesire = terms[place].also.includes("_needs");
  return mood === "wishes" && !isDesire && !means(nearest, ...DESIRE_WORDS);
}

/** True for "the redis container" and "nginx:1.25"; false for "containers" and "image list". */
export function pointsAtOne({ terms }: Clause, place: number): boolean {
  const { role, form, concept } = terms[place];
  const isSingular = role === "thing" && form === "base" && terms[place + 1]?.role !== "thing";
  const near = terms.slice(Math.max(0, place - 3), place);
  return concept === "_image_name" ||
    (isSingular && near.some((term) => means(term, "_article", "one")));
}
