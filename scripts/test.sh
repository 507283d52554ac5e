# ./dev test.

MOST_GZIPPED_BYTES=900000

dev_test() {
  case "${1:-all}" in
    all)
      test_lint
      test_rust
      build_site
      test_package
      test_browser
      ;;
    lint) test_lint ;;
    real) test_real "${@:2}"; return ;;
    rust) test_rust "${@:2}" ;;
    package)
      build_site
      test_package
      ;;
    browser)
      build_site
      write_packages
      unpack_web_packages
      check_install
      test_browser "${@:2}"
      ;;
    *) fail "there is no test part \"$1\"; give lint, rust, package, browser or real" ;;
  esac
  say "Passed"
}

test_lint() {
  need_rust_linters
  need_shellcheck
  need_node_modules
  say "rustfmt"
  cargo fmt --all --check
  say "ShellCheck"
  shellcheck --external-sources --check-sourced dev .ci/run scripts/publish.sh
  say "ESLint"
  node_modules/.bin/eslint --max-warnings 0
  say "TypeScript"
  node_modules/.bin/tsc
  say "clippy"
  cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
}

test_rust() {
  need_rust
  say "Rust tests"
  cargo test --locked --workspace --all-features "$@"
}

test_package() {
  check_size
  write_packages
  unpack_web_packages
  check_install
}

check_size() {
  local file bytes total=0
  say "Size of all that the first page fetches, gzipped"
  for file in index.html site.css icon.svg faultscope.js faultscope-web.js faultscope-web_bg.wasm; do
    bytes=$(gzip <"dist/$file" | wc -c)
    total=$((total + bytes))
    printf '%9d  %s\n' "$((bytes))" "$file"
  done
  printf '%9d  in all, of %d allowed\n' "$total" "$MOST_GZIPPED_BYTES"
  ((total <= MOST_GZIPPED_BYTES)) || fail "the first page is $((total - MOST_GZIPPED_BYTES)) bytes too large"
}

test_browser() {
  need_chromium
  need_firefox
  need_mdbook
  need_mkdocs
  say "Browser tests"
  node_modules/.bin/playwright test "$@"
}
