# Model-written everyday faults. See tests/live/incidents/stage.ts for the keys.
- name: blog
  says: My blog won't start.
  cause: port_taken
  truth: Container old-proxy already publishes host port 8101.
  container: blog-web-1
  shows:
    - "8101"
    - old-proxy
  compose: |
    services:
      web:
        image: $IMAGE
        command: web
        ports: ["127.0.0.2:8101:8080"]
  before:
    - docker run -d --name old-proxy -p 127.0.0.2:8101:8080 $IMAGE web
- name: photos
  says: The photo indexer keeps dying.
  cause: out_of_memory
  truth: It outgrows its memory limit of 8 MiB and is killed.
  container: photos-indexer-1
  shows:
    - "137"
    - 8(\.0)? ?Mi?B
  compose: |
    services:
      indexer:
        image: $IMAGE
        command: [sh, -c, 'echo indexing; sleep 2; x=a; while true; do x=$$x$$x; done']
        mem_limit: 8m
        memswap_limit: 8m
- name: wiki
  says: The wiki can't reach its database.
  cause: no_shared_network
  truth: app is on network front, db only on back.
  container: wiki-app-1
  shows:
    - front
    - back
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        environment: {DB_HOST: db}
        command: [sh, -c, 'nc -w 2 $$DB_HOST 5432 </dev/null 2>/dev/null && exec idle; echo "Error: getaddrinfo EAI_AGAIN $$DB_HOST"; exit 1']
        networks: [front]
      db:
        image: $IMAGE
        command: httpd -f -p 5432
        expose: ["5432"]
        networks: [back]
    networks: {front: {}, back: {}}
- name: notes
  failsForEver: true
  says: Notes says connection refused, but the database is running.
  cause: localhost
  truth: DATABASE_URL names localhost, which is the app's own container; the database is at db.
  container: notes-app-1
  shows:
    - DATABASE_URL
    - \bdb\b
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        environment: {DATABASE_URL: "postgres://notes:${DB_PASSWORD}@localhost:5432/notes"}
        command: [sh, -c, 'nc -w 2 localhost 5432 </dev/null 2>/dev/null && exec idle; echo "dial tcp 127.0.0.1:5432: connect: connection refused"; exit 1']
      db:
        image: $IMAGE
        command: httpd -f -p 5432
        expose: ["5432"]
  env: |
    DB_PASSWORD=fake-notes-password-41
  hides:
    - fake-notes-password-41
- name: tasks
  says: Tasks can't connect since I moved the database's port.
  cause: wrong_port
  truth: DB_PORT is the published host port 15432; inside the network db listens on 5432.
  container: tasks-app-1
  shows:
    - DB_PORT
    - \b5432
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        environment: {DB_HOST: db, DB_PORT: "15432"}
        command: [sh, -c, 'nc -w 2 $$DB_HOST $$DB_PORT </dev/null 2>/dev/null && exec idle; echo "could not connect to server: Connection refused"; exit 1']
      db:
        image: $IMAGE
        command: httpd -f -p 5432
        ports: ["127.0.0.2:15432:5432"]
- name: mailer
  says: The mailer crashes at start.
  cause: variable_unset
  truth: Compose uses SMTP_HOST, and .env spells it SMPT_HOST, so it is blank.
  container: mailer-app-1
  shows:
    - SMTP_HOST
    - SMPT_HOST
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        environment: {RELAY: "${SMTP_HOST}"}
        command: [sh, -c, '[ -n "$$RELAY" ] && exec idle; echo "panic: invalid address"; exit 2']
  env: |
    SMPT_HOST=mail.example.com
- name: clock
  says: I changed the time zone and restarted, and nothing changed.
  cause: not_applied
  truth: ".env says Europe/Madrid, and the container still has UTC: it must be recreated."
  container: clock-app-1
  shows:
    - TZ
    - project\.up
  compose: |
    services:
      app:
        image: $IMAGE
        environment: {TZ: "${TZ}"}
  env: |
    TZ=UTC
  after:
    - echo TZ=Europe/Madrid >.env
    - docker restart clock-app-1
- name: crm
  failsForEver: true
  says: The CRM can't log in to its database.
  cause: secrets_differ
  truth: app's DB_PASSWORD and db's POSTGRES_PASSWORD hold different values.
  container: crm-app-1
  shows:
    - POSTGRES_PASSWORD
    - DB_PASSWORD
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        environment: {DB_HOST: db, DB_USER: crm, DB_PASSWORD: "${APP_DB_PASSWORD}"}
        command: [sh, -c, 'echo "FATAL: password authentication failed for user \"crm\""; exit 1']
      db:
        image: $IMAGE
        environment: {POSTGRES_USER: crm, POSTGRES_PASSWORD: "${DB_PASSWORD}"}
        command: httpd -f -p 5432
  env: |
    APP_DB_PASSWORD=fake-crm-password-51
    DB_PASSWORD=fake-crm-password-52
  hides:
    - fake-crm-password-51
    - fake-crm-password-52
- name: feeds
  says: The feed reader shows errors.
  cause: dependency_down
  truth: cache has exited (its append-only file is damaged), and app depends on it.
  container: feeds-app-1
  shows:
    - cache
    - append only file
  compose: |
    services:
      app:
        image: $IMAGE
        depends_on: [cache]
        environment: {REDIS_URL: "redis://cache:6379"}
        command: [sh, -c, 'while true; do nc -w 1 cache 6379 </dev/null 2>/dev/null || echo "WARN request failed, retrying"; sleep 3; done']
        stop_grace_period: 1s
      cache:
        image: $IMAGE
        command: [sh, -c, 'sleep 2; echo "Bad file format reading the append only file"; exit 1']
- name: uploads
  says: Uploads fails since I set a user.
  cause: permission_denied
  truth: It runs as user 1000, and its volume at /data belongs to root.
  container: uploads-app-1
  shows:
    - "1000"
    - uploads_files
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        user: "1000:1000"
        command: [sh, -c, 'touch /data/.lock && exec idle']
        volumes: ["files:/data"]
    volumes: {files: {}}
- name: gateway
  says: The gateway says it can't read its configuration.
  cause: mount_is_folder
  truth: gateway.conf did not exist, so Docker made a folder of that name; the file is gateway.cfg.
  container: gateway-app-1
  shows:
    - gateway\.conf
    - (?i)folder|directory
  compose: |
    services:
      app:
        image: $IMAGE
        restart: always
        command: [sh, -c, 'cat /etc/gateway.conf && exec idle']
        volumes: ["./gateway.conf:/etc/gateway.conf"]
  files:
    gateway.cfg: |
      listen 80
- name: status
  says: The status page works, but shows as unhealthy.
  cause: bad_health_check
  truth: The check runs curl, which the image lacks.
  container: status-web-1
  shows:
    - curl
  compose: |
    services:
      web:
        image: $IMAGE
        command: web
        healthcheck: {test: [CMD, curl, -f, "http://127.0.0.1:8080"], interval: 2s, retries: 1}
- name: torrent
  says: Downloads have had no network since the VPN container was updated.
  cause: stale_network
  truth: It shares the network of a vpn container that has been replaced; it must be recreated.
  container: torrent-client-1
  shows:
    - (?i)network
    - (?i)gone|no longer|replaced|removed
  compose: |
    services:
      client:
        image: $IMAGE
        network_mode: container:vpn
  before:
    - docker run -d --name vpn $IMAGE
  after:
    - docker rm -f vpn
    - docker run -d --name vpn $IMAGE
- name: site
  says: The site won't deploy on this host.
  cause: network_missing
  truth: It needs the external network proxy_net, which does not exist.
  container: site-web-1
  shows:
    - proxy_net
  compose: |
    services:
      web:
        image: $IMAGE
        command: web
        networks: [proxy_net]
    networks: {proxy_net: {external: true}}
