#!/usr/bin/env bash
# Lints and tests the benchmark and the validation command, and runs a scrap of every row on all three engines. It judges no speed.
set -euo pipefail
cd benchmarks

cargo fmt --check -p bench -p bench-peers -p bench-protocol
# Clippy in the compiler's place lints and builds at once, so that the peers are compiled only once.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo build --workspace
cargo test --workspace
target/debug/bench --smoke
target/debug/validate --smoke
