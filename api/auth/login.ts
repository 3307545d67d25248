/**
 * One login, shared by all calls. Arcane allows an address five logins a minute, so a failed one
 * is remembered instead of repeated: a loop would lock out the people at the same address.
 *
 * @module
 */

import { jsonPayload } from "../http/exchange.ts";
import { Failure } from "../../base/failure.ts";
import { fieldsOf, textOf } from "../../base/json.ts";
import type { Transport } from "../http/transport.ts";

const QUIET_MS = 60_000;

interface Tokens {
  token: string;
  refreshToken?: string;
  expiresAt: number;
}

export class Login {
  #tokens?: Tokens;
  #renewal?: Promise<string>;
  #refusal?: { failure: Failure; until: number };
  #renewals: number[] = [];

  constructor(
    private readonly transport: Transport,
    private readonly account: { username: string; password: string },
  ) {}

  /** A token other than the one that Arcane has just `rejected`. */
  token(rejected?: string): Promise<string> {
    const { token, expiresAt } = this.#tokens ?? {};
    const stale = token === rejected || expiresAt! < Date.now();
    if (token && !stale && !this.#renewal) return Promise.resolve(token);
    return this.#renewal ??= this.#renew().finally(() => this.#renewal = undefined);
  }

  secrets(): string[] {
    const { token, refreshToken } = this.#tokens ?? {};
    return [this.account.password, token, refreshToken].filter((secret) => secret !== undefined);
  }

  async #renew(): Promise<string> {
    const now = performance.now();
    if (this.#refusal && now < this.#refusal.until) throw this.#refusal.failure;
    // A route that rejects every token must not use up the address's allowance.
    this.#renewals = this.#renewals.filter((time) => now - time < QUIET_MS);
    if (this.#tokens && this.#renewals.length >= 3) return this.#tokens.token;
    try {
      this.#tokens = await this.#refresh() ?? await this.#logIn();
      this.#renewals.push(now);
      return this.#tokens.token;
    } catch (failure) {
      if (
        failure instanceof Failure && /unauthorized|forbidden|rate_limited/.test(failure.reason)
      ) {
        this.#refusal = { failure, until: now + QUIET_MS };
      }
      throw failure;
    }
  }

  async #refresh(): Promise<Tokens | undefined> {
    const refreshToken = this.#tokens?.refreshToken;
    if (!refreshToken) return;
    // It works once, and may be spent even if the answer is lost.
    delete this.#tokens?.refreshToken;
    return await this.#post("/auth/refresh", { refreshToken }).catch(() => undefined);
  }

  #logIn(): Promise<Tokens> {
    const { username, password } = this.account;
    return this.#post("/auth/login", { username, password }).catch((error) => {
      if (!(error instanceof Failure && error.status === 401)) throw error;
      throw error.with({
        message: "Arcane did not accept the username and password. Check ARCANE_USERNAME and " +
          "ARCANE_PASSWORD, or set ARCANE_API_KEY instead.",
      });
    });
  }

  async #post(path: string, body: unknown): Promise<Tokens> {
    const request = { method: "POST", path, mutates: false, payload: jsonPayload(body) };
    const data = await this.transport.data(request);
    const { token, refreshToken, expiresAt, status } = fieldsOf(data);
    if (textOf(token)) {
      return {
        token: String(token),
        refreshToken: textOf(refreshToken),
        expiresAt: Date.parse(String(expiresAt)),
      };
    }
    const why = status === "mfa_required"
      ? "This account needs a second factor (MFA), which a server can't give."
      : "Arcane answered the login without a token.";
    throw new Failure("unauthorized", `${why} Create an API key in Arcane and set ARCANE_API_KEY.`);
  }
}
