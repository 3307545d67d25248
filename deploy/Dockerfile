# Build from the repository's root, after `deno task compile`:
#   docker build -f deploy/Dockerfile -t arcane-mcp .
# The base only has to supply glibc.
ARG BASE=gcr.io/distroless/cc-debian12:nonroot
FROM ${BASE}

ARG TARGETARCH
COPY release/arcane-mcp-linux-${TARGETARCH} /usr/local/bin/arcane-mcp

USER 65532:65532
EXPOSE 8765
ENTRYPOINT ["/usr/local/bin/arcane-mcp"]
CMD ["--http", "0.0.0.0:8765"]
