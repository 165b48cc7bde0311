//! The real program, as several processes on loopback.

use kostky::blocks::{Ending, Replay};
use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};

/// Ends with the test, however that goes.
struct Process {
    child: Child,
    progress: BufReader<ChildStderr>,
}

impl Process {
    fn start(arguments: &str, folder: &tempfile::TempDir) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .env(kostky::os::confinement::VARIABLE, "1")
            .env("KOSTKY_HOME", folder.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Process {
            progress: BufReader::new(child.stderr.take().unwrap()),
            child,
        }
    }

    /// A headless host, and the port that it was given.
    fn host(arguments: &str, folder: &tempfile::TempDir) -> (Process, String) {
        let mut host = Process::start(&format!("host --headless --port 0 {arguments}"), folder);
        let port = host.wait_for("hosting at").rsplit(' ').next().unwrap().into();
        (host, port)
    }

    fn wait_for(&mut self, words: &str) -> String {
        let mut lines = (&mut self.progress).lines().map(Result::unwrap);
        lines
            .find(|line| line.contains(words))
            .unwrap_or_else(|| panic!("it never said '{words}'"))
    }

    /// The exit code, stdout, and the rest of stderr.
    fn finish(mut self) -> (i32, String, String) {
        let mut results = String::new();
        let mut progress = String::new();
        self.progress.read_to_string(&mut progress).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut results).unwrap();
        (self.child.wait().unwrap().code().unwrap(), results, progress)
    }

    #[track_caller]
    fn assert_fails(self, code: i32, words: &str) {
        let (found, results, progress) = self.finish();
        assert!(
            found == code && results.is_empty() && progress.contains(words),
            "{found}: {results}{progress}"
        );
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A ring never clears a row, so the match is short however well it is played.
fn folder_with_rings() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rings.txt"), "1\n4 4\n####\n#..#\n#..#\n####\n").unwrap();
    folder
}

#[test]
fn ten_boards_agree_though_one_is_killed() {
    let at_host = folder_with_rings();
    let at_guests = tempfile::tempdir().unwrap();
    let setup = "--rules classic --level 20 --pieces rings.txt";
    let (mut host, port) = Process::host(
        &format!("--listen 127.0.0.1 --players 10 {setup} --record all cpu:1"),
        &at_host,
    );
    let _stranger = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    let join = |name| {
        Process::start(
            &format!("join --headless 127.0.0.1:{port} --record {name} cpu:1"),
            &at_guests,
        )
    };
    let mut victim = join(0);
    host.wait_for("boards in the lobby: 2");
    let guests: Vec<_> = (1..9).map(join).collect();
    victim.wait_for("boards in play: 10");
    std::thread::sleep(std::time::Duration::from_millis(300));
    drop(victim);

    let (code, results, progress) = host.finish();
    assert!(
        code == 0 && results.starts_with("winner: ") && !results.contains("winner: 2\n"),
        "{results}{progress}"
    );
    assert!(
        progress.contains("cpu:1 is gone: the connection was closed"),
        "{progress}"
    );
    let replay = std::fs::read_to_string(at_host.path().join("all")).unwrap();
    let boards = Replay::parse(&replay).unwrap().boards;
    assert_eq!((boards.len(), boards[1].game().ending()), (10, Some(Ending::Forfeited)));
    for (name, guest) in (1..).zip(guests) {
        let (code, theirs, progress) = guest.finish();
        assert_eq!((code, &theirs), (0, &results), "{progress}");
        assert_eq!(
            std::fs::read_to_string(at_guests.path().join(name.to_string())).unwrap(),
            replay
        );
    }
    let checked = Process::start("check --replay all", &at_host).finish().1;
    assert_eq!(checked.lines().last(), results.lines().last());
}

#[test]
fn a_name_leads_to_the_host_and_a_lost_host_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (host, port) = Process::host("--listen localhost --players 2", &folder);
    let join = |players| Process::start(&format!("join --headless localhost:{port} {players}"), &folder);
    join("cpu cpu").assert_fails(1, "Cannot join: there are not enough free seats");
    let mut guest = join("cpu:1");
    guest.wait_for("boards in play: 2");
    join("cpu").assert_fails(1, "Cannot join: a match is in progress");
    drop(host);
    guest.assert_fails(1, "Lost the host: the connection was closed");
}

#[test]
#[ignore = "needs IPv6 on loopback"]
fn ipv6_works() {
    let folder = folder_with_rings();
    let (host, port) = Process::host(
        "--listen ::1 --players 2 --rules classic --level 20 --pieces rings.txt",
        &folder,
    );
    let guest = Process::start(&format!("join --headless [::1]:{port}"), &folder);
    let at_host = host.finish();
    let at_guest = guest.finish();
    assert_eq!((at_host.0, at_guest.0, at_host.1), (0, 0, at_guest.1));
}

#[test]
fn a_taken_port_and_a_refusal_are_plain_messages() {
    let folder = tempfile::tempdir().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let host = Process::start(
        &format!("host --headless --players 2 --listen 127.0.0.1 --port {port}"),
        &folder,
    );
    host.assert_fails(1, "the port is already in use");
    // The near end of our own connection: a port that is ours, and on which nothing listens.
    let held = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let guest = Process::start(&format!("join --headless {}", held.local_addr().unwrap()), &folder);
    guest.assert_fails(1, "connection refused");
}

#[test]
fn wrong_usage_is_refused_before_any_socket_opens() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, words) in [
        ("host --listen ::1 --headless", "needs --players"),
        ("host --listen ::1 --headless --players 11", "from 2 to 10"),
        ("host --listen ::1 --headless --players 2 cpu cpu cpu", "more players"),
        ("host --listen ::1 --headless --players 2 _", "human"),
        ("host --listen ::1 --headless --players 2 program", "a player is"),
        ("host --listen ::: --headless --players 2", "--listen takes"),
        ("host --listen ::1 _ _ _ _ _", "four humans"),
        ("join --headless", "needs HOST"),
        ("join --headless localhost:0", "from 1 to 65535"),
        ("join --headless localhost --rules modern", "unknown option"),
    ] {
        Process::start(arguments, &folder).assert_fails(2, words);
    }
}
