//! Inputs as people save them, and outputs that are whole or not there.

use std::fs;

use crate::sandbox::{Sandbox, assert_has};

fn listing(sandbox: &Sandbox) -> Vec<String> {
    let names = fs::read_dir(sandbox.path(".")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn a_level_reads_the_same_in_any_usual_encoding() {
    let sandbox = Sandbox::with_roads();
    let text = format!("\u{feff}{}", sandbox.read("roads.json").replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        sandbox.write("resaved.json", bytes);
        assert_eq!(sandbox.run("run resaved.json --for 2m"), sandbox.run("run roads.json --for 2m"));
    }
}

#[test]
fn an_unusable_level_is_named_with_the_place_and_the_cause() {
    let sandbox = Sandbox::with_roads();
    sandbox.write("latin.json", b"{\"format\": 1,\n\"objects\": {\"K\xf6ln\": {}}}");
    sandbox.write("typo.json", "{\"format\": 1,\n\"objcts\": {}}");
    sandbox.run("run roads.json --for 1s --record a.replay");
    fs::File::create(sandbox.path("huge.json")).unwrap().set_len(1 << 30).unwrap();
    for (name, cause) in [
        ("latin.json", "line 2 is not UTF-8"),
        ("typo.json", "line 2, column 1: unknown word `objcts`"),
        ("a.replay", "this is a replay"),
        ("huge.json", "is larger than the limit"),
        ("missing.json", "can't be read"),
    ] {
        assert_has(&sandbox.exits(2, &format!("run {name}")).err, &format!("{name}: {cause}"));
    }
}

#[test]
fn no_command_writes_over_its_input() {
    let sandbox = Sandbox::with_roads();
    sandbox.run("run roads.json --for 1m --record a.replay");
    for line in [
        "run roads.json --record ./roads.json",
        "run roads.json --trace roads.json",
        "compare roads.json --csv roads.json",
        "verify . --junit a.replay",
        "shrink a.replay -o a.replay",
        "plot a.replay -o a.replay",
    ] {
        assert_has(&sandbox.exits(2, line).err, "is an input");
    }
    sandbox.write("folder/file", "");
    for line in ["run roads.json --moves a.csv --trace folder/../a.csv", "compare roads.json --csv a --plot ./a"] {
        assert_has(&sandbox.exits(2, line).err, "two outputs");
    }
}

#[test]
fn an_output_that_cannot_be_saved_fails_before_the_run() {
    let printed = Sandbox::with_roads().exits(2, "run roads.json --for 3000d --metrics nowhere/metrics.csv");
    assert_has(&printed.err, "metrics.csv: can't be saved");
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::with_roads();
    sandbox.write("trace.csv", "old");
    let mut child = sandbox.command("run roads.json --for 3000d --trace trace.csv").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(400));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (sandbox.read("trace.csv").as_str(), listing(&sandbox)),
        ("old", vec!["roads.json".into(), "trace.csv".into()])
    );
}

#[test]
fn a_reader_never_sees_half_of_many_quick_saves() {
    let sandbox = Sandbox::new();
    let save = |round: u8| quayside_editor::files::save(&sandbox.path("file"), vec![round; 200_000]).unwrap();
    save(0);
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| (1..30).for_each(save));
        while !writer.is_finished() {
            let bytes = sandbox.bytes("file");
            assert!(bytes == vec![bytes[0]; 200_000]);
        }
    });
    assert_eq!(listing(&sandbox), ["file"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_save_keeps_permissions_and_links() {
        let sandbox = Sandbox::new();
        let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
        sandbox.write("real/level.json", "old");
        sandbox.run("new empty -o fresh.json");
        assert_eq!(mode("fresh.json"), mode("real/level.json"));

        fs::set_permissions(sandbox.path("real/level.json"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real/level.json", sandbox.path("link.json")).unwrap();
        sandbox.run("new empty -o link.json");
        assert!(sandbox.path("link.json").is_symlink());
        assert_eq!((sandbox.read("real/level.json"), mode("real/level.json")), (sandbox.read("fresh.json"), 0o640));
    }

    #[test]
    fn standard_output_is_an_output_even_when_it_is_a_file() {
        let sandbox = Sandbox::with_roads();
        let line = "new grid --size 2 --trucks 6 -o /dev/stdout";
        assert_eq!(sandbox.run(line), sandbox.read("roads.json"));

        sandbox.write("log", "before\n");
        let log = fs::File::options().append(true).open(sandbox.path("log")).unwrap();
        assert!(sandbox.command(line).stdout(log).output().unwrap().status.success());
        assert_eq!(sandbox.read("log"), "before\n".to_owned() + &sandbox.read("roads.json"));
    }

    /// A limit on file size fails a write halfway, as a full disk does.
    #[test]
    fn a_full_disk_is_an_error_and_leaves_the_old_file() {
        let sandbox = Sandbox::with_roads();
        sandbox.write("out", "old");
        for line in
            ["new harbour -o out", "run roads.json --for 5m --trace out", "run roads.json --for 5m --record out"]
        {
            let mut limited = Command::new("sh");
            limited
                .args(["-c", &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}")])
                .arg(sandbox.command("").get_program());
            let output = limited.current_dir(sandbox.path(".")).output().unwrap();
            assert_has(&String::from_utf8_lossy(&output.stderr), "out: can't be saved");
            assert_eq!(
                (output.status.code(), sandbox.read("out").as_str(), listing(&sandbox).len()),
                (Some(2), "old", 2)
            );
        }
    }
}
