/** Holds the catalog against the instance's own document, which tests a version that was never run. */

import type { ArcaneClient } from "../../api/request.ts";
import { Failure } from "../../base/failure.ts";
import { UNCANCELLED } from "../../base/waiting.ts";
import { coverageOf } from "../../catalog/coverage.ts";
import type { Check } from "../checks.ts";

const name = "catalog";
const NEWEST_2 = "2.999.0";
const MAX_NAMED = 20;

export async function checkCatalog(client: ArcaneClient, version = NEWEST_2): Promise<Check> {
  try {
    const { operations, covered, lackedRoutes, lackedFields } = coverageOf(
      await client.document(UNCANCELLED),
      version,
    );
    const facts = [
      `It covers ${covered} of this Arcane's ${operations} operations.`,
      covered < operations && "api.operations lists the rest.",
      lackedRoutes.length > 0 && `Actions whose route this Arcane lacks: ${named(lackedRoutes)}.`,
      lackedFields.length > 0 && `Fields that it lacks: ${named(lackedFields)}.`,
    ];
    const isSound = lackedRoutes.length + lackedFields.length === 0;
    return { name, status: isSound ? "ok" : "warn", detail: facts.filter(Boolean).join(" ") };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { name, status: "warn", detail: `Not compared. ${error.message}` };
  }
}

function named(names: string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
