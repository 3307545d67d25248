/** Reads one `docker run` as a Compose service. @module */

import { Refusal } from "../../base/failure.ts";
import type { Fields } from "../../base/json.ts";
import { clip } from "../../base/text.ts";
import { flagNamed, pairOf, SHORT } from "./flags.ts";

const PROGRAM = /(^|[\\/])(docker|podman|nerdctl)(\.exe)?$/i;
const ENGINE_OPTION = /^(-[Hcl]|--(host|context|config|log-level|tlscacert|tlscert|tlskey))$/;
const IMAGE = /^(?!-)(?:[\w.:/@-]|\$\{[^}]+\}|<[^<>]+>)+$/;

export interface Dropped {
  flag: string;
  why: string;
}

/** The words after `run`, or undefined for another command. A prompt or `sudo` may come first. */
export function argumentsOfRun(words: string[]): string[] | undefined {
  const program = words.findIndex((word) => PROGRAM.test(word));
  let verb = program + 1;
  // Docker's own options say which engine to use, as the environment does here.
  while (words[verb]?.startsWith("-")) verb += ENGINE_OPTION.test(words[verb]) ? 2 : 1;
  if (words[verb] === "container") verb++;
  return program >= 0 && ["run", "create"].includes(words[verb])
    ? words.slice(verb + 1)
    : undefined;
}

/** Takes the flags off the front of `words`. What is left starts with the image. */
export function readFlags(words: string[], service: Fields, dropped: Dropped[]): void {
  function read(name: string, written: string, attached?: string): void {
    const flag = flagNamed(name);
    if (!flag) {
      // The next word is its value or the image, and only Docker could tell which.
      if (attached === undefined && words.length > 1 && !words[0].startsWith("-")) {
        throw invalid(
          `${written} is no flag of docker run. Remove it, with its value if it has one.`,
        );
      }
      return void dropped.push({ flag: written, why: "It is no flag of docker run." });
    }
    const value = attached ?? (flag.takesValue ? words.shift() : "true");
    if (value === undefined) throw invalid(`${written} has no value.`);
    const why = flag.put(service, value);
    if (why) dropped.push({ flag: written, why });
  }

  while (words[0]?.startsWith("-")) {
    const word = words.shift()!;
    if (word === "--") return;
    if (word.startsWith("--")) {
      const [written, attached] = pairOf(word);
      read(written.slice(2), written, attached);
      continue;
    }
    for (let at = 1; at < word.length; at++) {
      const [name = "", rest] = [SHORT[word[at]], word.slice(at + 1)];
      const isLast = rest.startsWith("=") || flagNamed(name)?.takesValue;
      read(name, `-${word[at]}`, isLast && rest ? rest.replace(/^=/, "") : undefined);
      if (isLast) break;
    }
  }
}

export function withImage([image, ...command]: string[], service: Fields): Fields {
  if (!image) throw invalid("It names no image.");
  if (!IMAGE.test(image)) {
    throw invalid(`${JSON.stringify(clip(image, 60))} stands where the image should, and is none.`);
  }
  return { image, ...service, ...command.length ? { command } : {} };
}

export function invalid(why: string): Refusal {
  return new Refusal("invalid_args", `dockerRunCommand can't be converted. ${why}`);
}
