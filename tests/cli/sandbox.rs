//! A scratch folder in which to run the program.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

impl Default for Sandbox {
    fn default() -> Sandbox {
        Sandbox::new()
    }
}

/// What a finished command printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    /// With the sample port as `harbour.json`.
    pub fn with_harbour() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.run("new harbour -o harbour.json");
        sandbox
    }

    /// With six trucks on a few roads as `roads.json`.
    pub fn with_roads() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.run("new grid --size 2 --trucks 6 -o roads.json");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program with the arguments in `line`, which single quotes group as in a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quayside-under-test"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs a command that must exit with `status`.
    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Printed {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(output.status.code(), Some(status), "quayside {line}\n{out}\n{err}");
        Printed { out, err }
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.exits(0, line).out
    }

    /// The `--json` report of a command that must exit with `status`.
    #[track_caller]
    pub fn json(&self, status: i32, line: &str) -> Value {
        serde_json::from_str(&self.exits(status, &format!("{line} --json")).out).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn edit_json(&self, name: &str, edit: impl FnOnce(&mut Value)) {
        let mut json = serde_json::from_str(&self.read(name)).unwrap();
        edit(&mut json);
        self.write(name, json.to_string());
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is missing from:\n{text}");
}
