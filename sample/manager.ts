/**
 * What is not about one engine: sign-in, versions and environments.
 *
 * @module
 */

import { fail, ok, page, Problem, proxyError } from "./answers.ts";
import type { Call, Handlers } from "./call.ts";
import { type Data, newId, recorded, type World } from "./world.ts";

export const SAMPLE_KEY = "arc_sample-key-that-opens-nothing-real";
export const SAMPLE_LOGIN = { username: "arcane", password: "sample-password" };

const DAY_MS = 86_400_000;

/** The 401 that a request earns, or undefined if it has a good key or token. */
export function refuseCredential(world: World, headers: Headers): Problem | undefined {
  const key = headers.get("x-api-key");
  const token = headers.get("authorization")?.replace("Bearer ", "") ?? "";
  if (key === SAMPLE_KEY || world.tokens.access.has(token)) return;
  const cause = key ? "invalid API key" : "valid authentication required";
  return new Problem(401, `Unauthorized: ${cause}`);
}

/** What the manager says of an agent that is not listening. The shape depends on the route. */
export function unreachable({ apiUrl }: Data, route: string): Response {
  const cause = `Get "${apiUrl}/api": dial tcp ${
    new URL(apiUrl).host
  }: connect: connection refused`;
  if (route === "GET E/version") return new Problem(500, `Request failed: ${cause}`).toResponse();
  if (route === "POST E/test") {
    const errors = [{ message: `connection failed: ${cause}` }];
    return new Problem(500, "unexpected error occurred", errors).toResponse();
  }
  if (route.includes(" E/activities") || route.includes(" E/settings")) {
    return new Problem(502, `failed to proxy request to environment: ${cause}`).toResponse();
  }
  return proxyError(502, `Proxy request failed: ${cause}`);
}

function newSession({ tokens }: World): Data {
  const [token, refreshToken] = [newId(), newId()];
  tokens.access.add(token);
  tokens.refresh.add(refreshToken);
  return { token, refreshToken, expiresAt: new Date(Date.now() + DAY_MS).toISOString() };
}

function buildInfo({ version }: Call): Data {
  const currentVersion = `v${version}`;
  return { ...recorded("/app-version"), currentVersion, displayVersion: currentVersion };
}

export const manager: Handlers = {
  "POST /auth/login": ({ world, body }) => {
    if (body.username !== SAMPLE_LOGIN.username || body.password !== SAMPLE_LOGIN.password) {
      fail(401, "Invalid username or password");
    }
    return ok({ ...newSession(world), user: recorded("/auth/me")!.data });
  },
  "POST /auth/refresh": ({ world, body }) => {
    if (!body.refreshToken) fail(400, "refresh token is required");
    const known = world.tokens.refresh.delete(body.refreshToken);
    return known ? ok(newSession(world)) : fail(401, "Invalid or expired refresh token");
  },
  "GET /version": ({ version }) =>
    Response.json({ ...recorded("/version"), currentVersion: `v${version}` }),
  "GET /app-version": (call) => Response.json(buildInfo(call)),
  "GET E/version": (call) => ok(buildInfo(call)),
  "GET /environments": (call) => page(call, call.world.environments),
  "GET E": ({ world, environmentId }) =>
    ok(
      world.environments.find(({ id }) => id === environmentId) ??
        fail(404, "Environment not found"),
    ),
  "POST E/test": () => ok({ status: "online" }),
};
