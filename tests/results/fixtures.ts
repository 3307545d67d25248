import type { Action } from "../../catalog/action.ts";
import { presentOutput } from "../../results/present.ts";
import type { Output, Result, View } from "../../results/result.ts";

export function viewWith(overrides: Partial<View> = {}): View {
  return {
    maxChars: 20_000,
    redact: true,
    secrets: [],
    sample: false,
    name: (id) => id.endsWith(".delete") ? undefined : id,
    argumentsOf: (id) => {
      const required = [`${id.split(".")[0]}Id`];
      return { required, all: [...required, "environmentId", "tail"] };
    },
    ...overrides,
  };
}

interface Call {
  action?: Partial<Action>;
  args?: Record<string, unknown>;
  fields?: string[];
  view?: Partial<View>;
}

export function present(output: Output, { action, args = {}, fields, view }: Call = {}): Result {
  const whole: Action = {
    id: "container.get",
    title: "Inspect a container",
    kind: "read",
    inputSchema: { type: "object", properties: {} },
    variants: [],
    since: "2.0.0",
    ...action,
  };
  return presentOutput(whole, args, output, fields, viewWith(view));
}

export function sizeOf({ text, structured }: Result): number {
  return Math.max(text.join("\n").length, JSON.stringify(structured).length);
}
