name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  DENO_VERSION: 2.9.6

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  # Each executable is built on the system that it is for, so that it can be started there.
  build:
    needs: checks
    strategy:
      matrix:
        include:
          - { target: linux-amd64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: macos-amd64, runner: macos-15-intel }
          - { target: macos-arm64, runner: macos-15 }
          - { target: windows-amd64, runner: windows-2025, suffix: .exe }
          - { target: windows-arm64, runner: windows-11-arm, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      EXECUTABLE: release/arcane-mcp-${{ matrix.target }}${{ matrix.suffix }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@22d081ff2d3a40755e97629de92e3bcbfa7cf2ed # v2.0.5
        with:
          deno-version: ${{ env.DENO_VERSION }}
      # Its temporary folder lies behind a link, and Deno grants paths as they are spelt.
      - name: Resolve the temporary folder
        if: runner.os == 'macOS'
        run: echo "TMPDIR=$(cd "$TMPDIR" && pwd -P)" >>"$GITHUB_ENV"
      - name: Compile it, and speak MCP to it over stdio and with --http
        run: deno task compile
      - name: Test it against a server, with and without TLS
        run: TEST_EXECUTABLE="$EXECUTABLE" deno test -A --no-check tests/cli/program_test.ts
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: executable-${{ matrix.target }}
          path: ${{ env.EXECUTABLE }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@22d081ff2d3a40755e97629de92e3bcbfa7cf2ed # v2.0.5
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: executable-*
          path: release
          merge-multiple: true

      - name: Add the bundles, the npm package, server.json and the checksums
        run: scripts/package_release.sh "$GITHUB_REPOSITORY" "${GITHUB_REF_NAME#v}"

      - name: Build the container image, and speak MCP to it
        run: |
          docker build --file deploy/Dockerfile --tag arcane-mcp:candidate .
          deno task smoke docker run --interactive --rm arcane-mcp:candidate

      - name: Push the container image
        id: image
        env:
          TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          version="${GITHUB_REF_NAME#v}"
          tags=(--tag "$image:$version")
          if [[ $version != *-* ]]; then tags+=(--tag "$image:latest"); fi
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker buildx create --use
          docker buildx build --file deploy/Dockerfile --platform linux/amd64,linux/arm64 \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --label "io.modelcontextprotocol.server.name=$(jq -r .name release/server.json)" \
            --metadata-file "$RUNNER_TEMP/image.json" "${tags[@]}" --push .
          digest=$(jq -r '."containerimage.digest"' "$RUNNER_TEMP/image.json")
          printf 'name=%s\ndigest=%s\n' "$image" "$digest" >>"$GITHUB_OUTPUT"

      - uses: actions/attest-build-provenance@a2bbfa25375fe432b6a289bc6b6cd05ecd0c4c32 # v4.1.0
        with:
          subject-name: ${{ steps.image.outputs.name }}
          subject-digest: ${{ steps.image.outputs.digest }}
          push-to-registry: true
      - uses: actions/attest-build-provenance@a2bbfa25375fe432b6a289bc6b6cd05ecd0c4c32 # v4.1.0
        with:
          subject-path: release/*

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: >-
          gh release create "$GITHUB_REF_NAME" release/*
          --verify-tag --generate-notes --prerelease="$PRERELEASE"
