/**
 * The references of a Compose file that really come out blank. Arcane also fills in global
 * variables, which we can't see, so our reading counts only where Arcane's agrees with it.
 *
 * @module
 */

import { isDeepStrictEqual } from "node:util";
import type { LoadedProject } from "../compose/load.ts";
import type { Service } from "../compose/model.ts";
import { parseCompose } from "../compose/parse.ts";
import type { Facts } from "./facts.ts";
import type { Subject } from "./subject.ts";

export interface Blank {
  service: string;
  /** The variable that is not set, or whose value in `.env` is cut. */
  name: string;
  /** The container's variables that it goes into. */
  keys: string[];
  isCut: boolean;
  /** It is a `$` inside a value of the Compose file, so its name may be a part of a password. */
  isAccident: boolean;
}

const FIELDS: Record<string, keyof Service> = {
  image: "image",
  command: "command",
  entrypoint: "entrypoint",
  volumes: "mounts",
  ports: "ports",
  labels: "labels",
};

export function blanksOf({ model, files, setting }: LoadedProject): Blank[] {
  const names = [...new Set([...model.unset.map(({ name }) => name), ...model.cut])];
  if (!files || !names.length) return [];
  const text = [files.composeContent, files.overrideContent, ...files.others?.values() ?? []].join(
    "\n",
  );
  const mark = (name: string): string => `<<${name}>>`;
  const marks = names.map((name) => `\n${name}=${mark(name)}`).join("");
  const [ours, marked] = [files.envContent, `${files.envContent ?? ""}${marks}`]
    .map((envContent) => parseCompose({ ...files, envContent }, setting).services);

  return model.services.filter(({ isResolved }) => isResolved).flatMap((arcanes) => {
    const [own, traced] = [ours, marked].map((all) =>
      all.find(({ name }) => name === arcanes.name)
    );
    if (!own || !traced) return [];
    return names.flatMap((name) => {
      const isCut = model.cut.includes(name);
      const uses = model.unset.filter((one) => one.name === name && one.path[1] === own.name);
      if (!isCut && !uses.length) return [];
      const keys = Object.keys(own.environment).filter((key) =>
        traced.environment[key]?.includes(mark(name)) &&
        own.environment[key] === arcanes.environment[key]
      );
      const isBlankElsewhere = uses.some(({ path: [, , section] }) =>
        Object.hasOwn(FIELDS, section) &&
        isDeepStrictEqual(own[FIELDS[section]], arcanes[FIELDS[section]])
      );
      // No password stands in an image, a mount or a port.
      const isAccident = !isCut && !isMeant(name, text) &&
        !uses.some(({ path }) => ["image", "volumes", "ports"].includes(path[2]));
      return keys.length || isBlankElsewhere
        ? [{ service: own.name, name, keys, isCut, isAccident }]
        : [];
    });
  });
}

/** Then the variable is the cause, and the failed pull only its effect. */
export function hasBlankInImage({ name: service }: Subject, { saved }: Facts): boolean {
  return saved !== undefined && blanksOf(saved).some((blank) =>
    blank.service === service &&
    saved.model.unset.some(({ name, path }) =>
      name === blank.name && path[1] === service && path[2] === "image"
    )
  );
}

function isMeant(name: string, text: string): boolean {
  return text.includes(`\${${name}`) ||
    new RegExp(`[\\s"'=:/@]\\$${name}\\b`).test(text) && /^[A-Z_][A-Z\d_]+$/.test(name);
}
