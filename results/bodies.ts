/**
 * The three shapes of a successful result: a list, a log and anything else. Each takes masked data
 * and can be built again with a smaller budget. Data is indented, so every line that starts at the
 * margin is ours.
 *
 * @module
 */

import type { Step } from "../base/failure.ts";
import { isRecord, valuesAt } from "../base/json.ts";
import type { Log, Page } from "../api/request.ts";
import type { Action, Args } from "../catalog/action.ts";
import { type Cut, cut } from "./cap.ts";
import { cellText, shorten } from "./cells.ts";
import { describeCuts, selectAsked, selectUsual } from "./fields.ts";
import { indented, isCell, outline, recordRows } from "./outline.ts";
import { isEmpty, mapFields } from "./paths.ts";
import { table, tellingColumns } from "./table.ts";
import { counted, LINE_BREAK } from "../base/text.ts";

const LOG_FIELDS = ["lines", "searched", "matched", "incomplete"];

export interface Request {
  action: Action;
  args: Args;
  fields?: string[];
  /** Arcane has only taken the work on. */
  started?: boolean;
}

export interface Body {
  lines: string[];
  structured: Record<string, unknown>;
  omitted: string[];
  /** The call that gives the next page. */
  more?: Step;
}

export type BodyBuilder = (budget: number) => Body;

function headingOf({ action, started }: Request): string {
  if (started) return `${action.id} was started.`;
  return action.kind === "read" ? `${action.id}:` : `${action.id} succeeded.`;
}

/** An action with no route of its own gives records that were made to be read, so all is shown. */
function isComposed({ workflow, variants }: Action): boolean {
  return workflow !== undefined && variants.length === 0;
}

/** An empty list of ours is an answer: there are no findings, no losses, no updates. */
function sayingNone(data: unknown): unknown {
  if (!isRecord(data)) return data;
  return mapFields(
    data,
    (name, value) => [name, Array.isArray(value) && value.length === 0 ? "none" : value],
  );
}

function compact(item: unknown): unknown {
  if (!isRecord(item)) return item;
  return mapFields(
    item,
    (name, value) => isEmpty(value) ? undefined : [name, shorten(name, value)],
  );
}

function listHeading(count: number, start: number, total?: number, nextStart?: number): string {
  if (count === total) return counted(count, "item");
  if (count === 0) return `no items from start ${start}${total ? ` (${total} in all)` : ""}`;
  const range = `items ${start + 1}-${start + count}${total === undefined ? "" : ` of ${total}`}`;
  return nextStart === undefined ? range : `${range}, next start ${nextStart}`;
}

export function listBody(request: Request, all: unknown[], page: Page | undefined): BodyBuilder {
  const { action, args, fields } = request;
  const isWhole = isComposed(action);
  const usual = fields ? undefined : action.show ?? (isWhole ? undefined : tellingColumns(all));
  const selection = fields ? selectAsked(all, fields) : selectUsual(action, all, usual);
  const selected = selection.data as unknown[];
  const rows = fields || isWhole ? selected : selected.map(compact);
  const asked = fields?.every((path) =>
    !path.includes("*") && valuesAt(all, path).flat().every(isCell)
  );
  const columns = selected === all ? undefined : asked ? fields : isWhole ? undefined : usual;
  const start = page?.start ?? 0;
  const total = page?.total ?? (page?.hasMore ? undefined : start + all.length);
  const isPaged = page !== undefined || "start" in action.inputSchema.properties;

  return (budget) => {
    const cuts: Cut[] = [];
    const items = cut(rows, budget, "", cuts) as unknown[];
    const left = all.length - items.length;
    const nextStart = isPaged && (left > 0 || page?.hasMore) ? start + items.length : undefined;
    const omitted = selection.notes.concat(
      describeCuts(action, cuts.filter(({ path, unit }) => path || unit !== "item" || !isPaged)),
    );
    if (left > 0 && isPaged) {
      omitted.unshift(`${counted(left, "item")} did not fit: continue with start ${nextStart}.`);
    }
    const exact = fields !== undefined;
    const lines = columns
      // A second space would cost a token on every row.
      ? table(items, columns, exact).map((row) => ` ${row}`)
      : indented(recordRows(items, exact) ?? outline(items, exact));
    return {
      lines: [
        `${headingOf(request)} ${listHeading(items.length, start, total, nextStart)}`,
        ...lines,
      ],
      structured: { items, total, nextStart },
      omitted,
      more: nextStart === undefined || action.kind !== "read"
        ? undefined
        : { action: action.id, params: { ...args, start: nextStart } },
    };
  };
}

export function isLog(data: unknown): data is Log {
  return isRecord(data) && Object.keys(data).every((name) => LOG_FIELDS.includes(name)) &&
    Array.isArray(data.lines) && data.lines.every((line) => typeof line === "string");
}

export function logBody({ action }: Request, log: Log): BodyBuilder {
  const { lines: all, searched, matched, ...facts } = log;
  const search = searched === undefined
    ? ""
    : `; ${matched ?? all.length} of ${searched} searched lines matched`;
  return (budget) => {
    const cuts: Cut[] = [];
    const lines = cut(all, budget, "lines", cuts) as string[];
    const left = all.length - lines.length;
    const omitted = [];
    if (left > 0) {
      omitted.push(`${counted(left, "earlier line")} did not fit. Search them with grep.`);
    }
    if (cuts.some(({ unit }) => unit === "character")) omitted.push("A long line was cut.");
    return {
      lines: [
        `${action.id}: ${counted(lines.length, "line")}${search}`,
        ...Object.entries(facts).flatMap(([name, fact]) =>
          isEmpty(fact) ? [] : `${name}: ${cellText(name, fact, false)}`
        ),
        ...indented(lines.flatMap((line) => line.split(LINE_BREAK))),
      ],
      structured: { data: { ...log, lines } },
      omitted,
    };
  };
}

export function dataBody(request: Request, all: unknown): BodyBuilder {
  const { action, fields, started } = request;
  const heading = headingOf(request);
  if (action.kind !== "read" && !started && isEmpty(all)) {
    return () => ({ lines: [heading], structured: { data: { succeeded: true } }, omitted: [] });
  }
  const selection = fields ? selectAsked(all, fields) : selectUsual(action, all, action.show);
  return (budget) => {
    const cuts: Cut[] = [];
    const data = cut(selection.data ?? null, budget, "", cuts);
    const shown = isComposed(action) ? sayingNone(data) : data;
    return {
      lines: isEmpty(shown)
        ? [`${heading} empty`]
        : [heading, ...indented(outline(shown, fields !== undefined))],
      structured: { started, data },
      omitted: describeCuts(action, cuts).concat(selection.notes),
    };
  };
}
