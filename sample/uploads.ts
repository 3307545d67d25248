/** Upload sessions, which take a file in chunks. The bytes are not kept. @module */

import { ok } from "./answers.ts";
import type { Handlers } from "./call.ts";

export const uploads: Handlers = {
  "POST E/uploads/{kind}": ({ params, body }) =>
    ok({ id: crypto.randomUUID(), ...params, ...body }),
};
