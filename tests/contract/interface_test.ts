/**
 * Users' configurations and scripts depend on these names, so none may go or change. After adding
 * some, record them with `deno task test --filter "public interface" -- --update`.
 */

import assert from "node:assert/strict";
import { allActions } from "../../catalog/catalog.ts";
import { COMMANDS, OPTIONS } from "../../cli/entry/command_line.ts";
import { flagOf, SETTINGS } from "../../cli/settings/settings.ts";
import { connect } from "../support/client.ts";

const SNAPSHOT = new URL("./interface.txt", import.meta.url);

/** Each name, with the names that it takes. An optional one ends in `?`. */
async function publicInterface() {
  const taken = ({ properties, required = [] }) =>
    Object.keys(properties).map((name) => required.includes(name) ? name : `${name}?`);
  const settings = Object.values({ ...SETTINGS, ...OPTIONS });
  const entries = [
    ...allActions().map(({ id, inputSchema }) => [`action ${id}`, taken(inputSchema)]),
    ...Object.keys(COMMANDS).map((name) => [`command ${name}`, []]),
    ...settings.filter(({ secret }) => !secret).map((it) => [`flag ${flagOf(it)}`, []]),
    ...settings.flatMap(({ variable, alias }) => [variable, alias]).filter(Boolean)
      .map((name) => [`variable ${name}`, []]),
  ];
  await using mcp = await connect();
  for (const { name, inputSchema } of (await mcp.client.listTools()).tools) {
    entries.push([`tool ${name}`, taken(inputSchema)]);
  }
  for (const prompt of (await mcp.client.listPrompts()).prompts) {
    const names = prompt.arguments.map(({ name, required }) => required ? name : `${name}?`);
    entries.push([`prompt ${prompt.name}`, names]);
  }
  for (const { uri } of (await mcp.client.listResources()).resources) {
    entries.push([`resource ${uri}`, []]);
  }
  return new Map(entries);
}

function breaks(recorded, current) {
  return recorded.trim().split("\n").flatMap((line) => {
    const [kind, name, ...before] = line.split(" ");
    const now = current.get(`${kind} ${name}`);
    if (!now) return [`${kind} ${name} is gone`];
    const lost = before.filter((it) => !now.includes(it) && !now.includes(`${it}?`));
    const demanded = now.filter((it) => !it.endsWith("?") && !before.includes(it));
    return [
      ...lost.map((it) => `${name} lost ${it}`),
      ...demanded.map((it) => `${name} requires ${it}`),
    ];
  });
}

Deno.test("the public interface has lost nothing, and all of it is recorded", async () => {
  const current = await publicInterface();
  const recorded = await Deno.readTextFile(SNAPSHOT);
  assert.deepEqual(breaks(recorded, current), []);
  const text = [...current].map(([name, names]) => `${[name, ...names.sort()].join(" ")}\n`).sort()
    .join("");
  if (Deno.args.includes("--update")) await Deno.writeTextFile(SNAPSHOT, text);
  else {assert.ok(
      text === recorded,
      "There are new names. This file's header says how to record them.",
    );}
});

Deno.test("a removal, a rename and a new demand each count as a break, and an addition does not", () => {
  const recorded = "action a.get id force?\nflag --old\n";
  const withArguments = (...names) => new Map([["action a.get", names], ["flag --old", []]]);
  assert.deepEqual(breaks(recorded, withArguments("id?", "force?", "more?")), []);
  assert.deepEqual(breaks(recorded, withArguments("id", "forced?")), ["a.get lost force?"]);
  assert.deepEqual(breaks(recorded, withArguments("id", "force?", "more")), [
    "a.get requires more",
  ]);
  assert.equal(breaks(recorded, new Map()).length, 2);
});
