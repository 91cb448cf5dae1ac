//! The `starcube` command.

fn main() -> std::process::ExitCode {
    starcube_cli::main()
}
