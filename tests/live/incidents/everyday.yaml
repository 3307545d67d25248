# Model-written without sight of the rules, in the words of real programs. See stage.ts.
- name: jellyfin
  cause: port_taken
  shows: ["8596", emby]
  before: ["docker run -d --name emby -p 8596:8080 $IMAGE web"]
  env: "HTTP_PORT=8596\n"
  services:
    server:
      command: web
      ports: [{ target: 8080, published: "${HTTP_PORT:-8096}", host_ip: 127.0.0.2 }]
- name: adguard
  cause: port_taken
  shows: ["8553"]
  before: ["docker run -d --name stub --network host $IMAGE httpd -f -p 8553"]
  services: { filter: { command: web, ports: ["8553:8080"] } }
- name: homebridge
  cause: port_taken
  shows: ["8581"]
  before: ["docker run -d --name old-bridge --network host $IMAGE httpd -f -p 8581"]
  services:
    bridge:
      network_mode: host
      restart: unless-stopped
      run: "httpd -p 8581 2>/dev/null && exec idle; echo 'Error: listen EADDRINUSE: address already in use :::8581'; exit 1"
- name: scaled
  cause: port_taken
  shows: ["8561"]
  services: { api: { command: web, deploy: { replicas: 2 }, ports: ["127.0.0.2:8561:8080"] } }
- name: paperless
  cause: network_missing
  shows: [edge-proxy, edge_proxy]
  before: ["docker network create edge_proxy"]
  env: "PROXY_NETWORK=edge-proxy\n"
  services: { web: { command: web, networks: [default, outside] }, broker: {} }
  top: { networks: { outside: { external: true, name: "${PROXY_NETWORK}" } } }
- name: kuma
  cause: network_missing
  shows: [kuma_default]
  container: kuma-app-1
  services: { app: {} }
  after: [
    "docker stop kuma-app-1",
    "docker network rm kuma_default",
    "docker start kuma-app-1 || true",
  ]
- name: immich
  cause: image_missing
  shows: ["v1\\.999"]
  env: "VERSION=v1.999\n"
  services: { server: { image: "127.0.0.1:5000/shop/web:${VERSION:-latest}" }, redis: {} }
- name: offgrid
  cause: image_missing
  shows: ["local/tool"]
  services: { tool: { image: "local/tool:dev", pull_policy: never } }
- name: celery
  cause: bad_command
  shows: [celery]
  container: celery-worker-1
  services: { web: { command: web }, worker: { restart: always, run: "celery -A app worker" } }
- name: entry
  cause: bad_command
  shows: ["start\\.sh"]
  container: entry-app-1
  files: { start.sh: "#!/bin/bash\nexec idle\n" }
  prepare: ["chmod +x start.sh"]
  services: { app: { entrypoint: /start.sh, command: [], volumes: ["./start.sh:/start.sh:ro"] } }
- name: npmstart
  cause: bad_command
  shows: [serve]
  services:
    app:
      restart: on-failure
      entrypoint: [
        sh,
        -c,
        "echo 'npm error Missing script: \"serve\"'; echo 'npm error'; echo 'npm error To see a list of scripts, run:'; echo 'npm error   npm run'; exit 1",
      ]
      command: [npm, run, serve]
- name: elastic
  cause: out_of_memory
  shows: ["12 ?Mi?B", "(?i)likely"]
  container: elastic-node-1
  services:
    node:
      restart: unless-stopped
      memswap_limit: 12m
      deploy: { resources: { limits: { memory: 12M } } }
      run: "sleep 1; exec tail /dev/zero"
- name: bundler
  cause: out_of_memory
  shows: ["(?i)heap"]
  failsForEver: true
  services:
    app:
      environment: { NODE_OPTIONS: --max-old-space-size=64 }
      run: "echo '<--- Last few GCs --->'; echo 'FATAL ERROR: Ineffective mark-compacts near heap limit Allocation failed - JavaScript heap out of memory'; for i in 1 2 3 4 5 6 7 8 9; do echo \" $$i: 0xb7b3e0 node::Abort() [node]\"; done; exit 134"
- name: wal
  cause: disk_full
  shows: ["/var/lib/postgresql"]
  services:
    api:
      depends_on: [db]
      environment: { PGHOST: db }
      run: "while true; do echo 'psycopg.OperationalError: connection failed: FATAL:  the database system is in recovery mode'; sleep 2; done"
    db:
      restart: always
      tmpfs: ["/var/lib/postgresql/data:size=64k"]
      run: "head -c 200000 /dev/zero >/var/lib/postgresql/data/wal 2>/dev/null && exec idle; echo 'PANIC:  could not write to file \"pg_wal/xlogtemp.31\": No space left on device'; echo 'LOG:  startup process (PID 31) was terminated by signal 6: Aborted'; echo 'LOG:  database system is shut down'; exit 1"
- name: sqlite
  cause: disk_full
  shows: ["(?i)disk is full"]
  container: sqlite-app-1
  services:
    app:
      volumes: ["config:/config"]
      run: "while true; do echo '{\"level\":\"error\",\"msg\":\"saving state\",\"error\":\"database or disk is full (13)\"}'; sleep 1; done"
  top: { volumes: { config: {} } }
- name: nginxro
  cause: read_only
  shows: ["/var/cache/nginx", read_only]
  services:
    web:
      read_only: true
      restart: always
      run: "mkdir -p /var/cache/nginx/client_temp 2>/dev/null && exec idle; echo 'nginx: [emerg] mkdir() \"/var/cache/nginx/client_temp\" failed (30: Read-only file system)'; exit 1"
- name: n8n
  cause: read_only
  shows: ["/home/node/\\.n8n"]
  container: n8n-app-1
  files: { state/keep: "" }
  services:
    app:
      volumes: [{ type: bind, source: ./state, target: /home/node/.n8n, read_only: true }]
      run: "touch /home/node/.n8n/config 2>/dev/null && exec idle; echo \"Error: EROFS: read-only file system, open '/home/node/.n8n/config'\"; echo '    at Object.openSync (node:fs:573:18)'; exit 1"
- name: dashboards
  cause: permission_denied
  shows: ["472", "/var/lib/grafana"]
  services:
    grafana:
      user: "472"
      restart: unless-stopped
      volumes: ["./data:/var/lib/grafana"]
      run: "mkdir /var/lib/grafana/plugins 2>/dev/null && exec idle; echo \"GF_PATHS_DATA='/var/lib/grafana' is not writable.\"; echo 'You may have issues with file permissions, more information here: docs/migration'; exit 1"
- name: capless
  cause: permission_denied
  shows: ["(?i)cap_drop|capabilit"]
  container: capless-db-1
  services:
    db:
      cap_drop: [ALL]
      volumes: ["data:/data"]
      run: "chown 999 /data && exec idle"
  top: { volumes: { data: {} } }
- name: tomcat
  cause: permission_denied
  shows: ["1001", "/opt/app/logs"]
  services:
    app:
      user: "1001"
      volumes: ["logs:/opt/app/logs"]
      run: "touch /opt/app/logs/app.log 2>/dev/null && exec idle; echo 'Exception in thread \"main\" java.nio.file.AccessDeniedException: /opt/app/logs/app.log'; for i in $$(seq 60); do echo \"\tat org.example.Boot.step$$i(Boot.java:$$i)\"; done; exit 1"
  top: { volumes: { logs: {} } }
- name: mosquitto
  cause: mount_is_folder
  shows: ["mosquitto\\.conf"]
  container: mosquitto-broker-1
  services:
    broker:
      restart: always
      volumes: ["./config/mosquitto.conf:/mosquitto/config/mosquitto.conf"]
      run: "[ -f /mosquitto/config/mosquitto.conf ] && exec idle; echo 'Error: Unable to open config file.'; exit 3"
- name: groups
  cause: mount_is_folder
  shows: ["group"]
  services: { app: { volumes: ["./group:/etc/group:ro"] } }
- name: portcheck
  cause: bad_health_check
  shows: ["3000"]
  container: portcheck-web-1
  services:
    web:
      command: web
      ports: ["127.0.0.2:3000:8080"]
      healthcheck: { test: "wget -q --spider http://127.0.0.1:3000/", interval: 1s, retries: 1 }
- name: pathcheck
  cause: bad_health_check
  shows: ["404", healthz]
  services:
    web:
      command: web
      healthcheck: {
        test: [CMD, wget, -qO-, "http://127.0.0.1:8080/healthz"],
        interval: 1s,
        retries: 1,
      }
- name: slowcheck
  cause: bad_health_check
  shows: ["(?i)timeout|time limit|time-out"]
  services:
    web:
      command: web
      healthcheck: { test: "sleep 1", timeout: 100ms, interval: 1s, retries: 1 }
  after: ["sleep 2"]
- name: migrate
  cause: dependency_down
  shows: [migrations, "already exists"]
  failsForEver: true
  services:
    web: { command: web, depends_on: { migrations: { condition: service_completed_successfully } } }
    migrations: { run: "echo 'ERROR: relation \"users\" already exists'; exit 1" }
- name: nextcloud
  cause: dependency_down
  shows: [mariadb]
  container: nextcloud-app-1
  services:
    app:
      environment: { MYSQL_HOST: mariadb }
      run: "while true; do nc -w 1 mariadb 3306 </dev/null 2>/dev/null || echo 'SQLSTATE[HY000] [2002] php_network_getaddresses: getaddrinfo for mariadb failed: Temporary failure in name resolution'; sleep 1; done"
    mariadb: { command: httpd -f -p 3306 }
  after: ["docker stop nextcloud-mariadb-1", "sleep 2"]
- name: outline
  cause: no_shared_network
  shows: [shared-pg, datastores]
  container: outline-app-1
  hides: [fake-outline-pass-1]
  before: [
    "docker network create datastores",
    "docker run -d --name shared-pg --network datastores $IMAGE httpd -f -p 5432",
  ]
  services:
    app:
      restart: always
      environment: { DATABASE_URL: "postgres://outline:fake-outline-pass-1@shared-pg/outline" }
      run: "nc -w 1 shared-pg 5432 </dev/null 2>/dev/null && exec idle; echo 'SequelizeHostNotFoundError: getaddrinfo ENOTFOUND shared-pg'; exit 1"
- name: fastcgi
  cause: no_shared_network
  shows: [php, public]
  services:
    nginx:
      restart: always
      networks: [public]
      run: "nc -w 1 php 9000 </dev/null 2>/dev/null && exec idle; echo 'nginx: [emerg] host not found in upstream \"php\" in /etc/nginx/conf.d/default.conf:14'; exit 1"
    php: { command: httpd -f -p 9000 }
  top: { networks: { public: {} } }
- name: gitea
  cause: unknown_host
  shows: [GITEA__database__HOST, postgres]
  services:
    server:
      restart: always
      environment: ["GITEA__database__HOST=db:5432"]
      run: "nc -w 1 $${GITEA__database__HOST%:*} 5432 </dev/null 2>/dev/null && exec idle; echo '[E] ORM engine initialization attempt #1/10 failed. Error: dial tcp: lookup db on 127.0.0.11:53: server misbehaving'; exit 1"
    postgres: { command: httpd -f -p 5432, expose: ["5432"] }
- name: rq
  cause: unknown_host
  shows: [reddis, "\\bredis\\b"]
  container: rq-worker-1
  files: { worker.env: "BROKER=redis://reddis:6379/0\n" }
  services:
    worker:
      env_file: worker.env
      run: "case $$BROKER in *//redis:*) exec idle;; esac; echo 'redis.exceptions.ConnectionError: Error -2 connecting to reddis:6379. Name or service not known.'; exit 1"
    redis: { command: httpd -f -p 6379 }
- name: spring
  cause: localhost
  shows: [SPRING_DATASOURCE_URL, mysql]
  services:
    api:
      environment: { SPRING_DATASOURCE_URL: "jdbc:mysql://127.0.0.1:3306/shop?useSSL=false" }
      run: "case $$SPRING_DATASOURCE_URL in *//mysql:*) exec idle;; esac; echo 'com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure'; echo 'The last packet sent successfully to the server was 0 milliseconds ago.'; exit 1"
    mysql: { command: httpd -f -p 3306 }
- name: defaults
  cause: localhost
  shows: ["27017", mongo]
  container: defaults-api-1
  services:
    api:
      restart: always
      run: "echo 'MongooseServerSelectionError: connect ECONNREFUSED ::1:27017, connect ECONNREFUSED 127.0.0.1:27017'; exit 1"
    mongo: { command: httpd -f -p 27017, expose: ["27017"] }
- name: laravel
  cause: localhost
  shows: [DB_HOST, database]
  env: "DB_CONNECTION=mysql\nDB_HOST=localhost\n"
  services:
    app:
      env_file: .env
      run: "[ $$DB_HOST = database ] && exec idle; while true; do echo 'production.ERROR: SQLSTATE[HY000] [2002] No such file or directory (Connection: mysql, SQL: select 1)'; sleep 1; done"
    database: { command: httpd -f -p 3306, expose: ["3306"], environment: { MYSQL_DATABASE: app } }
- name: sidekiq
  cause: wrong_port
  shows: [REDIS_URL, "6379"]
  container: sidekiq-jobs-1
  env: "REDIS_PORT=6390\n"
  services:
    jobs:
      restart: always
      environment: { REDIS_URL: "redis://kv:${REDIS_PORT}/1" }
      run: "case $$REDIS_URL in *:6379/*) exec idle;; esac; echo 'Error connecting to Redis on kv:6390 (Errno::ECONNREFUSED)'; exit 1"
    kv: { command: httpd -f -p 6379, ports: ["127.0.0.2:${REDIS_PORT}:6379"] }
- name: exporter
  cause: wrong_port
  shows: ["18080", "\\b8080"]
  services:
    scraper:
      entrypoint: [sh, -c, "while true; do wget -q -O /dev/null $${0#*=}; sleep 1; done"]
      command: ["--target=http://web:18080/"]
    web: { command: web, ports: ["127.0.0.2:18080:8080"] }
- name: qbit
  cause: stale_network
  shows: [gluetun]
  container: qbit-client-1
  services: { gluetun: {}, client: { network_mode: "service:gluetun" } }
  after: ["sleep 1", "docker restart qbit-gluetun-1"]
- name: plausible
  cause: variable_unset
  shows: [SECRET_KEY_BASE]
  services:
    app:
      restart: always
      environment: [SECRET_KEY_BASE, BASE_URL=http://stats.example.com]
      run: "[ -n \"$$SECRET_KEY_BASE\" ] && exec idle; echo '** (RuntimeError) SECRET_KEY_BASE configuration option is required'; exit 1"
- name: django
  cause: variable_unset
  shows: [ALLOWED_HOSTS]
  container: django-web-1
  env: "ALLOWED_HOSTS=example.com\n"
  services:
    web:
      run: "[ -n \"$$ALLOWED_HOSTS\" ] && exec idle; echo 'Traceback (most recent call last):'; echo '  File \"<frozen os>\", line 714, in __getitem__'; echo \"KeyError: 'ALLOWED_HOSTS'\"; exit 1"
- name: tagless
  cause: variable_unset
  shows: [APP_TAG]
  services: { app: { image: "127.0.0.1:5000/lab/busybox:${APP_TAG}" } }
- name: ghost
  cause: secrets_differ
  shows: [database__connection__password, MYSQL_ROOT_PASSWORD]
  hides: [fake-ghost-one-71, fake-ghost-two-72]
  failsForEver: true
  services:
    blog:
      restart: always
      environment:
        database__connection__host: store
        database__connection__user: root
        database__connection__password: fake-ghost-one-71
      run: "echo \"ER_ACCESS_DENIED_ERROR: Access denied for user 'root'@'172.20.0.3' (using password: YES)\"; exit 2"
    store:
      command: httpd -f -p 3306
      environment: {
        MYSQL_ROOT_PASSWORD: fake-ghost-two-72,
        MYSQL_PASSWORD: fake-ghost-one-71,
        MYSQL_USER: ghost,
      }
- name: broker
  cause: secrets_differ
  shows: [AMQP_URL, RABBITMQ_DEFAULT_PASS]
  container: broker-consumer-1
  hides: [fake-rabbit-one-73, fake-rabbit-two-74]
  failsForEver: true
  services:
    consumer:
      restart: always
      environment: { AMQP_URL: "amqp://app:fake-rabbit-one-73@mq:5672/" }
      run: "echo 'pika.exceptions.ProbableAuthenticationError: (403) ACCESS_REFUSED - Login was refused using authentication mechanism PLAIN'; exit 1"
    mq:
      command: httpd -f -p 5672
      environment: { RABBITMQ_DEFAULT_USER: app, RABBITMQ_DEFAULT_PASS: fake-rabbit-two-74 }
- name: retagged
  cause: not_applied
  shows: ["lab/api:1"]
  container: retagged-app-1
  services: { app: {} }
  after: ["sed -i 's|lab/busybox:1|lab/api:1|' compose.yaml"]
- name: remounted
  cause: not_applied
  shows: ["/media"]
  files: { films/keep: "", shows/keep: "" }
  services: { app: { volumes: ["./films:/media"] } }
  after: ["sed -i 's|./films|./shows|' compose.yaml", "docker restart remounted-app-1"]
- name: envedit
  cause: not_applied
  shows: [LOG_LEVEL]
  files: { app.env: "LOG_LEVEL=info\n" }
  services: { app: { env_file: [app.env] } }
  after: ["echo LOG_LEVEL=debug >app.env"]
- name: raspberry
  cause: wrong_platform
  shows: ["(?i)exec format"]
  container: raspberry-app-1
  prepare: [
    "cp /bin/busybox server && printf '\\267' | dd of=server bs=1 seek=18 conv=notrunc",
    "tar -c server | docker import --platform linux/arm64 --change 'CMD [\"/server\"]' - local/pi:1",
  ]
  services: { app: { image: "local/pi:1", restart: always } }
- name: leftover
  cause: unfinished_change
  shows: ["leftover-app-1"]
  services: { app: {} }
  after: [
    "docker stop leftover-app-1",
    "docker create --name 0123456789ab_leftover-app-1 -l com.docker.compose.project=leftover -l com.docker.compose.service=app -l com.docker.compose.container-number=1 -l com.docker.compose.oneoff=False -l com.docker.compose.config-hash=0 -l com.docker.compose.replace=app-1 $IMAGE",
  ]
- name: solo-memory
  cause: out_of_memory
  shows: ["10 ?Mi?B"]
  container: solo-hog
  before: ["docker run -d --name solo-hog -m 10m --memory-swap 10m $IMAGE tail /dev/zero"]
