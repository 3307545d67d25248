/**
 * Decides who a request is. A caller's own key gets a client and a files folder of its own, and is
 * never mixed with the server's credential.
 *
 * @module
 */

import { LRUCache } from "lru-cache";
import { createHash, timingSafeEqual } from "node:crypto";
import type { Arcane, Credential } from "../../api/arcane.ts";
import type { Caller } from "../../pipeline/call.ts";
import { KeyChecks } from "./key_checks.ts";
import type { Lockout } from "./limits.ts";
import { Rejection } from "./rejection.ts";

const MAX_CALLERS = 1_000;
const KEY_SHAPE = /^[!-~]{1,512}$/;

export interface Authentication {
  arcane: Arcane;
  mode: "token" | "apikey";
  token?: string;
  /** The server's own, for a caller who brings no key. Unused in `apikey` mode. */
  credential?: Credential;
  filesDir?: string;
}

export interface HttpCaller extends Caller {
  /** What sessions and the rate limit belong to: the whole hash of the key. */
  identity: string;
}

export class Callers {
  readonly #byKey = new LRUCache<string, HttpCaller>({ max: MAX_CALLERS });
  readonly #checks: KeyChecks;
  readonly #token?: Uint8Array;
  readonly #operator?: HttpCaller;

  constructor(private readonly options: Authentication, lockout: Lockout) {
    const { arcane, token, credential } = options;
    this.#checks = new KeyChecks(arcane, lockout);
    this.#token = token === undefined ? undefined : sha256(token);
    this.#operator = credential && this.#create(credential);
  }

  /** Throws a `Rejection`. One with status 401 is a failed authentication. */
  async identify(headers: Headers, address: string): Promise<HttpCaller> {
    const bearer = /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
    if (this.options.mode === "apikey") {
      if (KEY_SHAPE.test(bearer) && await this.#checks.isValid(bearer, address)) {
        return this.#withKey(bearer);
      }
      throw new Rejection(401, "Send a valid Arcane API key as Authorization: Bearer <key>.");
    }
    if (this.#token && !timingSafeEqual(sha256(bearer), this.#token)) {
      const message = "Send this server's token (ARCANE_MCP_HTTP_TOKEN) as " +
        "Authorization: Bearer <token>.";
      throw new Rejection(401, message);
    }
    // A key that was meant but came out empty must not be given the operator's rights.
    const key = headers.get("x-arcane-api-key");
    if (key === null && this.#operator) return this.#operator;
    if (key !== null && KEY_SHAPE.test(key)) return this.#withKey(key);
    throw new Rejection(401, "Send your Arcane API key in the X-Arcane-API-Key header.");
  }

  #withKey(apiKey: string): HttpCaller {
    const caller = this.#byKey.get(apiKey) ?? this.#create({ apiKey });
    this.#byKey.set(apiKey, caller);
    return caller;
  }

  #create(credential: Credential): HttpCaller {
    const { arcane, filesDir } = this.options;
    const hash = "apiKey" in credential ? sha256(credential.apiKey).toHex() : undefined;
    const fingerprint = hash?.slice(0, 12);
    const folder = filesDir && `${filesDir}/${fingerprint ?? "operator"}`;
    return { client: arcane.client(credential, folder), fingerprint, identity: hash ?? "operator" };
  }
}

function sha256(text: string): Uint8Array {
  return createHash("sha256").update(text).digest();
}
