//! Five in a row between two copies of the app, on loopback in real time.

use super::screens::{all_see, host, join, outlast_the_silence, run_until};
use crate::support::player::Player;
use kostky::blocks::RuleSet;
use kostky::input::Input;
use kostky::play::player::Player::{self as Who, Cpu, Human};
use kostky::text::Language;

/// A host and a guest in a lobby for five in a row under the tournament's rules.
fn five_lobby(language: Language, guest: Who) -> [Player; 2] {
    let (host, address) = host(language, RuleSet::Modern, &[Human]);
    let mut all = [host, join(language, &address, &[guest])];
    all_see(&mut all, "127.0.0.1");
    let remove = kostky::tr!("Remove");
    run_until(&mut all, "the guest", |all| all[0].sees(&remove.get(language)));
    all[0].choose("Falling Blocks");
    all[0].choose("Classic // five in a row");
    all_see(&mut all, "10:00 +5 s");
    all
}

/// Each player in turn clicks a cell, and both see the stone.
fn place_in_turns(all: &mut [Player], turns: &[(usize, &str)]) {
    for &(player, cell) in turns {
        crate::five::club_screens::click_cells(&mut all[player], cell);
        all_see(all, &format!("\n{cell}\n"));
    }
}

#[test]
fn five_in_a_row_has_swap2_an_undo_by_agreement_and_rematches_and_both_keep_the_games() {
    let mut all = five_lobby(Language::ENGLISH, Human);
    all[0].click("Start");
    all_see(&mut all, "Swap2\n");
    run_until(&mut all, "the board", |all| all[1].sees("places stones"));
    place_in_turns(&mut all, &[(0, "H8"), (0, "H7"), (0, "I8")]);
    all[1].click("Play as O");
    all_see(&mut all, "X to move");
    place_in_turns(&mut all, &[(0, "A1")]);
    all[0].keys("U");
    run_until(&mut all, "the question", |all| all[1].sees("asks to take a move back"));
    all[1].click("Yes");
    all_see(&mut all, "003");
    place_in_turns(
        &mut all,
        &[(0, "I7"), (1, "J8"), (0, "J7"), (1, "K8"), (0, "K7"), (1, "L8")],
    );
    all_see(&mut all, "Player 2 wins");
    all[1].check_every_size("net-five-result");

    all[0].click("Rematch");
    run_until(&mut all, "the guest's opening", |all| all[1].sees("Place X, O, X"));
    all[1].keys("D");
    run_until(&mut all, "the offer", |all| all[0].sees("offers a draw"));
    all[0].click("No");
    all_see(&mut all, "declines the draw");
    all[1].keys("S");
    all[1].say_yes();
    all_see(&mut all, "1:1");
    let kept = all.map(|mut player| {
        player.send(Input::Close);
        let files = player.home().join("replays").read_dir().unwrap().flatten();
        let mut games: Vec<String> = files
            .map(|file| std::fs::read_to_string(file.path()).unwrap())
            .collect();
        games.sort();
        games
    });
    assert_eq!((kept[0].len(), &kept[0]), (2, &kept[1]));
}

#[test]
fn five_in_a_row_fits_in_every_language_and_waits_for_a_silent_guest() {
    for &language in Language::ALL {
        let mut all = five_lobby(language, Cpu(1));
        all[0].check_every_size("net-five-host");
        all[1].check_every_size("net-five-guest");
        all[0].choose("Start");
        all[0].keys("Space Right Space Up Space");
        run_until(&mut all, "the computer's choice", |all| {
            !all[0].sees("?\n") || all[0].sees("005")
        });
        // Only the host goes on, so its guest falls silent.
        run_until(&mut all[..1], "the wait", |all| all[0].sees(" 59 s"));
        all[0].check_every_size("net-five-absent");
        let waiting = kostky::tr!("The connection is lost. The game waits {} s for it.");
        let beginning: String = waiting.get(language).chars().take(20).collect();
        run_until(&mut all, "the guest's return", |all| !all[0].sees(&beginning));
    }
}

#[test]
fn the_hosts_esc_asks_first_and_a_guests_review_outlasts_the_host() {
    let mut all = five_lobby(Language::ENGLISH, Human);
    all[0].click("Start");
    all_see(&mut all, "Swap2\n");
    place_in_turns(&mut all, &[(0, "H8")]);
    all[0].keys("Esc");
    all[0].expect("the game ends for everyone");
    all[0].keys("Enter S");
    all[0].say_yes();
    all_see(&mut all, "Review");
    all[1].click("Review");
    all[0].keys("Esc");
    all[0].say_yes();
    assert!(all[0].has_quit());
    outlast_the_silence(&mut all[1..]);
    all[1].expect("H8");
    all[1].keys("Backspace");
    all_see(&mut all[1..], "Lost the host");
}

#[test]
fn a_guest_who_gives_up_is_not_waited_for() {
    let mut all = five_lobby(Language::ENGLISH, Human);
    all[0].click("Start");
    all_see(&mut all, "Swap2\n");
    place_in_turns(&mut all, &[(0, "H8")]);
    all[1].keys("Backspace");
    all[1].say_yes();
    all_see(&mut all[..1], "Player 2 is gone: the match was given up");
    all_see(&mut all[..1], "Player 1 wins");
}
