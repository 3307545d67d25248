/** The names of our passing containers and volumes, which are all that Arcane's activities keep. @module */

const HELPER_NAME = /^arcane-mcp-[\da-f]{12}(?:-fills-(.+))?$/;

/** `fills` is the volume into which it unpacks an archive. A folder's path fits in no name. */
export function helperName(fills = ""): string {
  const name = `arcane-mcp-${crypto.randomUUID().slice(-12)}`;
  return /^\w[\w.-]*$/.test(fills) ? `${name}-fills-${fills}` : name;
}

export function parseHelperName(name: string): { fills?: string } | undefined {
  const match = HELPER_NAME.exec(name);
  return match ? { fills: match[1] } : undefined;
}
