//! The `toolvet` command.

fn main() -> std::process::ExitCode {
    toolvet::cli::main()
}
