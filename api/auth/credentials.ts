/** Puts a caller's credential on its requests. */

import { Failure } from "../../base/failure.ts";
import { Login } from "./login.ts";
import type { Transport } from "../http/transport.ts";
import { abortable } from "../../base/waiting.ts";

export type Credential = { apiKey: string } | { username: string; password: string };

export interface Signer {
  /** Calls `send` with the headers that authenticate a request. */
  sign<T>(send: (auth: Record<string, string>) => Promise<T>, signal: AbortSignal): Promise<T>;
  secrets(): string[];
}

export function signerFor(credential: Credential | undefined, transport: Transport): Signer {
  if (!credential) return { sign: () => Promise.reject(notConfigured()), secrets: () => [] };
  if ("apiKey" in credential) {
    const { apiKey } = credential;
    return { sign: (send) => send({ "X-API-Key": apiKey }), secrets: () => [apiKey] };
  }
  const login = new Login(transport, credential);
  return {
    async sign(send, signal) {
      const token = await abortable(login.token(), signal);
      try {
        return await send({ Authorization: `Bearer ${token}` });
      } catch (error) {
        // Arcane refused it unread, so even a write is safe to send again.
        if (!(error instanceof Failure && error.reason === "unauthorized")) throw error;
        const renewed = await abortable(login.token(token), signal);
        if (renewed === token) throw error;
        return await send({ Authorization: `Bearer ${renewed}` });
      }
    },
    secrets: () => login.secrets(),
  };
}

function notConfigured(): Failure {
  return new Failure(
    "not_configured",
    "No credential for Arcane is configured. Set ARCANE_API_KEY (or ARCANE_API_KEY_FILE, or " +
      "ARCANE_USERNAME and ARCANE_PASSWORD), then restart this server.",
  );
}
