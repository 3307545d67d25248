/** Negative when `a` is older than `b`. A leading `v` and a pre-release suffix are ignored. */
export function compareVersions(a: string, b: string): number {
  const left = partsOf(a);
  const right = partsOf(b);
  return left[0] - right[0] || left[1] - right[1] || left[2] - right[2];
}

/** `major.minor.patch`, or undefined for a build named "dev" or "next-abc". */
export function parseVersion(text: string | undefined): string | undefined {
  return text && /^v?\d+\.\d+/.test(text) ? partsOf(text).join(".") : undefined;
}

/** Each call compares the same few versions many times. */
const parsed = new Map<string, number[]>();
const MAX_PARSED = 200;

function partsOf(version: string): number[] {
  if (parsed.size >= MAX_PARSED) parsed.clear();
  return parsed.getOrInsertComputed(version, splitVersion);
}

function splitVersion(version: string): number[] {
  const [, major = 0, minor = 0, patch = 0] = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(version) ??
    [];
  return [major, minor, patch].map(Number);
}

/** Where a manager of this version keeps an environment's routes. */
export function environmentPath(id: string, managerVersion = "2"): string {
  const root = compareVersions(managerVersion, "3") >= 0 ? "agents" : "environments";
  return `/${root}/${encodeURIComponent(id)}`;
}
