/** Turns a project's files into one document: variables filled, includes and `extends` followed. @module */

import { posix } from "node:path";
import { isCollection, isScalar, parseAllDocuments, Scalar, visit } from "yaml";
import { type Fields, fieldsOf, isRecord, listOf } from "../../base/json.ts";
import { computeEnv, interpolate } from "./interpolate.ts";
import { merged, Replacement } from "./merge.ts";
import type { UnsetVariable } from "./model.ts";
import { envFilesOf, mountOf, pathFrom, scalarOf, textsOf } from "./service.ts";

/** Aliases of aliases can make a small file huge. No real file comes near this. */
const MAX_ALIAS_COUNT = 10_000;
const MAX_DEPTH = 10;
const MAX_NESTING = 100;

export class UnreadableCompose extends Error {}

/** Where a file's relative paths and variables come from. */
interface Context {
  /** Relative to the project's folder. */
  folder: string;
  variables: Map<string, string>;
  depth: number;
}

export class Documents {
  readonly unset: UnsetVariable[] = [];
  readonly used = new Set<string>();
  readonly unread = new Set<string>();

  /** `others` holds the project's further files, by relative path. */
  constructor(private readonly others: Map<string, string>) {}

  /** The texts, each laid over the one before. Paths come out relative to the project's folder. */
  read(texts: string[], context: Context): Fields {
    if (context.depth > MAX_DEPTH) {
      throw new UnreadableCompose("Its includes go round in a circle.");
    }
    return texts.flatMap(parseYaml).reduce<Fields>((all, written) => {
      const { include, ...own } = fieldsOf(this.#filled(written, [], context));
      const included = listOf(include).map((entry) => this.#included(entry, context));
      const services = Object.keys(fieldsOf(own.services))
        .map((name) => [name, this.#extended(own, name, context)]);
      return [...included, { ...own, services: Object.fromEntries(services) }].reduce(merged, all);
    }, {});
  }

  file(path: string): string | undefined {
    if (!this.others.has(path)) this.unread.add(path);
    return this.others.get(path);
  }

  #filled(value: unknown, path: string[], context: Context): unknown {
    if (path.length > MAX_NESTING) throw new UnreadableCompose("An anchor contains itself.");
    if (value instanceof Replacement) {
      return new Replacement(this.#filled(value.value, path, context));
    }
    if (Array.isArray(value)) {
      return value.map((item, index) => this.#filled(item, [...path, `${index}`], context));
    }
    if (isRecord(value)) {
      // A top-level `x-` block counts only where an alias brings it in.
      const entries = Object.entries(value).filter(([key]) => path.length || !key.startsWith("x-"));
      return Object.fromEntries(
        entries.map(([key, one]) => [key, this.#filled(one, [...path, key], context)]),
      );
    }
    if (typeof value !== "string") return value;
    return interpolate(value, {
      get: (name) => (this.used.add(name), context.variables.get(name)),
      onUnset: (name, isRequired) => void this.unset.push({ name, path, isRequired }),
    });
  }

  #included(entry: unknown, { folder, variables, depth }: Context): Fields {
    const { path, project_directory, env_file } = isRecord(entry) ? entry : { path: entry };
    const paths = textsOf(path).map((one) => pathFrom(folder, one));
    if (!paths.length) return {};
    const directory = scalarOf(project_directory);
    const own = directory ? pathFrom(folder, directory) : posix.dirname(paths[0]);
    const envFiles = textsOf(env_file).map((one) => pathFrom(folder, one));
    const env = (envFiles.length ? envFiles : [pathFrom(own, ".env")])
      .map((one) => this.file(one) ?? "").join("\n");
    const { name: _, ...document } = this.read(paths.flatMap((one) => this.file(one) ?? []), {
      folder: own,
      variables: new Map([...computeEnv(env, variables).values, ...variables]),
      depth: depth + 1,
    });
    return document;
  }

  #extended(document: Fields, name: string, context: Context): unknown {
    const written = fieldsOf(document.services)[name];
    if (written instanceof Replacement) return written;
    const { extends: base, ...own } = rebased(fieldsOf(written), context.folder);
    if (!base) return own;
    if (context.depth > MAX_DEPTH) throw new UnreadableCompose(`${name} extends itself.`);
    const { service, file } = isRecord(base) ? base : { service: base, file: undefined };
    const deeper = { ...context, depth: context.depth + 1 };
    let source = document;
    if (file) {
      const path = pathFrom(context.folder, String(file));
      deeper.folder = posix.dirname(path);
      source = fieldsOf(this.#filled(parseYaml(this.file(path) ?? "")[0], [], deeper));
    }
    return merged(fieldsOf(this.#extended(source, String(service), deeper)), own);
  }
}

/** The service with its paths taken from the project's folder instead of its file's. */
function rebased(service: Fields, folder: string): Fields {
  if (folder === ".") return service;
  const { volumes, env_file, build } = service;
  const context = isRecord(build) ? build.context ?? "." : build;
  const mounts = listOf(volumes).map((mount) => {
    const { readOnly, ...rest } = mountOf(mount, folder);
    return { ...rest, read_only: readOnly };
  });
  return {
    ...service,
    ...Array.isArray(volumes) && { volumes: mounts },
    ...env_file ? { env_file: envFilesOf(service).map((path) => pathFrom(folder, path)) } : {},
    ...build ? { build: { ...fieldsOf(build), context: pathFrom(folder, String(context)) } } : {},
  };
}

/** Pasting leaves these, and YAML's own error does not name them. */
const UNSEEN_SLIPS: [RegExp, string][] = [
  [/^```/m, " The text has a Markdown code fence."],
  [/(?:^ *|:)\u00a0/m, " The text has no-break spaces where plain ones belong."],
  [/\r(?!\n)/, " Its lines end in CR alone."],
];

function parseYaml(text: string): unknown[] {
  return parseAllDocuments(text, { merge: true, logLevel: "silent" }).map((document) => {
    const [error] = document.errors;
    // The library's message goes on to quote the line, which may hold a secret.
    if (error) {
      const fault = error.code.toLowerCase().replaceAll("_", " ");
      const slip = UNSEEN_SLIPS.find(([sign]) => sign.test(text))?.[1] ?? "";
      throw new UnreadableCompose(
        `Line ${error.linePos?.[0].line} is not valid YAML (${fault}).${slip}`,
      );
    }
    const options = { maxAliasCount: MAX_ALIAS_COUNT };
    try {
      visit(document, {
        Pair(_, pair) {
          const node = pair.value;
          if (!isScalar(node) && !isCollection(node)) return;
          if (node.tag === "!reset") pair.value = new Scalar(new Replacement());
          if (node.tag !== "!override") return;
          pair.value = new Scalar(new Replacement(node.toJS(document, options)));
        },
      });
      return document.toJS(options);
    } catch {
      throw new UnreadableCompose("An alias has no anchor, or repeats too much.");
    }
  });
}
