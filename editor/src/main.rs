//! The `quayside` program.

fn main() -> std::process::ExitCode {
    quayside_editor::cli::main()
}
