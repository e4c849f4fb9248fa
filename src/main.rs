//! The `toolvet` command.

/// A scan makes and drops a tree for every record, which the system's allocator pays for in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    toolvet::cli::main()
}
