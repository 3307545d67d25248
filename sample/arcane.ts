/**
 * A small stand-in Arcane, for the demo and the contract tests. It starts from answers recorded
 * from Arcane 2.0, and takes only the requests that the digest allows in the version that it plays.
 *
 * What later versions do differently is written from their documents. Those answers, and the plain
 * ones to operations that it does not imitate, carry the header `X-Sample-Unrecorded`.
 *
 * @module
 */

import { majorOf } from "../api/digest.ts";
import { activities } from "./activities.ts";
import { Problem, proxyError } from "./answers.ts";
import { backups } from "./backups.ts";
import { readBody } from "./body.ts";
import { type Call, type Handlers, isAtLeast } from "./call.ts";
import { containers } from "./containers.ts";
import { documentAt } from "./document.ts";
import { images } from "./images.ts";
import { manager, refuseCredential, unreachable } from "./manager.ts";
import { networks } from "./networks.ts";
import { projectFiles } from "./project_files.ts";
import { projects } from "./projects.ts";
import { prunes } from "./prune.ts";
import { updateChecks } from "./releases.ts";
import { matchRoute, matchTemplate } from "./routes.ts";
import { openSocket, sockets } from "./sockets.ts";
import { swarm } from "./swarm.ts";
import type { Opened } from "./terminal.ts";
import { markUnrecorded, plainAnswer } from "./unrecorded.ts";
import { uploads } from "./uploads.ts";
import { volumeFiles } from "./volume_files.ts";
import { volumes } from "./volumes.ts";
import { createWorld, recorded, type World } from "./world.ts";

export interface SampleOptions {
  /** `2.0` (the default), `2.8`, `2.17`, `3.0`, or any release in full. */
  version?: string;
  /** The version of the remote environments' agents. By default, the manager's. */
  agentVersion?: string;
}

export interface Sample {
  world: World;
  fetch(request: Request): Promise<Response>;
  /** The frames that a WebSocket sends and whether it then closes, or the handshake's refusal. */
  socket(request: Request): Opened | Response;
}

const RECORDED_VERSION = "2.0.0";
const RELEASES: Record<string, string> = {
  "2.0": RECORDED_VERSION,
  "2.8": "2.8.1",
  "2.17": "2.17.3",
  "3.0": "3.0.1",
};

/** Routes that have a word where the others have an environment's ID. */
const NOT_IDS = ["pair", "enroll"];
/** An environment's own record is the manager's, whatever becomes of its agent. */
const NOT_FORWARDED = ["GET E", "PUT E", "DELETE E"];

const handlers: Handlers = {
  ...manager,
  ...activities,
  ...containers,
  ...projects,
  ...projectFiles,
  ...images,
  ...updateChecks,
  ...networks,
  ...volumes,
  ...volumeFiles,
  ...backups,
  ...prunes,
  ...swarm,
  ...uploads,
};

export function createSample(
  { version = "2.0", agentVersion = version }: SampleOptions = {},
): Sample {
  const world = createWorld();
  const [own, agents] = [version, agentVersion].map((short) => RELEASES[short] ?? short);
  const collection = majorOf(own) < 3 ? "environments" : "agents";

  function locate(request: Request) {
    const url = new URL(request.url);
    const [, api, first, second, ...rest] = url.pathname.split("/");
    const isScoped = first === collection && second && !NOT_IDS.includes(second);
    const environmentId = isScoped ? second : "0";
    const remote = environmentId !== "0";
    const call: Call = {
      world,
      environmentId,
      engine: world.engines[environmentId],
      version: remote ? agents : own,
      params: {},
      query: Object.fromEntries(url.searchParams),
      body: {},
    };
    const path = api === "api" ? url.pathname.slice("/api".length) : "";
    return { call, remote, path, search: url.searchParams, below: rest.join("/") };
  }

  async function answer(request: Request): Promise<Response> {
    const { call, remote, path, search, below } = locate(request);
    if (path === "/openapi.json") return documentAt(own);
    const spelling = majorOf(call.version) === majorOf(own) ? call.version : own;
    const match = matchRoute(spelling, request.method, path, search);
    if (!match) return noSuchRoute();
    const { route, operation } = match;

    const forwarded = remote && !NOT_FORWARDED.includes(route);
    const refusal = refuseCredential(world, request.headers);
    if (refusal && forwarded) {
      return proxyError(401, "Authentication required to access remote environments");
    }
    if (refusal && !operation.public) throw refusal;
    if (forwarded && !call.engine) {
      const environment = world.environments.find(({ id }) => id === call.environmentId);
      return environment
        ? unreachable(environment, route)
        : proxyError(404, "Environment not found");
    }

    const decode = remote || isAtLeast(call, "2.9.0") ? decodeURIComponent : String;
    for (const [name, value] of Object.entries(match.params)) call.params[name] = decode(value);
    call.body = await readBody(request, operation);
    const recordedPath = route.includes(" E/")
      ? `/environments/${call.environmentId}/${below}`
      : path;
    const response = handlers[route]?.(call) ?? replay(request.method, recordedPath);
    return response ?? markUnrecorded(plainAnswer(call, match));
  }

  return {
    world,
    async fetch(request) {
      const response = await answer(request).catch((error) => {
        if (error instanceof Problem) return error.toResponse();
        throw error;
      });
      const isRecorded = locate(request).call.version === RECORDED_VERSION;
      return isRecorded ? response : markUnrecorded(response);
    },
    socket(request) {
      const { call, path, below } = locate(request);
      for (const template of Object.keys(sockets)) {
        const params = path.startsWith(`/${collection}/`) && matchTemplate(template, `E/${below}`);
        if (!params) continue;
        const refusal = refuseCredential(world, request.headers);
        if (refusal) return Response.json({ message: refusal.message }, { status: 401 });
        if (call.engine) return openSocket(template, { ...call, params });
        const known = world.environments.some(({ id }) => id === call.environmentId);
        return known ? { frames: [], closes: true } : proxyError(404, "Environment not found");
      }
      return noSuchRoute();
    },
  };
}

function noSuchRoute(): Response {
  return Response.json({ message: "Not Found" }, { status: 404 });
}

function replay(method: string, path: string): Response | undefined {
  const body = method === "GET" ? recorded(path) : undefined;
  return body && Response.json(body);
}
