# ./dev test real. See docs/real-systems.md.

REAL_RELEASES=(hbase-2.6.4 pulsar-4.0.1 pulsar-4.0.7)
REAL_WORK="$PWD/target/real"

test_real() {
  local release
  [[ $# == 0 || $* == --save ]] || fail "\"./dev test real\" takes only --save"
  need_maven
  need_rust
  empty_folder "$REAL_WORK/records"
  for release in "${REAL_RELEASES[@]}"; do
    record_release "$release"
  done
  if [[ $* == --save ]]; then
    rm -rf tests/real/records
    cp -R "$REAL_WORK/records" tests/real/records
  fi
  compare_records
}

need_maven() {
  have javac && have mvn && return
  conda_install openjdk=17 maven || fail "JDK 17 and Maven are needed: install them or micromamba, then run this again"
}

# Records one of REAL_RELEASES into $REAL_WORK/records.
record_release() {
  local system=${1%-*} release=${1#*-} build="$REAL_WORK/$1"
  say "Building the harness for $1"
  mvn --batch-mode --quiet --file tests/real/pom.xml --activate-profiles "$system" -Drelease="$release" \
    spotless:check compile dependency:build-classpath
  say "Replaying on $1"
  empty_folder "$build/data"
  java @tests/real/jvm.options -cp "$build/classes:$(<"$build/classpath")" "faultscope.$system.Main" \
    "$REAL_WORK/records/$1" "$build/data" 2>"$build/log" || fail "the replay on $1 broke off; its log is $build/log"
}

# Ends with the test's count of scenarios, steps and differences, whatever they are.
compare_records() {
  local status=0
  say "Comparing the models with the new records"
  FAULTSCOPE_RECORDS="$REAL_WORK/records" cargo test --locked --quiet --test records models_do -- --nocapture |
    tee "$REAL_WORK/comparison" || status=$?
  grep ' differences$' "$REAL_WORK/comparison"
  return "$status"
}
