# ./dev build and ./dev serve.

dev_build() {
  build_site
  say "Building target/release/faultscope"
  cargo build --locked --release --bin faultscope
}

dev_serve() {
  local port=${1:-8080}
  need_trunk
  need_mdbook
  need_node_modules
  say "Building the site, to serve it on http://127.0.0.1:$port/"
  run_trunk serve --port "$port"
}

build_site() {
  need_trunk
  need_mdbook
  need_node_modules
  say "Building the site into dist/"
  run_trunk build --release
}

run_trunk() {
  local offline=false
  at_least "$(version_of wasm-opt)" "$BINARYEN_VERSION" && offline=true
  # Trunk reads NO_COLOR as true or false, and refuses the usual 1.
  with_wasm_rust env ${NO_COLOR:+NO_COLOR=true} trunk "$@" --locked --skip-version-check --offline="$offline"
}
