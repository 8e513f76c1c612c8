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
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # The runner is not root and cannot be asked, so `npm test` would only print this command.
      # Chrome comes with the runner.
      - run: sudo apt-get update && sudo apt-get install -y tmux nats-server openssh-server
      - run: npm test
