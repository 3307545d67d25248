/**
 * `deno task api:import <file|URL>…` adds Arcane's API documents to `api/operations.json`.
 *
 * @module
 */

import { digestText, importSources, type Source } from "./catalog/import/import.ts";

const DIGEST = new URL("../api/operations.json", import.meta.url);

async function readSource(name: string): Promise<Source> {
  if (!/^https?:\/\//.test(name)) {
    return { name, content: JSON.parse(await Deno.readTextFile(name)) };
  }
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} answered ${response.status}.`);
  return { name, content: await response.json() };
}

try {
  if (Deno.args.length === 0) throw new Error("Usage: deno task api:import <file|URL>…");
  const sources = await Promise.all(Deno.args.map(readSource));
  const digest = importSources(JSON.parse(await Deno.readTextFile(DIGEST)), sources);
  await Deno.writeTextFile(DIGEST, digestText(digest));
  const versions = Object.keys(digest.documents).join(", ");
  console.log(`api/operations.json covers Arcane ${versions}. Now run: deno task generate`);
} catch (error) {
  console.error(`${(error as Error).message}\nNothing was imported.`);
  Deno.exit(1);
}
