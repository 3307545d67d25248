/** Which services a variable of `.env` reaches. Compose passes none on unless a file asks for it. @module */

import type { LoadedProject } from "../compose/load.ts";
import type { Service } from "../compose/model.ts";
import { parseCompose } from "../compose/parse.ts";
import { setVariables } from "../project/dotenv.ts";

export interface Reach {
  /** Whether a deploy does anything with it. Undefined when some file could not be read. */
  isUsed?: boolean;
  readers: string[];
  /** The services that are given a variable of this name, but from somewhere else. */
  overriders: string[];
}

/** Each variable is given a mark for a value, and the mark is looked for in each service. */
export function reachOf({ files, setting }: LoadedProject, names: string[]): Map<string, Reach> {
  const marks = new Map(names.map((name, index) => [name, `mark${index}of${names.length}vars`]));
  const envContent = setVariables(files?.envContent ?? "", marks);
  const model = parseCompose({ ...files, envContent }, setting);
  const isKnown = files !== undefined && !model.error && model.unread.length === 0;
  const written = new Map(model.services.map((one) => [one, JSON.stringify(one.definition)]));
  const namesOf = (services: Service[]): string[] => services.map(({ name }) => name);

  return new Map([...marks].map(([name, mark]) => {
    const readers = model.services.filter((one) => written.get(one)!.includes(mark));
    const overriders = model.services
      .filter((one) => Object.hasOwn(one.environment, name) && !readers.includes(one));
    const isUsed = readers.length > 0 || model.usedVariables.has(name) ||
      name.startsWith("COMPOSE_");
    const reach = { readers: namesOf(readers), overriders: namesOf(overriders) };
    return [name, { ...reach, isUsed: isUsed || (isKnown ? false : undefined) }];
  }));
}
