/** The page's state: what it shows, what it is reading, and what went wrong. @module */

import type { Target } from "../part.ts";
import { type Snapshot, SNAPSHOT_KEY } from "../snapshot.ts";
import type { Controls } from "./controls.ts";
import { type Child, element, replaceKeepingFocus, withAttributes } from "./dom.ts";
import { fleetBody, fleetHeading } from "./fleet.ts";
import { connect, type Host, type ToolResult } from "./host.ts";
import { projectBody, projectHeading } from "./project.ts";
import { button, heading, skeleton } from "./widgets.ts";
import { joined, timeOf } from "./words.ts";

const root = document.querySelector("main")!;
const announcer = document.querySelector("[role=status]")!;
const controls: Controls = { expanded: new Set(), filter: "", render };

let host: Host = {};
let target: Target = { view: "fleet" };
/** The view of the fleet that a project was opened from. */
let fleet: Target = target;
let snapshot: Snapshot | undefined;
let fault: string | undefined;
/** The reading under way. An answer to any other is too late. */
let reading: object | undefined = {};

function snapshotOf({ _meta, content }: ToolResult): Snapshot {
  if (_meta?.[SNAPSHOT_KEY]) return _meta[SNAPSHOT_KEY] as Snapshot;
  throw new Error(content?.[0]?.text ?? "The answer was empty.");
}

async function take(answer: Promise<ToolResult>): Promise<void> {
  const mine = reading = {};
  const outcome = await answer.then(snapshotOf).catch((error: Error) => error);
  if (reading !== mine) return;
  reading = undefined;
  fault = outcome instanceof Error ? outcome.message : undefined;
  if (!(outcome instanceof Error)) {
    const isElsewhere = outcome.target.view !== snapshot?.target.view;
    if (isElsewhere) controls.expanded.clear();
    snapshot = outcome;
    target = outcome.target;
    if (target.view === "fleet") fleet = target;
    for (const [name, { state }] of Object.entries(outcome.parts)) {
      if (state === "pending") complete(outcome, name as keyof Snapshot["parts"]);
    }
  }
  render();
}

async function complete(shown: Snapshot, part: keyof Snapshot["parts"]): Promise<void> {
  try {
    if (!host.show) throw new Error("It takes longer than this client waits.");
    const { parts } = snapshotOf(await host.show({ ...shown.target, part }));
    Object.assign(shown.parts, parts);
  } catch (error) {
    shown.parts[part] = { state: "failed", message: (error as Error).message };
  }
  if (shown === snapshot) render();
}

function open(next: Target): void {
  if (next !== target) [target, snapshot, fault] = [next, undefined, undefined];
  take(host.show!(next));
  render();
}

async function ask(request: string): Promise<string> {
  announcer.textContent = "";
  const { isError } = await host.say!(request).catch(() => ({ isError: true }));
  announcer.textContent = isError ? "The chat did not take the request." : "Sent to the chat.";
  return isError ? "Not sent" : "Sent";
}

function title(): HTMLElement {
  if (!snapshot) {
    return heading(
      fault ? "bad" : undefined,
      fault ? "Nothing to show" : "Asking Arcane…",
      undefined,
    );
  }
  return target.view === "fleet"
    ? fleetHeading(snapshot.parts)
    : projectHeading(snapshot.parts, target);
}

function body(): Child {
  if (!snapshot) return !fault && skeleton();
  const { parts } = snapshot;
  return target.view === "fleet"
    ? fleetBody(parts, controls)
    : projectBody(parts, target, controls);
}

function render(): void {
  const stale = snapshot && `The refresh failed, so this is as of ${timeOf(snapshot.time)}. `;
  const refresh = reading ? "Reading…" : snapshot ? "Refresh" : "Try again";
  root.ariaBusy = String(Boolean(reading));
  replaceKeepingFocus(root, [
    host.show && target.view === "project" &&
    element("nav", button("‹ All hosts", "back", () => open(fleet), ".link")),
    element(
      "header",
      title(),
      element(
        "div.actions",
        snapshot &&
          element("span.quiet", joined(snapshot.isSample && "Sample data", timeOf(snapshot.time))),
        host.show && (snapshot || fault) &&
          button(refresh, "refresh", () => reading || open(target)),
      ),
    ),
    fault && withAttributes(element("p.fault", stale, fault), { role: "alert" }),
    body(),
  ]);
}

render();
connect({
  onInput(args) {
    if (!snapshot) target = args as unknown as Target;
  },
  onResult: (result) => take(Promise.resolve(result)),
  onCancel: () => take(Promise.reject(new Error("The call was cancelled."))),
}).then((connected) => {
  host = connected;
  Object.assign(controls, { open: host.show && open, ask: host.say && ask });
  render();
});
