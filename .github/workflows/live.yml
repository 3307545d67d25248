name: Live

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  DENO_VERSION: 2.9.6
  ARCANE_IMAGE: ghcr.io/getarcaneapp/manager:latest
  ARCANE_TEST_URL: http://127.0.0.1:3552
  DOCKER_HOST: unix:///var/run/docker.sock
  LAB_REGISTRY: 127.0.0.1:5000

jobs:
  latest-arcane:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@22d081ff2d3a40755e97629de92e3bcbfa7cf2ed # v2.0.5
        with:
          deno-version: ${{ env.DENO_VERSION }}

      - name: Make a swarm, and a registry that holds BusyBox
        run: |
          docker swarm init --advertise-addr 127.0.0.1 >/dev/null
          docker run --detach --name registry --publish "$LAB_REGISTRY:5000" registry:3
          curl --fail --retry 30 --retry-delay 1 --retry-all-errors "http://$LAB_REGISTRY/v2/"
          docker pull busybox:1
          docker tag busybox:1 "$LAB_REGISTRY/lab/busybox:1"
          docker push "$LAB_REGISTRY/lab/busybox:1"

      # On the host's network, because the tests point Arcane at servers of their own on loopback.
      - name: Start Arcane
        id: arcane
        run: |
          key="arc_$(openssl rand -hex 32)"
          echo "::add-mask::$key"
          echo "ARCANE_TEST_API_KEY=$key" >>"$GITHUB_ENV"
          docker run --detach --name arcane --network host --cgroupns host \
            --volume /var/run/docker.sock:/var/run/docker.sock \
            --volume /app/data --volume /builds \
            --env LISTEN=127.0.0.1 --env "APP_URL=$ARCANE_TEST_URL" \
            --env PUID=0 --env PGID=0 \
            --env ANALYTICS_DISABLED=true --env UPDATE_CHECK_DISABLED=true \
            --env "ENCRYPTION_KEY=$(openssl rand -hex 16)" \
            --env "JWT_SECRET=$(openssl rand -hex 32)" \
            --env "ADMIN_STATIC_API_KEY=$key" \
            "$ARCANE_IMAGE"
          curl --fail --retry 60 --retry-delay 2 --retry-all-errors "$ARCANE_TEST_URL/api/version"

      - name: Hold the catalog to this Arcane's API document
        run: |
          deno task api:import "$ARCANE_TEST_URL/api/openapi.json"
          deno task generate
          git diff --exit-code

      # After drift too, and with the catalog that users have.
      - name: Run the live tests
        if: ${{ !cancelled() && steps.arcane.outcome == 'success' }}
        run: |
          git restore .
          deno task test:live

      - name: Show Arcane's log
        if: failure()
        run: docker logs --tail 300 arcane
