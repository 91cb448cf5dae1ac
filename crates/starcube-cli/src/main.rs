//! The `starcube` command.

use starcube_cli::system::Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    starcube_cli::main()
}
