/**
 * When containers last started and exited. Docker keeps only the last of each, and a list gives them
 * only in rough words, so the likeliest few are inspected for the exact times.
 *
 * @module
 */

import { parseDuration } from "../../../base/duration.ts";
import { read } from "../../calls.ts";
import { lastExitOf } from "../../container/restart_loop.ts";
import { exitCodeOf, isFailing, stateOf } from "../../container/status.ts";
import { CONTAINER, type ListedContainer } from "../../replies/container.ts";
import { type Brief, briefOf } from "../containers.ts";
import type { Host } from "../host.ts";

/** Over all hosts, and the least for each. */
const INSPECTED = { inAll: 80, least: 4 };
const AGE = /(?:(\d+)|[Aa]bout an?|[Ll]ess than a) (second|minute|hour|day|week|month|year)/;
const DAYS = { month: 30, year: 365 };

export interface Life extends Brief {
  /** Its state in words, if that is a bad one. */
  failing?: string;
  state: string;
  exitCode?: number;
  createdAt: number;
  startedAt?: number;
  exitedAt?: number;
  /** The times come from the list's words. */
  isRough: boolean;
}

/** The containers that may have changed since then. */
export async function livesSince(
  host: Host,
  all: ListedContainer[],
  since: number,
): Promise<Life[]> {
  const lives = all.map(roughLife)
    .filter((life) => latestOf(life) >= since)
    .sort((a, b) => Number(!a.failing) - Number(!b.failing) || latestOf(b) - latestOf(a));
  const room = Math.max(INSPECTED.least, Math.floor(INSPECTED.inAll / host.among));
  await host.each("exact times", lives.slice(0, room), async (life) => {
    const container = await read(host.call, CONTAINER, { containerId: life.id });
    const startedAt = Date.parse(container.state.startedAt ?? "");
    const exit = lastExitOf(container);
    life.startedAt = startedAt > 0 ? startedAt : undefined;
    life.exitedAt = exit ? Date.parse(exit) : undefined;
    life.isRough = false;
  });
  return lives;
}

function latestOf({ createdAt, startedAt = 0, exitedAt = 0 }: Life): number {
  return Math.max(createdAt, startedAt, exitedAt);
}

function roughLife(container: ListedContainer): Life {
  const age = ageIn(container.status);
  const at = age === undefined ? undefined : Date.now() - age;
  const isUp = container.status.startsWith("Up");
  return {
    ...briefOf(container),
    failing: isFailing(container) ? stateOf(container) : undefined,
    state: container.state,
    exitCode: exitCodeOf(container),
    createdAt: container.created * 1000,
    startedAt: isUp ? at : undefined,
    exitedAt: isUp ? undefined : at,
    isRough: true,
  };
}

/** The least that Docker's words can mean. It rounds to the nearest hour, and down otherwise. */
function ageIn(status: string): number | undefined {
  const [, digits, unit] = AGE.exec(status) ?? [];
  if (!unit) return;
  const amount = Number(digits ?? (unit === "second" ? 0 : 1));
  if (unit === "month" || unit === "year") return parseDuration(`${amount * DAYS[unit]}d`);
  return parseDuration(`${unit === "hour" && digits ? amount - 0.5 : amount} ${unit}`);
}
