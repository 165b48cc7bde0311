//! Several copies of the app, playing each other on loopback in real time.

use crate::support::player::Player;
use fastrand::Rng;
use kostky::app::{NetStart, Start};
use kostky::blocks::{RuleSet, Setup};
use kostky::game_loop::{Pace, Program};
use kostky::input::{Input, Key};
use kostky::os::address::Address;
use kostky::os::listener::Listen;
use kostky::play::player::Player::{self as Who, Cpu, Human};
use kostky::text::Language;
use std::time::{Duration, Instant};

const SAMPLE: &str = include_str!("../stored/1/network.txt");

/// A host, and its address.
pub fn host(language: Language, set: RuleSet, players: &[Who]) -> (Player, String) {
    let listener = Listen::parse("127.0.0.1").unwrap().bind(0).unwrap();
    let address = format!("127.0.0.1:{}", listener.port());
    let start = NetStart::Host(
        listener,
        Setup::standard(set, 5).into(),
        players.into(),
        Default::default(),
    );
    (Player::speaking(language, Start::Network(start)), address)
}

pub fn join(language: Language, address: &str, players: &[Who]) -> Player {
    Player::speaking(
        language,
        Start::Network(NetStart::Join(
            Address::parse(address).unwrap(),
            players.into(),
            Default::default(),
        )),
    )
}

/// On the main menu, with the stored sample, by which hosting is for this machine only.
fn with_the_sample(language: Language) -> Player {
    let player = Player::speaking(language, Start::Menu);
    std::fs::create_dir_all(player.home()).unwrap();
    std::fs::write(player.home().join("network.txt"), SAMPLE).unwrap();
    player
}

fn tick_all(all: &mut [Player]) {
    for player in all {
        player.wait(1);
    }
}

/// Ticks every copy until something holds of them.
#[track_caller]
pub fn run_until(all: &mut [Player], what: &str, mut holds: impl FnMut(&mut [Player]) -> bool) {
    let began = Instant::now();
    while !holds(all) {
        let is_late = began.elapsed() > Duration::from_secs(60);
        assert!(
            !is_late,
            "no {what}:\n{}",
            all.iter_mut().map(|player| player.screen() + "\n").collect::<String>()
        );
        tick_all(all);
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn all_see(all: &mut [Player], text: &str) {
    run_until(all, text, |all| all.iter_mut().all(|player| player.sees(text)));
}

/// The countdown is the only thing drawn six times the size.
fn is_counting(player: &mut Player) -> bool {
    player
        .read()
        .iter()
        .any(|written| written.rect.h == 6 * kostky::gfx::bold::HEIGHT)
}

fn run_countdown(all: &mut [Player]) {
    run_until(all, "countdown", |all| all.iter_mut().all(is_counting));
    for player in all.iter_mut() {
        player.check_every_size("net-countdown");
    }
    run_until(all, "start", |all| !all.iter_mut().any(is_counting));
    tick_all(all);
}

fn replays(player: &Player) -> Vec<String> {
    let files = player.home().join("replays").read_dir().unwrap();
    let mut texts: Vec<_> = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    texts.sort();
    texts
}

#[test]
fn from_the_menu_to_a_rematch() {
    let mut all = [Player::new(Start::Menu), Player::new(Start::Menu)];
    let [host, guest] = &mut all;
    host.click("Host");
    host.click("The network");
    host.expect("This computer");
    host.click("Port: 28765");
    host.keys("Backspace Backspace Backspace Backspace Backspace");
    host.type_text("0");
    host.keys("Enter");
    host.click("Open the Lobby");
    host.expect("127.0.0.1");
    host.keys("Enter");
    host.expect("A match needs two boards.");
    let lobby = host.screen();
    let (_, from_port) = lobby.split_once("on port ").unwrap();
    let (port, _) = from_port.split_once(' ').unwrap();

    guest.click("Join");
    guest.click("Name: …");
    guest.type_text("Žofie");
    guest.keys("Enter");
    guest.click("Join by Address");
    guest.type_text(&format!("localhost:{port}"));
    guest.keys("Enter");
    all_see(&mut all, "Žofie");
    all_see(&mut all, "Original");
    all[0].click("Start");

    for (loser, verdict) in [(0, "Žofie wins"), (1, "Player 1 wins")] {
        run_countdown(&mut all);
        all[1 - loser].send(Input::FocusLost);
        let before = all[loser].pixels();
        all[loser].tap(Key::Left);
        assert!(all[loser].pixels() != before, "a key acts before any tick or packet");
        for _ in 0..400 {
            all[loser].tap(Key::Down);
        }
        all_see(&mut all, verdict);
        all_see(&mut all, "Lobby");
        all[0].click(if loser == 0 { "Rematch" } else { "Leave" });
    }
    all[0].say_yes();
    run_until(&mut all, "complaint", |all| {
        all[1].sees("Lost the host: the connection was closed")
    });
    all[1].expect("Player 1 wins");
    assert!(
        std::net::TcpStream::connect(format!("127.0.0.1:{port}")).is_err(),
        "nothing listens any more"
    );

    let [host, mut guest] = all.map(|player| player.restart(Start::Menu));
    assert_eq!(replays(&host).len(), 2);
    assert_eq!(replays(&host), replays(&guest));
    guest.click("Join");
    guest.expect(&format!("Address: localhost:{port}"));
}

#[test]
fn the_host_can_remove_a_guest_and_a_lobby_at_rest_draws_nothing() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Original, &[Human]);
    let mut all = [host, join(Language::ENGLISH, &address, &[Cpu(3)])];
    all_see(&mut all, "Computer 3");
    all_see(&mut all, "Original");
    for player in &mut all {
        player.app.take_changed();
        player.wait(100);
        assert!(!player.app.take_changed());
    }
    all[0].click("Remove");
    run_until(&mut all, "removal", |all| {
        all[1].sees("Dropped by the host: removed from the lobby")
    });
    all[0].expect("Computer 3 is gone");
    assert!(!all[0].sees("Remove"));
}

#[test]
fn a_frozen_host_is_told_of_no_result_and_keeps_the_replay() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Modern, &[Human]);
    let mut all = [host, join(Language::ENGLISH, &address, &[Cpu(1)])];
    all_see(&mut all, "Computer 1");
    all[0].keys("Enter");
    run_countdown(&mut all);
    run_until(&mut all[1..], "complaint", |guest| guest[0].sees("Lost the host"));
    run_until(&mut all, "notice", |all| all[0].sees("the match has no result"));
    assert!(!all[0].sees("wins"));
    assert_eq!(all.map(|player| replays(&player.restart(Start::Menu)).len()), [1, 1]);
}

#[test]
fn a_taken_port_and_a_bad_address_are_told_on_the_form() {
    let (_host, address) = host(Language::ENGLISH, RuleSet::Original, &[Human]);
    let mut player = with_the_sample(Language::ENGLISH);
    player.click("Host");
    player.expect("This computer");
    player.expect("Port: 4000");
    player.keys("Down Down Down Down");
    let (_, taken_port) = address.split_once(':').unwrap();
    for (port, keys, told) in [
        ("99999", "Enter", "A port is 0 to"),
        (taken_port, "Enter Up Up Up Enter", "already in use"),
    ] {
        player.keys("Enter Backspace Backspace Backspace Backspace Backspace");
        player.type_text(port);
        player.keys(keys);
        player.expect(told);
    }
    player.keys("Backspace");
    player.click("Join");
    player.click("Address: localhost:4000");
    player.type_text("x");
    player.keys("Enter Up Enter");
    player.expect("An address is HOST or HOST:PORT");
}

#[test]
fn the_stored_sample_is_what_the_game_writes() {
    let mut player = with_the_sample(Language::ENGLISH);
    player.click("Host");
    std::fs::remove_file(player.home().join("network.txt")).unwrap();
    player.keys("Down Down Down Right Right");
    let written = std::fs::read_to_string(player.restart(Start::Menu).home().join("network.txt")).unwrap();
    // The first line holds the format's version.
    assert!(written.lines().skip(1).eq(SAMPLE.lines().skip(1)), "{written}");
}

#[test]
fn the_forms_fit_in_every_language() {
    for &language in Language::ALL {
        let mut player = with_the_sample(language);
        for (way, name, lines) in [
            ("Host", "net-host", "Down Down Down Down"),
            ("Join", "net-join", "Down"),
        ] {
            player.choose(way);
            player.check_every_size(name);
            player.click_at((0, 0));
            player.keys(lines);
            for line in 0..2 {
                player.keys("Enter");
                player.check_every_size(&format!("{name}-prompt-{line}"));
                player.keys("Down Enter Down");
            }
            player.keys("Backspace");
        }
    }
}

#[test]
fn two_clicks_each_start_a_match() {
    let mut all = [with_the_sample(Language::ENGLISH), Player::new(Start::Menu)];
    let name = format!("Eva {}", std::process::id());
    std::fs::write(all[0].home().join("network.txt"), SAMPLE.replace("port 4000", "port 0")).unwrap();
    std::fs::write(
        all[0].home().join("settings.txt"),
        format!("kostky settings 2\nname {name}\n"),
    )
    .unwrap();
    all[0] = all[0].another(Start::Menu);
    all[0].click("Host");
    all[0].click("Play When a Friend Joins");
    all[0].expect("Only this computer can join.");
    all[0].expect("garbage");
    all[1].click("Join");
    // Other tests' lobbies are heard too, and may fill the first page.
    run_until(&mut all, "the lobby in the list", |all| {
        if !all[1].sees(&name) && all[1].sees("Page ") {
            all[1].click("▶");
        }
        all[1].sees(&name)
    });
    all[1].expect(&format!("{name}\nFalling Blocks: Original\nFree seats: 9"));
    all[1].click(&name);
    run_countdown(&mut all);
}

#[test]
fn the_host_changes_the_terms_between_matches() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Original, &[Human]);
    let mut all = [host, join(Language::ENGLISH, &address, &[Human])];
    all_see(&mut all, "Player 2");
    for choice in ["Rules", "First to", "Handicap", "Handicap"] {
        all[0].click(choice);
    }
    all_see(&mut all, "↓2");
    run_until(&mut all, "terms", |all| all[1].sees("First to: 1\nClassic, Level 1"));
    all[0].click("Start");
    run_countdown(&mut all);
    all_see(&mut all, "↓2");
    for _ in 0..40 {
        all[0].tap(Key::Space);
    }
    all_see(&mut all, "Player 2 is the champion");
    all_see(&mut all, "Player 1 ↓2");
}

#[test]
fn two_computers_of_one_level_have_a_name_each() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Modern, &[Cpu(1)]);
    let mut all = [host, join(Language::ENGLISH, &address, &[Cpu(1)])];
    all_see(&mut all, "Computer 1 B");
    all[0].click("Start");
    all_see(&mut all, "Next");
    all_see(&mut all, "Computer 1 A");
    all_see(&mut all, "Computer 1 B");
}

/// Longer than a connection may be silent.
pub fn outlast_the_silence(all: &mut [Player]) {
    let began = Instant::now();
    run_until(all, "5 s", |_| began.elapsed() > Duration::from_secs(5));
}

#[test]
fn a_review_keeps_the_connection_and_gives_way_to_the_next_match() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Modern, &[Human]);
    let mut all = [host, join(Language::ENGLISH, &address, &[Human])];
    all_see(&mut all, "Player 2");
    all[0].click("Start");
    run_countdown(&mut all);
    for _ in 0..40 {
        all[1].tap(Key::Space);
    }
    all_see(&mut all, "Review");
    for player in &mut all {
        player.click("Review");
    }
    outlast_the_silence(&mut all);
    for player in &mut all {
        assert!(!player.sees("Lobby") && player.app.pace() != Pace::Resting);
    }
    all[0].keys("Backspace");
    all[0].click("Rematch");
    run_countdown(&mut all);
}

#[test]
fn keys_that_repeat_at_once_are_legal_to_the_other_side() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Modern, &[Human]);
    let settings = "kostky settings 2\nrepeat-delay-ms 0\nrepeat-rate-ms 0\nsoft-drop-ms 0\nkeep-soft-drop on\n";
    let guest = with_the_sample(Language::ENGLISH);
    std::fs::write(guest.home().join("settings.txt"), settings).unwrap();
    let start = NetStart::Join(Address::parse(&address).unwrap(), vec![Human], Default::default());
    let mut all = [host, guest.another(Start::Network(start))];
    all_see(&mut all, "Player 2");
    all[0].click("Start");
    run_countdown(&mut all);
    all[1].send(Input::KeyDown(Key::Down));
    let mut rng = Rng::with_seed(1);
    run_until(&mut all, "a result", |all| {
        let key = *rng.choice(&[Key::Left, Key::Right, Key::Up]).unwrap();
        all[1].send(Input::KeyUp(key));
        all[1].send(Input::KeyDown(key));
        all[0].sees("wins")
    });
    all_see(&mut all, "Lobby");
    let [host, guest] = all.map(|mut player| {
        player.send(Input::Close);
        replays(&player)
    });
    assert_eq!((host.len(), &host), (1, &guest));
}

#[test]
fn ten_boards_fit_in_every_language_and_nothing_panics_at_any_size() {
    let (host, address) = host(Language::ENGLISH, RuleSet::Modern, &[Human]);
    let mut all = vec![host];
    for (language, players) in [
        (Language::of_locale("cs"), &[Human, Human][..]),
        (Language::of_locale("sk"), &[Human]),
        (Language::ENGLISH, &[const { Cpu(1) }; 6]),
    ] {
        all.push(join(language, &address, players));
        run_until(&mut all, "seat", |all| all.last_mut().unwrap().sees("Modern"));
    }
    let look = |all: &mut [Player], name: &str| {
        for (index, player) in all.iter_mut().enumerate() {
            for (width, height) in [(0, 0), (1, 900), (57, 31), (640, 480)] {
                player.send(Input::Resize(width, height));
                player.pixels();
            }
            player.send(Input::Resize(480, 360));
            player.check_every_size(&format!("{name}-{index}"));
        }
    };
    look(&mut all, "net-lobby");
    all[0].keys("Enter");
    run_countdown(&mut all);
    for player in &mut all {
        player.keys("Left Left Left Space Up Space Right Right Right Space C");
    }
    let began = Instant::now();
    run_until(&mut all, "moment", |_| began.elapsed() > Duration::from_millis(300));
    look(&mut all, "net-match");

    all.pop();
    run_until(&mut all, "forfeit", |all| all[0].sees("gone"));
    assert!(!all[0].sees("is gone"), "no notice covers a well in play");
    for guest in &mut all[1..] {
        for _ in 0..40 {
            guest.keys("Space Enter");
        }
    }
    run_until(&mut all, "result", |all| {
        all[0].sees("Player 1 wins")
            && all[1..]
                .iter_mut()
                .all(|guest| guest.sees("Hráč 1\n") && guest.sees("Vyhráv"))
    });
    all[0].expect("Computer 1 A is gone: the connection was closed");
    run_until(&mut all, "result page", |all| {
        all.iter_mut().all(|player| player.sees("/min"))
    });
    look(&mut all, "net-result");
    all.remove(0);
    all_see(&mut all, "Hostite");
    look(&mut all, "net-disconnected");
}

#[test]
fn random_input_never_panics_while_connected() {
    let mut rng = Rng::with_seed(3);
    let mut inputs_left = crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 4000);
    while inputs_left > 0 {
        // With no human there is no countdown, so matches start at once.
        let (host, address) = host(Language::ENGLISH, RuleSet::ALL[rng.usize(..3)], &[Cpu(1)]);
        let mut all = [
            host,
            join(Language::ENGLISH, &address, &[if rng.bool() { Human } else { Cpu(1) }]),
        ];
        all_see(&mut all, "Computer 1");
        // It stops short of the main menu, from which random input could reach a real network.
        while inputs_left > 0
            && all
                .iter_mut()
                .all(|player| !player.has_quit() && !player.sees("Return") && !player.sees("Join"))
        {
            let player = &mut all[rng.usize(..2)];
            match rng.u32(..20) {
                0 => player.send(Input::Resize(rng.i32(1..700), rng.i32(1..500))),
                1 => player.send(Input::FocusLost),
                2..6 => player.click_at((rng.i32(0..480), rng.i32(0..360))),
                6..10 => player.tap(*rng.choice(&[Key::Enter, Key::Up, Key::Down, Key::Tab]).unwrap()),
                _ => player.send(Input::KeyDown(*rng.choice(Key::ALL).unwrap())),
            }
            player.wait(1);
            inputs_left -= 1;
        }
    }
}
