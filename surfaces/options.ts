import type { SurfaceName } from "../catalog/naming.ts";
import type { Caller } from "../pipeline/call.ts";
import type { Dispatcher } from "../pipeline/dispatcher.ts";
import type { Log } from "../base/log.ts";

export interface ServerOptions {
  version: string;
  surface: Exclude<SurfaceName, "cli">;
  readOnly: boolean;
  /** `confirm: true` approves nothing, so nothing may suggest it. */
  onlyUserApproves: boolean;
  log: Log;
  dispatcher(): Promise<Dispatcher>;
  caller(): Promise<Caller>;
}
