# arcane-mcp beside Arcane. It holds no credential: each caller's bearer token is their own Arcane
# API key. It speaks plain HTTP, so its port is open to this host only, for a proxy that adds TLS.
services:
  arcane:
    # Arcane 2 has other variable names, and Arcane 3 does not start with them.
    image: ${ARCANE_IMAGE:-ghcr.io/getarcaneapp/manager:v3.0.1}
    restart: unless-stopped
    ports:
      - "3552:3552"
    environment:
      ARCANE_ENCRYPTION_KEY: ${ENCRYPTION_KEY:?set it to the output of openssl rand -hex 32}
    volumes:
      - /var/run/docker.sock:/var/run/docker.sock
      - arcane-data:/app/data

  arcane-mcp:
    image: ${ARCANE_MCP_IMAGE:-arcane-mcp}
    restart: unless-stopped
    depends_on:
      - arcane
    ports:
      - "127.0.0.1:8765:8765"
    environment:
      ARCANE_URL: http://arcane:3552
      ARCANE_MCP_HTTP_AUTH: apikey
      ARCANE_MCP_HTTP_ALLOWED_HOSTS: ${MCP_HOST:-localhost}
      # A proxy on this host reaches the container from the network's gateway.
      ARCANE_MCP_HTTP_TRUSTED_PROXIES: 172.29.87.1
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    stop_grace_period: 30s

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          gateway: 172.29.87.1

volumes:
  arcane-data:
