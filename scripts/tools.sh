# shellcheck shell=bash
# Finds the tools that the page and the packages need beyond Rust, or installs them in the user's cache. Source it from the root.

wasm_target=wasm32-unknown-unknown
tools=${XDG_CACHE_HOME:-$HOME/.cache}/flipwise-tools
target_folder=${CARGO_TARGET_DIR:-$PWD/target}

# Usage: from_conda WHAT_IS_MISSING FOLDER PACKAGE... It prints the folder of the programs.
from_conda() {
  local missing=$1 folder=$tools/$2
  shift 2
  if [ ! -d "$folder/bin" ]; then
    command -v micromamba >/dev/null || { echo "error: install $missing, or micromamba to fetch it" >&2; return 1; }
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" >&2 || return 1
  fi
  echo "$folder/bin"
}

need_node() {
  local is_recent='const [a, b] = process.versions.node.split("."); process.exit(a > 21 || (a == 20 && b > 18) ? 0 : 1)'
  if ! node -e "$is_recent" 2>/dev/null; then
    PATH=$(from_conda "Node.js 20.19 or later" node nodejs):$PATH
  fi
}

need_node_modules() {
  need_node
  if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
    (cd web && npm ci --no-audit --no-fund)
  fi
}

need_chromium() {
  if [ -z "${CHROMIUM:-}" ] && ! command -v chromium chromium-browser google-chrome >/dev/null; then
    local as_root
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    command -v apt-get >/dev/null || { echo "error: install Chromium, or set CHROMIUM to its path" >&2; return 1; }
    $as_root apt-get update --quiet
    $as_root apt-get install --quiet --yes chromium
  fi
}

# Puts a Python first on the path that has the linter, the type checker and all that the tests import.
need_python() {
  if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    PATH=$(from_conda "Python 3.11 or later, with venv" python python):$PATH
  fi
  [ -x "$tools/venv/bin/pip" ] || python3 -m venv "$tools/venv"
  PATH=$tools/venv/bin:$PATH
  pip install --quiet --disable-pip-version-check --requirement packages/python/requirements.txt
}

# Builds what is asked for as WebAssembly, into a folder of its own, since it may take another compiler. The packages
# and the flags are always the same, so that the page, the package and the checks share one build of the engine.
build_wasm() {
  # The paths of this machine would otherwise be in the page, in the messages of panics.
  local remap="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates --remap-path-prefix=$PWD=."
  local path=$PATH
  if [ ! -d "$(rustc --print sysroot)/lib/rustlib/$wasm_target" ] && ! rustup target add "$wasm_target" 2>/dev/null; then
    path=$(from_conda "Rust's $wasm_target target" rust-1.96 rust=1.96.0 "rust-std-$wasm_target=1.96.0"):$PATH
  fi
  PATH=$path RUSTFLAGS="-C target-feature=+simd128 $remap" cargo build --locked --profile web \
    --package flipwise-web --package flipwise-javascript --package flipwise-report \
    --target "$wasm_target" --target-dir "$target_folder/wasm" "$@"
}

# Builds the program and the examples just as `cargo test --workspace` does, so that after it nothing is left to do.
build_native() {
  cargo build --quiet --locked --workspace --bins --examples
}

# Runs wasm-bindgen, which must have the very version of its crate.
bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  local root=$tools/wasm-bindgen-$version
  if [ ! -x "$root/bin/wasm-bindgen" ]; then
    cargo install --debug --config profile.dev.debug=false --no-default-features --bin wasm-bindgen \
      --root "$root" "wasm-bindgen-cli@$version"
  fi
  "$root/bin/wasm-bindgen" "$@"
}

# Usage: bind_wasm CRATE FOLDER. It builds the crate, and leaves engine.js and engine_bg.wasm in the folder.
bind_wasm() {
  build_wasm --lib
  bindgen --target web --remove-producers-section --omit-default-module-path --out-dir "$2" --out-name engine \
    "$target_folder/wasm/$wasm_target/web/$1.wasm"
  # Functions with like names have like code, and compress better side by side. That takes a sixteenth off the size.
  web/node_modules/.bin/wasm-opt --duplicate-function-elimination --coalesce-locals --reorder-locals \
    --reorder-functions-by-name --strip-debug "$2/engine_bg.wasm" --output "$2/engine_bg.wasm"
}
