# BROKER_PASSWORD=… BROKER_BIND=<this machine's private address> docker compose -f deploy/broker.compose.yml up -d
name: rooms-broker

services:
  nats:
    image: nats:2-alpine
    command: ["--config", "/etc/nats/rooms.conf", "--store_dir", "/data"]
    environment:
      BROKER_PASSWORD: '"${BROKER_PASSWORD:?Set BROKER_PASSWORD, for example to the output of openssl rand -hex 16}"'
    ports:
      - "${BROKER_BIND:-127.0.0.1}:${BROKER_PORT:-4222}:4222"
    volumes:
      - ./broker.conf:/etc/nats/rooms.conf:ro
      - data:/data
    restart: unless-stopped

volumes:
  data:
