/** Users, roles, keys and the ways to sign in. @module */

import assert from "node:assert/strict";
import { lab } from "../../support/lab.ts";
import { secret, secretsShownIn } from "./secrets.ts";
import { serveIdentity } from "./servers.ts";
import { connectAs } from "./session.ts";
import type { Scenarios } from "./trial.ts";

const LIST_CONTAINERS = [{ permission: "containers:list" }];

async function accepts(headers: Record<string, string>): Promise<boolean> {
  const response = await fetch(`${lab.url}/api/auth/me`, { headers });
  await response.body?.cancel();
  return response.ok;
}
const acceptsKey = (key: string) => accepts({ "X-API-Key": key });
const acceptsToken = (token: string) => accepts({ Authorization: `Bearer ${token}` });

export const access: Scenarios = {
  async "users and roles"({ run, fails }) {
    await run("role.permissions", {}, /containers:list/);
    const role = { name: "live-role", permissions: ["containers:list"] };
    const { id } = await run("role.create", role, "+role live-role: containers:list");
    await run(
      "role.update",
      { ...role, id, permissions: ["images:list"] },
      "~role live-role: images",
    );
    await run("role.get", { id }, /images:list/);
    await run("role.list", {}, /live-role/, new RegExp(id));

    const user = { username: "live-ada", password: secret() };
    const { id: userId } = await run("user.create", user, "+user live-ada");
    await run(
      "user.update",
      { userId, displayName: "Ada", password: secret() },
      "~user live-ada: Ada",
    );
    await run("user.set_roles", { userId, assignments: [{ roleId: id }] }, `~user live-ada: ${id}`);
    await fails("user.set_roles", { userId: "live-nobody", assignments: [] }, /No user has/);
    await run("user.get_roles", { userId }, new RegExp(id));
    await run("user.get", { userId }, /Ada/);
    await run("user.list", {}, /live-ada/, new RegExp(userId));
    await run("user.delete", { userId }, "-user live-ada");
    await run("role.delete", { id }, "-role live-role");
  },

  async "API keys"({ run }) {
    const wanted = { name: "live-key", permissions: LIST_CONTAINERS };
    const { id, key } = await run("api_key.create", wanted, "+key live-key");
    assert.ok(await acceptsKey(key));
    await run("api_key.update", { id, description: "For CI" }, "~key live-key: For CI");
    await run("api_key.get", { id }, /For CI/, /containers:list/);
    await run("api_key.list", {}, /live-key/, new RegExp(id));
    await run("api_key.delete", { id }, "-key live-key");
    assert.ok(!await acceptsKey(key));

    const own = await run("account.create_api_key", wanted, "+key live-key");
    await run("account.list_api_keys", {}, new RegExp(own.id));
    await run("account.delete_api_key", { id: own.id }, "-key live-key");
  },

  async "an account and its sessions"({ as, peek }) {
    const [username, currentPassword, password] = ["live-grace", secret(), secret()];
    const { id: userId } = await peek("user.create", { username, password: currentPassword });
    await using mcp = await connectAs(username, currentPassword);
    const { run } = as(mcp);

    await run("account.get", {}, /live-grace/);
    await run("account.update", { displayName: "Grace" }, "~user live-grace: Grace");
    await run("account.change_password", { currentPassword, newPassword: password }, /changed/);
    const { refreshToken } = await run("auth.login", { username, password }, /token/);
    const { token } = await run("auth.refresh", { refreshToken }, /token/);
    assert.ok(await acceptsToken(token));
    await run("auth.logout_all", {}, /signed out/);
    assert.ok(!await acceptsToken(token));
    await run("auth.logout", {}, /Logged out/);
    assert.deepEqual(secretsShownIn(mcp.stderr), []);
    await peek("user.delete", { userId });
  },

  async "single sign-on"({ run, fails, peek, direct }) {
    const deviceCode = secret();
    await using provider = serveIdentity("live-client", "live-sso", deviceCode);
    const on = {
      oidcEnabled: "true",
      oidcClientId: "live-client",
      oidcClientSecret: secret(),
      oidcIssuerUrl: provider.url,
    };
    await run("settings.update", on, "~setting oidc");
    await run("settings.get", {}, /live-client/);
    await run("oidc.status", {}, /envForced/);
    await run("oidc.config", {}, /live-client/);
    await run("oidc.begin_login", { redirectUri: "/" }, /\/authorize\?/);
    await fails("oidc.finish_login", { code: secret(), state: "any" }, /cookie/);
    await run("oidc.begin_device_login", {}, /ABCD-EFGH/);
    const { token, user } = await run("oidc.finish_device_login", { deviceCode }, "+user live-sso");
    assert.ok(await acceptsToken(token));
    await peek("user.delete", { userId: user.id });
    await direct.send("settings.update", {
      oidcEnabled: "false",
      oidcClientId: "",
      oidcIssuerUrl: "",
    });

    const mapping = { claimValue: "live-group", roleId: "role_viewer" };
    const { id } = await run("oidc_mapping.create", mapping, "+mapping live-group: role_viewer");
    const editor = { ...mapping, id, roleId: "role_editor" };
    await run("oidc_mapping.update", editor, "~mapping live-group: role_editor");
    await run("oidc_mapping.list", {}, /live-group/, /role_editor/, new RegExp(id));
    await run("oidc_mapping.delete", { id }, "-mapping live-group");
  },

  async "federated credentials"({ run }) {
    const { id } = await run("federated_credential.create", {
      name: "live-ci",
      issuerUrl: "https://127.0.0.1/issuer",
      audiences: ["arcane"],
      subjectMatch: "repo:shop",
      roleId: "role_viewer",
      enabled: false,
    }, "+credential live-ci");
    const change = { id, subjectMatch: "repo:site" };
    await run("federated_credential.update", change, "~credential live-ci: repo:site");
    await run("federated_credential.get", { id }, /repo:site/);
    await run("federated_credential.list", {}, /live-ci/, new RegExp(id));
    await run("federated_credential.delete", { id }, "-credential live-ci");
  },
};
