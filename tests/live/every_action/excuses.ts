/** The actions that Arcane 2.0 has and that can't succeed here, by reason. @module */

export const excuses: Record<string, string[]> = {
  "Arcane must be started with mTLS for its edge agents": [
    "environment.download_mtls_bundle",
    "environment.download_mtls_ca",
    "environment.download_mtls_file",
  ],
  "Arcane fetches templates only from public hosts": ["template.import", "template_registry.fetch"],
  "Arcane 2.0 always fails or refuses it": [
    "build_file.download",
    "swarm_config.update",
    "swarm_secret.update",
    "system.health",
  ],
  "It pulls Arcane's image from a public registry, and needs Arcane in a container": [
    "system.upgrade",
  ],
  "It needs the cookie of the browser that began the sign-in": ["oidc.finish_login"],
  "A swarm locks only when its engine restarts": ["swarm.unlock"],
  "Arcane 2.0 would empty the volume, so it is refused": ["volume_backup.upload"],
  "Arcane 2.0 has no operation that the catalog lacks": ["api.call"],
};
