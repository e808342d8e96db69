#!/usr/bin/env bash
# Holds the Rust API of the published libraries to that of the last release. It needs that commit in the history.
set -euo pipefail
release=f65f673
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Rustdoc's JSON is unstable. Only rustdoc is told to allow it, as cargo would build the dependencies anew.
printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc -Z unstable-options --output-format json "$@"\n' >"$scratch/rustdoc"
chmod +x "$scratch/rustdoc"
export RUSTDOC=$scratch/rustdoc CARGO_TARGET_DIR=$PWD/target

# Describes the workspace in one folder into another. For the whole workspace, clippy has checked the dependencies.
describe() {
  rm -rf target/doc
  cargo doc --quiet --locked --no-deps --lib --workspace --manifest-path "$1/Cargo.toml"
  mkdir "$2"
  mv target/doc/federball{,_draw,_gpu,_io,_playground}.json "$2"
}

mkdir "$scratch/source"
git archive "$release" | tar -x -C "$scratch/source"
describe "$scratch/source" "$scratch/released"
describe . "$scratch/current"
python3 .ci/api.py "$scratch/released" "$scratch/current"
