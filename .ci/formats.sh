#!/usr/bin/env bash
# Reads the command's exports with pandas, ASE, meshio, Pillow and ffmpeg, and checks the lean builds of federball-io.
set -euo pipefail
. .ci/lib.sh
readers=crates/federball-cli/tests/readers
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

command -v ffmpeg >/dev/null || need_apt ffmpeg
python3 -m venv "$scratch"
export PATH="$scratch/bin:$PATH" PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true
pip install --quiet --disable-pip-version-check --no-compile -r "$readers/requirements.txt"
ruff format --config "$readers/ruff.toml" --check "$readers" .ci
ruff check --config "$readers/ruff.toml" "$readers" .ci

for features in "" files export; do
  cargo clippy --quiet --no-deps --package federball-io --no-default-features --features "$features" -- -D warnings
done
need_command
pytest --quiet -p no:cacheprovider "$readers"
