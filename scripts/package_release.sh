#!/usr/bin/env bash
# Completes release/, which holds the six executables: a Claude Desktop bundle for each, the npm
# package, server.json and the checksums.
#
# Usage: scripts/package_release.sh OWNER/REPOSITORY VERSION
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$1
version=$2

if [[ $version != "$(jq -r .version package.json)" ]]; then
  echo "package.json does not have the version $version. Correct it, or the tag." >&2
  exit 1
fi

fill_in() {
  sed -e "s|ghcr.io/OWNER/REPOSITORY|ghcr.io/${repository,,}|" \
    -e "s|OWNER/REPOSITORY|$repository|" \
    -e "s|OWNER|${repository%/*}|" \
    -e "s|VERSION|$version|" "$1"
}

# An .mcpb file is a ZIP archive with a manifest.
bundle() {
  local target=$1 platform=$2 suffix=${3:-} folder
  folder=$(mktemp -d)
  # A file loses its mode on the way between the jobs of a workflow.
  chmod 755 "release/arcane-mcp-$target$suffix"
  cp "release/arcane-mcp-$target$suffix" "$folder/arcane-mcp$suffix"
  fill_in manifest.json | jq --arg platform "$platform" --arg suffix "$suffix" '
    .compatibility.platforms = [$platform]
    | .server.entry_point += $suffix
    | .server.mcp_config.command += $suffix' >"$folder/manifest.json"
  zip --quiet --junk-paths "release/arcane-mcp-$target.mcpb" "$folder"/*
  rm -r "$folder"
}

bundle linux-amd64 linux
bundle linux-arm64 linux
bundle macos-amd64 darwin
bundle macos-arm64 darwin
bundle windows-amd64 win32 .exe
bundle windows-arm64 win32 .exe
npm pack --silent --pack-destination release
fill_in server.json >release/server.json
(cd release && sha256sum arcane-mcp-* server.json >SHA256SUMS)
