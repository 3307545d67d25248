const GENERATED_NOTICE =
  "<!-- Written by `deno task generate` from api/actions.yaml. Do not edit. -->";

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

export function code(text: string): string {
  return `\`${text}\``;
}

export function page(blocks: string[]): string {
  return `${[GENERATED_NOTICE, ...blocks].join("\n\n")}\n`;
}
