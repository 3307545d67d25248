/** How a variable shows in a `.env` file, where its name decides what is hidden. @module */

import { MASK, maskText } from "../../results/mask.ts";
import { ENV_FILE } from "../history/overwritten.ts";
import { setVariables } from "../project/dotenv.ts";

/** The value as a reader of the file would see it, without its quotes. */
export function shownUnder(name: string, value: string, known: string[] = []): string {
  const line = maskText(setVariables("", new Map([[name, value]])), known, ENV_FILE);
  return line.trimEnd().slice(`${name}=`.length).replace(/^(["'])(.*)\1$/, "$2");
}

export function isHiddenUnder(name: string, value: string): boolean {
  return shownUnder(name, value) === MASK;
}
