#!/usr/bin/env bash
# Builds the playground, and drives it in Chromium and in a window.
set -euo pipefail
. .ci/lib.sh

need_apt chromium xvfb xauth xdotool imagemagick mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6

# This builds the command as the tests do, so that nothing is compiled twice.
cargo test --locked --no-run
xvfb-run -a -s '-screen 0 1280x800x24' crates/federball-playground/e2e/window.sh target/debug/federball

# Built before the toolchain may change, so that it is compiled once.
cargo build --locked --package xtask
use_wasm_rust
cargo clippy --locked --no-deps --package federball-playground \
  --profile playground --target wasm32-unknown-unknown -- -D warnings

exec 3< <(exec target/debug/xtask serve 0)
server=$!
trap 'kill "$server"' EXIT
PLAYGROUND_URL=$(grep -o -m 1 'http://[^ ]*' <&3)
export PLAYGROUND_URL

cd crates/federball-playground
npm ci --no-audit --no-fund
npx eslint .
npx tsc
node --test --test-concurrency=1 --test-reporter=spec e2e/*.test.js
