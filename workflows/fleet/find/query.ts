/** What a search text matches. @module */

import { Refusal } from "../../../base/failure.ts";

const MAX_LENGTH = 200;
const PORT = /^(?:port ?|:)?(\d{1,5})(?:\/(?:tcp|udp))?$/;
const QUOTED = /^(["'`])(.+)\1$/;

export interface Query {
  /** In lower case. */
  text: string;
  port?: number;
  /** It is written as variables are. */
  isInCapitals: boolean;
  isIn(text: string): boolean;
}

export function queryOf(given: string): Query {
  const typed = given.trim().replace(QUOTED, "$2");
  if (!typed || typed.length > MAX_LENGTH) {
    throw new Refusal(
      "invalid_args",
      `text must have 1 to ${MAX_LENGTH} characters besides spaces.`,
    );
  }
  const text = typed.toLowerCase();
  const digits = PORT.exec(text)?.[1];
  // Port 80 is not in 8080.
  const pattern = new RegExp(digits ? `(?<!\\d)${digits}(?!\\d)` : RegExp.escape(typed), "i");
  return {
    text,
    port: digits ? Number(digits) : undefined,
    isInCapitals: /^[A-Z_][A-Z\d_]+(=|$)/.test(typed),
    isIn: (candidate) => pattern.test(candidate),
  };
}
