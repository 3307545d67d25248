/**
 * Any JSON value as YAML-like lines, which cost far fewer tokens than JSON. Empty values are left
 * out. Whatever a string holds stays indented below its name, so it can't pass for another field.
 *
 * @module
 */

import { isRecord } from "../base/json.ts";
import { isCall, LOG_FIELD } from "./cap.ts";
import { cellText } from "./cells.ts";
import { fieldNames, isEmpty, isScalar, mapFields } from "./paths.ts";
import { table } from "./table.ts";
import { LINE_BREAK, oneLine } from "../base/text.ts";

const MAX_INLINE_LIST = 100;
const MAX_TABLE_COLUMNS = 16;

function isMultiline(value: unknown): value is string {
  return typeof value === "string" && LINE_BREAK.test(value.trimEnd());
}

/** Whether a value loses nothing by being put in one cell of a table. */
export function isCell(value: unknown): boolean {
  const parts = [value].flat();
  const isUnclear = (part: unknown): boolean =>
    typeof part === "string" &&
    (/[\t\n]| {2}/.test(part.trimEnd()) || parts.length > 1 && part.includes(", "));
  return isEmpty(value) || parts.every((part) => isScalar(part) && !isUnclear(part));
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Spaces inside a string are kept, since it may be a line of a file. */
function scalarText(name: string, value: unknown, exact: boolean): string {
  return typeof value === "string" && /\s/.test(value)
    ? value.trimEnd()
    : cellText(name, value, exact);
}

function isLines(name: string, value: unknown): value is string[] {
  return (LOG_FIELD.test(name) || name === "diff") && Array.isArray(value) &&
    value.every((line) => typeof line === "string");
}

function fieldLines(name: string, value: unknown, exact: boolean): string[] {
  const label = `${oneLine(name)}:`;
  if (isLines(name, value)) return [`${label} |`, ...indented(outline(value.join("\n"), exact))];
  if (isMultiline(value)) return [`${label} |`, ...indented(outline(value, exact))];
  if (isScalar(value)) return [`${label} ${scalarText(name, value, exact)}`];
  if (isCall(value)) return [`${label} ${cellText(name, value, exact)}`];
  if (
    Array.isArray(value) && value.every((item) => isScalar(item) && !/[\s,]/.test(String(item)))
  ) {
    const inline = cellText(name, value, exact);
    if (inline.length <= MAX_INLINE_LIST) return [`${label} [${inline}]`];
  }
  return [label, ...indented(outline(value, exact))];
}

/** A table of the records, with what fits no cell below each row. Undefined if none reads well. */
export function recordRows(items: unknown[], exact: boolean): string[] | undefined {
  if (!items.every(isRecord) || items.some(isCall)) return;
  const names = fieldNames(items).filter((name) => items.some((item) => !isEmpty(item[name])));
  const columns = names.filter((name) =>
    items.every((item) => isCell(item[name]) && (isEmpty(item[name]) || !isLines(name, item[name])))
  );
  const isTooFew = columns.length < Math.min(2, names.length);
  if (isTooFew || columns.length > MAX_TABLE_COLUMNS) return;
  const [heading, ...rows] = table(items, columns, exact);
  if (heading === undefined) return [];
  return [heading].concat(rows.flatMap((row, index) => {
    const rest = mapFields(
      items[index],
      (name, value) => columns.includes(name) ? undefined : [name, value],
    );
    return [row, ...indented(outline(rest, exact))];
  }));
}

export function outline(value: unknown, exact: boolean): string[] {
  if (isCall(value)) return [cellText("", value, exact)];
  if (isRecord(value)) {
    return Object.entries(value).filter(([, field]) => !isEmpty(field))
      .flatMap(([name, field]) => fieldLines(name, field, exact));
  }
  if (!Array.isArray(value)) return String(value ?? "").trimEnd().split(LINE_BREAK);
  return value.length > 1 && recordRows(value, exact) || value.flatMap((item) => {
    const [first = "", ...rest] = outline(item, exact);
    return [`- ${first}`, ...indented(rest)];
  });
}
