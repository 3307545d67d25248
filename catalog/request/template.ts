/**
 * How a variant places arguments in a request. A template is JSON in which `"$name"` stands for
 * an argument, and `"$name|conversion"` for one that this version wants in another form.
 *
 * @module
 */

import type { Args, Template } from "../action.ts";

const relative = (path: unknown): string => String(path).replace(/^\/+/, "");

const CONVERSIONS: Record<string, (value: unknown, args: Args) => unknown> = {
  relative,
  /** A folder becomes the path that the local `file` will have in it. */
  withFileName: (folder, { file }) =>
    relative(`${String(folder).replace(/\/+$/, "")}/${String(file).split(/[\\/]/).at(-1)}`),
  /** Text becomes the request's one file. */
  filePart: (text, { relativePath }) => ({ part: "files", name: relativePath, text }),
  /** A change names its text by its place among the request's files. */
  firstUpload: () => 0,
};

/** Leaves out each field whose argument is absent. */
export function fill(template: Template, args: Args): unknown {
  if (isPlaceholder(template)) {
    const [name, conversion] = template.slice(1).split("|");
    const value = args[name];
    return conversion && value !== undefined ? CONVERSIONS[conversion](value, args) : value;
  }
  if (Array.isArray(template)) return template.map((item) => fill(item, args));
  if (typeof template !== "object" || template === null) return template;
  return Object.fromEntries(
    Object.entries(template)
      .map(([key, value]) => [key, fill(value, args)])
      .filter(([, value]) => value !== undefined),
  );
}

export function argumentsIn(template: Template | undefined): string[] {
  if (isPlaceholder(template)) return [template.slice(1).split("|")[0]];
  if (typeof template !== "object" || template === null) return [];
  return Object.values(template).flatMap(argumentsIn);
}

function isPlaceholder(template: Template | undefined): template is `$${string}` {
  return typeof template === "string" && template.startsWith("$");
}
