//! Verifies each file in `replays/` as a test of its own.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use quayside_editor::files::{find_replays, read_replay};
use quayside_sim::replay::Verdict;

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("replays");
    let trials = find_replays([&folder]).unwrap().into_iter().map(|path| {
        let name = path.strip_prefix(&folder).unwrap().display().to_string();
        Trial::test(name, move || verify(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn verify(path: &Path) -> Result<(), Failed> {
    let report = read_replay(path)?.verify(&mut |_| true)?;
    match report.verdict {
        Verdict::Match => Ok(()),
        Verdict::Diverged => Err(format!("{report}\nIf this is meant, run `cargo run -- accept replays`.").into()),
        _ => Err(report.into()),
    }
}
