import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { LineTransport } from "./line_transport.ts";
import { createServer } from "../server.ts";
import type { ServerOptions } from "../options.ts";
import { warnOfLongToolList } from "../tools/tools.ts";

/** Resolves at the end of input or on `stop`, once the calls in flight have been told. */
export async function serveOverStdio(options: ServerOptions, stop: AbortSignal): Promise<void> {
  await warnOfLongToolList(options);
  const transport = new LineTransport();
  serveStdio(({ era }) => createServer(options, era), { transport });
  stop.onabort = () => transport.close();
  await transport.closed;
  await (await options.dispatcher()).close(0);
  // One turn of the event loop lets the cancelled calls write their audit records.
  await new Promise((resolve) => setTimeout(resolve));
}
