//! Help, wrong usage, and life without a display or a reader.

use quayside_sim::observe::Metric;

use crate::sandbox::{Sandbox, assert_has};

/// The commands that `--help` lists.
fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run("--help");
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    list.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help").map(Into::into).collect()
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let sandbox = Sandbox::new();
    assert_has(&sandbox.run("--help"), "Examples:");
    let commands = commands(&sandbox);
    assert!(commands.len() > 15);
    for command in commands {
        assert_has(&sandbox.run(&format!("{command} --help")), &format!("\n  quayside {command}"));
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().run(&format!("completions {shell}"));
        ["rebase", "audit-every"].iter().for_each(|word| assert_has(&script, word));
    }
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

#[test]
fn the_manual_names_every_command_and_metric() {
    let page = include_str!("../../docs/command-line.md");
    commands(&Sandbox::new()).iter().for_each(|command| assert_has(page, &format!("`{command}")));
    Metric::ALL.iter().for_each(|metric| assert_has(page, &format!("| `{metric}` |")));
}
