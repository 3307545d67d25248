/** Builds elements. A string is always a text node, so nothing from Arcane can become markup. @module */

export type Child = Node | string | false | undefined | Child[];

/** `name` is a tag with its classes, such as `li.row.quiet`. */
export function element(name: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...nodesOf(children));
  return made;
}

function nodesOf(child: Child): (Node | string)[] {
  return Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : [];
}

export function withAttributes(target: HTMLElement, values: Record<string, string>): HTMLElement {
  for (const [name, value] of Object.entries(values)) target.setAttribute(name, value);
  return target;
}

/** `key` names a control across renderings, so that it keeps the keyboard's focus. */
export function keyed(target: HTMLElement, key: string): HTMLElement {
  target.dataset.key = key;
  return target;
}

export function replaceKeepingFocus(root: HTMLElement, content: Child): void {
  const { key } = (document.activeElement as HTMLElement | null)?.dataset ?? {};
  root.replaceChildren(...nodesOf(content));
  if (key === undefined) return;
  const controls = [...root.querySelectorAll<HTMLElement>("[data-key]")];
  const same = controls.find(({ dataset }) => dataset.key === key);
  (same ?? root.querySelector("h1"))?.focus({ preventScroll: true });
}
