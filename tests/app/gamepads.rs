//! Gamepads' keys in menus and in play.

use super::*;
use kostky::input::{GAMEPADS, GamepadButton};
use kostky::play::player::Player as Seat;

#[test]
fn every_button_has_a_key_of_its_name() {
    for pad in 0..GAMEPADS {
        for button in GamepadButton::ALL {
            let key = Key::of_gamepad(pad, button);
            assert_eq!(Key::named(&format!("Joy{}{button:?}", pad + 1)), Some(key));
            assert_eq!(key.gamepad_button(), Some(button));
        }
    }
    assert_eq!(Key::PadEnter.gamepad_button(), None);
}

#[test]
fn any_pad_walks_the_menus_as_the_keyboard_does() {
    let (mut by_pad, mut by_keys) = (Player::new(Start::Menu), Player::new(Start::Menu));
    for (button, key) in [("Joy3Down", "Down"), ("Joy2A", "Enter"), ("Joy4B", "Backspace")] {
        let before = by_pad.pixels();
        by_pad.keys(button);
        by_keys.keys(key);
        assert!(
            by_pad.pixels() != before && by_pad.screen() == by_keys.screen(),
            "{button}"
        );
    }
}

#[test]
fn a_stored_set_of_keys_gains_the_first_pad_and_other_pads_do_not_play() {
    let start = Start::Play(Setup::standard(RuleSet::Modern, 1));
    let mut player = with_settings("keys 0 hard-drop Tab - -\n", start);
    player.keys("Tab Joy1Up Joy2Up Joy2B Joy2A Joy2Start");
    player.expect("Resume");
    player.keys("Joy1Start Joy1Up");
    assert_eq!(
        stored_game(&mut player, "unfinished").boards[0].game().pieces_locked(),
        3
    );
}

#[test]
fn each_player_has_a_pad() {
    let start = Start::Versus(
        Setup::standard(RuleSet::Modern, 1),
        vec![Seat::Human; 2],
        Default::default(),
    );
    let mut player = Player::new(start);
    player.wait(300);
    player.keys("Joy1Up Joy2Up Joy2Up Joy3Up Joy3A");
    let boards = stored_game(&mut player, "unfinished").boards;
    assert_eq!([0, 1].map(|board| boards[board].game().pieces_locked()), [1, 2]);
}

#[test]
fn any_button_is_bound_like_a_key_and_stays_so() {
    let open_keys = |player: &mut Player| {
        player.click("Settings");
        player.click("Configure Keys");
    };
    let mut player = Player::new(Start::Menu);
    open_keys(&mut player);
    player.click("J1:↑");
    player.keys("Joy2Select");
    let mut player = player.restart(Start::Menu);
    open_keys(&mut player);
    assert!(player.sees("J2:Sel") && !player.sees("J1:↑"));
}
