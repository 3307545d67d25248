/**
 * One connection for all the scenarios, as an admin made for the purpose. It keeps its login: Arcane
 * allows five a minute, and checks a token far faster than a key.
 *
 * @module
 */

import assert from "node:assert/strict";
import { succeeded } from "../../support/assertions.ts";
import { connect, type Mcp } from "../../support/client.ts";
import { lab } from "../../support/lab.ts";
import { connectDirectly } from "./direct.ts";
import { files } from "./fixtures.ts";
import { secret, secretsShownIn } from "./secrets.ts";
import { changesBetween, readState } from "./state.ts";
import { createTrial, type Ledger, type Scenarios } from "./trial.ts";

/** A start time, and what Arcane never lets go of: two settings, and a deleted environment's key. */
const MAY_STAY = /^(~edge container|~setting (oidcClientSecret|agentToken)|\+key Environment)/;

export interface Session {
  /** Fails if a call was at fault, if something was left behind, or if the log shows a secret. */
  play(scenario: Scenarios[string]): Promise<void>;
  close(): Promise<void>;
}

export function connectAs(username: string, password: string): Promise<Mcp> {
  return connect({
    env: {
      ARCANE_URL: lab.url,
      ARCANE_USERNAME: username,
      ARCANE_PASSWORD: password,
      ARCANE_MCP_FILES_DIR: files.dir,
      ARCANE_MCP_LOG_LEVEL: "debug",
      ARCANE_MCP_WAIT: "0",
    },
  });
}

export async function openSession(ledger: Ledger): Promise<Session> {
  const owner = await connect({ env: lab.env });
  const arrange = async (id: string, params: unknown) =>
    succeeded(await owner.call(id, params, { confirm: true })).structured.data;

  const login = { username: "live-admin", password: secret() };
  const { id: userId } = await arrange("user.create", login);
  await arrange("user.set_roles", { userId, assignments: [{ roleId: "role_admin" }] });
  const direct = await connectDirectly(login);
  files.dir = await Deno.makeTempDir();
  const mcp = await connectAs(login.username, login.password);

  return {
    async play(scenario) {
      const before = await readState(direct);
      await scenario(createTrial(mcp, direct, ledger)).catch((error) =>
        ledger.faults.push(error.stack)
      );
      const left = changesBetween(before, await readState(direct))
        .filter((change) => !MAY_STAY.test(change));
      const faults = [
        ...ledger.faults.splice(0),
        ...left.map((change) => `Left behind: ${change}`),
        ...secretsShownIn(mcp.stderr).map((value) => `The log shows ${value}`),
      ];
      assert.ok(faults.length === 0, faults.join("\n\n"));
    },
    async close() {
      await arrange("user.delete", { userId });
      await Promise.all([mcp.client.close(), owner.client.close()]);
      await Deno.remove(files.dir, { recursive: true });
    },
  };
}
