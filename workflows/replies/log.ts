import * as z from "zod";
import { list, maybeText, source } from "./source.ts";

const log = z.looseObject({ lines: list(z.string()), incomplete: maybeText });

export const CONTAINER_LOG = source("container.logs", log);
