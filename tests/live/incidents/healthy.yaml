# Model-written projects that work, each with something that a careless rule would blame.
- name: ok-plain
  services: { web: { command: web, ports: ["127.0.0.2:8301:8080"] } }
- name: ok-five
  env: "PW=fake-five-password-1\n"
  services:
    proxy: {
      command: web,
      ports: ["127.0.0.2:8302:8080"],
      environment: { UPSTREAM: "http://api:8080" },
    }
    api:
      command: web
      depends_on: [db, cache]
      environment: { DATABASE_URL: "postgres://app:${PW}@db/app", REDIS_HOST: cache }
    worker: { environment: { DB_HOST: db, DB_USER: app, DB_PASSWORD: "${PW}" } }
    db: {
      command: httpd -f -p 5432,
      environment: { POSTGRES_USER: app, POSTGRES_PASSWORD: "${PW}" },
    }
    cache: { command: httpd -f -p 6379, expose: [6379] }
- name: ok-browser
  services:
    ui:
      command: web
      environment: {
        NEXT_PUBLIC_API_URL: "http://localhost:8303",
        API_URL: "http://localhost:8303",
      }
    api:
      command: web
      ports: ["127.0.0.2:8303:8080"]
      environment: { BASE_URL: "http://localhost:8303", HOST: 0.0.0.0 }
- name: ok-pod
  services:
    db: { command: httpd -f -p 5432, expose: [5432] }
    app: { network_mode: "service:db", environment: { DB_HOST: localhost, DB_PORT: 5432 } }
- name: ok-optional
  services: {
    app: { environment: { EXTRA: "${EXTRA_OPTS}", LEVEL: "${LEVEL:-info}", RAW: "$$HOME" } },
  }
- name: ok-init
  services:
    migrate: { run: "echo done" }
    seed: { run: "echo seeded" }
    app: {
      depends_on: {
        migrate: { condition: service_completed_successfully },
        seed: { condition: service_started },
      },
    }
- name: ok-profile
  services:
    app: { environment: { MAIL_HOST: mailpit } }
    mailpit: { profiles: [dev], ports: ["127.0.0.2:8080:8025"] }
- name: ok-stopped
  after: [docker stop -t 1 ok-stopped-app-1 ok-stopped-db-1]
  services:
    app: { command: sleep 9999, mem_limit: 64m, depends_on: [db], environment: { DB_HOST: db } }
    db: { command: sleep 9999, mem_limit: 64m, restart: unless-stopped }
- name: ok-recovered
  services:
    app:
      environment: { DB_HOST: db }
      run: 'echo "getaddrinfo ENOTFOUND db"; echo "connect ECONNREFUSED 172.20.0.2:5432"; echo "connected"; exec idle'
    db: { command: httpd -f -p 5432 }
- name: ok-nginx
  files: { conf.d/site.conf: "a\n", nginx.conf: "b\n" }
  services:
    web:
      volumes: [
        "./conf.d:/etc/nginx/conf.d:ro",
        "./nginx.conf:/etc/nginx/nginx.conf:ro",
        "./cache:/cache",
      ]
      run: 'echo "10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)"; exec idle'
- name: ok-protocols
  services:
    tcp: { command: web, ports: ["127.0.0.2:8304:8080"] }
    udp: { ports: ["127.0.0.2:8304:53/udp"] }
    other: { command: web, ports: ["127.0.0.3:8304:8080"] }
- name: ok-users
  services:
    app: { environment: { DB_HOST: db, DB_USER: app, DB_PASSWORD: fake-users-app-1 } }
    db: { command: httpd -f -p 3306, environment: { MYSQL_ROOT_PASSWORD: fake-users-root-2 } }
- name: ok-aliases
  services:
    app: {
      links: ["store:legacy"],
      environment: { A_HOST: database, B_HOST: legacy, C_HOST: ok-store, D_HOST: nas },
      extra_hosts: ["nas:192.0.2.9"],
    }
    store: { container_name: ok-store, networks: { default: { aliases: [database] } } }
- name: ok-envfile
  env: "DB_HOST=db\nDB_PORT=5432\nREDIS_HOST=127.0.0.1\nMAIL_HOST=mailhog\n"
  services:
    edge: { env_file: .env, networks: [front] }
    app: { env_file: .env, networks: [front, back] }
    db: { env_file: .env, command: httpd -f -p 5432, networks: [back] }
  top: { networks: { front: {}, back: {} } }
- name: ok-external
  before: [
    docker network create ok-shared,
    docker run -d --name ok-central --network ok-shared $IMAGE httpd -f -p 5432,
  ]
  services: {
    app: { networks: [shared], environment: { DB_HOST: ok-central, SMTP_HOST: smtp.example.com } },
  }
  top: { networks: { shared: { external: true, name: ok-shared }, unused: { external: true } } }
- name: ok-replicas
  services: {
    web: { command: web, deploy: { replicas: 3 }, ports: ["127.0.0.2::8080"] },
    off: { deploy: { replicas: 0 } },
  }
- name: ok-checked
  services:
    web: { command: web, healthcheck: { test: "wget -qO- http://127.0.0.1:8080/", interval: 1s } }
    app: { depends_on: { web: { condition: service_healthy } } }
- name: ok-locked
  services:
    app: {
      read_only: true,
      user: "1000",
      tmpfs: [/tmp],
      mem_limit: 32m,
      run: 'echo "chown: /run: Operation not permitted"; echo "ready to accept connections"; exec idle',
    }
- name: ok-access-log
  services:
    web:
      run: 'while true; do echo "192.0.2.7 - - \"GET /wiki/No space left on device HTTP/1.1\" 200 512"; echo "INFO user bob: permission denied for /admin"; echo "WARN login failed for user eve: invalid password"; sleep 1; done'
- name: ok-other-port
  services:
    app: { environment: { DB_HOST: db, DB_PORT: 5433 } }
    db: { command: httpd -f -p 5433, expose: [5432] }
- name: ok-host
  services:
    app: { network_mode: host, environment: { DB_HOST: 127.0.0.1, DB_PORT: 8305 } }
    db: { command: httpd -f -p 5432, ports: ["127.0.0.1:8305:5432"] }
- name: ok-restarted
  after: [docker restart ok-restarted-app-1]
  services:
    app:
      restart: always
      run: '[ -f /seen ] && exec idle; touch /seen; echo "open /data/x: permission denied"; exit 1'
- name: ok-second-try
  before: [docker run -d --name ok-squatter -p 127.0.0.2:8306:8080 $IMAGE web]
  after: [docker rm -f ok-squatter, docker start ok-second-try-web-1]
  services: { web: { command: web, ports: ["127.0.0.2:8306:8080"] } }
- name: ok-undeployed
  deploy: false
  files: { app.conf: "a\n" }
  services:
    app: { depends_on: [db], environment: { DB_HOST: db }, volumes: ["./app.conf:/etc/app.conf"] }
    db: {}
