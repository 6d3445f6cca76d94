/// A seed makes thousands of small allocations, on which glibc spends a tenth of a batch.
/// Huge pages are off in `Cargo.toml`: they take a disc's run past 64 MiB.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rgpatch::run_command_line()
}
