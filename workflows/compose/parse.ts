/** Reads a project's files as Compose would. It sends nothing and never throws. @module */

import { type Fields, fieldsOf, isRecord } from "../../base/json.ts";
import { Documents, UnreadableCompose } from "./documents.ts";
import { computeEnv } from "./interpolate.ts";
import { asComposeName, type ComposeModel, type Resource, type Service } from "./model.ts";
import { asMapping, isOn, mappingOf, pathFrom, scalarOf, serviceOf } from "./service.ts";

export interface ComposeFiles {
  composeContent?: string;
  overrideContent?: string;
  envContent?: string;
  /** Included, extended and `env_file` files, by path relative to the project's folder. */
  others?: Map<string, string>;
}

export interface Setting {
  /** Arcane's name of the project. */
  name: string;
  /** The project's folder. Without it, paths stay relative. */
  folder?: string;
  /** Arcane before 2.2 deploys under its own name, whatever the file says. */
  ignoresDeclaredName?: boolean;
  /** The files that are laid over the Compose file in place of its override. */
  layers?: string[];
}

export function parseCompose(files: ComposeFiles, setting: Setting): ComposeModel {
  const { composeContent = "", overrideContent = "", envContent = "", others = [] } = files;
  const { folder = ".", ignoresDeclaredName } = setting;
  const { values, cut } = computeEnv(envContent);
  const documents = new Documents(new Map([...others, [".env", envContent]]));
  const given = asComposeName(setting.name);
  const variables = new Map([...values, ["PWD", folder], ["COMPOSE_PROJECT_NAME", given]]);
  let document: Fields = {};
  let error: string | undefined;
  try {
    const layers = setting.layers?.map((path) => documents.file(path) ?? "") ?? [overrideContent];
    const texts = [composeContent, ...layers];
    document = documents.read(texts, { folder: ".", variables, depth: 0 });
  } catch (thrown) {
    if (!(thrown instanceof UnreadableCompose)) throw thrown;
    error = thrown.message;
  }

  const declaredName = scalarOf(document.name);
  const name = (!ignoresDeclaredName && asComposeName(declaredName ?? "")) || given;
  const services = Object.entries(fieldsOf(document.services))
    .map(([key, written]) => withVariables(key, fieldsOf(written), folder, values, documents))
    .sort((a, b) => a.name.localeCompare(b.name));
  return {
    name,
    declaredName,
    services,
    volumes: resourcesOf(document.volumes, name),
    networks: resourcesOf({ default: null, ...fieldsOf(document.networks) }, name),
    mountedFiles: [document.secrets, document.configs]
      .flatMap((all) => Object.values(fieldsOf(all)))
      .flatMap((one) => scalarOf(fieldsOf(one).file) ?? [])
      .map((path) => pathFrom(folder, path)),
    variables: values,
    usedVariables: documents.used,
    unset: documents.unset,
    cut,
    unread: [...documents.unread],
    error,
  };
}

/** With the variables of its `env_file`s, and with `.env`'s value for each bare name. */
function withVariables(
  name: string,
  written: Fields,
  folder: string,
  values: Map<string, string>,
  documents: Documents,
): Service {
  const fromFiles = serviceOf(name, written, ".").envFiles
    .flatMap((path) => [...computeEnv(documents.file(path) ?? "", values).values]);
  const own = Object.entries(asMapping(written.environment)).flatMap(([key, value]) => {
    if (value !== null) return [[key, value]];
    documents.used.add(key);
    return values.has(key) ? [[key, values.get(key)]] : [];
  });
  const environment = Object.fromEntries([...fromFiles, ...own]);
  return serviceOf(name, { ...written, environment }, folder);
}

function resourcesOf(all: unknown, project: string): Record<string, Resource> {
  return Object.fromEntries(
    Object.entries(fieldsOf(all)).map(([key, written]) => {
      const definition = fieldsOf(written);
      const external = isRecord(definition.external) || isOn(definition.external);
      const name = scalarOf(definition.name) ?? scalarOf(fieldsOf(definition.external).name);
      return [key, {
        name: name ?? (external ? key : `${project}_${key}`),
        external,
        driver: scalarOf(definition.driver),
        options: mappingOf(definition.driver_opts),
        labels: mappingOf(definition.labels),
        definition,
      }];
    }),
  );
}
