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
    let binary = vec![0xff; 5 << 20];
    let files: [(&str, &[u8]); 5] = [
        ("binary", &binary),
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
        ("check --map utf16", "UTF-8"),
        ("check --replay utf16", "UTF-8"),
        ("check --psq utf16", "UTF-8"),
        ("watch utf16", "UTF-8"),
        ("edit utf16", "UTF-8"),
        ("check --replay binary", "not text"),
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
        "play --goal 20",
        "play --mode sprint --goal 18",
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
        ["--help", "-h"]
            .iter()
            .all(|line| run(&[], line).1.contains("kostky versus SETUP"))
    );
    assert_eq!(
        run(&[], "--version"),
        (0, format!("kostky {}\n", env!("CARGO_PKG_VERSION")), String::new())
    );
}

#[test]
fn every_command_has_its_own_help() {
    let overview = run(&[], "--help").1;
    let commands = overview.lines().filter_map(|line| line.strip_prefix("  kostky "));
    for name in commands.filter_map(|rest| rest.split([' ', ',']).next().filter(|name| !name.is_empty())) {
        let (code, page, _) = run(&[], &format!("{name} --help"));
        assert!(
            code == 0 && page.starts_with(&format!("kostky {name}")),
            "add '== {name}' to commands.txt"
        );
    }
    assert!(run(&[], "play -h").1.contains("--goal ROWS"));
}

#[test]
fn a_map_states_its_size_as_people_write_it() {
    let rows = "....\n....\n....\n....\n#.##\n";
    for size in ["% size 4x5", "%Size: 4 X 5", "% size 4×5", "% SIZE=4, 5"] {
        let map = format!("{size}\n{rows}");
        assert_eq!(
            run(&[("m", map.as_bytes())], "check --map m").1,
            format!("% size 4 5\n{rows}")
        );
    }
}

#[test]
fn control_bytes_in_a_name_do_not_reach_the_terminal() {
    let name = "a\nwins-1: 9\u{1b}[2J\u{9b}\u{2028}";
    for line in ["check --map", "watch", ""] {
        let error = command(Path::new("."), line).arg(name).output().unwrap().stderr;
        let error = String::from_utf8(error).unwrap();
        assert!(error.contains(r"a\nwins-1: 9\u{1b}[2J\u{9b}\u{2028}"), "{error}");
    }
}

#[test]
fn record_and_trace_overwrite_only_their_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| command(folder.path(), line).output().unwrap();
    let pieces = "1\n1 1\n#\n";
    std::fs::write(folder.path().join("mine"), pieces).unwrap();
    let record = "bot --cpu 1 --max-pieces 2 --record";
    let trace = "bot --research 6x6 --max-pieces 2 --trace";
    for line in [format!("{record} replay"), format!("{trace} trace")] {
        assert!(run(&line).status.success() && run(&line).status.success(), "{line}");
    }
    let host = "host --headless --players 2 --listen 127.0.0.1 --port 1 cpu:1 cpu:1 --record";
    let join = "join 127.0.0.1:1 --headless --record";
    for (start, other_kind) in [(record, "trace"), (trace, "replay"), (host, "trace"), (join, "trace")] {
        for (path, cause) in [
            ("mine", "not overwritten"),
            (other_kind, "not overwritten"),
            ("none/new", "no such"),
            (".", "folder"),
        ] {
            let output = run(&format!("{start} {path}"));
            let error = String::from_utf8(output.stderr).unwrap();
            let is_before_the_run = output.stdout.is_empty() && error.lines().count() == 1;
            assert!(
                output.status.code() == Some(1) && is_before_the_run && error.contains(cause),
                "{start} {path}: {error}"
            );
        }
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("mine")).unwrap(), pieces);
}

#[test]
fn a_map_goes_to_fumen_and_back() {
    let map = format!("% size 10 20\n{}##.#######\n", "..........\n".repeat(19));
    let code = run(&[("m", map.as_bytes())], "fumen m").1;
    assert_eq!(run(&[], &format!("check --fumen {code}")), (0, map, String::new()));
    assert_eq!(run(&[], "check --fumen v115@vh").0, 1);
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
