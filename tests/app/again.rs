//! Restarting, and Esc as the pause key.

use super::*;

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
