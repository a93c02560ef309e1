//! Makes `kubectl capilint` work: kubectl finds this name on PATH, and it runs the `capilint` beside it.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let name = format!("capilint{}", env::consts::EXE_SUFFIX);
    let sibling = env::current_exe()
        .map(|own| own.with_file_name(&name))
        .ok()
        .filter(|path| path.is_file());
    match Command::new(sibling.unwrap_or_else(|| name.into()))
        .args(env::args_os().skip(1))
        .env("CAPILINT_AS_PLUGIN", "1")
        .status()
    {
        Ok(status) => ExitCode::from(
            status
                .code()
                .and_then(|code| u8::try_from(code).ok())
                .unwrap_or(2),
        ),
        Err(error) => {
            eprintln!("kubectl-capilint: cannot run capilint: {error}");
            ExitCode::from(2)
        }
    }
}
