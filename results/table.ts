import { cellText } from "./cells.ts";
import { valuesAt } from "../base/json.ts";
import { fieldNames, isEmpty, isScalar } from "./paths.ts";
import { oneLine } from "../base/text.ts";

const MAX_COLUMNS = 8;
const MIN_ROWS_TO_SHARE = 5;
const MAX_TELLING_LENGTH = 120;
/** What a reader looks for in a list, most wanted first. */
const TELLING = [
  /^id$/i,
  /^(?:names?|key|title|username|path)$/i,
  /^(?:value|state|status|enabled|severity|type)$/i,
  /name$|^(?:image|url|driver|message|error|size)/i,
  /^(?!updatedAt$|.*Id$)/,
];

function fitsCell(value: unknown): boolean {
  return [value].flat().every(isScalar) && String(value).length <= MAX_TELLING_LENGTH;
}

/** A few columns for a list whose action names none. Undefined when every field can be shown. */
export function tellingColumns(items: unknown[]): string[] | undefined {
  const names = fieldNames(items);
  if (names.length <= MAX_COLUMNS / 2) return;
  const rank = (name: string): number => TELLING.concat(/^/).findIndex((kind) => kind.test(name));
  const columns = names.filter((name) => {
    const values = valuesAt(items, name).filter((value) => !isEmpty(value));
    return values.length > 0 && (rank(name) <= 2 ? values.some(fitsCell) : values.every(fitsCell));
  });
  if (columns.length < 2) return;
  return columns.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_COLUMNS);
}

interface Column {
  heading: string;
  cells: string[];
}

/** Moves a registry or folder that every cell starts with to the heading. */
function condense({ heading, cells }: Column): Column {
  const shared = /^\/?[^/\s]{6,}(?=\/[^/])/.exec(cells[0] ?? "")?.[0];
  const isShared = cells.length >= MIN_ROWS_TO_SHARE &&
    cells.every((cell) => cell.startsWith(`${shared}/`) && !/ |@sha256:/.test(cell));
  if (!shared || !isShared) return { heading, cells };
  return {
    heading: `${heading} (after ${shared}/)`,
    cells: cells.map((cell) => cell.slice(shared.length + 1)),
  };
}

function row(cells: string[]): string {
  return cells.map((cell) => cell.replaceAll("|", "\\|") || "-").join(" | ");
}

/** A heading, then exactly one line an item. A column that is empty throughout is left out. */
export function table(items: unknown[], paths: string[], exact: boolean): string[] {
  const columns = paths.map((path) => {
    const name = path.slice(path.lastIndexOf(".") + 1);
    const cells = items.map((item) =>
      cellText(name, valuesAt(item, path).filter((value) => !isEmpty(value)), exact)
    );
    const column = { heading: oneLine(path), cells };
    return exact ? column : condense(column);
  }).filter(({ cells }) => cells.some(Boolean));
  if (columns.length === 0) return [];
  return [
    row(columns.map(({ heading }) => heading)),
    ...items.map((_, index) => row(columns.map(({ cells }) => cells[index]))),
  ];
}
