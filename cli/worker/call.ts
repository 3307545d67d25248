import type { Invocation } from "../command.ts";
import { stopSignal } from "./stop_signal.ts";
import type { Wiring } from "./wiring.ts";

/** Runs one action through the dispatcher. The result goes to stdout, and progress to stderr. */
export async function callAction(invocation: Invocation, wiring: Wiring): Promise<number> {
  const { operands: [action, params], fields, confirm } = invocation;
  const dispatcher = await wiring.dispatcher();
  let lastProgress: string | undefined;
  const result = await dispatcher.dispatch({ tool: "call", action, params, fields, confirm }, {
    surface: "cli",
    caller: await wiring.caller(),
    signal: stopSignal(),
    progress(message: string): void {
      if (message !== lastProgress) console.error(message);
      lastProgress = message;
    },
  });
  console.log(
    invocation.json ? JSON.stringify(result.structured, null, 2) : result.text.join("\n\n"),
  );
  await dispatcher.close(0);
  return result.isError ? 1 : 0;
}
