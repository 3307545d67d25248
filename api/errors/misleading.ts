/** Failures whose wording by Arcane would send a caller the wrong way, and what they really mean. */

import type { Failure } from "../../base/failure.ts";
import type { ApiRequest } from "../request.ts";

interface Misleading {
  /** Matches the request's method and path. */
  route: RegExp;
  reason: string;
  meaning: string;
}

const MISLEADING: Misleading[] = [
  {
    route: /^GET \/environments\/[^/]+\/builds\/browse\/download$/,
    reason: "incomplete_reply",
    meaning: "If it fails again, this Arcane's route is broken: read the file with build_file.get.",
  },
  {
    route: /^HEAD \/environments\/[^/]+\/system\/health$/,
    reason: "arcane_error",
    meaning: "Before Arcane 2.10 a healthy host can give this too: check with system.info.",
  },
  {
    route: /^GET \/templates\/fetch$/,
    reason: "arcane_error",
    meaning: "Arcane fetches only from public hosts, and wants the URL of the index's JSON.",
  },
];

export function explained(failure: Failure, { method, path }: ApiRequest): Failure {
  const known = MISLEADING.find(({ route, reason }) =>
    reason === failure.reason && route.test(`${method} ${path}`)
  );
  return known ? failure.with({ message: `${failure.message}\n${known.meaning}` }) : failure;
}
