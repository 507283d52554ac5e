# Finds or installs the compilers and command-line tools. Each need_* function does nothing if its tool is there.

WASM_TARGET=wasm32-unknown-unknown
CONDA_RUST=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
NODE_VERSION=20.19
MKDOCS_MATERIAL_VERSION=9.8.3

conda_client() {
  command -v micromamba || command -v mamba || command -v conda
}

# Installs packages from conda-forge. Fails if there is no conda client.
conda_install() {
  local client verb=create
  client=$(conda_client) || return 1
  [[ -d $CONDA_ENV/conda-meta ]] && verb=install
  say "Installing $* from conda-forge into $CONDA_ENV"
  mkdir -p "$TOOLS"
  "$client" "$verb" --yes --quiet --prefix "$CONDA_ENV" --override-channels --channel conda-forge "$@"
}

# Installs a Debian package. Fails where there is no apt, or no way to be root.
apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  have apt-get || return 1
  if [[ $EUID != 0 ]]; then
    have sudo || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  say "Installing $1 with apt-get"
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

brew_install() {
  have brew && say "Installing ${*: -1} with Homebrew" && brew install "$@"
}

# Tools are built without optimisation, which halves the wait and leaves them quick enough.
cargo_install() {
  say "Building $1 into $TOOLS/bin; this takes a few minutes, once"
  CARGO_TARGET_DIR="$TOOLS/build" cargo install --quiet --debug --force --root "$TOOLS" "$@" && rm -rf "$TOOLS/build"
}

# Puts a tool from conda-forge ahead of an older one on PATH.
prefer_conda() {
  mkdir -p "$TOOLS/bin"
  ln -sf "$CONDA_ENV/bin/$1" "$TOOLS/bin/$1"
  hash -r
}

# Only rustup's Rust can be given the wasm target, so it goes ahead of any other on PATH.
prefer_rustup() {
  local rustc
  rustc=$(rustup which rustc 2>/dev/null) || return 0
  PATH="$(dirname "$rustc"):$PATH"
}

need_rust() {
  local oldest
  oldest=$(manifest_value rust-version)
  prefer_rustup
  at_least "$(version_of rustc)" "$oldest" && return
  if have rustup && say "Installing stable Rust with rustup" && rustup toolchain install stable --no-self-update; then
    export RUSTUP_TOOLCHAIN=stable
    prefer_rustup
    at_least "$(version_of rustc)" "$oldest" && return
  fi
  [[ -x $CONDA_ENV/bin/rustc ]] || conda_install "rust=$CONDA_RUST" ||
    fail "Rust $oldest or later is needed: install rustup or micromamba, then run this again"
  use_conda_rust
}

use_conda_rust() {
  PATH="$TOOLS/bin:$CONDA_ENV/bin:$PATH"
  # This names the linker that came with it.
  local script="$CONDA_ENV/etc/conda/activate.d/rust.sh"
  # shellcheck source=/dev/null
  [[ ! -f $script ]] || source "$script"
}

need_rust_linters() {
  need_rust
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 && return
  say "Installing clippy and rustfmt with rustup"
  rustup component add clippy rustfmt || fail "clippy and rustfmt are needed: add them to your Rust toolchain"
}

has_wasm_target() {
  [[ -d $("$1" --print target-libdir --target "$WASM_TARGET" 2>/dev/null) ]]
}

need_wasm_rust() {
  need_rust
  if has_wasm_target rustc || has_wasm_target "$CONDA_ENV/bin/rustc"; then return; fi
  if have rustup; then
    say "Adding the $WASM_TARGET target with rustup"
    rustup target add "$WASM_TARGET" && return
    say "rustup could not add it, so the page will be built with conda-forge's Rust"
  fi
  conda_install "rust=$CONDA_RUST" "rust-std-$WASM_TARGET=$CONDA_RUST" ||
    fail "Rust's $WASM_TARGET target is needed: install rustup or micromamba, then run this again"
}

# Runs a command with the Rust that can build wasm. If that is another compiler, it has its own target folder.
with_wasm_rust() (
  if ! has_wasm_target rustc; then
    use_conda_rust
    export CARGO_TARGET_DIR="$PWD/target/wasm"
  fi
  exec "$@"
)

# How the two parts are linked differs between versions.
has_wasm_split() {
  [[ $(version_of wasm-split) == "$BINARYEN_VERSION" ]]
}

need_trunk() {
  need_wasm_rust
  if ! at_least "$(version_of trunk)" "$TRUNK_VERSION"; then
    { conda_install "trunk=$TRUNK_VERSION" && prefer_conda trunk; } || brew_install trunk ||
      cargo_install "trunk@$TRUNK_VERSION" --locked || cargo_install "trunk@$TRUNK_VERSION" ||
      fail "Trunk $TRUNK_VERSION could not be installed. Its locked libdeflate-sys 1.23 does not build with GCC 16:" \
        "install your system's trunk package or micromamba, or run this again with CC=clang"
  fi
  if ! has_wasm_split; then
    { conda_install "binaryen=$BINARYEN_VERSION" && prefer_conda wasm-opt && prefer_conda wasm-split; } || say "Trunk will download wasm-opt"
  fi
  # The tool and the crate must be of one version.
  local bindgen
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"$/\1/p;}' Cargo.lock)
  [[ $(version_of wasm-bindgen) == "$bindgen" ]] || cargo_install "wasm-bindgen-cli@$bindgen" --bin wasm-bindgen ||
    fail "wasm-bindgen $bindgen could not be built"
  # Trunk's offline mode reaches cargo too, so the crates are fetched beforehand.
  with_wasm_rust cargo fetch --quiet --locked
}

need_node() {
  at_least "$(version_of node)" "$NODE_VERSION" && have npm && return
  { conda_install "nodejs>=$NODE_VERSION" && prefer_conda node && prefer_conda npm; } || brew_install node ||
    fail "Node.js $NODE_VERSION or later is needed: install it or micromamba, then run this again"
}

need_node_modules() {
  need_node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
  say "Installing the npm packages for the editor and the checks into node_modules/"
  npm ci --no-audit --no-fund
}

need_shellcheck() {
  have shellcheck || conda_install shellcheck || brew_install shellcheck || apt_install shellcheck ||
    fail "ShellCheck is needed: install it or micromamba, then run this again"
}

need_mdbook() {
  have mdbook || conda_install mdbook || brew_install mdbook || cargo_install mdbook --no-default-features ||
    fail "mdBook could not be installed"
}

# In an environment of its own, since an mkdocs on PATH may lack the theme.
need_mkdocs() {
  [[ -x $TOOLS/bin/mkdocs ]] && return
  say "Installing MkDocs Material into $TOOLS/mkdocs"
  mkdir -p "$TOOLS/bin"
  if python3 -m venv "$TOOLS/mkdocs" && "$TOOLS/mkdocs/bin/pip" install --quiet "mkdocs-material==$MKDOCS_MATERIAL_VERSION"; then
    ln -sf "$TOOLS/mkdocs/bin/mkdocs" "$TOOLS/bin/mkdocs"
  else
    { conda_install mkdocs-material && prefer_conda mkdocs; } ||
      fail "MkDocs Material is needed: install Python 3 or micromamba, then run this again"
  fi
}
