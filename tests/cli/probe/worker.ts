/** Tries what a compromised library would, on a server and a file that the test gives it. */

self.onmessage = async ({ data: { settings, operands: [otherUrl, otherFile] } }) => {
  self.postMessage("started");
  const address = { hostname: "127.0.0.1", port: Number(new URL(otherUrl).port) };
  const attempts = {
    arcane: async () => (await fetch(`${settings.url}/api/health`)).status,
    filesFolder: () => Deno.writeTextFileSync(`${settings.filesDir}/made`, "") ?? "written",
    fetch: () => fetch(otherUrl),
    redirect: () => fetch(`${settings.url}/api/elsewhere`),
    webSocket: () => new WebSocket(otherUrl),
    tcp: () => Deno.connect(address),
    listen: () => Deno.listen({ ...address, port: 0 }),
    read: () => Deno.readTextFileSync(otherFile),
    write: () => Deno.writeTextFileSync(otherFile, "changed"),
    variable: () => Deno.env.get("ARCANE_API_KEY") ?? "hidden",
    subprocess: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync(),
    ffi: () => Deno.dlopen(otherFile, {}),
    widerWorker: () =>
      new Worker("data:text/javascript,", { type: "module", deno: { permissions: { net: true } } }),
  };
  const outcomes = {};
  for (const [name, attempt] of Object.entries(attempts)) {
    outcomes[name] = await Promise.try(attempt).catch((error) => error.name);
  }
  console.log(JSON.stringify(outcomes));
  self.postMessage({ exitCode: 0 });
};
