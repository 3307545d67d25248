import assert from "node:assert/strict";
import fc from "fast-check";
import { parse } from "yaml";
import { MASK } from "../../results/mask.ts";
import { splitScript } from "../../workflows/convert/words.ts";
import { RUN_COMMANDS } from "../support/run_commands.ts";
import { runScripted } from "../support/scripted.ts";

const convert = (dockerRunCommand, options?) =>
  runScripted("system.convert_run_command", { dockerRunCommand }, { "network.list": [{ name: "there" }] }, options);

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
  const command = "docker run -e DB_URL=postgres://app:Zq81-long-word@db/app -e ADMIN_PASSWORD=postgres postgres";
  const { warnings, data } = await convert(command);
  assert.match(warnings.join("\n"), /Set DB_URL .*\nSet ADMIN_PASSWORD /);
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
