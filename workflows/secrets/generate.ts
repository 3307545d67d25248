/** Makes a password that nobody sees. @module */

import { randomInt } from "node:crypto";
import { Refusal } from "../../base/failure.ts";
import { secrecyOf } from "../../results/secrets/names.ts";
import { isHiddenUnder } from "./placement.ts";

/** Nothing here needs escaping in a URL, a shell, YAML or a `.env` file. */
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/** About 190 bits. */
const LENGTH = 32;
/** Password rules ask for each kind of character, and YAML may take a leading digit for a number. */
const ACCEPTED = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z]/;

export function generateFor(name: string): string {
  // A random word is hidden under any name but an ID's. That judgement is not relied on here.
  if (secrecyOf(name) === "none" || !isHiddenUnder(name, draw())) {
    throw new Refusal(
      "exposes_secret",
      `${name} is not the name of a secret, so its value could show. Generate it under a name ` +
        "such as DB_PASSWORD, API_TOKEN or SESSION_SECRET.",
    );
  }
  return draw();
}

/** One that the masker also knows by its looks, under whatever name a service is given it. */
function draw(): string {
  while (true) {
    const value = Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join(
      "",
    );
    if (ACCEPTED.test(value) && isHiddenUnder("ANY", value)) return value;
  }
}
