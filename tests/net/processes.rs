//! The real program, as several processes on loopback.

use super::process::{Process, folder_with_rings};
use crate::support::wait::wait_until;
use kostky::blocks::{Ending, Replay};
use std::net::{TcpListener, TcpStream};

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
fn five_in_a_row_is_listed_and_played_to_a_champion() {
    let folder = tempfile::tempdir().unwrap();
    let game = "--game five --size 13 --rule exactly-five --swap2 --match-ms 600000 --increment-ms 100";
    let (host, port) = Process::host(
        &format!("--listen 127.0.0.1 {game} --first-to 2 --move-ms 20 --record host.psq"),
        &folder,
    );
    let line = format!("game: 127.0.0.1:{port} five exactly-five 13x13 swap2 600000+100 ms, free seats 1, hosted by");
    wait_until("the game to be listed", || {
        Process::start("join --list", &folder).finish().1.contains(&line)
    });
    let guest = Process::start(
        &format!("join --headless 127.0.0.1:{port} --move-ms 20 --record guest.psq cpu:1"),
        &folder,
    );
    let (at_host, at_guest) = (host.finish(), guest.finish());
    assert_eq!(
        (at_host.0, at_guest.0, &at_host.1),
        (0, 0, &at_guest.1),
        "{at_host:?} {at_guest:?}"
    );
    assert!(at_host.1.matches("winner: ").count() >= 2 && at_host.1.contains("champion: "));
    let [ours, theirs] =
        ["host.psq", "guest.psq"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(ours, theirs);
    assert!(kostky::five::psq::parse(&ours).unwrap().game.winner().is_some());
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
        ("host --listen ::1 --game five --headless cpu cpu", "one player"),
        ("host --listen ::1 --game five --rules modern", "unknown option"),
        ("host --listen ::1 --game five --rule renju", "--rule takes"),
        ("host --listen ::1 --game five --increment-ms 5", "needs --match-ms"),
        ("host --listen ::1 --handicap 6", "--handicap takes"),
        ("host --listen ::1 --handicap 1,1 _", "--handicap takes"),
        ("join --list localhost", "unexpected argument"),
        ("join --headless", "needs HOST"),
        ("join --headless localhost:0", "from 1 to 65535"),
        ("join --headless localhost --rules modern", "unknown option"),
    ] {
        Process::start(arguments, &folder).assert_fails(2, words);
    }
}
