/** A project's backup, restore and move, on each version of Arcane. @module */

import assert from "node:assert/strict";
import { findVolume } from "../../sample/volumes.ts";
import { SAMPLE_SECRETS, SAMPLE_VERSIONS } from "../support/arcane.ts";
import { assertHides, assertSays, failed, succeeded } from "../support/assertions.ts";
import { testCases } from "../support/cases.ts";
import { allowMoves } from "../support/moving.ts";

const CONFIRM = { confirm: true };
const SHOP = { projectId: "shop", watchSeconds: 0 };
const MOVE = { ...SHOP, to: "edge" };
const BOTH = ["shop-db-1", "shop-web-1"];

const broken = () => Response.json({ detail: "no space left on device" }, { status: 500 });
const dataOn = (engine) => findVolume(engine, "shop_data");

function running({ containers }) {
  return containers.filter(({ summary }) => summary.state === "running")
    .map(({ details }) => details.name).filter((name) => name.startsWith("shop-")).sort();
}

function namesOn({ containers, volumes, projects, images }) {
  return [
    ...containers.map(({ details }) => details.name),
    ...[...volumes, ...images].map(({ summary }) => summary.id),
    ...projects.map(({ name }) => name),
  ].sort();
}

for (const version of SAMPLE_VERSIONS) {
  const hasSnapshots = ["2.17", "3.0"].includes(version);

  testCases(`a project's data on Arcane ${version}`, {
    async "is restored exactly, from the user's set and not from a safety set"(mcp, arcane) {
      const [engine] = Object.values(arcane.world.engines);
      const good = { ...dataOn(engine).files };
      const progress = [];
      const onProgress = ({ message }) => progress.push(message);
      const made = succeeded(await mcp.call("project.backup", SHOP, { ...CONFIRM, onProgress }));
      assert.match(progress.join(), /Stopping shop-db-1/);
      for (const damage of ["first", "second"]) {
        dataOn(engine).files = { "orders.csv": damage, newer: damage };
        const { data, warnings = [] } =
          succeeded(await mcp.call("project.restore", SHOP, CONFIRM)).structured;
        assert.deepEqual([data.backupId, warnings], [made.structured.data.backupId, []]);
        assert.deepEqual([dataOn(engine).files, running(engine)], [good, BOTH]);
      }
      const { items } =
        (await mcp.call("volume_backup.list", { volumeName: "shop_data" })).structured;
      assert.deepEqual(
        items.filter(({ kind }) => kind !== "safety copy").map(({ set }) => set),
        [made.structured.data.backupId],
      );
    },
    async "is started again after a backup that fails"(mcp, arcane) {
      arcane.override("POST /*/volumes/shop_data/backups", broken);
      assertSays(
        failed(await mcp.call("project.backup", SHOP, CONFIRM)),
        /no space/,
        /Started again/,
      );
      assert.deepEqual(running(arcane.world.engines[0]), BOTH);
    },
    async "is put back after a restore that fails half-way"(mcp, arcane) {
      const engine = arcane.world.engines[0];
      succeeded(await mcp.call("project.backup", SHOP, CONFIRM));
      const { id } = engine.backups[0].summary;
      dataOn(engine).files = { newer: "today's" };
      arcane.override("POST /*", async (request, sample) => {
        const sent = request.url + await request.clone().text();
        if (!sent.includes(id) || sent.includes('"has"')) return await sample();
        dataOn(engine).files = {};
        return broken();
      });
      assertSays(failed(await mcp.call("project.restore", SHOP, CONFIRM)), /put back as they were/);
      assert.deepEqual([dataOn(engine).files, running(engine)], [{ newer: "today's" }, BOTH]);
    },
    async "says before approval what a volume's restore does on this version"(mcp, arcane) {
      const volume = { volumeName: "shop_data" };
      const { backupId } = (await mcp.call("volume_backup.create", volume)).structured.data;
      arcane.requests.length = 0;
      assertSays(
        failed(await mcp.call("volume_backup.restore", { ...volume, backupId })),
        ...hasSnapshots
          ? [/newer than the backup are deleted/, /stops shop-db-1/]
          : [/shop-db-1 is running on the volume/],
      );
      assert.deepEqual(arcane.writes, []);
    },
    async "moves with its files, secrets and images, and the source stays whole"(mcp, arcane) {
      allowMoves(arcane);
      const [source, edge] = Object.values(arcane.world.engines);
      const [good, before] = [{ ...dataOn(source).files }, namesOn(source)];
      assertHides(succeeded(await mcp.call("project.move", MOVE, CONFIRM)), SAMPLE_SECRETS);
      assert.deepEqual([running(source), running(edge)], [[], BOTH]);
      assert.deepEqual([dataOn(source).files, dataOn(edge).files], [good, good]);
      assert.equal(edge.projects[0].envContent, source.projects[0].envContent);
      const [here, there] = [source, edge].map(({ containers }) =>
        BOTH.map((name) => containers.find(({ details }) => details.name === name).details.imageId)
      );
      assert.deepEqual(there, here);
      assert.deepEqual(namesOn(source), before);
      assert.deepEqual(namesOn(edge).filter((name) => name.startsWith("arcane-mcp-")), []);
    },
    async "leaves nothing on the target of a move that fails at its last step"(mcp, arcane) {
      allowMoves(arcane);
      const [source, edge] = Object.values(arcane.world.engines);
      const before = [source, edge].map(namesOn);
      arcane.override(
        "POST /*/projects/*",
        (request, sample) => /\/up$|action=up/.test(request.url) ? broken() : sample(),
      );
      assertSays(failed(await mcp.call("project.move", MOVE, CONFIRM)), /no space/, /stays where/);
      assert.deepEqual([running(source), [source, edge].map(namesOn)], [BOTH, before]);
    },
    async "needs approval for a backup by a policy, where there are policies"(mcp, arcane) {
      const answer = await mcp.call("volume_backup.create", {
        volumeName: "shop_data",
        policyId: "p",
      });
      const reason = hasSnapshots ? "needs_confirmation" : "older_arcane";
      assert.deepEqual([answer.structured.error.reason, arcane.writes], [reason, []]);
      const toS3 = { volumeName: "shop_data", destination: "s3", s3DestinationId: "s" };
      assert.equal((await mcp.call("volume_backup.create", toS3)).isError, !hasSnapshots);
    },
    async "takes an uploaded backup only where that works"(mcp, arcane) {
      const params = { volumeName: "shop_data", file: "data_test.ts" };
      const { structured } = await mcp.call("volume_backup.upload", params, CONFIRM);
      assert.equal(structured.error?.reason, version === "3.0" ? undefined : "unsafe_route");
      assert.equal(arcane.writes.length > 0, version === "3.0");
    },
  }, { version, env: { ARCANE_MCP_FILES_DIR: import.meta.dirname } });
}
