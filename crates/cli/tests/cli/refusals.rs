use crate::support::{STUCK, faultscope};

#[test]
fn bad_input_ends_with_status_2_and_a_message() {
    let too_long = "#".repeat(2 << 20);
    let cases = [
        ("run absent.toml", "", "absent.toml: cannot read it"),
        ("run .", "", "cannot read it"),
        ("run -", "protocol = 'hbase'\nsteps = ['pot a']", "standard input: line 2: step 1"),
        ("run - --json", &too_long, "limit of 1 MB"),
        ("run - --fix skip-chek", STUCK, "did you mean \"skip-check\""),
        ("run - --fix skip-check --no-fixes", STUCK, "cannot be used with"),
        ("check hbsae", "", "did you mean \"hbase\""),
        ("check hbase --fix skip-chek", "", "--fix: unknown fix"),
        ("check hbase --config servers", "", "KEY=VALUE"),
        ("check hbase --config servers=0", "", "--config: servers takes a whole number"),
        ("check hbase --bound put=1", "", "did you mean \"puts\""),
        ("check hbase --bound puts=99999999999999999999", "", "from 0 to 255"),
        ("check hbase --max-memory 0", "", "--max-memory"),
        ("list hbsae", "", "did you mean \"hbase\""),
        ("", "", "Usage"),
    ];
    for (arguments, input, expected) in cases {
        let ran = faultscope(arguments, input);
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{arguments}");
        assert!(ran.stderr.contains(expected), "{arguments}: {}", ran.stderr);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_does_not_change_the_status_of_a_refusal() {
    let full = || std::fs::File::create("/dev/full").unwrap();
    for arguments in [&["run", "nope"][..], &["list"], &["--nope"]] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_faultscope-cli"));
        assert_eq!(command.args(arguments).stdout(full()).stderr(full()).status().unwrap().code(), Some(2));
    }
}
