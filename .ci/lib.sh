# Shared by the scripts in this folder, which source it from the repository root.

# Installs those of the named Debian packages that are missing.
need_apt() {
  local package missing=() sudo=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

# Sets FEDERBALL to the command. `run` has one from its tests; a build with other features would compile the engine again.
need_command() {
  [ -z "${FEDERBALL:-}" ] || return 0
  cargo build --quiet --locked --package federball-cli --no-default-features
  export FEDERBALL=$PWD/target/debug/federball
}

# Makes `cargo` able to build for WebAssembly: as it is, or with conda-forge's toolchain first on PATH.
use_wasm_rust() {
  [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] || return 0
  local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/federball/wasm-rust"
  [ -x "$prefix/bin/cargo" ] ||
    micromamba create -q -y -p "$prefix" -c conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  export PATH="$prefix/bin:$PATH"
}
