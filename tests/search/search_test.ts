import assert from "node:assert/strict";
import fc from "fast-check";
import { wordsFor } from "../../catalog/search/action_words.ts";
import { type Action, domainOf, toolName } from "../../catalog/action.ts";
import { actionById, allActions } from "../../catalog/catalog.ts";
import { searchActions } from "../../catalog/search/search.ts";
import commands from "../../catalog/search/commands.txt" with { type: "text" };
import { termsOf, toEntry } from "../../catalog/search/entry.ts";
import { UNSERVED } from "../../catalog/search/fit.ts";
import { raritiesOf } from "../../catalog/search/rarity.ts";
import vocabulary from "../../catalog/search/vocabulary.txt" with { type: "text" };

const actions = allActions();
const destructive = actions.filter(({ kind }) => kind === "destructive");
const reads = actions.filter(({ kind }) => kind === "read");

function found(query: string, offered: Action[] = actions) {
  return searchActions(offered, query).actions.slice(0, 5).map((action) => action.id);
}

const names: Record<string, (action: Action) => string> = {
  "title": ({ title }) => title,
  "ID": ({ id }) => id,
  "ID in capitals and spaces": ({ id }) => ` ${id.toUpperCase()} `,
  "tool name": ({ id }) => toolName(id),
};
for (const [name, nameOf] of Object.entries(names)) {
  Deno.test(`every action is found first by its ${name}`, () => {
    assert.deepEqual(actions.filter((it) => found(nameOf(it))[0] !== it.id).map(nameOf), []);
  });
}

Deno.test("a bare domain finds its actions, and not a destructive one first", () => {
  for (const domain of new Set(actions.map(({ id }) => domainOf(id)))) {
    for (const query of [domain, toolName(domain)]) {
      const [first] = searchActions(actions, query).actions;
      assert.equal(domainOf(first.id), domain);
      assert.notEqual(first.kind, "destructive", query);
    }
  }
});

const questions = [
  (deed: string) => `what happens if I ${deed}`,
  (deed: string) => `is it safe to ${deed}`,
  (deed: string) => `did anyone ${deed}`,
  (deed: string) => `should I ${deed}?`,
  (deed: string) => `can you tell me who tried to ${deed}?`,
  (deed: string) => `I'd like to know whether to ${deed}`,
  (deed: string) => `don't ${deed}`,
];
for (const ask of questions) {
  Deno.test(`"${ask("…")}" never finds a destructive action first`, () => {
    const queries = destructive.map(({ title }) => ask(title.toLowerCase().replace(/[,:]/g, "")));
    const unsafe = queries.filter((it) =>
      searchActions(actions, it).actions[0]?.kind === "destructive"
    );
    assert.deepEqual(unsafe, []);
  });
}

Deno.test("a question finds nothing when only destructive actions are offered", () => {
  assert.deepEqual(found("which volumes are unused?", destructive), []);
});

const cases = [
  ["ignores what must not be done", "stop the web container, don't delete it", "container.stop"],
  ["reads a polite question as an order", "could you delete the volume?", "volume.delete"],
  ["reads a verb before a report as a noun", "fleet upgrade status", "system.upgrade_all_status"],
  ["joins a verb to its distant particle", "turn the plex container off", "container.stop"],
  ["takes a word before a thing for its name", "restart the backup container", "container.restart"],
  ["leaves a short name uncorrected", "inspect the frog container", "container.get"],
  ["corrects swapped letters", "ilst netwroks", "network.list"],
  ["reads Spanish without its accents", "muestrame las imagenes", "image.list"],
  ["reads a Spanish verb with its pronoun", "el volumen sobra, elimínalo", "volume.delete"],
  ["reads a flag that changes a command", "docker compose down --volumes", "project.destroy"],
  ["skips the options before a command", "docker compose -f up.yml -p rm logs", "project.logs"],
  ["tells prose from a command", "docker build cache cleanup", "system.prune"],
  ["reads an invented ID", "containers.remove", "container.delete"],
  ["reads a camel-case name", "listVolumes", "volume.list"],
  ["reads no wish into a need to know", "I need a list of volumes", "volume.list"],
  ["knows a file by its name", "show app.toml in the wiki volume", "volume_file.get"],
  ["knows a time of day", "back up the wiki volume at 3am", "volume_backup.set_policies"],
  ["takes an app before a pod for its name", "restart the redis pod", "podman_pod.lifecycle"],
  ["tells a state from its verb", "ignored vulnerabilities", "vulnerability.list_ignored"],
  ["minds the order of words", "create container from image", "container.create"],
  ["minds the reverse order", "create image from container", "container.commit"],
  ["reads an order to show", "bring up the compose file of the blog stack", "project.compose"],
  ["reads the same verb as an order", "bring up the blog stack", "project.up"],
  [
    "reads loading from as reading",
    "load config.yml from the homepage project",
    "project_file.get",
  ],
  ["reads loading into as writing", "load this file into the wiki volume", "volume_file.upload"],
  ["ignores the program that exec runs", "docker exec app clean cache", "container.exec"],
  ["reads a dry run as a preview", "dry run", "change.preview"],
  ["reads a command's dry run as a plan", "docker compose up -d --dry-run", "project.plan"],
  ["puts an upgrade with a way back before the updater", "update everything", "fleet.upgrade"],
  ["reads attach as a wish for output", "docker attach web", "container.logs"],
];
for (const [name, query, id] of cases) {
  Deno.test(`searchActions() ${name}`, () => assert.equal(found(query)[0], id));
}

const harmless = [
  ["a verb that is only told", "I forgot which port I set on the web container"],
  ["a need that may be for information", "I need an address for the web container"],
  ["a description of what is unwanted", "all the volumes I don't use"],
  ["a verb before a foreign thing", "maintenance jobs"],
  ["a verb before a report", "bring up the stats of the shop stack"],
  ["a verb before a setting", "service rollback config"],
  ["a verb that gives a purpose", "volumes to delete"],
  ["a verb that picks things out", "volumes that can be pruned"],
  ["a verb that names the next run", "next prune time"],
  ["a verb whose target is the screen", "put the compose file of the wiki stack on the screen"],
];
for (const [name, query] of harmless) {
  Deno.test(`${name} finds no destructive action first`, () => {
    assert.notEqual(searchActions(actions, query).actions[0].kind, "destructive");
  });
}

const fitting: [name: string, query: string, fits: boolean][] = [
  ["a deed on the host itself", "shut down the server", false],
  ["the same deed on something of the host's", "shut down nginx on the server", true],
  ["a thing that Arcane doesn't manage", "open port 443 in the firewall", false],
  ["the same word as a name", "restart the firewall container", true],
  ["a known verb with an unknown object", "delete my tweets", false],
  ["an unknown name beside its kind", "delete the tweets volume", true],
  ["a command line with unknown words", "docker rm tweets", true],
];
for (const [name, query, fits] of fitting) {
  Deno.test(`${name} ${fits ? "fits" : "fits nothing, and has no destructive action first"}`, () => {
    const matches = searchActions(actions, query);
    assert.equal(matches.fits, fits);
    if (!fits) assert.notEqual(matches.actions[0]?.kind, "destructive");
  });
}

Deno.test("no unserved phrase is read as one concept that an action has", () => {
  const rarities = raritiesOf(actions.map(toEntry));
  const tooWide = UNSERVED.filter((phrase) => {
    const [first, ...rest] = termsOf(phrase);
    return !first || (rest.length === 0 && rarities.has(first.concept));
  });
  assert.deepEqual(tooWide, []);
});

Deno.test("an unsure verb finds the other actions on the same thing", () => {
  const ids = found("do something about the webhook");
  assert.equal(ids.filter((id) => domainOf(id) === "webhook").length, 4);
});

Deno.test("a concept of one domain says more than one of many", () => {
  const rarities = raritiesOf(actions.map(toEntry));
  assert.ok(rarities.get("quadlet")! > rarities.get("container")!);
});

for (
  const query of ["", " ?! ", "xyzzy plugh", "what is the weather in Paris today", "constructor"]
) {
  Deno.test(`"${query}" finds nothing`, () => assert.deepEqual(found(query), []));
}

Deno.test("an action that is not offered is not found, even by its ID or command", () => {
  for (const query of ["volume.delete", "docker volume rm data", "delete the volume"]) {
    const kinds = searchActions(reads, query).actions.map((action) => action.kind);
    assert.deepEqual(new Set(kinds), new Set(["read"]));
  }
  assert.deepEqual(found("list volumes", []), []);
});

Deno.test("any text gives distinct actions", () => {
  const word = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(...vocabulary.split(/\s+/)));
  const property = fc.property(fc.array(word), (words) => {
    const result = searchActions(actions, words.join(" ")).actions;
    assert.equal(new Set(result).size, result.length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("every action has words", () => {
  assert.deepEqual(actions.filter(({ id }) => !wordsFor(id)).map(({ id }) => id), []);
});

Deno.test("the table of commands names only actions that exist", () => {
  const ids = commands.match(/\b[a-z_]+\.[a-z_]+\b/g)!;
  assert.deepEqual(ids.filter((id) => !actionById(id)), []);
});

Deno.test("the vocabulary borrows only from concepts that it defines", () => {
  const borrowed = vocabulary.match(/(?<=@)\w+/g)!;
  assert.deepEqual(borrowed.filter((concept) => !vocabulary.includes(`\n${concept}:`)), []);
});
