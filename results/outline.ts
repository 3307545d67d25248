/**
 * Any JSON value as YAML-like lines, which cost far fewer tokens than JSON. Empty values are left
 * out. Whatever a string holds stays indented below its name, so it can't pass for another field.
 *
 * @module
 */

import { isRecord } from "../base/json.ts";
import { cellText } from "./cells.ts";
import { fieldNames, isEmpty, isScalar } from "./paths.ts";
import { table } from "./table.ts";
import { LINE_BREAK, oneLine } from "../base/text.ts";

const MAX_INLINE_LIST = 100;
const MAX_TABLE_COLUMNS = 16;

function isMultiline(value: unknown): value is string {
  return typeof value === "string" && LINE_BREAK.test(value.trimEnd());
}

/** Whether a value loses nothing by being put in one cell of a table. */
export function isCell(value: unknown): boolean {
  return isEmpty(value) || [value].flat().every((part) => isScalar(part) && !isMultiline(part));
}

/** Whether the items read well as the rows of a table. */
export function isTabular(items: unknown[]): boolean {
  return items.every((item) => isRecord(item) && Object.values(item).every(isCell)) &&
    fieldNames(items).length <= MAX_TABLE_COLUMNS;
}

function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Spaces inside a string are kept, since it may be a line of a file. */
function scalarText(name: string, value: unknown, exact: boolean): string {
  return typeof value === "string" && /\s/.test(value)
    ? value.trimEnd()
    : cellText(name, value, exact);
}

function fieldLines(name: string, value: unknown, exact: boolean): string[] {
  const label = `${oneLine(name)}:`;
  if (isMultiline(value)) return [`${label} |`, ...indented(outline(value, exact))];
  if (isScalar(value)) return [`${label} ${scalarText(name, value, exact)}`];
  if (
    Array.isArray(value) && value.every((item) => isScalar(item) && !/[\s,]/.test(String(item)))
  ) {
    const inline = cellText(name, value, exact);
    if (inline.length <= MAX_INLINE_LIST) return [`${label} [${inline}]`];
  }
  return [label, ...indented(outline(value, exact))];
}

export function outline(value: unknown, exact: boolean): string[] {
  if (isRecord(value)) {
    return Object.entries(value).filter(([, field]) => !isEmpty(field))
      .flatMap(([name, field]) => fieldLines(name, field, exact));
  }
  if (!Array.isArray(value)) return String(value ?? "").trimEnd().split(LINE_BREAK);
  if (value.length > 1 && isTabular(value)) return table(value, fieldNames(value), exact);
  return value.flatMap((item) => {
    const [first = "", ...rest] = outline(item, exact);
    return [`- ${first}`, ...indented(rest)];
  });
}
