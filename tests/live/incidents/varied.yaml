# Model-written, before the rules were. See tests/live/incidents/stage.ts for the keys.
- name: grafana
  cause: port_taken
  shows: ["8201", "metrics-old"]
  before: ["docker run -d --name metrics-old -p 8201:8080 $IMAGE web"]
  env: "HTTP_PORT=8201\n"
  services:
    ui: { command: web, ports: [{ target: 8080, published: "${HTTP_PORT}", host_ip: 127.0.0.2 }] }
- name: twins
  cause: port_taken
  shows: ["8202", "admin", "front"]
  services:
    front: { command: web, ports: ["127.0.0.2:8202:8080"] }
    admin: { command: web, ports: ["127.0.0.2:8202:8080"] }
- name: mirror
  cause: port_taken
  shows: ["8203"]
  before: ["docker run -d --name mirror-daemon --network host $IMAGE httpd -f -p 8203"]
  services:
    web: { command: web, ports: ["8203:8080"] }
- name: sidecar
  cause: port_taken
  shows: ["9090"]
  services:
    main: { command: httpd -f -p 9090 }
    exporter:
      network_mode: service:main
      restart: always
      run: 'sleep 1; echo "Error: listen EADDRINUSE: address already in use :::9090"; exit 1'
- name: landing
  cause: network_missing
  shows: [edge-public]
  env: "EDGE=edge-public\n"
  services:
    web: { command: web, networks: [edge, default] }
  top: { networks: { edge: { external: true, name: "${EDGE}" } } }
- name: recipes
  cause: network_missing
  shows: [traefik-net, traefik_net]
  before: [docker network create traefik_net]
  services:
    web: { command: web }
  top: { networks: { default: { external: true, name: traefik-net } } }
- name: invoices
  cause: image_missing
  shows: ["busybox:1\\.1"]
  services:
    db: {}
    api: { image: "$IMAGE.1" }
- name: homemade
  cause: image_missing
  shows: ["homemade/app:dev"]
  services:
    app: { image: "homemade/app:dev", pull_policy: never }
- name: cron
  cause: bad_command
  shows: [supercronic]
  services:
    jobs: { command: [supercronic, /etc/crontab] }
- name: importer
  cause: bad_command
  shows: [pyhton]
  services:
    job: { restart: on-failure, run: "echo importing; pyhton import.py" }
- name: scripted
  cause: bad_command
  shows: ["start\\.sh"]
  files: { start.sh: "#!/bin/sh\nexec idle\n" }
  services:
    app: { entrypoint: [/app/start.sh], volumes: ["./start.sh:/app/start.sh"] }
- name: windows
  cause: bad_command
  shows: ["run\\.sh"]
  files: { run.sh: "#!/bin/sh\r\nexec idle\r\n" }
  prepare: [chmod +x run.sh]
  services:
    app: { restart: always, entrypoint: [/run.sh], volumes: ["./run.sh:/run.sh:ro"] }
- name: search
  cause: out_of_memory
  shows: ["12(\\.0)? ?Mi?B", "(?i)likely"]
  services:
    engine:
      restart: unless-stopped
      deploy: { resources: { limits: { memory: 12M } } }
      memswap_limit: 12M
      run: "echo loading; x=a; while true; do x=$$x$$x; done"
- name: builder
  cause: out_of_memory
  shows: [heap]
  services:
    node:
      restart: always
      run: 'echo "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"; echo " 1: 0xb7b3e0 node::Abort() [node]"; exit 134'
- name: recorder
  cause: disk_full
  shows: [/spool]
  services:
    app:
      restart: always
      tmpfs: ["/spool:size=64k"]
      run: "dd if=/dev/zero of=/spool/clip bs=1k count=900"
- name: ledger
  cause: disk_full
  shows: [ledger_pg]
  services:
    api: { depends_on: [pg], environment: { PGHOST: pg } }
    pg:
      volumes: ["pg:/var/lib/postgresql/data"]
      run: 'echo "PANIC:  could not write to file \"/var/lib/postgresql/data/pg_wal/xlogtemp.31\": No space left on device"; echo "LOG:  database system is shut down"; exit 1'
  top: { volumes: { pg: {} } }
- name: gallery
  cause: disk_full
  shows: [ENOSPC]
  services:
    app: {
      run: 'while true; do echo "{\"level\":50,\"code\":\"ENOSPC\",\"msg\":\"upload failed\"}"; sleep 1; done',
    }
- name: hardened
  cause: read_only
  shows: [read_only, /tmp]
  services:
    app: { restart: always, read_only: true, run: "echo 1 >/tmp/app.pid && exec idle" }
- name: vault
  cause: read_only
  shows: [vault_store, /store]
  services:
    app:
      restart: always
      volumes: ["store:/store:ro"]
      run: 'touch /store/a 2>/dev/null && exec idle; echo "OSError: [Errno 30] Read-only file system: ''/store/db.sqlite3''"; exit 1'
  top: { volumes: { store: {} } }
- name: media
  cause: permission_denied
  shows: ["911", config]
  files: { config/settings.xml: "<a/>\n" }
  services:
    app:
      restart: always
      user: "911"
      volumes: ["./config:/config"]
      run: 'touch /config/x 2>/dev/null && exec idle; echo "Exception in thread \"main\" java.nio.file.AccessDeniedException: /config/logs"; echo "  at java.base/sun.nio.fs.UnixException.translateToIOException(UnixException.java:90)"; exit 1'
- name: cms
  cause: permission_denied
  shows: ["33", cms_uploads]
  services:
    php:
      user: "33:33"
      volumes: ["uploads:/var/www/uploads"]
      run: 'while true; do echo "PHP Warning:  file_put_contents(/var/www/uploads/a.jpg): Failed to open stream: Permission denied in /var/www/up.php on line 9"; sleep 1; done'
  top: { volumes: { uploads: {} } }
- name: prom
  cause: mount_is_folder
  shows: ["prometheus\\.yml", "(?i)folder"]
  files: { conf/prometheus.yaml: "a: 1\n" }
  services:
    server:
      restart: always
      volumes: ["./conf/prometheus.yml:/etc/prometheus/prometheus.yml:ro"]
      run: '[ -f /etc/prometheus/prometheus.yml ] && exec idle; echo "Error loading config"; exit 2'
- name: accounts
  cause: mount_is_folder
  shows: [passwd]
  services:
    app: { volumes: ["./passwd:/etc/group"] }
- name: docs
  cause: bad_health_check
  shows: ["8080", "\\b80\\b"]
  services:
    web:
      command: web
      healthcheck: { test: "wget -qO- http://127.0.0.1:80/ || exit 1", interval: 1s, retries: 1 }
- name: gated
  cause: bad_health_check
  shows: [pg_isready]
  services:
    db:
      command: httpd -f -p 5432
      healthcheck: { test: [CMD-SHELL, pg_isready -U app], interval: 1s, retries: 1 }
    app: { depends_on: { db: { condition: service_healthy } } }
- name: pinger
  cause: bad_health_check
  shows: ["404", healthz]
  services:
    web:
      command: web
      healthcheck:
        {
          test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/healthz"],
          interval: 1s,
          retries: 1,
        }
- name: forum
  cause: dependency_down
  shows: [mysql]
  after: [docker stop forum-mysql-1]
  services:
    php:
      environment: { FORUM_DB_HOST: "mysql:3306" }
      run: 'while true; do nc -w 1 mysql 3306 </dev/null 2>/dev/null || echo "SQLSTATE[HY000] [2002] php_network_getaddresses: getaddrinfo for mysql failed: Name or service not known"; sleep 1; done'
    mysql: { run: "httpd -p 3306; exec idle" }
- name: erp
  cause: dependency_down
  shows: [migrate, "0042"]
  services:
    migrate: { run: 'echo "migration 0042 failed: column exists"; exit 3' }
    app: { depends_on: { migrate: { condition: service_completed_successfully } } }
- name: ingress
  cause: no_shared_network
  shows: [backend, ingress_inner]
  services:
    nginx:
      restart: always
      run: 'echo "nginx: [emerg] host not found in upstream \"backend:3000\" in /etc/nginx/conf.d/default.conf:7"; exit 1'
    backend: { command: httpd -f -p 3000, networks: [inner] }
  top: { networks: { inner: {} } }
- name: tracker
  cause: no_shared_network
  shows: [central-pg, central]
  before:
    - docker network create central
    - docker run -d --name central-pg --network central $IMAGE httpd -f -p 5432
  services:
    app:
      restart: always
      environment: { SPRING_DATASOURCE_URL: "jdbc:postgresql://central-pg:5432/tracker" }
      run: 'echo "Application run failed"; exit 1'
- name: chat
  cause: unknown_host
  shows: [REDIS_URL, "\\bcache\\b"]
  services:
    app:
      restart: always
      environment: ["REDIS_URL=redis://redis:6379/0"]
      run: 'h=$${REDIS_URL#*//}; nc -w 1 $${h%:*} 6379 </dev/null 2>/dev/null && exec idle; echo "redis.exceptions.ConnectionError: Error -2 connecting to redis:6379. Name or service not known."; exit 1'
    cache: { command: httpd -f -p 6379, expose: [6379] }
- name: billing
  cause: unknown_host
  shows: [postgress, "\\bpostgres\\b"]
  env: "DB_HOST=postgress\n"
  services:
    app:
      restart: always
      environment: { DB_HOST: "${DB_HOST}" }
      run: "nc -w 1 $$DB_HOST 5432 </dev/null 2>/dev/null && exec idle; exit 1"
    postgres: { command: httpd -f -p 5432 }
- name: llm
  cause: unknown_host
  shows: [host.docker.internal, host-gateway]
  services:
    ui:
      environment: { OLLAMA_BASE_URL: "http://host.docker.internal:11434" }
      run: 'while true; do echo "ERROR dial tcp: lookup host.docker.internal on 127.0.0.11:53: no such host"; sleep 1; done'
- name: queue
  cause: localhost
  shows: [BROKER_HOST, rabbit]
  services:
    worker:
      restart: always
      environment: { BROKER_HOST: 127.0.0.1, BROKER_PORT: 5672 }
      run: 'nc -w 1 $$BROKER_HOST 5672 </dev/null 2>/dev/null && exec idle; echo "worker stopped"; exit 1'
    rabbit: { command: httpd -f -p 5672, expose: [5672] }
- name: sessions
  cause: localhost
  shows: ["6379", redis]
  services:
    api: {
      run: 'while true; do echo "[ioredis] Unhandled error event: Error: connect ECONNREFUSED ::1:6379"; sleep 1; done',
    }
    redis: { command: httpd -f -p 6379 }
- name: preview
  cause: localhost
  shows: ["127\\.0\\.0\\.1", "0\\.0\\.0\\.0"]
  services:
    web: { command: "httpd -f -p 127.0.0.1:8000", ports: ["127.0.0.2:8204:8000"] }
- name: orders
  cause: wrong_port
  shows: [DATABASE_URL, "\\b3306"]
  hides: [fake-orders-password-7]
  env: "DATABASE_URL=mysql://orders:fake-orders-password-7@maria:13306/orders\n"
  services:
    api:
      restart: always
      env_file: .env
      run: 'echo "ERROR 2002 (HY000): Can''t connect to server on ''maria'' (115)"; exit 1'
    maria: { command: httpd -f -p 3306, ports: ["127.0.0.2:13306:3306"] }
- name: proxy
  cause: wrong_port
  shows: ["8080", "3000"]
  services:
    edge:
      command: [
        sh,
        -c,
        "while true; do wget -qO- $$0 2>&1 >/dev/null; sleep 1; done",
        "http://site:3000",
      ]
    site: { command: web }
- name: wallabag
  cause: wrong_port
  shows: ["8080", "\\b80\\b"]
  services:
    web: { command: web, ports: ["127.0.0.2:8205:80"] }
- name: arr
  cause: stale_network
  shows: [gluetun, "(?i)restart"]
  after: [sleep 2, docker restart arr-gluetun-1]
  services:
    gluetun: {}
    sonarr: { network_mode: "service:gluetun" }
- name: relinked
  cause: stale_network
  shows: [relinked_lan]
  before: [docker network create relinked_lan]
  after:
    - docker stop relinked-app-1
    - docker network rm relinked_lan
    - docker network create relinked_lan
    - docker start relinked-app-1 || true
  services:
    app: { networks: [relinked_lan] }
  top: { networks: { relinked_lan: { external: true } } }
- name: auth
  cause: variable_unset
  shows: [JWT_SECRET]
  hides: [fake-jwt-secret-value-9]
  env: "JWT_SECRET=fake-jwt-secret-value-9\n"
  services:
    api:
      restart: always
      run: 'echo "Traceback (most recent call last):"; echo "KeyError: ''JWT_SECRET''"; exit 1'
- name: pgonly
  cause: variable_unset
  shows: [DB_PASS]
  services:
    db:
      restart: always
      environment: ["POSTGRES_PASSWORD=$DB_PASS"]
      run: 'echo "Error: Database is uninitialized and superuser password is not specified."; exit 1'
- name: strict
  cause: variable_unset
  shows: [DOMAIN]
  env: "DOMAIN=a.example\n"
  after: [docker rm -f strict-web-1, "echo OTHER=1 >.env"]
  services:
    web: { environment: { SITE: "${DOMAIN:?set the domain}" } }
- name: press
  cause: secrets_differ
  shows: [WORDPRESS_DB_PASSWORD, MYSQL_PASSWORD]
  hides: [fake-press-one-11, fake-press-two-22, fake-press-root-33]
  services:
    wordpress:
      environment:
        { WORDPRESS_DB_HOST: db, WORDPRESS_DB_USER: wp, WORDPRESS_DB_PASSWORD: fake-press-one-11 }
      run: 'while true; do echo "PHP Warning: mysqli_real_connect(): (HY000/1045): Access denied for user ''wp''@''172.19.0.3'' (using password: YES)"; sleep 1; done'
    db:
      command: httpd -f -p 3306
      environment:
        {
          MYSQL_USER: wp,
          MYSQL_PASSWORD: fake-press-two-22,
          MYSQL_ROOT_PASSWORD: fake-press-root-33,
        }
- name: jobs
  cause: secrets_differ
  shows: [QUEUE_URL, requirepass]
  hides: [fake-jobs-one-11, fake-jobs-two-22]
  services:
    worker:
      restart: always
      environment: { QUEUE_URL: "redis://:fake-jobs-one-11@redis:6379" }
      run: 'echo "ReplyError: WRONGPASS invalid username-password pair or user is disabled."; exit 1'
    redis: { command: [sh, -c, "httpd -f -p 6379", --requirepass, fake-jobs-two-22] }
- name: rotated
  cause: secrets_differ
  shows: [rotated_pg, "(?i)likely"]
  hides: [fake-rotated-new-1]
  env: "PW=fake-rotated-new-1\n"
  services:
    app:
      restart: always
      environment: { DB_HOST: db, DB_PASS: "${PW}" }
      run: 'echo "pq: password authentication failed for user \"postgres\""; exit 1'
    db:
      command: httpd -f -p 5432
      environment: { POSTGRES_PASSWORD: "${PW}" }
      volumes: ["pg:/var/lib/postgresql/data"]
  top: { volumes: { pg: {} } }
- name: moved
  cause: not_applied
  shows: ["8207", "project\\.up"]
  after: ["sed -i s/8206/8207/ compose.yaml"]
  services:
    web: { command: web, ports: ["127.0.0.2:8206:8080"] }
- name: mended
  cause: not_applied
  shows: [DB_HOST]
  env: "DB_HOST=localhost\n"
  after: ["echo DB_HOST=db >.env"]
  services:
    app:
      restart: always
      environment: { DB_HOST: "${DB_HOST}" }
      run: 'nc -w 1 $$DB_HOST 5432 </dev/null 2>/dev/null && exec idle; echo "connect ECONNREFUSED 127.0.0.1:5432"; exit 1'
    db: { command: httpd -f -p 5432, expose: [5432] }
- name: sensor
  cause: wrong_platform
  shows: [arm64, "amd64|x86_64"]
  before:
    - |
        d=$(mktemp -d) && cd $d
        printf '\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\2\0\267\0' >agent && chmod +x agent && tar -cf layer.tar agent
        echo '{"architecture":"arm64","os":"linux","config":{"Cmd":["/agent"]},"rootfs":{"type":"layers","diff_ids":["sha256:'$(sha256sum layer.tar | cut -c-64)'"]}}' >config.json
        echo '[{"Config":"config.json","RepoTags":["lab/sensor:arm"],"Layers":["layer.tar"]}]' >manifest.json
        tar -c . | docker load && rm -r $d
  services:
    agent: { image: "lab/sensor:arm", restart: always, pull_policy: never }
- name: halfway
  cause: unfinished_change
  shows: [halfway-web-1]
  after: [
    docker stop halfway-web-1,
    docker rename halfway-web-1 halfway-web-1-arcane-redeploy-1798559238,
  ]
  services:
    web: { command: web }
- name: lone-bridge
  container: lone-app
  cause: no_shared_network
  shows: [lone-db, bridge]
  before:
    - docker run -d --name lone-db $IMAGE httpd -f -p 5432
    - docker run -d --name lone-app --restart always -e DB_HOST=lone-db $IMAGE sh -c 'echo "could not translate host name \"lone-db\" to address"; exit 1'
- name: lone-command
  container: lone-typo
  cause: bad_command
  shows: [ngnix]
  before: [docker run -d --name lone-typo $IMAGE ngnix || true]
- name: lone-volume
  container: lone-ro
  cause: read_only
  shows: [lone_data]
  before: ["docker run -d --name lone-ro -v lone_data:/data:ro $IMAGE mkdir /data/cache"]
- name: listener
  says: The listener dies at once.
  cause: bad_command
  shows: [invalid option]
  services:
    app: { command: [nc, -lk, -p, "5432"] }
