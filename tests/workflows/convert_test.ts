import assert from "node:assert/strict";
import fc from "fast-check";
import { parse } from "yaml";
import { MASK } from "../../results/mask.ts";
import { splitScript } from "../../workflows/convert/words.ts";
import { RUN_COMMANDS } from "../support/run_commands.ts";
import { runScripted } from "../support/scripted.ts";

const convert = (dockerRunCommand, options?) =>
  runScripted("system.convert_run_command", { dockerRunCommand }, {
    "network.list": [{ name: "there" }],
  }, options);

for (const { style, command, has, volumes, dropped = [] } of RUN_COMMANDS) {
  Deno.test(`a docker run is converted: ${style}`, async () => {
    const { data, text } = await convert(command);
    const file = parse(data.dockerCompose, { version: "1.1" });
    const service = file.services[data.serviceName];
    assert.deepEqual(Object.fromEntries(Object.keys(has).map((key) => [key, service[key]])), has);
    if (volumes) assert.deepEqual(file.volumes, volumes);
    assert.deepEqual(data.dropped?.map(({ flag }) => flag) ?? [], dropped);
    assert.ok(!text.includes(MASK) && !text.includes("mysecretpassword"), text);
  });
}

Deno.test("a secret's variable is named as one to set, and stays in the file with masking off", async () => {
  const command =
    "docker run -e DB_URL=postgres://app:Zq81-long-word@db/app -e ADMIN_PASSWORD=postgres postgres";
  const { warnings, data } = await convert(command);
  assert.match(warnings.join("\n"), /set DB_URL .*\n.*set ADMIN_PASSWORD .*generate/);
  assert.match(data.dockerCompose, /image: postgres\n/);
  assert.match((await convert(command, { redact: false })).data.dockerCompose, /Zq81-long-word/);
});

Deno.test("a network that the host has is joined, and another is made", async () => {
  const { data } = await convert("docker run --network there a\ndocker run --network new a");
  const { services, networks } = parse(data.dockerCompose);
  assert.deepEqual(Object.keys(services), ["a", "a-2"]);
  assert.deepEqual(networks, { there: { external: true }, new: { name: "new" } });
});

for (
  const [style, [command, service]] of Object.entries({
    "lines that a web page joined": ["docker run -d \\ -p 80:80 \\ img", { ports: ["80:80"] }],
    "a terminal's prompts": ["$ docker run \\\n> -p 80:80 \\\n> img \\\n > /dev/null", {
      ports: ["80:80"],
    }],
    "another engine": ["docker -H ssh://far --debug run -p 80:80 img", { ports: ["80:80"] }],
    "a coded quote": [String.raw`docker run -e A=$'1\n$2' img`, { environment: { A: "1\n$$2" } }],
  })
) {
  Deno.test(`a docker run is read like the clean one: ${style}`, async () => {
    const { data } = await convert(command);
    assert.deepEqual(parse(data.dockerCompose).services, { img: { image: "img", ...service } });
  });
}

Deno.test("what is left to fill in, and an input file, are named", async () => {
  const { data, warnings } = await convert("docker run -v <path to data>:/data img < dump.sql");
  assert.deepEqual(parse(data.dockerCompose).services.img, {
    image: "img",
    volumes: ["<path to data>:/data"],
  });
  assert.deepEqual(data.dropped.map(({ flag }) => flag), ["< dump.sql"]);
  assert.match(warnings.join(), /Fill in <path to data>/);
});

Deno.test("containers of one paste refer to each other as services", async () => {
  const { data } = await convert(
    "docker run --name DB db\ndocker run --link DB:sql --volumes-from DB:ro app\n" +
      "docker run --net container:DB side",
  );
  const { app, side } = parse(data.dockerCompose).services;
  assert.deepEqual(app, { image: "app", links: ["db:sql"], volumes_from: ["db:ro"] });
  assert.equal(side.network_mode, "service:db");
});

for (
  const [command, why] of Object.entries({
    "docker ps": /no docker run/,
    "docker run -d": /no image/,
    "docker run -p": /-p has no value/,
    'docker run -e "A=1 img': /never closed/,
    "docker run --colour red img": /--colour is no flag/,
    "docker run [OPTIONS] img": /where the image should/,
    [`docker run ${"-d ".repeat(9000)}img`]: /over 20000/,
  })
) {
  Deno.test(`a docker run is refused: ${why.source}`, async () => {
    const { failure } = await convert(command);
    assert.equal(failure?.reason, "invalid_args");
    assert.match(failure.message, why);
  });
}

Deno.test("any word in single quotes comes out as it went in, with its dollars doubled", () => {
  const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
  fc.assert(
    fc.property(fc.array(fc.string(), { minLength: 1 }), (words) => {
      const { commands } = splitScript(words.map(quoted).join(" \\\n"));
      assert.deepEqual(commands, [words.map((word) => word.replaceAll("$", "$$$$"))]);
    }),
    { seed: 1 },
  );
});
