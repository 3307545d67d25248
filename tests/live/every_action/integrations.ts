/** What ties Arcane to other systems: registries, templates, Git, notifications and webhooks. @module */

import assert from "node:assert/strict";
import { docker, lab } from "../../support/lab.ts";
import { compose, eventually, IDLE } from "./fixtures.ts";
import { secret } from "./secrets.ts";
import { serve, serveGit } from "./servers.ts";
import type { Scenarios } from "./trial.ts";
import { BUSYBOX } from "../support/engine.ts";

const STAMPS = { createdAt: "2026-01-01T00:00:00Z", updatedAt: "2026-01-01T00:00:00Z" };

export const integrations: Scenarios = {
  async "container registries"({ run }) {
    const registry = { url: lab.registry, username: "ada", token: secret(), insecure: true };
    const { id } = await run("registry.create", registry, "+registry : ada");
    await run("registry.update", { id, description: "Ours" }, "~registry : description:Ours");
    await run("registry.test", { id }, /succe/);
    await run("registry.get", { id }, /Ours/);
    await run("registry.list", {}, /ada/, new RegExp(id));
    await run("registry.pull_usage", {}, new RegExp(lab.registry));
    const other = { ...registry, ...STAMPS, id, enabled: true, registryType: "generic" };
    const registries = [{ ...other, username: "grace" }];
    await run("registry.replace_all", { registries }, "~registry : grace");
    await run("registry.delete", { id }, "-registry ");
  },

  async "templates"({ run, direct }) {
    const content = compose({ web: { image: BUSYBOX, environment: { DB_PASSWORD: secret() } } });
    const template = { name: "live-template", content, envContent: `API_TOKEN=${secret()}\n` };
    const { id } = await run("template.create", template, "+template live-template");
    const change = { id, name: template.name, content, description: "A site" };
    await run("template.update", change, "~template live-template: A site");
    await run("template.content", { id }, /busybox/, /API_TOKEN/);
    await run("template.get", { id }, /A site/);
    await run("template.list", {}, /live-template/, new RegExp(id));
    await run("template.delete", { id }, "-template live-template");

    const { composeTemplate, envTemplate } = await direct.send("template.get_default");
    const ours = { composeContent: content, envContent: template.envContent };
    await run("template.set_default", ours, "~default template: busybox");
    await run("template.get_default", {}, /busybox/);
    const usual = { composeContent: composeTemplate, envContent: envTemplate };
    await direct.send("template.set_default", usual);

    const variables = [{ key: "LIVE_ZONE", value: "UTC" }, { key: "LIVE_TOKEN", value: secret() }];
    await run(
      "template.set_variables",
      { variables },
      "+variable LIVE_ZONE",
      "+variable LIVE_TOKEN",
    );
    await run("template.get_variables", {}, /LIVE_TOKEN/, /UTC/);
    await run("template.set_variables", { variables: [] }, "-variable LIVE_");
  },

  async "template registries"({ run, fails }) {
    await using index = serve();
    const registry = { name: "live-index", description: "Ours", url: index.url, enabled: false };
    const { id } = await run("template_registry.create", registry, "+template registry live-index");
    const change = { ...registry, id, description: "Theirs" };
    await run("template_registry.update", change, "~template registry live-index: Theirs");
    await run("template_registry.list", {}, /live-index/, new RegExp(id));
    await fails("template_registry.fetch", { url: index.url }, /public hosts/);
    await run("template_registry.delete", { id }, "-template registry live-index");
  },

  async "Git repositories and syncs"({ run, fails, peek }) {
    await using git = serveGit();
    const release = (name: string) => ({
      "compose.yaml": compose({ web: { image: BUSYBOX, command: IDLE, labels: { name } } }),
      ".env": `DB_PASSWORD=${secret()}\n`,
    });
    git.commit(release("first"));

    const repository = { name: "live-git", url: git.url, authType: "http", username: "ada" };
    const token = secret();
    const { id } = await run(
      "git_repository.create",
      { ...repository, token },
      "+repository live-git",
    );
    await run("git_repository.update", { id, description: "Ours" }, "~repository live-git: Ours");
    await run("git_repository.test", { id, branch: "main" }, /succe/);
    await run("git_repository.branches", { id }, /main/);
    await run("git_repository.files", { id, branch: "main" }, /compose\.yaml/);
    await run("git_repository.get", { id }, /Ours/);
    await run("git_repository.list", {}, /live-git/, new RegExp(id));

    const { id: syncId } = await run(
      "gitops_sync.create",
      { name: "live-sync", repositoryId: id, branch: "main", composePath: "compose.yaml" },
      "+sync live-sync",
      "+project live-sync: first",
    );
    await run(
      "gitops_sync.update",
      { syncId, syncInterval: 77 },
      "~sync live-sync: syncInterval:77",
    );
    git.commit(release("second"));
    await run("gitops_sync.run", { syncId }, "~project live-sync: second");
    await run("gitops_sync.status", { syncId }, /success/);
    await run("gitops_sync.files", { syncId }, /compose\.yaml/);
    await run("gitops_sync.get", { syncId }, /live-git/);
    await run("gitops_sync.list", {}, /live-sync/, new RegExp(syncId));
    await run("gitops_sync.delete", { syncId }, "-sync live-sync");

    const lost = { name: "live-lost", repositoryId: id, branch: "main", composePath: "no.yaml" };
    await fails("gitops_sync.create", lost, /not found.*saved/, "+sync live-lost");
    await peek("gitops_sync.delete", { syncId: (await peek("gitops_sync.list"))[0].id });

    const items = [{
      syncName: "live-import",
      gitRepo: "live-git",
      branch: "main",
      dockerComposePath: "compose.yaml",
      autoSync: false,
      syncInterval: 60,
    }];
    await run("gitops_sync.import", { items }, "+sync live-import", "+project live-import");
    await peek("gitops_sync.delete", { syncId: (await peek("gitops_sync.list"))[0].id });
    for (const projectId of ["live-sync", "live-import"]) {
      await peek("project.destroy", { projectId, removeFiles: true });
    }

    const repositories = [{ ...repository, ...STAMPS, id, token, enabled: false }];
    await run(
      "git_repository.replace_all",
      { repositories },
      "~repository live-git: enabled:false",
    );
    await run("git_repository.delete", { id }, "-repository live-git");
  },

  async "notifications"({ run }) {
    await using receiver = serve();
    const provider = "generic";
    const config = {
      webhookUrl: `${receiver.url}/hooks/${secret()}`,
      customHeaders: { "X-Pass": secret() },
      disableTls: true,
    };
    await run("notification.set", { provider, enabled: true, config }, "+notifier generic");
    await run("notification.test", { provider }, /succe/);
    assert.match(receiver.received.join(), /^\/hooks\/.*test/is);
    await run("notification.get", { provider }, /disableTls/);
    await run("notification.list", {}, /generic/);
    await run(
      "notification.set",
      { provider, enabled: false, config: {} },
      "~notifier generic: config:{}",
    );
    await run("notification.delete", { provider }, "-notifier generic");
  },

  async "webhooks"({ run }) {
    const targetId = await docker("run", "--detach", "--name", "live-hooked", BUSYBOX, ...IDLE);
    const hook = { name: "live-hook", targetType: "container", actionType: "stop", targetId };
    const { id: webhookId, token } = await run("webhook.create", hook, "+webhook live-hook");
    await (await fetch(`${lab.url}/api/webhooks/trigger/${token}`, { method: "POST" })).text();
    await eventually(
      "the webhook to stop its container",
      async () => await docker("inspect", "--format", "{{.State.Status}}", targetId) === "exited",
    );
    await run("webhook.update", { webhookId, enabled: false }, "~webhook live-hook: enabled:false");
    await run("webhook.list", {}, /live-hooked/, new RegExp(webhookId));
    await run("webhook.delete", { webhookId }, "-webhook live-hook");
    await docker("rm", targetId);
  },
};
