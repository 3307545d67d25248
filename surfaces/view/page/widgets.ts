/** The pieces that both views are made of. @module */

import type { Part } from "../part.ts";
import type { Controls } from "./controls.ts";
import { type Child, element, keyed, withAttributes } from "./dom.ts";
import { label, type Tone, toneOf } from "./words.ts";

const OUTCOME_SHOWN_MS = 4_000;

/** Each tone has a shape of its own, drawn by the style sheet. */
export function mark(tone: Tone): HTMLElement {
  return withAttributes(element(`span.mark.${tone}`), { "aria-hidden": "true" });
}

export function badge(state: string, tone: Tone = toneOf(state)): HTMLElement {
  return element(`span.badge.${tone}`, mark(tone), label(state));
}

export function button(text: Child, key: string, onClick: () => void, kind = ""): HTMLElement {
  const made = keyed(element(`button${kind}`, text), key);
  made.onclick = onClick;
  return made;
}

/** `about` tells a screen reader's user which of several such buttons this is. */
export function askButton({ ask }: Controls, text: string, about: string, request: string): Child {
  if (!ask) return;
  const made = button(text, request, async () => {
    // On the button, since the rest of a tall frame may be out of sight.
    made.textContent = await ask(request);
    setTimeout(() => made.textContent = text, OUTCOME_SHOWN_MS);
  });
  return withAttributes(made, { "aria-label": `${text}: ${about}`, title: request });
}

export function heading(tone: Tone | undefined, title: string, facts: Child): HTMLElement {
  const h1 = withAttributes(keyed(element("h1", tone && mark(tone), title), "title"), {
    tabindex: "-1",
  });
  return element("div.heading", h1, element("p.quiet", facts));
}

export function quiet(text: string): HTMLElement {
  return element("p.quiet", text);
}

/** A quiet fact beside a name. */
export function aside(text: string | undefined): Child {
  return text && [" ", element("span.where", text)];
}

export function bar(share: number, tone: Tone = "idle"): HTMLElement {
  const filled = element(`span.fill.${tone}`);
  filled.style.width = `${Math.min(100, Math.max(0, share * 100))}%`;
  return withAttributes(element("span.bar", filled), { "aria-hidden": "true" });
}

export function skeleton(): HTMLElement {
  return element("div.skeleton", quiet("Reading…"), element("i"), element("i"));
}

export function notes(texts: string[]): Child {
  return texts.map((text) => element("p.note", mark("warn"), element("span", text)));
}

export function contentOf<Data>(part: Part<Data>, render: (data: Data) => Child): Child {
  if (part.state === "pending") return skeleton();
  if (part.state === "failed") return notes([`Could not be read. ${part.message}`]);
  return [render(part.data), notes(part.notes)];
}

/** Nothing if the server does not offer the part. */
export function section<Data>(
  title: string,
  part: Part<Data> | undefined,
  render: (data: Data) => Child,
): Child {
  return part && element("section", element("h2", title), contentOf(part, render));
}

export function dataOf<Data>(part: Part<Data> | undefined): Data | undefined {
  return part?.state === "ready" ? part.data : undefined;
}

/** The first few items, and a button for the rest. */
export function firstFew<Item>(
  controls: Controls,
  { key, list, few }: { key: string; list: string; few: number },
  items: Item[],
  render: (item: Item) => Child,
): Child {
  const isOpen = controls.expanded.has(key);
  // A button that hides one item takes as much room as the item.
  const hides = items.length > few + 1;
  const shown = element(list, (hides && !isOpen ? items.slice(0, few) : items).map(render));
  if (!hides) return shown;
  const toggle = button(isOpen ? "Show fewer" : `Show all ${items.length}`, key, () => {
    if (!controls.expanded.delete(key)) controls.expanded.add(key);
    controls.render();
  }, ".link");
  return [shown, withAttributes(toggle, { "aria-expanded": String(isOpen) })];
}

/** A block of lines that the keyboard can scroll. */
export function lineBlock(
  name: string,
  lines: string[],
  kindOf: (line: string) => string,
): HTMLElement {
  const block = element("pre", lines.map((line) => element(`span${kindOf(line)}`, line || " ")));
  return withAttributes(keyed(block, name), { tabindex: "0", role: "group", "aria-label": name });
}
