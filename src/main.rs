fn main() -> std::process::ExitCode {
    hexwake::cli::main()
}
