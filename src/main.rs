fn main() -> std::process::ExitCode {
    mazewright::cli::run()
}
