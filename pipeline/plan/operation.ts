/** The plan of `api.call`. What the operation does is not known, so the note is its request. */

import type { Prepared, Scope } from "../call.ts";
import { send } from "../run/send.ts";
import { hideSubject } from "../secrets/belongings.ts";
import type { Plan } from "../workflow.ts";
import { showRequest } from "./requests.ts";

export function planOperation(operation: Prepared, scope: Scope): Plan {
  const { request, query, body } = showRequest(operation, scope);
  const target = query ? `${request}?${query}` : request;
  const content = typeof body === "string" ? body : JSON.stringify(body);
  return {
    note: [
      `It sends ${target}. The catalog does not know what that does.`,
      ...content ? [`Body: ${content}`] : [],
    ],
    async apply() {
      // First, since the operation may delete what holds the secrets.
      const unhidden = scope.options.redact ? await hideSubject(operation, scope) : [];
      const reply = await send(operation, scope);
      return { ...reply, warnings: [...reply.warnings ?? [], ...unhidden] };
    },
  };
}
