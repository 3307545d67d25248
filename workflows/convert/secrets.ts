/** Takes secrets out of a converted service. A result would show them masked, and such a file is refused. @module */

import { type Fields, fieldsOf, isRecord } from "../../base/json.ts";
import { maskText, secretSpans } from "../../results/mask.ts";

/** Puts a variable in place of each, and notes in `wanted` what that variable must hold. */
export function withoutSecrets(service: Fields, wanted: Map<string, string>): Fields {
  function variable(preferred: string, what: string): string {
    const base = preferred.replace(/\W/g, "_").replace(/^\d/, "_$&");
    let name = base;
    for (let count = 2; wanted.has(name); count++) name = `${base}_${count}`;
    wanted.set(name, what);
    return `\${${name}}`;
  }

  /** `before` is what tells the masker that it is a secret: its name, or the word before it. */
  function inText(before: string, text: string, where: string): string {
    const spans = secretSpans(before + text).filter(({ end }) => end > before.length);
    return spans.reduceRight(
      (rest, { start, end }) =>
        rest.slice(0, Math.max(0, start - before.length)) +
        variable("SECRET", `the secret in ${where}`) +
        rest.slice(end - before.length),
      text,
    );
  }

  function visit(value: unknown, key: string, where: string): unknown {
    if (typeof value === "string") return inText(`${key}: `, value, where);
    if (isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, one]) => [name, visit(one, name, where)]),
      );
    }
    if (!Array.isArray(value)) return value;
    return value.map((item, at) =>
      typeof item === "string"
        ? inText(`${value.slice(Math.max(0, at - 8), at).join(" ")} `, item, where)
        : visit(item, key, where)
    );
  }

  const environment = Object.entries(fieldsOf(service.environment)).map(([name, value]) => {
    const line = `${name}=${value}`;
    return [name, maskText(line) === line ? value : variable(name, "its value in the command")];
  });
  return Object.fromEntries(
    Object.entries(service).map(([key, value]) => [
      key,
      key === "environment" ? Object.fromEntries(environment) : visit(value, key, key),
    ]),
  );
}
