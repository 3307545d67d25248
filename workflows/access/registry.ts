import type { Registry } from "../../pipeline/workflow.ts";

export const access: Registry = {
  "account.delete_api_key": async () => (await import("./own_access.ts")).deletePersonalKey,
  "api_key.delete": async () => (await import("./own_access.ts")).deleteKey,
  "api_key.update": async () => (await import("./own_access.ts")).updateKey,
  "environment.update": async () => (await import("./environment.ts")).updateEnvironment,
  "role.delete": async () => (await import("./role.ts")).deleteRole,
  "template.set_variables": async () => (await import("./global_variables.ts")).setGlobalVariables,
  "role.update": async () => (await import("./role.ts")).updateRole,
  "user.delete": async () => (await import("./own_access.ts")).deleteUser,
  "user.get_roles": async () => (await import("./user_roles.ts")).getRoles,
  "user.set_roles": async () => (await import("./user_roles.ts")).setRoles,
};
