#!/bin/bash
# Builds the npm package, lints it, and tests the packed package in Node, Vite and Chromium.
set -euo pipefail
. .ci/lib.sh

need_apt chromium
# The tests compare the package with the command.
cargo test --locked --no-run
# Built before the toolchain may change, so that it is compiled once.
cargo build --locked --package xtask
export XTASK=$PWD/target/debug/xtask

package=crates/federball-web
npm ci --silent --prefix "$package"
npm ci --silent --prefix benchmarks/npm

(use_wasm_rust && npm run --silent --prefix "$package" build)
npm run --silent --prefix "$package" lint
npm test --silent --prefix "$package"
node benchmarks/npm/run.js --quick
