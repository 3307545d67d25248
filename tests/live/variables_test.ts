/** What an edit of a project's variables says, against what a deploy then gives the container. @module */

import assert from "node:assert/strict";
import { assertSays, failed, succeeded } from "../support/assertions.ts";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { idle, stack } from "./support/stacks.ts";

labTest("a variable that the file sets otherwise is not said to be applied", async () => {
  await using mcp = await connect({ env: lab.env });
  const services = { fixed: idle({ environment: { TZ: "UTC" } }) };
  await using project = await stack(mcp, { services }, "TZ=UTC\n");
  const file = { relativePath: "other.env", content: "TZ=UTC\n" };
  succeeded(await project.call("project_file.update", file));
  await project.save({ services: { ...services, other: idle({ env_file: "other.env" }) } });
  const answer = succeeded(await project.call("project.set_env", { variables: { TZ: "CET" } }));
  assertSays(answer, /fixed, other/);
  assert.doesNotMatch(answer.text, /applies it/);
  succeeded(await project.up());
  for (const service of ["fixed", "other"]) {
    assert.equal(await project.sh(service, "echo $TZ"), "UTC");
  }
});

labTest("a password that is overwritten or dropped is named, and undo brings it back", async () => {
  await using mcp = await connect({ env: lab.env });
  const db = idle({
    environment: { POSTGRES_PASSWORD: "${DB_PASSWORD}", API_TOKEN: "tok-9f8e7d6c5b4a" },
    volumes: ["data:/data"],
  });
  const file = { services: { db }, volumes: { data: null } };
  await using project = await stack(mcp, file, "DB_PASSWORD=first-secret-77\n");
  succeeded(await project.up());
  const asked = await project.call("project.unset_env", { names: ["DB_PASSWORD"] }, {});
  assertSays(failed(asked), /DB_PASSWORD/);
  const set = await project.call("project.set_env", { variables: { DB_PASSWORD: "second-88" } });
  assertSays(succeeded(set), /database keeps the password/);
  succeeded(await project.call("project.undo"));
  const dropped = { oldText: '"API_TOKEN": "(hidden)"', newText: '"OTHER": "1"' };
  succeeded(await project.call("project.edit_compose", dropped));
  succeeded(await project.call("project.undo"));
  await project.save({ services: { db: idle() } });
  succeeded(await project.call("project.undo"));
  succeeded(await project.call("project.up", { forceRecreate: true, watchSeconds: 0 }));
  const values = await project.sh("db", "echo $POSTGRES_PASSWORD $API_TOKEN");
  assert.equal(values, "first-secret-77 tok-9f8e7d6c5b4a");
});
