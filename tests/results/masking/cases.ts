// deno-lint-ignore-file explicit-module-boundary-types
/** Reads a set of masking cases, and shows each text in every way in which Arcane would give it. */

import { lineMasker, maskData } from "../../../results/mask.ts";

const inService = (lines) => ({ composeContent: `services:\n  app:\n    ${lines}\n` });
const logOf = (text, lead) => ({
  lines: text.split("\n").map((line) => lead + line).map(lineMasker([])),
});

const REPLIES = {
  env: (text) => [{ envContent: `${text}\n` }, { config: { env: text.split("\n") } }],
  compose: (text) => [{ composeContent: text }],
  label: (text) => [
    { labels: Object.fromEntries([text.split(/=(.*)/, 2)]) },
    inService(`labels:\n      - ${text}`),
  ],
  command: (text) => [
    { cmd: ["sh", "-c", text] },
    { cmd: text.split(" ") },
    { command: text },
    inService(`command: ${text}`),
  ],
  log: (text) => [logOf(text, ""), logOf(text, "2026-01-01T10:00:00.123Z ")],
};

function textOf(value) {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).join(" ");
  return Object.entries(value).map(([name, field]) => `${name}=${textOf(field)}`).join("\n");
}

/** Each marked part, and whether it is right in every view. Any other place is a file's name. */
export function judgeCases(name) {
  const lines = Deno.readTextFileSync(new URL(name, import.meta.url)).split("\n");
  return lines.filter((line) => /^[^#]/.test(line)).flatMap((line) => {
    const [place, marked] = line.replaceAll("⏎", "\n").split(/ (.*)/s);
    const text = marked.replace(/[«»‹›]/g, "");
    const replies = REPLIES[place]?.(text) ?? [{ path: `/${place}`, content: text }];
    const views = replies.map((reply) => textOf(maskData(reply)));
    return [...marked.matchAll(/([«‹])([^»›]*)/g)].map(([, mark, part]) => {
      const isSecret = mark === "«";
      const wrong = views.find((view) => view.includes(part) === isSecret);
      return { isSecret, part, wrong };
    });
  });
}
