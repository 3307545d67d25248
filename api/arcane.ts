/** One Arcane. Its clients share the cap on requests and what is known of its versions. */

import { createHash } from "node:crypto";
import { Client } from "./client.ts";
import { type Credential, signerFor } from "./auth/credentials.ts";
import { DocumentCache } from "./document.ts";
import { get, publicGet } from "./http/exchange.ts";
import { Failure } from "../base/failure.ts";
import type { ArcaneClient } from "./request.ts";
import { type ArcaneOptions, Transport } from "./http/transport.ts";
import { VersionCache } from "./version_cache.ts";
import { UNCANCELLED } from "../base/waiting.ts";

export type { ArcaneOptions, Credential };

/** Keys that strangers present can't take more than one slot from those already checked. */
const VERIFYING = { name: "verifying", width: 1 };

export interface Arcane {
  /** A client holds its own login, so keep it for as long as its credential is in use. */
  client(credential: Credential | undefined, filesDir?: string): ArcaneClient;
  /** Throws a `Failure` when Arcane can't say. */
  verify(apiKey: string, signal?: AbortSignal): Promise<"valid" | "invalid">;
  /** Asks for Arcane's health without a credential, and throws a `Failure` that names the fault. */
  probe(signal?: AbortSignal): Promise<void>;
}

export function createArcane(options: ArcaneOptions): Arcane {
  const transport = new Transport(options);
  const versions = new VersionCache();
  const documents = new DocumentCache();
  return {
    client: (credential, filesDir) =>
      new Client(
        transport,
        versions,
        documents,
        signerFor(credential, transport),
        filesDir,
        fingerprintOf(credential),
      ),

    async verify(apiKey, signal = UNCANCELLED) {
      const check = (auth: Record<string, string>) =>
        transport.data(get("/auth/me"), { signal, auth, lane: VERIFYING });
      try {
        await signerFor({ apiKey }, transport).sign(check, signal);
        return "valid";
      } catch (error) {
        const reason = error instanceof Failure && error.reason;
        if (reason === "unauthorized" || reason === "bad_header") return "invalid";
        throw error;
      }
    },

    async probe(signal = UNCANCELLED) {
      await transport.data(publicGet("/health"), { signal });
    },
  };
}

function fingerprintOf(credential?: Credential): string | undefined {
  if (!credential || !("apiKey" in credential)) return;
  return createHash("sha256").update(credential.apiKey).digest("hex").slice(0, 12);
}
