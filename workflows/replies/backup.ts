import * as z from "zod";
import { items, maybeCount, maybeText, source, text } from "./source.ts";

const backup = z.looseObject({
  id: text,
  size: maybeCount,
  createdAt: text,
  activityId: maybeText,
  status: maybeText,
  error: maybeText,
  /** From Arcane 2.9: `manual`, `scheduled` or `safety`. */
  trigger: maybeText,
  /** From Arcane 2.9: `archive`, or a kind of snapshot. */
  format: maybeText,
});

export type Backup = z.infer<typeof backup>;

export const BACKUPS = source("volume_backup.list", items(backup));
export const BACKUP_FILES = source("volume_backup.files", items(z.string()));
