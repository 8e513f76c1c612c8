name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
        script: [test, "test:long"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # The runner is not root and cannot be asked, so `npm test` would only print this command.
      # Chrome comes with the runner.
      - run: sudo apt-get update && sudo apt-get install -y tmux nats-server openssh-server gh bubblewrap socat git-crypt python3-venv
      # Ubuntu otherwise denies bubblewrap the user namespace that Claude Code's sandbox runs in.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run ${{ matrix.script }}

  # This job has not been run yet.
  macos:
    runs-on: macos-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      # Chrome and sshd come with the runner.
      - run: brew install tmux nats-server gh git-crypt
      - run: npm test
