import { type Action, domainOf } from "../../../catalog/action.ts";
import { whenDestructive } from "../../../catalog/approval.ts";
import type { Entries } from "./entries.ts";
import { code, page, table } from "./markdown.ts";

export function toolsPage(
  actions: Action[],
  { leftOut, reasons }: Entries,
  proven: string[],
): string {
  const domains = [...Map.groupBy(actions, ({ id }) => domainOf(id))]
    .sort(([a], [b]) => a < b ? -1 : 1);
  const header = ["Action", "Does", "Kind", "Arguments", "Since", "Run"];
  return page([
    "# Tool reference",
    `${actions.length} actions in ${domains.length} domains. Call one by its ID. On the individual ` +
    "surface, `container.restart` is the tool `arcane_container_restart`.",
    [
      "- **Kind**: a `destructive` action does nothing until it is approved.",
      "- **Arguments**: the required ones are bold. `arcane-mcp tools --json` gives their types.",
      "- **Since**: the first Arcane that has it. See [compatibility](compatibility.md).",
      "- **Run**: it has succeeded against a real Arcane in the live tests. Those marked no have " +
      "never done so: they are newer than 2.0, or have [a stated reason](../tests/live/every_action/excuses.ts).",
    ].join("\n"),
    domains.map(([domain]) => `[${domain}](#${domain})`).join(" · "),
    ...domains.flatMap(([domain, members]) => [
      `## ${domain}`,
      table(header, members.map((action) => rowOf(action, proven))),
    ]),
    "## Reasons",
    "An error's `error.reason` is one of these.",
    table(["Reason", "Means"], Object.keys(reasons).sort().map((one) => [code(one), reasons[one]])),
    "## Left out",
    "These operations of Arcane have no action. `E` stands for `/environments/{id}`.",
    table(["Operation", "Why"], Object.entries(leftOut).map(([route, why]) => [code(route), why])),
  ]);
}

function rowOf(action: Action, proven: string[]): string[] {
  const { id, title, note, kind, destructiveWhen, inputSchema, since } = action;
  const names = Object.keys(inputSchema.properties)
    .map((name) => inputSchema.required?.includes(name) ? `**${name}**` : name);
  return [
    code(id),
    [`${title}.`, note].filter(Boolean).join(" "),
    destructiveWhen ? `destructive when ${whenDestructive(action)}; otherwise write` : kind,
    names.join(", "),
    since,
    proven.includes(id) ? "yes" : "no",
  ];
}
