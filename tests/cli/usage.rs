//! Help, wrong usage, and life without a display or a reader.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn help_has_examples() {
    assert_has(&Sandbox::new().run("--help"), "Examples:");
}

#[test]
fn a_misspelt_command_is_not_taken_for_a_file() {
    assert_has(&Sandbox::new().exits(2, "verfy").err, "neither a command nor a file");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_headless_commands() {
    assert_has(&Sandbox::new().exits(2, "").err, "quayside run");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().command("completions bash").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]));
}
