/**
 * `deno task generate` writes the embedded catalog and its pages of the docs.
 *
 * @module
 */

import { generateFiles } from "./catalog/generate/generate.ts";
import { renderConfigurationDoc } from "./configuration_doc.ts";

const ROOT = new URL("../", import.meta.url);

try {
  const files = { ...generateFiles(ROOT), "docs/configuration.md": renderConfigurationDoc() };
  for (const [path, text] of Object.entries(files)) {
    Deno.writeTextFileSync(new URL(path, ROOT), text);
    console.log(`Wrote ${path}`);
  }
} catch (error) {
  console.error(`${(error as Error).message}\nNothing was written. Correct api/actions.yaml.`);
  Deno.exit(1);
}
