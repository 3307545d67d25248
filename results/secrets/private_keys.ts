/**
 * The body of a PEM private key. Its first and last lines stay, to show what was there.
 *
 * @module
 */

import { endOf, lastGroup, matchesOf, type Span } from "./spans.ts";
import { spanAt } from "./values.ts";

const START =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----|-----BEGIN OpenVPN [\w -]{0,30}key(?: V1)?-----/g;
/** It reaches the closing line, or as far as it goes in a text that was cut short. */
const BODY = /[^]*?(?=-----|[^\w\s+/=:,.#\\-]|$)/y;
/** In a log, a line of the body may come after a time or a service's name. */
const BODY_LINE = /(?:^|[|\]Z] |\s(?=\S{16}|\S+=$))([\w+/=]+)$/;
const BEFORE_BODY = /^$|Proc-Type:|DEK-Info:|Version:|Comment:/;

export function privateKeySpans(text: string): Span[] {
  return matchesOf(START, text).map((match) => spanAt(BODY, text, endOf(match)));
}

/** Follows a log line by line, and gives the part of each line that continues a key. */
export function privateKeyFollower(): (line: string) => Span[] {
  let inKey = false;
  return (line) => {
    if (!inKey && !line.includes("-----")) return [];
    const body = inKey ? BODY_LINE.exec(line.trimEnd()) : null;
    const continues = body !== null || inKey && BEFORE_BODY.test(line.trim());
    inKey = continues || line.search(START) > line.lastIndexOf("-----END");
    return body ? [lastGroup(body)] : [];
  };
}
