import type { Container } from "../replies/container.ts";

export function variablesOf({ config }: Container): [name: string, value: string][] {
  return (config?.env ?? []).map((entry) => {
    const [name] = entry.split("=", 1);
    return [name, entry.slice(name.length + 1)];
  });
}
