import * as z from "zod";
import { count, items, list, maybeText, source, text } from "./source.ts";

const apiKey = z.looseObject({ id: text, name: text, keyPrefix: text, userId: maybeText });
const user = z.looseObject({ id: text, username: text });

export type ApiKey = z.infer<typeof apiKey>;

export const API_KEY = source("api_key.get", apiKey);
export const API_KEYS = source("api_key.list", items(apiKey));
export const PERSONAL_API_KEYS = source("account.list_api_keys", items(apiKey));
export const ACCOUNT = source("account.get", user);
export const ROLE = source(
  "role.get",
  z.looseObject({
    name: text,
    description: maybeText,
    permissions: list(z.string()),
    assignedUserCount: count,
  }),
);
