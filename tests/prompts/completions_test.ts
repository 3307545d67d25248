import assert from "node:assert/strict";
import { suggest } from "../../prompts/suggestions.ts";

const named = (...values: string[]) => values.map((value) => ({ value }));

Deno.test("suggest() puts an exact name first, then starts, then parts", () => {
  const volumes = named("my_data", "other", "data_old", "Data");
  assert.deepEqual(suggest("volumeName", " dAta", volumes), ["Data", "data_old", "my_data"]);
});

Deno.test("suggest() finds an ID by its start or its name, never by its middle", () => {
  const projects = [{ value: "00db-1", names: ["shop"] }, { value: "77aa-2", names: ["mydb"] }];
  assert.deepEqual(suggest("projectId", "db", projects), ["77aa-2"]);
  assert.deepEqual(suggest("projectId", "00d", projects), ["00db-1"]);
});

Deno.test("suggest() completes a list's last item, and repeats none", () => {
  assert.deepEqual(suggest("services", "web, ", named("web", "db", "db")), ["web,db"]);
});

Deno.test("suggest() offers no value that a prompt would refuse", () => {
  assert.deepEqual(suggest("volumeName", "", named("a b", "(hidden)", "ok")), ["ok"]);
});
