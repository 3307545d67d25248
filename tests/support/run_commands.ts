/** `docker run` lines in the styles that READMEs use, and what Compose must make of each. @module */

const lines = (...all: string[]) => all.join("\n");

export const RUN_COMMANDS = [
  {
    style: "one plain line",
    command: "docker run -d -p 8080:80 --name web nginx:1.27",
    has: { image: "nginx:1.27", ports: ["8080:80"], container_name: "web" },
  },
  {
    style: "backslashes, and flags with =",
    command: lines(
      "docker run -d \\",
      "  --name=kuma \\",
      "  --restart=always \\",
      "  -v kuma:/app/data \\",
      "  example/kuma:1",
    ),
    has: { container_name: "kuma", restart: "always", volumes: ["kuma:/app/data"] },
    volumes: { kuma: { name: "kuma" } },
  },
  {
    style: "comments in backticks",
    command: lines(
      "docker run -d \\",
      "  -e PUID=1000 \\",
      "  -e TZ=Etc/UTC `#optional` \\",
      "  -p 7359:7359/udp `# discovery` \\",
      "  example/media",
    ),
    has: { environment: { PUID: "1000", TZ: "Etc/UTC" }, ports: ["7359:7359/udp"] },
  },
  {
    style: "a BOM, CRLF and spaces after the backslash",
    command:
      "\uFEFFdocker run \\ \r\n  --cap-add NET_ADMIN --cap-add=SYS_MODULE \\\r\n  --device /dev/net/tun example/vpn\r\n",
    has: { cap_add: ["NET_ADMIN", "SYS_MODULE"], devices: ["/dev/net/tun"] },
  },
  {
    style: "a prompt, sudo and joined short flags",
    command: "$ sudo docker run -dit -p22:22 -u 0:0 -w /srv --rm example/ssh",
    has: { stdin_open: true, tty: true, ports: ["22:22"], user: "0:0", working_dir: "/srv" },
    dropped: ["--rm"],
  },
  {
    style: "a password",
    command: "docker run --name some-postgres -e POSTGRES_PASSWORD=mysecretpassword -d postgres",
    has: { environment: { POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}" } },
  },
  {
    style: "a password in the command",
    command: "docker run -d redis:7 redis-server --requirepass mysecretpassword --save 60 1",
    has: { command: ["redis-server", "--requirepass", "${SECRET}", "--save", "60", "1"] },
  },
  {
    style: "the working folder",
    command: 'docker run -v "$(pwd)"/html:/html:ro -v $PWD/a:/a -v ${PWD}/b:/b -v `pwd`:/c nginx',
    has: { volumes: ["./html:/html:ro", "./a:/a", "./b:/b", ".:/c"] },
  },
  {
    style: "--mount",
    command:
      "docker run --mount type=bind,src=/etc/hosts,dst=/hosts,readonly --mount source=pg,target=/pg img",
    has: {
      volumes: [
        { type: "bind", source: "/etc/hosts", target: "/hosts", read_only: true },
        { type: "volume", source: "pg", target: "/pg" },
      ],
    },
    volumes: { pg: { name: "pg" } },
  },
  {
    style: "the host's network",
    command:
      "docker run --net=host --privileged --pid host -v /:/host:ro,rslave example/exporter --path.rootfs=/host",
    has: { network_mode: "host", privileged: true, pid: "host", command: ["--path.rootfs=/host"] },
  },
  {
    style: "a network made just before",
    command: "docker network create proxy && docker run --network proxy --network-alias api img",
    has: { networks: { proxy: { aliases: ["api"] } } },
    dropped: ["docker network create"],
  },
  {
    style: "labels with backticks and dollars",
    command: lines(
      "docker run \\",
      " -l 'traefik.http.routers.a.rule=Host(`a.example.com`)' \\",
      ` -l "price=\\$5 #1" -e 'PATTERN=^a$' img`,
    ),
    has: {
      labels: { "traefik.http.routers.a.rule": "Host(`a.example.com`)", price: "$$5 #1" },
      environment: { PATTERN: "^a$$" },
    },
  },
  {
    style: "a health check and limits",
    command:
      'docker run --health-cmd="wget -q localhost || exit 1" --health-interval 5s --health-retries=3 -m 512m --cpus 0.5 --shm-size=1g --ulimit nofile=1024:2048 --ulimit memlock=-1 img',
    has: {
      healthcheck: {
        test: ["CMD-SHELL", "wget -q localhost || exit 1"],
        interval: "5s",
        retries: 3,
      },
      mem_limit: "512m",
      cpus: 0.5,
      shm_size: "1g",
      ulimits: { nofile: { soft: 1024, hard: 2048 }, memlock: -1 },
    },
  },
  {
    style: "GPUs",
    command: `docker run -d --gpus '"device=0,1"' --ipc=host -v models:/root/.models example/llm`,
    has: {
      ipc: "host",
      deploy: {
        resources: {
          reservations: {
            devices: [{ driver: "nvidia", device_ids: ["0", "1"], capabilities: ["gpu"] }],
          },
        },
      },
    },
  },
  {
    style: "PowerShell",
    command: lines(
      "docker run -d `",
      "  -p 5000:5000 `",
      "  -v ${PWD}/data:/data `",
      "  example/app",
    ),
    has: { ports: ["5000:5000"], volumes: ["./data:/data"] },
  },
  {
    style: "cmd",
    command: lines("docker run -d ^", "  -v %cd%/data:/data ^", "  --restart no example/app"),
    has: { volumes: ["./data:/data"], restart: "no" },
  },
  {
    style: "the shell's variables and an env file",
    command:
      "docker run --user $(id -u):$(id -g) -e TERM -e MODE=${MODE:-fast} --env-file ./app.env img",
    has: {
      user: "${PUID}:${PGID}",
      environment: { TERM: "${TERM}", MODE: "${MODE:-fast}" },
      env_file: [{ path: "./app.env", required: false }],
    },
  },
  {
    style: "hardening and logging",
    command:
      "podman run --read-only --init --tmpfs /tmp:size=64m --security-opt no-new-privileges --cap-drop ALL --sysctl net.ipv4.ip_forward=1 --log-driver json-file --log-opt max-size=10m --add-host host.docker.internal:host-gateway --dns 10.0.0.1 --stop-timeout 60 --replace -P img",
    has: {
      read_only: true,
      init: true,
      tmpfs: ["/tmp:size=64m"],
      security_opt: ["no-new-privileges"],
      cap_drop: ["ALL"],
      sysctls: { "net.ipv4.ip_forward": "1" },
      logging: { driver: "json-file", options: { "max-size": "10m" } },
      extra_hosts: ["host.docker.internal:host-gateway"],
      dns: ["10.0.0.1"],
      stop_grace_period: "60s",
    },
    dropped: ["--replace", "-P"],
  },
  {
    style: "an entrypoint and a script",
    command:
      `docker container run --entrypoint /bin/sh --link db:database img -c 'echo "$HOME" && sleep 1' > /dev/null 2>&1 &`,
    has: {
      entrypoint: ["/bin/sh"],
      command: ["-c", 'echo "$$HOME" && sleep 1'],
      external_links: ["db:database"],
      network_mode: "bridge",
    },
  },
  {
    style: "a blog's dashes and quotes, a fence, and lost backslashes",
    command: lines(
      "```bash",
      "# start it",
      "docker run -d –name blog",
      "  -e “TITLE=My blog” -e URL=<your-url>",
      "  example/blog:5.10",
      "```",
    ),
    has: {
      image: "example/blog:5.10",
      container_name: "blog",
      environment: { TITLE: "My blog", URL: "<your-url>" },
    },
  },
];
