/**
 * Aborts on the first Ctrl-C or SIGTERM, so that a command can end in good order. A second one
 * ends the process at once.
 */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  const onSignal = () => {
    for (const signal of signals) Deno.removeSignalListener(signal, onSignal);
    stop.abort();
  };
  for (const signal of signals) Deno.addSignalListener(signal, onSignal);
  return stop.signal;
}
