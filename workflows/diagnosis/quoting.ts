/** Foreign text as evidence. It is masked before it is cut, so no part of a secret is left. @module */

import { clip, oneLine } from "../../base/text.ts";
import { maskText } from "../../results/mask.ts";
import type { Facts } from "./facts.ts";

const MAX_CHARS = 170;
const CHARS_BEFORE = 90;

export function quoting(secrets: string[]): Facts["quote"] {
  return (text, index = 0) => {
    const masked = oneLine(maskText(text, secrets));
    const start = Math.min(index - CHARS_BEFORE, masked.length - MAX_CHARS);
    return `“${
      clip(start > 0 ? `…${masked.slice(start).toWellFormed()}` : masked, MAX_CHARS + 1)
    }”`;
  };
}
