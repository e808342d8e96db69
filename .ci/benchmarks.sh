#!/usr/bin/env bash
# Lints and tests the benchmarks and the validation command, and runs a scrap of every row on every engine. It judges no speed.
set -euo pipefail
. .ci/lib.sh
need_apt mesa-vulkan-drivers libvulkan1
cd benchmarks

cargo fmt --check -p bench -p bench-gpu -p bench-peers -p bench-protocol
# Clippy in the compiler's place lints and builds at once, so that the peers are compiled only once.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo build --workspace
cargo test --workspace
target/debug/bench --smoke
target/debug/bench-gpu --smoke
target/debug/validate --smoke
