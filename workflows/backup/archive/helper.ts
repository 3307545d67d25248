/**
 * Runs short-lived containers of Arcane's own tools image, with no network, for what Arcane has no
 * sound route for: putting an archive into a volume exactly.
 *
 * @module
 */

import { Failure } from "../../../base/failure.ts";
import type { WorkflowCall } from "../../../pipeline/workflow.ts";
import { nextPoll, read, tryRead } from "../../calls.ts";
import { endOfLog } from "../../logs/logs.ts";
import { CONTAINER } from "../../replies/container.ts";
import { IMAGES } from "../../replies/image.ts";
import { type JobName, JOBS, NO } from "./jobs.ts";
import { helperName } from "./helper_name.ts";
import type { Leftover, Leftovers } from "./leftovers.ts";
import type { Listing } from "./listing.ts";

const TOOLS_IMAGE = "ghcr.io/getarcaneapp/tools:latest";
const HELPER_LABEL = "arcane-mcp.helper";

/** Most jobs have ended by then. */
const FIRST_LOOK_MS = 200;
/** Arcane takes a body of 1 MiB at most. */
const MAX_ARGUMENT_BYTES = 500_000;

/** A tar.gz on the host: `file` in the volume or folder `store`. */
export interface Archive {
  store: string;
  file: string;
}

/** In order, each of at most `limit` bytes as JSON. */
export function inBatches<T>(items: T[], limit = MAX_ARGUMENT_BYTES): T[][] {
  const batches: T[][] = [];
  let room = 0;
  for (const item of items) {
    const size = new TextEncoder().encode(JSON.stringify(item)).length + 1;
    if (size > room) {
      batches.push([]);
      room = limit;
    }
    batches.at(-1)!.push(item);
    room -= size;
  }
  return batches;
}

/** Works in the environment of its call. */
export class Helper {
  #image?: Promise<string>;

  constructor(readonly call: WorkflowCall, readonly leftovers: Leftovers) {}

  /** Gives the job's answer, and throws if it fails. `mounts` are Docker's `source:target`. */
  async run(
    job: JobName,
    mounts: string[],
    args: string[] = [],
    { image, fills }: { image?: string; fills?: string } = {},
  ): Promise<boolean> {
    const { call, leftovers } = this;
    const containerId = helperName(fills);
    const settings = {
      name: containerId,
      image: image ?? await (this.#image ??= toolsImage(call)),
      entrypoint: ["/bin/sh", "-c"],
      cmd: [JOBS[job], job, ...args],
      user: "0:0",
      volumes: mounts,
      hostConfig: { networkMode: "none" },
      labels: { [HELPER_LABEL]: job },
    };
    const container = await leftovers.make(
      call,
      `container ${containerId}`,
      ["container.delete", { containerId, force: true }],
      () => call.bare("container.create", settings),
    );
    const exitCode = await exitOf(call, containerId);
    if (exitCode !== 0 && exitCode !== NO) {
      const lines = await endOfLog(call, containerId, 5);
      throw new Failure(
        "helper_failed",
        `The helper container's ${job} ended with code ${exitCode}.`,
        {
          changed: "partly",
          data: lines?.length ? { log: lines } : undefined,
        },
      );
    }
    await leftovers.remove(call, container);
    return exitCode === 0;
  }

  has({ store, file }: Archive): Promise<boolean> {
    return this.run("has", [`${store}:/store:ro`], [`/store/${file}`]);
  }

  /** `replace` first empties the volume. `listing` is the archive's. */
  async unpack(
    job: "unpack" | "replace",
    { store, file }: Archive,
    volumeName: string,
    listing: Listing,
  ): Promise<void> {
    const data = `${volumeName}:/data`;
    await this.run(job, [`${store}:/store:ro`, data], [`/store/${file}`], { fills: volumeName });
    const links = [...listing].flatMap(([path, { type, owner }]) =>
      type === "symlink" && owner !== "0:0" ? [[owner, `./${path}`]] : []
    );
    for (const batch of inBatches(links)) {
      if (!await this.run("own-links", [data], batch.flat())) return;
    }
  }

  /** A volume for this job's own use. */
  async makeVolume(driverOpts?: Record<string, string>): Promise<Leftover & { name: string }> {
    const name = helperName();
    const labels = { [HELPER_LABEL]: "scratch" };
    const leftover = await this.leftovers.make(
      this.call,
      `volume ${name}`,
      ["volume.delete", { volumeName: name }],
      () => this.call.bare("volume.create", { name, labels, driverOpts }),
    );
    return Object.assign(leftover, { name });
  }
}

/** Later versions of Arcane can take it from another registry. */
async function toolsImage(call: WorkflowCall): Promise<string> {
  const tags = (await tryRead(call, IMAGES) ?? []).flatMap(({ repoTags }) => repoTags);
  if (tags.includes(TOOLS_IMAGE)) return TOOLS_IMAGE;
  return tags.find((tag) => tag === "getarcaneapp/tools:latest") ?? TOOLS_IMAGE;
}

async function exitOf(call: WorkflowCall, containerId: string): Promise<number> {
  await call.wait(FIRST_LOOK_MS);
  while (true) {
    const { state } = await read(call, CONTAINER, { containerId });
    if (state.status === "exited") return state.exitCode ?? 0;
    if (state.status === "dead") return state.exitCode || 1;
    await nextPoll(call);
  }
}
