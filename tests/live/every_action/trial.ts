/**
 * Runs actions and judges each call: its answer, what it changed, and what it let out.
 *
 * ```ts
 * await run("container.stop", { containerId: "web" }, "~container web: exited");
 * await run("container.get", { containerId: "web" }, /exited/);
 * ```
 *
 * A pattern must be in both halves of the answer. A text is a change of state (`+` made, `~` changed,
 * `-` removed), then perhaps a colon and something that the thing now says. The call must make
 * those changes and no others. Whatever a scenario expects, a read may change nothing, and a call
 * that needs no approval may remove nothing. Each change is previewed first, which may change
 * nothing and must answer if the call does.
 *
 * A fault is noted and the scenario goes on, so that it still cleans up.
 *
 * @module
 */

import type { Args } from "../../../catalog/action.ts";
import { needsApproval } from "../../../catalog/approval.ts";
import { actionById } from "../../../catalog/catalog.ts";
import { halves } from "../../support/assertions.ts";
import type { Answer, Mcp } from "../../support/client.ts";
import type { Direct, Json } from "./direct.ts";
import { leaksIn } from "./secrets.ts";
import { changesBetween, readState } from "./state.ts";

type Expectation = string | RegExp;

/** Gives the answer's `data` or `items`. */
type Run = (
  id: string,
  params: Args,
  ...expected: [Expectation, ...Expectation[]]
) => Promise<Json>;

export interface Trial {
  run: Run;
  /** For a call that must fail. */
  fails: Run;
  /** The same trial through another caller's connection. */
  as(mcp: Mcp): Trial;
  /** A call that only looks or arranges. It is not judged, and proves nothing. */
  peek(id: string, params?: Args): Promise<Json>;
  direct: Direct;
}

export interface Ledger {
  succeeded: Set<string>;
  failed: Set<string>;
  faults: string[];
}

export type Scenarios = Record<string, (trial: Trial) => Promise<void>>;

/** A file that gets every call and its answer, to read them as an assistant would. */
const TRANSCRIPT = Deno.env.get("LIVE_TRANSCRIPT");

export function createTrial(mcp: Mcp, direct: Direct, ledger: Ledger): Trial {
  const judged = (mustFail: boolean): Run => async (id, params, ...expected) => {
    // A later Arcane has dropped a few actions.
    if (!direct.has(id)) return {};
    const action = actionById(id)!;
    const isRead = action.kind === "read";

    const before = await readState(direct);
    const preview = isRead ? undefined : await mcp.call("change.preview", { action: id, params });
    const previewed = preview ? changesBetween(before, await readState(direct)) : [];
    const confirm = preview?.structured.data?.needsApproval ?? needsApproval(action, params);
    const answer = await mcp.call(id, params, { confirm });
    const whole = isRead && !("file" in params)
      ? await mcp.call(id, params, { fields: ["*"] })
      : answer;
    const changes = changesBetween(before, await readState(direct));

    const beyondKind = changes.filter((change) => isRead || (!confirm && change.startsWith("-")));
    const faults = [
      ...answerFaults(answer, mustFail, expected.filter((one) => one instanceof RegExp)),
      ...(whole.isError === answer.isError ? [] : [`with every field, it said: ${whole.text}`]),
      ...changeFaults(changes, expected.filter((one) => typeof one === "string")),
      ...beyondKind.map((change) => `did more than its kind allows: ${change}`),
      ...previewed.map((change) => `made in its preview the change ${change}`),
      ...(preview?.isError && !answer.isError ? [`ran, but its preview said ${preview.text}`] : []),
      ...[answer, whole, preview ?? answer].flatMap((one) => leaksIn(action, one)).map((value) =>
        `showed ${value}`
      ),
    ];
    ledger.faults.push(...faults.map((fault) => `${id} ${fault}`));
    if (faults.length === 0) (mustFail ? ledger.failed : ledger.succeeded).add(id);
    if (TRANSCRIPT) {
      const entry = `> ${id} ${JSON.stringify(params)}\n${answer.text}\n\n`;
      await Deno.writeTextFile(TRANSCRIPT, entry, { append: true });
    }
    return contentOf(answer);
  };
  return {
    run: judged(false),
    fails: judged(true),
    direct,
    as: (other) => createTrial(other, direct, ledger),
    peek: async (id, params = {}) =>
      contentOf(await mcp.call(id, params, { confirm: true, fields: ["*"] })),
  };
}

function contentOf({ structured }: Answer): Json {
  return structured.items ?? structured.data ?? structured;
}

function answerFaults(answer: Answer, mustFail: boolean, patterns: RegExp[]): string[] {
  if (answer.isError !== mustFail) return [`${mustFail ? "succeeded" : "failed"}: ${answer.text}`];
  return patterns.filter((pattern) => !halves(answer).every((half) => pattern.test(half)))
    .map((pattern) => `did not say ${pattern}: ${answer.text}`);
}

function changeFaults(changes: string[], expected: string[]): string[] {
  const fits = (change: string, expectation: string) => {
    const [thing, ...says] = expectation.split(": ");
    return change.startsWith(thing) && change.includes(says.join(": "));
  };
  return [
    ...expected.filter((one) => !changes.some((change) => fits(change, one)))
      .map((one) => `did not make the change ${one}`),
    ...changes.filter((change) => !expected.some((one) => fits(change, one)))
      .map((change) => `made the change ${change}`),
  ];
}
