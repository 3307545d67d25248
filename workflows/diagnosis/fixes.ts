/** The ready calls that findings share. Each is absent where it would be a guess. @module */

import type { Step } from "../../base/failure.ts";
import type { ActionId } from "../../base/names.ts";
import { LINE_BREAK } from "../../base/text.ts";
import type { Args } from "../../catalog/action.ts";
import { maskText } from "../../results/mask.ts";
import type { Facts } from "./facts.ts";
import type { Subject } from "./subject.ts";

export function onProject({ saved }: Facts, action: ActionId, params?: Args): Step | undefined {
  return saved && { action, params: { projectId: saved.project.id, ...params } };
}

/** An edit of the Compose file, if the text is there exactly once and holds no secret. */
export function editOnce(facts: Facts, oldText: string, newText: string): Step | undefined {
  const { composeContent = "", gitOpsManagedBy } = facts.saved?.project ?? {};
  const isFit = !gitOpsManagedBy && composeContent.split(oldText).length === 2 &&
    maskText(oldText) === oldText && maskText(composeContent).includes(oldText);
  return isFit ? onProject(facts, "project.edit_compose", { oldText, newText }) : undefined;
}

/** The variable of `.env` that gives a service's variable its whole value. */
export function envSourceOf(facts: Facts, subject: Subject, name: string): string | undefined {
  const { model, project } = facts.saved ?? {};
  const value = subject.saved?.environment[name];
  const written = new RegExp(`\\b${RegExp.escape(name)}["']?(?:=|: *)["']?\\$\\{?(\\w+)`, "g");
  const named = [...project?.composeContent?.matchAll(written) ?? []].map(([, source]) => source);
  const isLiteral = new RegExp(`\\b${RegExp.escape(name)}["']?(?:=|: *)["']?[^$\\s"']`)
    .test(project?.composeContent ?? "");
  const sources = new Set(named.length || isLiteral ? named : [name]);
  const matching = [...sources].filter((source) => value && model?.variables.get(source) === value);
  return matching.length === 1 ? matching[0] : undefined;
}

/** Replaces a host or a port inside a variable, where the variable is written. */
export function replaceIn(
  facts: Facts,
  subject: Subject,
  variable: string,
  [wrong, right]: [string, string],
): Step | undefined {
  const value = subject.saved?.environment[variable];
  // Not the scheme of `redis://redis`, nor a user of the same name.
  const part = new RegExp(`(?<![\\w.-])${RegExp.escape(wrong)}(?![\\w.-]|://|:\\S*@|@)`, "i");
  if (value === undefined || value.split(part).length !== 2) return undefined;
  const source = envSourceOf(facts, subject, variable);
  if (source) {
    const mended = value.replace(part, right);
    const isHarmless = maskText(`${source}=${mended}`) === `${source}=${mended}`;
    // Another service may need it as it is, as a database needs its published port.
    const uses =
      facts.saved!.project.composeContent?.split(new RegExp(`(?<!\\$)\\$\\{?${source}\\b`)) ??
        [];
    return isHarmless && uses.length <= 2
      ? onProject(facts, "project.set_env", { variables: { [source]: mended } })
      : undefined;
  }
  const lines = (facts.saved?.project.composeContent ?? "").split(LINE_BREAK).flatMap((line) => {
    const start = line.search(new RegExp(`\\b${RegExp.escape(variable)}["']?[:=]`));
    return start >= 0 && !/^\s*#/.test(line) && part.test(line.slice(start))
      ? [line.slice(start)]
      : [];
  });
  if (lines.length !== 1) return undefined;
  const at = lines[0].search(part);
  const end = at + wrong.length;
  const edit = (from: number, to: number): Step | undefined =>
    editOnce(
      facts,
      lines[0].slice(from, to),
      lines[0].slice(from, at) + right + lines[0].slice(end, to),
    );
  return edit(0, end) ?? edit(at - 1, end + /^[:\d]*\/?/.exec(lines[0].slice(end))![0].length);
}
