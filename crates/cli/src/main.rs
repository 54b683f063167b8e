//! The `symlife` command.

fn main() -> std::process::ExitCode {
    symlife_cli::run(std::env::args_os()).into()
}
