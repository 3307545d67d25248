/**
 * Recognises a Docker, Compose or Podman command line, by the table in `commands.txt`.
 *
 * @module
 */

import source from "./commands.txt" with { type: "text" };
import { toTerms } from "./terms.ts";

interface Command {
  /** Each place holds its alternatives. */
  words: string[][];
  needsOneOf?: string[];
  ids: string[];
}

const PROGRAM = /^(\$ )?(sudo )?((docker|podman|nerdctl)[ -]|(?=compose ))/;
/** Options that come before the command and take a value, which must not be read as the command. */
const LEADING_OPTION =
  /(?<=^|^compose )((-[fph]|--(file|project-\w+|profile|env-file|context|host))[ =]\S+ )+/;

let commands: Command[] | undefined;

function parseCommand(line: string): Command {
  const [pattern, ids] = line.split(": ");
  const [words, extra] = pattern.split(" + ");
  return {
    words: words.split(" ").map((word) => word.split("|")),
    needsOneOf: extra?.split("|"),
    ids: ids.split(" "),
  };
}

/** "docker build cache cleanup" starts like a command, but goes on in words, not flags or names. */
function isProse(rest: string[]): boolean {
  if (rest.some((word) => /[^a-z]/.test(word))) return false;
  const terms = toTerms(rest);
  return terms.some(({ role }) => role === "report" || role === "change") ||
    terms.filter(({ role }) => role !== "hint").length > 2;
}

/** The IDs of the actions that do what the command does; none if `query` is not a command. */
export function actionsForCommand(query: string): string[] {
  const line = query.toLowerCase().replaceAll("`", "").trim().replace(/\s+/g, " ");
  // A question about a command is not a wish to run it.
  if (!PROGRAM.test(line) || /\?| --help/.test(line)) return [];
  commands ??= source.split("\n").filter((row) => /^\w/.test(row)).map(parseCommand);

  const anywhere = line.split(/[ =]/);
  const typed = line.replace(PROGRAM, "").replace(LEADING_OPTION, "").replace(/^container /, "")
    .split(" ");
  const command = commands.find(({ words, needsOneOf }) =>
    words.every((choices, place) => choices.includes(typed[place])) &&
    (needsOneOf?.some((word) => anywhere.includes(word)) ?? true)
  );
  if (!command) return [];
  // What follows `exec` is another program's command line, in any words.
  const runsProgram = command.words.at(-1)!.includes("exec");
  return runsProgram || !isProse(typed.slice(command.words.length)) ? command.ids : [];
}
