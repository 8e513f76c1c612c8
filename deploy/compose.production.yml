# ROOMS_USERS=you@example.com ROOMS_HOME="$HOME" docker compose -f deploy/compose.production.yml up -d --build
name: rooms

services:
  rooms:
    build:
      context: .
      args:
        ROOMS_UID: ${ROOMS_UID:-1000}
        ROOMS_GID: ${ROOMS_GID:-1000}
        ROOMS_HOME: ${ROOMS_HOME:?Set ROOMS_HOME to your home folder}
    command: ["rooms", "serve", "--port", "${ROOMS_PORT:-8788}"]
    environment:
      ROOMS_USERS: ${ROOMS_USERS:?Set ROOMS_USERS to your Tailscale login}
    # Tailscale's login header counts from loopback only, and a published port is not loopback.
    network_mode: host
    # At the same path, since records and worktrees hold absolute paths.
    volumes:
      - type: bind
        source: ${ROOMS_HOME}
        target: ${ROOMS_HOME}
    working_dir: ${ROOMS_HOME}
    # Reaps the processes that agents leave behind.
    init: true
    restart: unless-stopped
    mem_limit: ${ROOMS_MEM_LIMIT:-0}
    cpus: ${ROOMS_CPUS:-0}
