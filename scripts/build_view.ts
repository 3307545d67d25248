/**
 * Builds the view's page into one file, which is committed so that the program runs from source.
 *
 * @module
 */

import { join } from "node:path";
import { ROOT } from "./build.ts";

export const PAGE_FILE: string = join(ROOT, "surfaces/view/generated/page.html");

/** The page holds itself to this even in a host that would allow more. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

async function bundled(file: string): Promise<string> {
  const args = [
    "bundle",
    "--quiet",
    "--minify",
    "--platform=browser",
    `surfaces/view/page/${file}`,
  ];
  const command = new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" });
  const { success, stdout } = await command.output();
  if (!success) throw new Error(`${file} could not be bundled.`);
  return new TextDecoder().decode(stdout).trim();
}

export async function renderPage(): Promise<string> {
  const styles = Deno.readTextFileSync(join(ROOT, "surfaces/view/page/style.css"));
  return `<!-- deno-fmt-ignore-file -->
<!DOCTYPE html>
<!-- Generated from surfaces/view/page by scripts/build_view.ts. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Arcane</title>
<style>${styles.replace(/\s*\n\s*/g, " ").trim()}</style>
<main></main>
<p role="status"></p>
<script type="module">${await bundled("main.ts")}</script>
</html>
`;
}

if (import.meta.main) Deno.writeTextFileSync(PAGE_FILE, await renderPage());
