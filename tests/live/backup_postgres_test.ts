/** A real database, in an image that is made from this machine's Debian packages. @module */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { succeeded } from "../support/assertions.ts";
import { docker, lab } from "../support/lab.ts";
import { fingerprint, stack } from "./support/data.ts";
import { done, open } from "./support/calls.ts";
import { BUSYBOX, EDGE, inVolume } from "./support/engine.ts";

const INSTALLED = "/usr/lib/postgresql";
const ORDERS = "select count(*), md5(string_agg(note, '' order by id)) from orders";

const MAKE_IMAGE = String.raw`
  bin=$(ls -d ${INSTALLED}/*/bin | tail -n 1); box=$(docker create ${BUSYBOX})
  programs="$bin/postgres $bin/initdb $bin/psql $bin/pg_isready"
  libraries=$(ldd $programs | grep -o '/[^ ]*\.so[^ ]*' | sort -u)
  tar -ch $programs $libraries $bin/../lib/plpgsql.so $bin/../lib/dict_snowball.so \
    --transform 's,.*bin/\.\./lib,'"$(dirname $bin | cut -c2-)/lib," -P --transform 's,^/,,' \
    /usr/share/postgresql /usr/share/zoneinfo/UTC | docker cp - $box:/
  docker commit --change "ENV PATH=$bin:/bin" $box $0; docker rm $box; docker push $0`;

const START = `
  grep -q postgres /etc/passwd || echo postgres:x:999:999::/tmp:/bin/sh >>/etc/passwd
  chown 999:999 /pg
  exec start-stop-daemon -S -c postgres -n none -a /bin/sh -- -c 'test -e /pg/PG_VERSION || initdb -A trust --no-locale /pg; exec postgres -D /pg -k /tmp'`;

Deno.test("PostgreSQL is backed up, damaged, restored and moved, and answers the same", {
  ignore: !lab.shopId || !existsSync(INSTALLED),
}, async () => {
  const image = `${lab.registry}/real/postgres:1`;
  const made = await new Deno.Command("sh", { args: ["-ec", MAKE_IMAGE, image] }).output();
  assert.ok(made.success, new TextDecoder().decode(made.stderr));
  await using mcp = await open();
  await using app = await stack(mcp, {
    services: {
      db: {
        image,
        command: ["sh", "-ec", START],
        stop_signal: "SIGINT",
        volumes: ["pg:/pg"],
        healthcheck: { test: "pg_isready -h /tmp -U postgres", interval: "1s", retries: 120 },
      },
    },
    volumes: { pg: {} },
  });
  const { name, projectId } = app;
  const [db, volume] = [`${name}-db-1`, `${name}_pg`];
  const sql = (query, host = []) =>
    docker(...host, "exec", db, "psql", "-h", "/tmp", "-U", "postgres", "-Atc", query);
  await sql(
    "create table orders as select id, md5(id::text) note from generate_series(1, 200000) id",
  );
  const good = await sql(ORDERS);
  await docker("stop", db);
  const files = await fingerprint(volume);
  succeeded(await done(mcp, "project.backup", { projectId }));
  await docker("start", db);

  await inVolume(volume, "rm -r pg_tblspc pg_twophase base/5; echo bad >global/pg_control");
  await docker("stop", db);
  succeeded(await done(mcp, "project.restore", { projectId }));
  assert.equal(await fingerprint(volume), files);
  succeeded(await done(mcp, "project.up", { projectId }));
  assert.equal(await sql(ORDERS), good);

  // The same while it runs.
  succeeded(await done(mcp, "project.backup", { projectId }));
  await sql("delete from orders where id % 2 = 0; create table newer ()");
  succeeded(await done(mcp, "project.restore", { projectId }));
  assert.deepEqual([await sql(ORDERS), await sql("select to_regclass('newer')")], [good, ""]);

  succeeded(await done(mcp, "project.move", { projectId, to: "edge" }));
  assert.equal(await sql(ORDERS, EDGE), good);
});
