/** Holds the catalog against an instance's own OpenAPI document. @module */

import type { Operation } from "../api/digest.ts";
import { type OpenApi, operationOf, sourcesOf } from "../api/openapi.ts";
import { fieldsOf } from "../base/json.ts";
import { compareVersions } from "../base/version.ts";
import type { Template, Variant } from "./action.ts";
import { allActions } from "./catalog.ts";
import { isWithinDates } from "./request/taken_arguments.ts";
import { argumentsIn } from "./request/template.ts";
import { variantAt } from "./request/variant.ts";
import { ownerOf, shapeOf } from "./routes.ts";

export interface Coverage {
  operations: number;
  covered: number;
  /** The actions whose route the document lacks, though this version should have it. */
  lackedRoutes: string[];
  /** As `action: field`. */
  lackedFields: string[];
}

export function coverageOf(document: OpenApi, version: string): Coverage {
  const sources = sourcesOf(document);
  const byShape = new Map([...sources].map(([route, source]) => [shapeOf(route), source]));
  const covered = [...sources.keys()].filter(ownerOf).length;
  const coverage: Coverage = {
    operations: sources.size,
    covered,
    lackedRoutes: [],
    lackedFields: [],
  };
  for (const action of allActions()) {
    const variant = variantAt(action, version);
    // No document has the sockets.
    if (!variant || variant.unverified || variant.path.includes("/ws/")) continue;
    const source = byShape.get(shapeOf(`${variant.method} ${variant.path}`));
    if (!source) {
      if (compareVersions(action.since, version) <= 0) coverage.lackedRoutes.push(action.id);
      continue;
    }
    try {
      const lacked = lackedFields(variant, operationOf(document, source), version);
      coverage.lackedFields.push(...lacked.map((field) => `${action.id}: ${field}`));
    } catch {
      coverage.lackedFields.push(`${action.id}: its description can't be read`);
    }
  }
  return coverage;
}

function lackedFields(
  variant: Variant,
  { query = {}, body }: Operation,
  version: string,
): string[] {
  const sentOf = (fields: Template | undefined): string[] =>
    Object.entries(fieldsOf(fields)).filter(([, template]) =>
      argumentsIn(template as Template).every((name) => isWithinDates(variant, name, version))
    ).map(([name]) => name);
  const isOpen = body?.schema.additionalProperties || body && !body.schema.properties;
  const inBody = variant.body?.kind === "json" && !isOpen ? sentOf(variant.body.value) : [];
  return [
    ...sentOf(variant.query).filter((name) => !Object.hasOwn(query, name)),
    ...inBody.filter((name) => !Object.hasOwn(body?.schema.properties ?? {}, name)),
  ];
}
