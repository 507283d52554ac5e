# ./dev build and ./dev serve.

dev_build() {
  build_site
  say "Building target/release/faultscope"
  cargo build --locked --release --bin faultscope
}

dev_serve() {
  local port=${1:-8080}
  need_trunk
  say "Building the site, to serve it on http://127.0.0.1:$port/"
  # Trunk adds a reload script to what it serves, so that copy is kept out of dist/.
  run_trunk serve --address 127.0.0.1 --port "$port" --serve-base / --no-spa --disable-address-lookup \
    --dist target/serve --watch src --watch static --watch styles --watch index.html
}

build_site() {
  need_trunk
  say "Building the site into dist/"
  if ! build_small_site; then
    say "The standard library could not be rebuilt, so the page will be larger"
    run_trunk build
  fi
  minify_scripts || say "The scripts could not be minified, so the page will be larger"
  offline_page >target/faultscope-offline.html
  mv target/faultscope-offline.html dist/
}

build_small_site() (
  need_std_source && use_small_std && with_wasm_rust cargo fetch --quiet --locked --target "$WASM_TARGET" && run_trunk build
)

minify_scripts() {
  need_esbuild || return 1
  local options=(--outdir=dist --allow-overwrite --log-level=warning --minify-identifiers --minify-syntax)
  esbuild dist/faultscope-*.js "${options[@]}" --minify-whitespace &&
    # With its whitespace, the loader would lose the comments that tell bundlers to leave its import() alone.
    esbuild dist/faultscope.js "${options[@]}"
}

run_trunk() {
  local offline=false
  at_least "$(version_of wasm-opt)" "$BINARYEN_VERSION" && offline=true
  # Trunk reads NO_COLOR as true or false, and refuses the usual 1.
  with_wasm_rust env ${NO_COLOR:+NO_COLOR=true} trunk "$@" --release --locked --skip-version-check --offline="$offline"
}

data_url() {
  local type
  case $1 in
    *.js) type=text/javascript ;;
    *.wasm) type=application/wasm ;;
    *.toml) type=application/toml ;;
    *.svg) type=image/svg+xml ;;
    *) fail "the offline page has no media type for $1" ;;
  esac
  printf 'data:%s;base64,' "$type"
  base64 <"$1" | tr -d '\n'
}

# What the loader would fetch, as a JSON object of data: URLs by path.
offline_assets() {
  local file separator='{'
  for file in dist/faultscope-*.js dist/*.wasm dist/icon.svg dist/lessons/*/*.toml; do
    [[ -e $file ]] || continue
    printf '%s\n"%s": "' "$separator" "${file#dist/}"
    data_url "$file"
    separator='",'
  done
  printf '"\n}\n'
}

# The whole site as one file, since a page on file:// may fetch nothing.
offline_page() {
  cat <<HTML
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Faultscope</title>
<link rel="icon" href="$(data_url dist/icon.svg)">
<style>
$(cat dist/site.css)
</style>
</head>
<body>
<fault-scope site></fault-scope>
<noscript>Faultscope needs JavaScript and WebAssembly.</noscript>
<script type="application/json" id="faultscope-assets">
HTML
  offline_assets
  printf '</script>\n<script type="module">\n'
  # Either of these, even in a comment, would change where the HTML parser ends the script.
  sed -e 's|</script|\\x3C/script|g' -e 's|<!--|\\x3C!--|g' dist/faultscope.js
  printf '</script>\n</body>\n</html>\n'
}
