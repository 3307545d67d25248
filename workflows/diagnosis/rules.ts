/** Runs the rules over the facts, and puts what they find in order. @module */

import { badCommand } from "./causes/bad_command.ts";
import { badHealthCheck } from "./causes/bad_health_check.ts";
import { dependencyDown } from "./causes/dependency_down.ts";
import { diskFull } from "./causes/disk_full.ts";
import { imageMissing } from "./causes/image_missing.ts";
import { localhost } from "./causes/localhost.ts";
import { mountIsFolder } from "./causes/mount_is_folder.ts";
import { networkMissing } from "./causes/network_missing.ts";
import { noSharedNetwork } from "./causes/no_shared_network.ts";
import { notApplied } from "./causes/not_applied.ts";
import { outOfMemory } from "./causes/out_of_memory.ts";
import { permissionDenied } from "./causes/permission_denied.ts";
import { portTaken } from "./causes/port_taken.ts";
import { readOnly } from "./causes/read_only.ts";
import { secretsDiffer } from "./causes/secrets_differ.ts";
import { staleNetwork } from "./causes/stale_network.ts";
import { unfinishedChange } from "./causes/unfinished_change.ts";
import { unknownHost } from "./causes/unknown_host.ts";
import { variableUnset } from "./causes/variable_unset.ts";
import { wrongPlatform } from "./causes/wrong_platform.ts";
import { wrongPort } from "./causes/wrong_port.ts";
import type { Facts } from "./facts.ts";
import { type Cause, CAUSES, type Certainty, type Finding, type Lead } from "./finding.ts";

const RULES: Record<Cause, (facts: Facts) => Lead[]> = {
  bad_command: badCommand,
  bad_health_check: badHealthCheck,
  dependency_down: dependencyDown,
  disk_full: diskFull,
  image_missing: imageMissing,
  localhost,
  mount_is_folder: mountIsFolder,
  network_missing: networkMissing,
  no_shared_network: noSharedNetwork,
  not_applied: notApplied,
  out_of_memory: outOfMemory,
  permission_denied: permissionDenied,
  port_taken: portTaken,
  read_only: readOnly,
  secrets_differ: secretsDiffer,
  stale_network: staleNetwork,
  unfinished_change: unfinishedChange,
  unknown_host: unknownHost,
  variable_unset: variableUnset,
  wrong_platform: wrongPlatform,
  wrong_port: wrongPort,
};

const SUREST_FIRST: Certainty[] = ["proven", "noted", "suspected", "possible"];

export type Ranked = Lead & Pick<Finding, "cause">;

/** Likeliest first, and each cause once for a service. */
export function rankedLeads(facts: Facts, causes: readonly Cause[] = CAUSES): Ranked[] {
  const leads = causes.flatMap((cause) => RULES[cause](facts).map((lead) => ({ cause, ...lead })));
  const has = (service: string, ...certainties: Certainty[]): boolean =>
    leads.some((lead) => lead.service === service && certainties.includes(lead.certainty));
  const kept = leads
    .filter(({ certainty, service }) => certainty !== "suspected" || !has(service, "proven"))
    .filter(({ certainty, service }) =>
      certainty !== "possible" || !has(service, "proven", "noted", "suspected")
    )
    .toSorted((a, b) =>
      SUREST_FIRST.indexOf(a.certainty) - SUREST_FIRST.indexOf(b.certainty) ||
      CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause)
    )
    .filter((lead, at, all) =>
      all.findIndex(({ cause, service }) => cause === lead.cause && service === lead.service) === at
    );
  // Why a dependency fell comes before the fact that it has.
  const rootsOf = ({ follows, fix }: Ranked): Ranked[] =>
    kept.filter(({ service, cause }) =>
      service === follows && cause !== "dependency_down" &&
      !(cause === "not_applied" && fix?.action === "project.up")
    );
  return [...new Set(kept.flatMap((lead) => [...rootsOf(lead), lead]))];
}
