#!/usr/bin/env bash
# Lints and tests the benchmarks and the validation command, and runs a scrap of every row on every engine. It judges no speed.
# One of the engines is the first release, whose commit must be in the history.
set -euo pipefail
. .ci/lib.sh
need_apt lammps mesa-vulkan-drivers libvulkan1
cd benchmarks

cargo fmt --check -p bench -p bench-engine -p bench-gpu -p bench-peers -p bench-protocol
# Clippy in the compiler's place lints and builds at once, so that the peers are compiled only once.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo build --workspace
cargo test --workspace
target/debug/bench --smoke --against f65f673
target/debug/bench-gpu --smoke
target/debug/validate --smoke
