#!/usr/bin/env bash
# Outside the checkout: runs the manual's commands and Rust programs, and installs the command from git and from the
# crates that `cargo package` makes. The install from git sees only what is committed.
set -euo pipefail
. .ci/lib.sh
need_apt mesa-vulkan-drivers libvulkan1
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Sharing the checkout's target folder and profile spares compiling any dependency again.
export CARGO_TARGET_DIR=$root/target
quickly=(--quiet --config profile.dev.debug=false)
for crate in federball federball-draw; do quickly+=(--config "profile.dev.package.$crate.opt-level=0"); done

# Prints the code blocks of one language in some pages of the manual.
blocks() {
  (cd "$root" && awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "${@:2}")
}

# Installs the command, and holds its results to those of the checkout's own.
install_and_run() {
  cargo install "${quickly[@]}" --locked --debug --force --root "$scratch" "$@"
  bin/federball "${job[@]}" --state installed.csv --out installed.png
  cmp installed.csv reference.csv
  cmp installed.png reference.png
}

need_command
# A copy, since the installs build into the same place.
install -D "$FEDERBALL" "$scratch/own/federball"
# Cargo would take what it built from one commit's git checkout for that of the next, so it must forget these builds.
forget_builds() {
  find "$root/target/debug/.fingerprint" -maxdepth 1 -name 'federball*' -newer "$scratch/own" -exec rm -r {} +
}
trap 'forget_builds; rm -rf "$scratch"' EXIT
cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch" \
  --package=federball{,-backend,-cli,-draw,-gpu,-io,-playground}
cd "$scratch"
job=(run newtons-cradle --frames 5 --size 160x90)
own/federball "${job[@]}" --state reference.csv --out reference.png

echo "-- the manual's commands ($SECONDS s)"
blocks sh README.md docs/command.md | grep '^federball ' | PATH=$scratch/own:$PATH bash -ex

echo "-- from git, without the playground and the GPU ($SECONDS s)"
install_and_run --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" --no-default-features federball-cli

echo "-- from the packaged crates ($SECONDS s)"
# They find each other through a patch, as they would through the registry.
mkdir -p .cargo federball/crates
echo '[patch.crates-io]' >.cargo/config.toml
for archive in package/*.crate; do
  name=$(basename "${archive%-*}")
  folder=federball/crates/$name
  mkdir "$folder"
  tar -xzf "$archive" -C "$folder" --strip-components 1
  ls "$folder"/{README.md,LICENSE-MIT,LICENSE-APACHE} >/dev/null
  echo "$name.path = '$folder'" >>.cargo/config.toml
done
cargo update --quiet --workspace --manifest-path federball/crates/federball-cli/Cargo.toml
install_and_run --path federball/crates/federball-cli

echo "-- the manual's Rust programs, on those crates ($SECONDS s)"
mkdir -p programs/src/bin
cd programs
cp "$root/Cargo.lock" .
{
  printf '[package]\nname = "programs"\nedition = "2024"\n'
  blocks toml docs/rust.md
} >Cargo.toml
awk '/^```/ { file = $0 == "```rust" ? "src/bin/line" NR ".rs" : ""; next } file { print >file }' "$root"/docs/{rust,gpu}.md
cargo add --quiet --offline --path ../federball/crates/federball-gpu
for program in src/bin/*.rs; do cargo run "${quickly[@]}" --bin "$(basename "$program" .rs)" >/dev/null; done

echo "-- nothing compiles C or needs a system library ($SECONDS s)"
# A build script that did either would tell cargo to link the result.
if grep -H '^cargo::\?rustc-link-\(lib\|search\)' "$root"/target/debug/build/*/output | grep -v '/pyo3\|lib=dl$'; then
  exit 1
fi
