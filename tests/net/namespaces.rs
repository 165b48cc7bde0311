//! The real program with its real defaults, on several machines of a closed network with delay and loss.
//! As root: `cargo test -- net::namespaces --ignored`.

use super::lan::Lan;
use super::process::{Process, folder_with_rings};
use crate::support::wait::wait_for;
use std::time::Duration;

const SHORT_MATCH: &str = "--rules classic --level 20 --pieces rings.txt";

fn home(machines: usize) -> Lan {
    let all = [("a", "10.77.0.1/24"), ("b", "10.77.0.2/24"), ("c", "10.77.0.3/24")];
    Lan::new(&all[..machines], folder_with_rings())
}

/// The address of the first listed game whose line has these words.
fn find(lan: &Lan, machine: &str, words: &str) -> String {
    wait_for(words, || {
        let list = lan.kostky(machine, "join --list").finish().1;
        let line = list.lines().find(|line| line.contains(words))?;
        Some(line.split(' ').nth(1)?.to_owned())
    })
}

/// All end well with the same results. The host comes last, since it would wait for a guest that has failed.
#[track_caller]
fn same_results<const COUNT: usize>(processes: [Process; COUNT]) -> String {
    let results = processes.map(|process| {
        let (code, results, progress) = process.finish();
        assert!(
            code == 0 && results.starts_with("winner: "),
            "{code}: {results}{progress}"
        );
        results
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    println!("{}", results[0]);
    results[0].clone()
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn three_machines_find_each_other_and_finish_both_games() {
    let lan = home(3);
    let blocks = lan.kostky(
        "a",
        &format!("host --headless --players 3 {SHORT_MATCH} --handicap 5 --record a cpu:1"),
    );
    let five = lan.kostky(
        "b",
        "host --headless --game five --swap2 --match-ms 600000 --first-to 2 --move-ms 30",
    );
    let addresses = [
        ("b", "blocks classic, free seats 2"),
        ("c", "blocks classic"),
        ("c", "five five-or-more"),
    ]
    .map(|(machine, words)| find(&lan, machine, words));
    assert_eq!(addresses, ["10.77.0.1:28765", "10.77.0.1:28765", "10.77.0.2:28765"]);

    let second = lan.kostky("b", &format!("join --headless {} --record b cpu:1", addresses[0]));
    let third = lan.kostky("c", &format!("join --headless {} --record c cpu:1", addresses[1]));
    same_results([second, third, blocks]);
    let replays = ["a", "b", "c"].map(|name| std::fs::read_to_string(lan.folder().path().join(name)).unwrap());
    assert!(replays[0].contains("handicap 1 5") && replays[0] == replays[1] && replays[0] == replays[2]);

    let mut guest = lan.kostky("c", &format!("join --headless {} --move-ms 30 cpu:2", addresses[2]));
    guest.wait_for("boards in play: 2");
    lan.set_connected("c", false);
    guest.wait_for("the game waits");
    lan.set_connected("c", true);
    assert!(same_results([guest, five]).contains("champion: "));
    assert_eq!(
        lan.kostky("c", "join --list").finish().1,
        "",
        "a closed lobby is silent"
    );
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn an_outsider_is_refused_unless_the_host_asks_for_it() {
    // Neither address is private. They are of the ranges kept for documentation.
    let machines = [
        ("a", "198.51.100.1/24"),
        ("b", "198.51.100.2/24"),
        ("c", "203.0.113.3/24"),
    ];
    let lan = Lan::new(&machines, folder_with_rings());
    lan.run("a", "ip route add 203.0.113.0/24 dev eth0");
    lan.run("c", "ip route add 198.51.100.0/24 dev eth0");
    let join = |machine| lan.kostky(machine, "join --headless 198.51.100.1 cpu:1");

    let mut host = lan.kostky("a", &format!("host --headless --players 2 {SHORT_MATCH} cpu:1"));
    host.wait_for("Only the local network can join.");
    join("c").assert_fails(1, "Cannot join: the host takes only its local network");
    host.wait_for("refused 203.0.113.3");
    same_results([join("b"), host]);

    for listen in ["anywhere", "198.51.100.1"] {
        let mut host = lan.kostky(
            "a",
            &format!("host --headless --players 2 --listen {listen} {SHORT_MATCH} cpu:1"),
        );
        host.wait_for("Anyone who can reach");
        same_results([join("c"), host]);
    }
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_lobby_for_this_computer_is_found_there_and_sends_nothing_beyond() {
    let lan = home(1);
    lan.run(
        "a",
        "nft add chain inet test out { type filter hook output priority 0 ; }",
    );
    lan.run(
        "a",
        "nft add rule inet test out oifname eth0 meta l4proto { tcp , udp } counter",
    );
    let is_quiet = || lan.run("a", "nft list chain inet test out").contains("packets 0 ");
    let _private = lan.kostky("a", "host --headless --game five --listen localhost");
    assert_eq!(find(&lan, "a", "five"), "127.0.0.1:28765");
    assert!(is_quiet());

    let _open = lan.kostky("a", "host --headless --players 2 --port 4000");
    find(&lan, "a", ":4000");
    let list = lan.kostky("a", "join --list").finish().1;
    assert!(
        !is_quiet() && list.lines().count() == 2,
        "each lobby is listed once: {list}"
    );
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_host_that_is_stopped_for_six_seconds_wins_nothing() {
    let lan = home(2);
    let freeze = |host: &Process| {
        lan.run("a", &format!("kill -STOP {}", host.id()));
        std::thread::sleep(Duration::from_secs(6));
        lan.run("a", &format!("kill -CONT {}", host.id()));
    };
    let play = |game: &str| {
        let mut host = lan.kostky("a", &format!("host --headless {game}"));
        host.wait_for("hosting at");
        let mut guest = lan.kostky("b", "join --headless 10.77.0.1 --move-ms 30 cpu:1");
        guest.wait_for("boards in play: 2");
        freeze(&host);
        (guest, host)
    };
    let (guest, host) = play("--players 2 --rules modern");
    guest.assert_fails(1, "Lost the host");
    host.assert_fails(1, "the match has no result");

    let (guest, host) = play("--game five --move-ms 30");
    same_results([guest, host]);
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_host_whose_own_cable_is_pulled_wins_nothing() {
    let lan = home(2);
    let mut host = lan.kostky("a", "host --headless --players 2 --rules modern cpu:2");
    host.wait_for("hosting at");
    let mut guest = lan.kostky("b", "join --headless 10.77.0.1 cpu:2");
    guest.wait_for("boards in play: 2");
    lan.run("switch", "ip link set a-link down");
    guest.assert_fails(1, "Lost the host");
    host.assert_fails(1, "the match has no result");
}
