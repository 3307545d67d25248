# Model-written projects of five services, by which the requests of a diagnosis are counted.
- name: five-well
  env: "PW=fake-five-password-1\n"
  files: { proxy.conf: "a\n", api.env: "LEVEL=info\n" }
  services:
    proxy: { restart: always, command: web, volumes: ["./proxy.conf:/etc/proxy.conf:ro"] }
    api: {
      restart: always,
      command: web,
      env_file: api.env,
      environment: { DB_HOST: db, DB_PASSWORD: "${PW}" },
    }
    worker: { restart: always, environment: { REDIS_HOST: cache } }
    db: { restart: always, command: httpd -f -p 5432, environment: { POSTGRES_PASSWORD: "${PW}" } }
    cache: { restart: always, command: httpd -f -p 6379 }
- name: five-one-loop
  cause: wrong_port
  files: { proxy.conf: "a\n", api.env: "LEVEL=info\n" }
  services:
    proxy: { restart: always, command: web, volumes: ["./proxy.conf:/etc/proxy.conf:ro"] }
    api:
      restart: always
      env_file: api.env
      environment: { DB_HOST: db, DB_PORT: 5433 }
      run: "sleep 2; nc -w 1 $$DB_HOST $$DB_PORT </dev/null && exec idle; exit 1"
    worker: { restart: always }
    db: { restart: always, command: httpd -f -p 5432 }
    cache: { restart: always, command: httpd -f -p 6379 }
- name: five-all-down
  cause: disk_full
  services:
    proxy: { restart: always, depends_on: [api], run: 'sleep 1; echo "no upstream"; exit 1' }
    api: &client
      restart: always
      environment: { DB_HOST: db }
      run: 'sleep 1; echo "getaddrinfo ENOTFOUND db"; exit 1'
    worker: *client
    cron: *client
    db: { run: 'echo "FATAL: could not write lock file: No space left on device"; exit 1' }
