/**
 * A real Arcane, for the live tests.
 *
 * ```ts
 * labTest("a stopped container is stopped", async () => {
 *   await using mcp = await connect({ env: lab.env });
 *   await mcp.call("container.stop", { containerId: "chatty" });
 *   assert.equal(await docker("inspect", "--format", "{{.State.Status}}", "chatty"), "exited");
 * });
 * ```
 *
 * A `liveTest` runs on any Arcane at `ARCANE_TEST_URL` with `ARCANE_TEST_API_KEY`, whose engine is
 * the one that `docker` reaches. A `labTest` also needs the fixtures that the sample was recorded
 * from, and the `LAB_*` variables that name them. Either is skipped without its variables. No test
 * may depend on another, and each puts back what it can.
 *
 * @module
 */

const variable = (name: string) => Deno.env.get(name) ?? "";

const url = variable("ARCANE_TEST_URL");
const key = variable("ARCANE_TEST_API_KEY");

/** A value is empty when its variable is not set. */
export const lab = {
  url,
  key,
  /** The variables that point the server at it. */
  env: { ARCANE_URL: url, ARCANE_API_KEY: key },
  viewerKey: variable("LAB_VIEWER_KEY"),
  username: variable("LAB_USERNAME"),
  password: variable("LAB_PASSWORD"),
  edgeId: variable("LAB_EDGE_ID"),
  offlineId: variable("LAB_OFFLINE_ID"),
  shopId: variable("LAB_SHOP_ID"),
  brokenId: variable("LAB_BROKEN_ID"),
  registry: variable("LAB_REGISTRY"),
  edgeDockerHost: variable("LAB_EDGE_DOCKER_HOST"),
  secrets: variable("LAB_SECRETS").split(" ").filter(Boolean),
};

type TestBody = (t: Deno.TestContext) => void | Promise<void>;

export function liveTest(name: string, fn: TestBody): void {
  Deno.test({ name, fn, ignore: !url });
}

export function labTest(name: string, fn: TestBody): void {
  Deno.test({ name, fn, ignore: !url || !lab.shopId });
}

/** Runs `docker` on the engine at `DOCKER_HOST` and gives its trimmed output. Throws if it fails. */
export async function docker(...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command("docker", { args }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`docker ${args.join(" ")} failed: ${decoder.decode(stderr)}`);
  return decoder.decode(stdout).trim();
}
