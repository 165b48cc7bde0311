//! The command line, as a real process with no display.

use std::path::Path;
use std::process::{Command, Stdio};

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
    command
        .args(line.split_whitespace())
        .current_dir(folder)
        .env(kostky::os::confinement::VARIABLE, "1")
        .env("KOSTKY_HOME", folder)
        .env_remove("DISPLAY");
    command
}

/// The exit code, stdout and stderr, in a folder with these files.
fn run(files: &[(&str, &[u8])], line: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let output = command(folder.path(), line).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn check_prints_a_file_in_its_plainest_form() {
    let pieces = b"\xef\xbb\xbf% D\xedlek\r\n 1\r\n2\t1\r\n#.  ";
    assert_eq!(
        run(&[("p", pieces)], "check --pieces p"),
        (0, "1\n\n2 1\n#.\n".into(), String::new())
    );
    let map = b"% mine\n% size 4 4\n....\n....\n....\n#.##";
    assert_eq!(
        run(&[("m", map)], "check --map=m").1,
        "% size 4 4\n....\n....\n....\n#.##\n"
    );
}

#[test]
fn bad_input_is_one_line_and_exit_code_1() {
    let huge = vec![b'%'; (4 << 20) + 1];
    let files: [(&str, &[u8]); 4] = [
        ("bad", b"1\n1 1\nx"),
        ("wide", b"1\n11 1\n###########"),
        ("huge", &huge),
        ("utf16", b"\xff\xfe1\0"),
    ];
    let mut table = vec![
        ("check --pieces bad", "bad:3:1: expected '#' or '.', found 'x'"),
        ("play --pieces bad", "bad:3:1:"),
        ("play --rules classic --pieces wide", "cannot enter"),
        ("check --pieces utf16", "UTF-8"),
        ("check --map huge", "limit of 4 MiB"),
        ("check --map .", "folder"),
        ("check --map none", "no such file"),
        ("check --replay bad", "not a Kostky replay"),
        ("watch bad", "bad:1:1:"),
    ];
    if cfg!(target_os = "linux") {
        table.extend([
            ("check --map /dev/zero", "device"),
            ("", "display"),
            ("play", "display"),
        ]);
    }
    for (line, cause) in table {
        let (code, out, error) = run(&files, line);
        assert!(
            code == 1 && out.is_empty() && error.contains(cause) && error.lines().count() == 1,
            "{line}: {error}"
        );
    }
}

#[test]
fn wrong_usage_is_exit_code_2() {
    let lines = [
        "dance",
        "--colour",
        "-x",
        "check",
        "check --pieces",
        "check --pieces a --map b",
        "play --rules new",
        "play --level 0",
        "play --level 21",
        "play --seed -1",
        "play --seed 1 --seed 2",
        "play extra",
        "versus _",
        "versus _ cpu:6",
        "versus _ bot",
        "five _",
        "watch",
        "bench now",
    ];
    for line in lines {
        let (code, out, error) = run(&[], line);
        assert!(
            code == 2 && out.is_empty() && error.contains("--help"),
            "{line}: {error}"
        );
    }
}

#[test]
fn help_and_version_work() {
    assert!(
        ["--help", "-h", "play --help"]
            .iter()
            .all(|line| run(&[], line).1.contains("kostky versus SETUP"))
    );
    assert_eq!(
        run(&[], "--version"),
        (0, format!("kostky {}\n", env!("CARGO_PKG_VERSION")), String::new())
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(Path::new("."), "--help")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
