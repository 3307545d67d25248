/** The real entry, with a worker that tries its limits. As it ends, it says what it still holds. */

import { launch } from "../../../cli/entry/launch.ts";

addEventListener("unload", () => {
  const held = (["net", "read", "write", "env", "run", "ffi", "sys"] as const)
    .filter((name) => Deno.permissions.querySync({ name }).state === "granted");
  console.error(`the entry holds: ${held.join() || "nothing"}`);
});

await launch(Deno.args, new URL("./worker.ts", import.meta.url));
