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
  ARCANE_TEST_URL: http://127.0.0.1:3552
  DOCKER_HOST: unix:///var/run/docker.sock
  LAB_REGISTRY: 127.0.0.1:5000

jobs:
  arcane:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { tag: v2.17.3, major: 2 }
          - { tag: v3.0.1, major: 3 }
          - { tag: latest, major: 3 }
    env:
      ARCANE_IMAGE: ghcr.io/getarcaneapp/manager:${{ matrix.tag }}
      MAJOR: ${{ matrix.major }}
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
          settings=(LISTEN=127.0.0.1 "APP_URL=$ARCANE_TEST_URL" "ADMIN_STATIC_API_KEY=$key")
          # Arcane 3 gives its variables a prefix, and does not start with an old name.
          if [[ $MAJOR == 2 ]]; then
            settings+=(ANALYTICS_DISABLED=true UPDATE_CHECK_DISABLED=true)
            settings+=("ENCRYPTION_KEY=$(openssl rand -hex 16)" "JWT_SECRET=$(openssl rand -hex 32)")
          else
            settings+=(ANALYTICS_ENABLED=false UPDATE_CHECK_ENABLED=false)
            settings+=("ENCRYPTION_KEY=$(openssl rand -hex 32)")
            settings=("${settings[@]/#/ARCANE_}")
          fi
          docker run --detach --name arcane --network host --cgroupns host \
            --volume /var/run/docker.sock:/var/run/docker.sock \
            --volume /app/data --volume /builds \
            --env PUID=0 --env PGID=0 "${settings[@]/#/--env=}" \
            "$ARCANE_IMAGE"
          curl --fail --retry 60 --retry-delay 2 --retry-all-errors "$ARCANE_TEST_URL/api/version"

      - name: Check the set-up, and say how much of this Arcane the catalog covers
        run: ARCANE_URL="$ARCANE_TEST_URL" ARCANE_API_KEY="$ARCANE_TEST_API_KEY" deno task start doctor

      - name: Hold the catalog to this Arcane's API document
        if: ${{ !cancelled() && steps.arcane.outcome == 'success' }}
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
