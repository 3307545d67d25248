/**
 * Runs every action against a real Arcane, and keeps `proven.json`, which the tool reference reads.
 * After a change to what succeeds: `deno task test:live -- --update`, then `deno task generate`.
 *
 * The scenarios need `DOCKER_HOST`, a registry at `LAB_REGISTRY` that holds `lab/busybox:1`, and an
 * Arcane that shares this host's loopback, on a Swarm manager; else they are skipped. Each removes what it made. Use a
 * throwaway Arcane all the same: they replace its lists of registries and repositories, and clear
 * its history.
 *
 * @module
 */

import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { availableOn } from "../../catalog/request/variant.ts";
import { lab, labTest, liveTest } from "../support/lab.ts";
import { access } from "./every_action/access.ts";
import { containers } from "./every_action/containers.ts";
import { excuses } from "./every_action/excuses.ts";
import { images } from "./every_action/images.ts";
import { integrations } from "./every_action/integrations.ts";
import { labOnly } from "./every_action/lab_only.ts";
import { manager } from "./every_action/manager.ts";
import { openSession, type Session } from "./every_action/session.ts";
import { projects } from "./every_action/projects.ts";
import { swarm } from "./every_action/swarm.ts";
import type { Ledger } from "./every_action/trial.ts";
import { volumes } from "./every_action/volumes.ts";

const LAB_VERSION = "2.0.0";
const MIN_SHARE = 0.9;
const PROVEN = new URL("proven.json", import.meta.url);

const portable = {
  ...access,
  ...manager,
  ...integrations,
  ...containers,
  ...images,
  ...projects,
  ...volumes,
  ...swarm,
};
const ledger: Ledger = { succeeded: new Set(), failed: new Set(), faults: [] };

let session: Promise<Session> | undefined;
Deno.test.afterAll(async () => await (await session)?.close());

/** The registry is on Arcane's loopback, so reaching it shows that the two are one. */
const sharesLoopback = lab.registry !== "" &&
  await fetch(`http://${lab.registry}/v2/`, { method: "HEAD" }).then(() => true, () => false);
const [portableTest, fixtureTest] = sharesLoopback
  ? [liveTest, labTest]
  : [Deno.test.ignore, Deno.test.ignore];

for (const [scenarios, test] of [[portable, portableTest], [labOnly, fixtureTest]] as const) {
  for (const [name, scenario] of Object.entries(scenarios)) {
    test(`every action: ${name}`, async () => {
      session ??= openSession(ledger);
      await (await session).play(scenario);
    });
  }
}

fixtureTest("each action has succeeded or is excused, as proven.json says", async () => {
  const ids = allActions().filter((action) => availableOn(action, LAB_VERSION)).map(({ id }) => id);
  const unproven = ids.filter((id) => !ledger.succeeded.has(id));
  assert.deepEqual(unproven.sort(), Object.values(excuses).flat().sort());
  assert.ok(ledger.succeeded.size >= MIN_SHARE * ids.length);

  const proven = [...ledger.succeeded].sort();
  if (Deno.args.includes("--update")) {
    await Deno.writeTextFile(PROVEN, `${JSON.stringify(proven, null, 2)}\n`);
  }
  assert.deepEqual(JSON.parse(await Deno.readTextFile(PROVEN)), proven);
  console.log(
    `${proven.length} of ${ids.length} actions succeeded. Of the ${unproven.length} excused, ` +
      `${unproven.filter((id) => ledger.failed.has(id)).length} were run and failed as expected.`,
  );
});
