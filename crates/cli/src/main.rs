//! The same program as the root package's `faultscope`. The tests run this one, which builds without the page.

fn main() -> std::process::ExitCode {
    faultscope_cli::main()
}
