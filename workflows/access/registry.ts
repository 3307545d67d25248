import type { Registry } from "../../pipeline/workflow.ts";

export const access: Registry = {
  "user.get_roles": async () => (await import("./user_roles.ts")).getRoles,
  "user.set_roles": async () => (await import("./user_roles.ts")).setRoles,
};
