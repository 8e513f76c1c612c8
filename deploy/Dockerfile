# Runs `rooms serve`. Node, Claude Code and rooms come from your home folder, which
# compose.production.yml mounts, so updating them needs no new image.
FROM debian:bookworm-slim

RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client procps tmux \
  && rm -rf /var/lib/apt/lists/*

ARG ROOMS_UID=1000
ARG ROOMS_GID=1000
ARG ROOMS_HOME=/home/rooms

# git and ssh look their user up by id.
RUN groupadd --non-unique --gid "$ROOMS_GID" rooms \
  && useradd --non-unique --no-create-home --no-log-init --shell /bin/bash \
    --uid "$ROOMS_UID" --gid "$ROOMS_GID" --home-dir "$ROOMS_HOME" rooms

USER rooms
ENV HOME="$ROOMS_HOME" \
  LANG=C.UTF-8 \
  PATH="$ROOMS_HOME/.local/bin:$ROOMS_HOME/.local/node/bin:$PATH"

CMD ["rooms", "serve"]
