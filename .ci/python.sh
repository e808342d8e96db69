#!/usr/bin/env bash
# Lints the Python package, builds its wheel, and tests that wheel in a fresh environment outside the checkout.
set -euo pipefail
. .ci/lib.sh
root=$PWD
package=$root/crates/federball-py
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

need_apt mesa-vulkan-drivers libvulkan1
python3 -m venv "$scratch/environment"
export PATH="$scratch/environment/bin:$PATH" PYTHONPYCACHEPREFIX=$scratch/bytecode CI=1
pip install --quiet --disable-pip-version-check --no-compile -r "$package/requirements-dev.txt"

# The development profile optimises the engine, and shares its build with `cargo test`.
maturin build --manifest-path "$package/Cargo.toml" --profile dev --out "$scratch"
pip install --quiet --disable-pip-version-check "$scratch"/federball-*-abi3-*.whl
need_command

ruff format --config "$package/pyproject.toml" --check "$package" benchmarks/python
ruff check --config "$package/pyproject.toml" "$package" benchmarks/python
mypy --config-file "$package/pyproject.toml" "$package/python/federball" "$package/examples" benchmarks/python

cd "$scratch"
python -m mypy.stubtest federball._core
pytest --quiet -p no:cacheprovider "$package/tests"
python "$root/benchmarks/python/pit.py" --balls 100 --frames 10
