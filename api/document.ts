/** The instance's own OpenAPI document: fetched on first use, and kept for its version. */

import { Failure } from "../base/failure.ts";
import { fieldsOf, isRecord, parseJson } from "../base/json.ts";
import { MIB, readUpTo } from "./http/body.ts";
import { type Exchange, get } from "./http/exchange.ts";
import type { OpenApi } from "./openapi.ts";

const MAX_MIB = 16;
const MAX_PATHS = 5000;
const CATALOG_WORKS = "Every action of the catalog works without it.";

export class DocumentCache {
  #kept?: { version?: string; document: OpenApi };

  async get(version: string | undefined, exchange: Exchange): Promise<OpenApi> {
    if (this.#kept && this.#kept.version === version) return this.#kept.document;
    const document = await fetchDocument(exchange);
    this.#kept = { version, document };
    return document;
  }
}

async function fetchDocument(exchange: Exchange): Promise<OpenApi> {
  const { text, whole } = await exchange
    .fetch(get("/openapi.json"), ({ body }) => readUpTo(body, MAX_MIB * MIB))
    .catch((error) => {
      const isMissing = error instanceof Failure && (error.status === 404 || error.status === 200);
      throw isMissing ? unusable("is not served: Arcane or a proxy withholds it") : error;
    });
  if (!whole) throw unusable(`is over the limit of ${MAX_MIB} MiB`);
  const document = fieldsOf(parseJson(text));
  if (!isRecord(document.paths)) throw unusable("is not an OpenAPI document");
  if (Object.keys(document.paths).length > MAX_PATHS) throw unusable(`has over ${MAX_PATHS} paths`);
  return document as unknown as OpenApi;
}

function unusable(why: string): Failure {
  return new Failure("bad_document", `Arcane's /api/openapi.json ${why}. ${CATALOG_WORKS}`);
}
