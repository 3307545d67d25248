export interface Check {
  name: string;
  /** Only `fail` makes `doctor` fail. `skip` is for what an earlier fault keeps from being tried. */
  status: "ok" | "warn" | "fail" | "skip";
  /** For a fault, its cause and its fix. */
  detail: string;
}

/** Prints a line a check, or JSON, and gives the exit code. */
export function printChecks(checks: Check[], json: boolean): number {
  const ok = checks.every(({ status }) => status !== "fail");
  const width = Math.max(...checks.map(({ name }) => name.length));
  const lines = checks.map(({ name, status, detail }) =>
    `${(status === "fail" ? "FAIL" : status).padEnd(4)}  ${name.padEnd(width)}  ${detail}`
  );
  console.log(json ? JSON.stringify({ ok, checks }, null, 2) : lines.join("\n"));
  return ok ? 0 : 1;
}

/** Says why a command could not start, and gives the exit code. To `doctor` that is a finding. */
export function reportBadStart(detail: string, command?: string, json = false): number {
  if (command === "doctor") {
    return printChecks([{ name: "settings", status: "fail", detail }], json);
  }
  console.error(`arcane-mcp: ${detail}`);
  return 1;
}
