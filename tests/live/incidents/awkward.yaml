# Model-written after the rules were, to find their gaps. See tests/live/incidents/stage.ts.
- name: dns
  cause: port_taken
  shows: ["5353", resolver]
  before: ["docker run -d --name resolver -p 127.0.0.2:5350-5355:5350-5355/udp $IMAGE"]
  services: { pihole: { ports: ["5353:53/udp"] } }
- name: renamed
  cause: port_taken
  shows: ["8401", renamed-old-1]
  after: ["sed -i 's/  old:/  new:/' compose.yaml"]
  services: { old: { command: web, ports: ["127.0.0.2:8401:8080"] } }
- name: nowhere
  cause: image_missing
  shows: ["team/app"]
  services: { app: { image: "127.0.0.1:5000/team/app" }, db: {} }
- name: flags
  cause: bad_command
  shows: [prot]
  services: { web: { restart: always, command: [httpd, -f, --prot, "80"] } }
- name: oneword
  cause: bad_command
  shows: ["httpd -f"]
  services: { web: { command: ["httpd -f -p 80"] } }
- name: daemon
  cause: bad_command
  shows: [httpd]
  services: { web: { restart: always, command: httpd -p 80 } }
- name: leak
  cause: out_of_memory
  shows: ["40 ?Mi?B"]
  services:
    app: {
      restart: always,
      mem_limit: 40m,
      memswap_limit: 40m,
      run: "echo up; sleep 3; x=a; while true; do x=$$x$$x; done",
    }
- name: workers
  cause: out_of_memory
  shows: ["16 ?Mi?B"]
  services:
    app:
      mem_limit: 16m
      memswap_limit: 16m
      run: "while true; do sh -c 'x=a; while true; do x=$$x$$x; done'; sleep 4; done"
- name: aof
  cause: disk_full
  shows: [aof_data]
  services:
    app: {
      environment: { REDIS_HOST: redis },
      run: 'while true; do echo "ReplyError: MISCONF Errors writing to the AOF file"; sleep 1; done',
    }
    redis:
      volumes: ["data:/data"]
      run: 'httpd -p 6379; echo "1:M 04 Jan 2027 10:00:00.000 * Ready to accept connections tcp"; echo "1:M 04 Jan 2027 10:00:01.000 # Error writing to the AOF file: No space left on device"; exec idle'
  top: { volumes: { data: {} } }
- name: tablefull
  cause: disk_full
  shows: [mysql]
  services:
    mysql:
      restart: always
      run: 'echo "2027-01-04T10:00:00.1Z 0 [ERROR] [MY-012640] [InnoDB] Error number 28 means ''No space left on device''"; echo "2027-01-04T10:00:00.2Z 0 [System] [MY-010910] [Server] /usr/sbin/mysqld: Shutdown complete"; exit 1'
- name: quiet-ro
  cause: read_only
  shows: [/srv/state]
  files: { state/keep: "" }
  services:
    app:
      restart: always
      volumes: ["./state:/srv/state:ro"]
      run: 'touch /srv/state/a 2>/dev/null && exec idle; echo "fatal: cannot write /srv/state/db"; exit 1'
- name: golang
  cause: permission_denied
  shows: ["65534", golang_tsdb]
  services:
    prometheus:
      restart: always
      user: "65534"
      volumes: ["tsdb:/prometheus"]
      run: 'echo "ts=2027-01-04T10:00:00Z caller=query_logger.go:91 level=error msg=\"Error opening query log file\" file=/prometheus/queries.active err=\"open /prometheus/queries.active: permission denied\""; echo "panic: Unable to create mmap-ed active query log"; echo "goroutine 1 [running]:"; exit 2'
  top: { volumes: { tsdb: {} } }
- name: relative
  cause: permission_denied
  shows: ["472", relative_store]
  services:
    app:
      restart: always
      user: "472"
      working_dir: /store
      volumes: ["store:/store"]
      run: "mkdir plugins && exec idle"
  top: { volumes: { store: {} } }
- name: caddy
  cause: mount_is_folder
  shows: [Caddyfile]
  services:
    caddy:
      volumes: ["./Caddyfile:/etc/caddy/Caddyfile"]
      run: 'echo "Error: reading config from file: read /etc/caddy/Caddyfile: is a directory"; exit 1'
- name: settings
  cause: mount_is_folder
  shows: ["app-settings"]
  services:
    app: {
      restart: always,
      volumes: ["./app-settings:/app/settings.json"],
      run: 'echo "Error: EISDIR: illegal operation on a directory, read"; exit 1',
    }
- name: hostcheck
  cause: bad_health_check
  shows: ["8402", "8080"]
  services:
    web:
      command: httpd -f -p 8080
      ports: ["127.0.0.2:8402:8080"]
      healthcheck: { test: [CMD, nc, -w, "1", localhost, "8402"], interval: 1s, retries: 1 }
- name: bashcheck
  cause: bad_health_check
  shows: [/bin/bash]
  services:
    web: {
      command: web,
      healthcheck: { test: [CMD, /bin/bash, -c, "true"], interval: 1s, retries: 1 },
    }
- name: chain
  cause: dependency_down
  shows: [store, corrupt]
  services:
    front: { depends_on: [api], run: 'while true; do echo "502 from upstream"; sleep 1; done' }
    api: {
      restart: always,
      environment: { STORE_ADDR: "store:7000" },
      run: 'sleep 1; echo "giving up"; exit 1',
    }
    store: { restart: always, run: 'echo "index is corrupt"; exit 1' }
- name: frozen
  cause: dependency_down
  shows: [paused]
  after: [docker pause frozen-db-1]
  services: { app: { depends_on: [db] }, db: {} }
- name: removed
  cause: dependency_down
  shows: [redis]
  after: [docker rm -f removed-redis-1]
  services:
    app: {
      environment: { CACHE: "redis://redis" },
      run: "while true; do nc -w 1 redis 6379 </dev/null; sleep 1; done",
    }
    redis: { run: "httpd -p 6379; exec idle" }
- name: silent-split
  cause: no_shared_network
  shows: [silent-split_web, silent-split_default]
  services:
    app: {
      networks: [web],
      environment: ["ConnectionStrings__Main=Host=db;Port=5432;Username=app"],
    }
    db: { command: httpd -f -p 5432 }
  top: { networks: { web: {} } }
- name: hostmode
  cause: no_shared_network
  shows: [host, mqtt]
  services:
    hass: {
      network_mode: host,
      restart: always,
      environment: { MQTT_BROKER: mqtt },
      run: 'echo "socket.gaierror: [Errno -3] Try again"; exit 1',
    }
    mqtt: { command: httpd -f -p 1883 }
- name: oddname
  cause: unknown_host
  shows: [database, "\\bdb\\b"]
  services:
    app: {
      restart: always,
      environment: { STORE: database },
      run: "nc -w 1 $$STORE 5432 </dev/null && exec idle; exit 1",
    }
    db: { command: httpd -f -p 5432, expose: [5432] }
- name: javahost
  cause: unknown_host
  shows: [kafka]
  services:
    app:
      restart: always
      command: [
        sh,
        -c,
        'echo "Caused by: java.net.UnknownHostException: kafka: Temporary failure in name resolution"; echo "	... 42 common frames omitted"; exit 1',
      ]
    broker: { command: httpd -f -p 9092 }
- name: pyloop
  cause: localhost
  shows: [POSTGRES_SERVER]
  failsForEver: true
  services:
    api:
      restart: always
      environment: { POSTGRES_SERVER: localhost, POSTGRES_PASSWORD: fake-pyloop-1 }
      run: 'echo "psycopg2.OperationalError: connection to server at \"localhost\" (::1), port 5432 failed: Cannot assign requested address"; echo "	Is the server running on that host and accepting TCP/IP connections?"; exit 1'
    db: { command: httpd -f -p 5432, environment: { POSTGRES_PASSWORD: fake-pyloop-1 } }
- name: upstream
  cause: localhost
  shows: ["3000", app]
  services:
    nginx:
      run: 'while true; do echo "2027/01/04 10:00:00 [error] 29#29: *1 connect() failed (111: Connection refused) while connecting to upstream, client: 192.0.2.1, server: _, request: \"GET / HTTP/1.1\", upstream: \"http://127.0.0.1:3000/\", host: \"a.example:8080\""; sleep 1; done'
    app: { command: httpd -f -p 3000 }
- name: bound
  cause: localhost
  shows: ["127\\.0\\.0\\.1"]
  services:
    client: {
      environment: { API_URL: "http://api:8000" },
      run: "while true; do wget -qO- $$API_URL; sleep 1; done",
    }
    api: {
      run: 'httpd -p 127.0.0.1:8000; echo "INFO:     Uvicorn running on http://127.0.0.1:8000 (Press CTRL+C to quit)"; exec idle',
    }
- name: noport
  cause: wrong_port
  shows: ["8080"]
  services:
    ui: {
      environment: { BACKEND: "http://api/v1" },
      run: "while true; do wget -qO- $$BACKEND; sleep 1; done",
    }
    api: { command: web }
- name: shifted
  cause: wrong_port
  shows: ["6380", "6379"]
  services:
    app: {
      restart: always,
      environment: { REDIS_HOST: redis },
      run: 'nc -w 1 $$REDIS_HOST 6379 </dev/null 2>/dev/null && exec idle; echo "redis: connection pool: failed to dial after 5 attempts"; exit 1',
    }
    redis: { command: httpd -f -p 6380, expose: [6380] }
- name: swapped
  cause: stale_network
  shows: [wg]
  after: [docker rm -f swapped-wg-1]
  services: { wg: {}, qb: { network_mode: "service:wg" } }
- name: dollar
  cause: variable_unset
  shows: [DB_PASSWORD]
  hides: [Xy9tail, fake-dollar]
  services:
    app:
      restart: always
      environment: { DB_HOST: db, DB_PASSWORD: "fake-dollar$Xy9tail" }
      run: 'echo "password authentication failed for user \"postgres\""; exit 1'
    db: { command: httpd -f -p 5432, environment: { POSTGRES_PASSWORD: "fake-dollar$$Xy9tail" } }
- name: lowered
  cause: variable_unset
  shows: [API_BASE, api_base]
  env: "api_base=example\r\n"
  services: {
    app: { restart: always, command: [sh, -c, '[ -n "${API_BASE}" ] && exec idle; exit 1'] },
  }
- name: emptied
  cause: variable_unset
  shows: [SECRET_KEY]
  env: "SECRET_KEY=\n"
  services:
    app:
      restart: always
      environment: { SECRET_KEY: "${SECRET_KEY}" }
      run: 'echo "django.core.exceptions.ImproperlyConfigured: The SECRET_KEY setting must not be empty."; exit 1'
- name: mongo
  cause: secrets_differ
  shows: [MONGO_URL, MONGO_INITDB_ROOT_PASSWORD]
  hides: [fake-mongo-a1, fake-mongo-b2]
  services:
    app:
      restart: always
      environment: { MONGO_URL: "mongodb://root:fake-mongo-a1@store/app?authSource=admin" }
      run: 'echo "MongoServerError: Authentication failed."; echo "    at Connection.onMessage (/app/node_modules/mongodb/lib/cmap/connection.js:202:26)"; exit 1'
    store: {
      command: httpd -f -p 27017,
      environment: { MONGO_INITDB_ROOT_USERNAME: root, MONGO_INITDB_ROOT_PASSWORD: fake-mongo-b2 },
    }
- name: runner
  cause: secrets_differ
  shows: [AGENT_SECRET]
  hides: [fake-runner-a1, fake-runner-b2]
  services:
    agent:
      environment: { CI_SERVER: "server:9000", CI_AGENT_SECRET: fake-runner-a1 }
      run: 'while true; do echo "rpc error: code = Unauthenticated desc = agent could not auth"; sleep 1; done'
    server: {
      command: httpd -f -p 9000,
      environment: { CI_AGENT_SECRET: fake-runner-b2, CI_JWT_SECRET: fake-runner-c3 },
    }
- name: dropped
  cause: not_applied
  shows: [DEBUG]
  after: ["sed -i /DEBUG/d compose.yaml"]
  services: { app: { environment: { DEBUG: "1", MODE: a } } }
- name: grown
  cause: not_applied
  shows: [extra]
  after: ["printf '  extra:\\n    image: $IMAGE\\n' >>compose.yaml"]
  services: { app: {} }
- name: spelt
  cause: not_applied
  shows: [TZ]
  env: "TZ=Europe/Madrid\n"
  services: { app: { environment: { TZ: UTC } } }
- name: asked
  cause: wrong_platform
  shows: [arm64]
  services: { app: { platform: linux/arm64 } }
- name: cutoff
  cause: unfinished_change
  shows: ["project\\.set_env"]
  env: "LEVEL=debug\n"
  files:
    .arcane-mcp/history.json: '{"version":1,"changes":[{"id":"c1","time":"2026-01-04T10:00:00Z","action":"project.set_env","ended":false,"services":{},"files":{".env":{"before":"LEVEL=info\n","after":"LEVEL=debug\n"}}}]}'
  services: { app: {} }
