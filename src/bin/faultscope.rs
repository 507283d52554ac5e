fn main() -> std::process::ExitCode {
    faultscope_cli::main()
}
