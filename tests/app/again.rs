//! Restarting, and Esc as the pause key.

use super::*;
use kostky::blocks::terms::Terms;
use kostky::play::player::Player as Seat;

fn modern() -> Start {
    Start::Play(Setup::standard(RuleSet::Modern, 1))
}

/// Ends the program, and counts the unfinished and the finished games.
fn stored(mut player: Player) -> [usize; 2] {
    player.send(Input::Close);
    ["unfinished", "replays"].map(|folder| files_in(&player, folder).len())
}

#[test]
fn restarts_and_untouched_games_leave_nothing() {
    for keys in ["R", "P R"] {
        let mut player = Player::new(modern());
        player.tap(Key::Space);
        player.wait(400);
        player.keys(keys);
        assert_eq!(player.value_of("Score"), "0");
        player.wait(400);
        assert_eq!(player.value_of("Time"), "0:06");
        assert_eq!(stored(player), [0, 0]);
    }
}

fn versus(humans: usize, first_to: u8) -> Player {
    let terms = Terms {
        first_to,
        ..Terms::default()
    };
    let mut player = Player::new(Start::Versus(
        Setup::standard(RuleSet::Modern, 1),
        vec![Seat::Human; humans],
        terms,
    ));
    player.wait(400);
    player
}

#[test]
fn an_untouched_match_leaves_nothing() {
    assert_eq!(stored(versus(2, 0)), [0, 0]);
    let mut player = versus(2, 0);
    player.tap(Key::Left);
    assert_eq!(stored(player), [1, 0]);
}

fn lose_a_game(player: &mut Player) {
    player.keys(&["Space"; 30].join(" "));
    player.wait(200);
}

#[test]
fn a_series_keeps_its_tally_between_games_until_it_is_won() {
    for quits_between in [true, false] {
        let mut player = versus(2, 2);
        lose_a_game(&mut player);
        player.expect("0:1");
        if quits_between {
            player = player.restart(Start::Menu);
            player.click("Continue");
        }
        player.keys("Enter");
        player.wait(200);
        lose_a_game(&mut player);
        player.expect("0:2");
        assert_eq!(stored(player), [0, 2]);
    }
}

#[test]
fn a_tally_with_no_end_is_continued_unless_it_is_left_after_one_game() {
    let mut player = versus(2, 0);
    lose_a_game(&mut player);
    player.click("Return");
    assert_eq!(stored(player), [0, 1]);

    let mut player = versus(2, 0);
    lose_a_game(&mut player);
    player = player.restart(Start::Menu);
    player.click("Continue");
    player.keys("Enter");
    player.wait(200);
    lose_a_game(&mut player);
    player.expect("0:2");
    player.click("Return");
    assert_eq!(stored(player), [1, 2]);
}

#[test]
fn several_players_see_all_their_keys_and_pause_comes_before_the_rarer() {
    for (humans, width) in [(2, 480), (4, 683)] {
        let mut player = versus(humans, 0);
        player.send(Input::Resize(width, 350));
        player.expect("Pause");
        let mut pages = player.screen();
        for _ in 0..3 {
            player.keys("F1");
            pages += &player.screen();
        }
        for text in ["E/", "C/", "Q/", "Back", "Quit"] {
            assert!(pages.contains(text), "no {text} in {pages}");
        }
    }
}

#[test]
fn a_long_game_is_not_lost_to_a_stray_key() {
    for (confirms, files) in [(false, [1, 0]), (true, [0, 1])] {
        let mut player = Player::new(modern());
        player.tap(Key::Space);
        player.wait(61 * 60);
        player.keys("R R Space");
        player.expect("Start again?");
        if confirms {
            player.say_yes();
            assert_eq!(player.value_of("Score"), "0");
        }
        assert_eq!(stored(player), files);
    }
}

#[test]
fn r_restarts_from_the_result_unless_a_name_is_being_typed() {
    let mut player = Player::new(modern());
    lose(&mut player);
    player.tap(Key::R);
    player.type_text("Radek");
    player.tap(Key::Enter);
    player.expect("Radek");
    player.tap(Key::R);
    lose(&mut player);
    player.expect("Type your name");
    player.tap(Key::R);
    assert_eq!(player.value_of("Score"), "0");
    // Straight after the last piece, too, and the next key is not lost.
    player.keys(&["Space"; 40].join(" "));
    player.keys("R Space");
    assert_eq!(stored(player), [1, 3]);
}

#[test]
fn a_stored_use_of_r_stays() {
    let mut player = with_settings("keys 0 hold R - -", modern());
    player.tap(Key::R);
    assert!(!player.sees("Restart"));
    assert!(stored_game(&mut player, "unfinished").boards[0].game().held().is_some());
}

#[test]
fn esc_can_be_bound_to_pause_and_still_quits_outside_a_game() {
    let mut player = Player::new(Start::Menu);
    player.click("Settings");
    player.click("Configure Keys");
    player.click("P");
    player.tap(Key::Esc);
    assert!(!player.has_quit());
    let mut player = player.restart(modern());
    assert!(player.value_of("Esc") == "Pause" && !player.sees("Quit"));
    player.keys("Esc");
    player.expect("Paused");
    player.keys("Esc");
    assert!(!player.sees("Paused"));
    player.keys("Esc");
    player.click("Main Menu");
    assert!(player.value_of("Esc") == "Quit" && !player.has_quit());
    player.keys("Esc");
    assert!(player.has_quit());
}

#[test]
fn wins_above_a_board_do_not_read_as_part_of_the_name() {
    let mut player = versus(2, 0);
    lose_a_game(&mut player);
    player.click("Rematch");
    player.expect("Player 2\n(1)");
}
