/**
 * Arcane without the server in between: nothing is masked, cut or asked about. It goes by action
 * IDs, so it reads any version.
 *
 * @module
 */

import { createArcane, type Credential } from "../../../api/arcane.ts";
import { fetchConnector } from "../../../api/http/fetch_connector.ts";
import { UNCANCELLED as signal } from "../../../base/waiting.ts";
import type { Args } from "../../../catalog/action.ts";
import { actionById } from "../../../catalog/catalog.ts";
import { buildRequest } from "../../../catalog/request/request.ts";
import { availableOn, selectVariant } from "../../../catalog/request/variant.ts";
import { lab } from "../../support/lab.ts";

// deno-lint-ignore no-explicit-any
export type Json = any;

export interface Direct {
  has(id: string): boolean;
  send(id: string, args?: Args): Promise<Json>;
}

export async function connectDirectly(credential: Credential): Promise<Direct> {
  const limits = { timeoutMs: 60_000, maxRequests: 8 };
  const options = { url: new URL(lab.url), connector: fetchConnector, headers: {}, ...limits };
  const client = createArcane(options).client(credential);
  const versions = { manager: await client.version({ maxAgeMs: 0, signal }) };
  return {
    has: (id) => availableOn(actionById(id)!, versions.manager!),
    async send(id, args) {
      const action = actionById(id)!;
      const variant = selectVariant(action, versions)!;
      const request = buildRequest(action, variant, { environmentId: "0", ...args }, versions);
      return (await client.send(request, { signal })).data;
    },
  };
}
