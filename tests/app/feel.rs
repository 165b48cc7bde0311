//! How the keys feel in play: repeats, drops, pauses and lost focus.

use super::*;
use kostky::blocks::Game;

/// One cell in a wide well: it enters at x = 7.
fn dot(set: RuleSet) -> Start {
    Start::Play(Setup {
        map: Some(Bitmap::empty(16, 20)),
        ..only(set, "#")
    })
}

fn game(mut player: Player) -> Game {
    stored_game(&mut player, "unfinished").boards[0].game().clone()
}

fn hold(player: &mut Player, key: Key, ticks: u32) {
    player.send(Input::KeyDown(key));
    player.wait(ticks);
}

#[test]
fn sideways_repeat_is_ours_and_not_the_systems() {
    let table = [
        ("", 9, 8),
        ("", 10, 9),
        ("", 14, 11),
        ("repeat-delay 20\nrepeat-rate 10", 39, 10),
        ("repeat-rate 0", 10, 15),
        ("repeat-delay-ms 100\nrepeat-rate-ms 5", 7, 12),
        ("repeat-delay-ms 100\nrepeat-rate-ms 100", 36, 14),
        ("repeat-delay-ms 100\nrepeat-rate-ms 101", 36, 13),
        ("repeat-delay 0\nrepeat-rate 0", 1, 15),
    ];
    for (settings, ticks, x) in table {
        let mut player = with_settings(settings, dot(RuleSet::Modern));
        hold(&mut player, Key::Right, ticks);
        for _ in 0..5 {
            player.send(Input::KeyRepeat(Key::Right));
        }
        assert_eq!(game(player).falling().at.x, x, "{settings}");
    }
}

#[test]
fn a_tap_between_two_ticks_moves_and_is_drawn_at_once() {
    let mut player = Player::new(dot(RuleSet::Original));
    player.app.take_changed();
    player.keys("Left A Left");
    assert!(player.app.take_changed());
    assert_eq!(game(player).falling().at.x, 4);
}

#[test]
fn letting_go_of_the_second_direction_resumes_the_first() {
    let mut player = Player::new(dot(RuleSet::Modern));
    hold(&mut player, Key::Left, 2);
    hold(&mut player, Key::Right, 40);
    player.send(Input::KeyUp(Key::Right));
    player.wait(4);
    // From the right wall: one step at once, and two repeats.
    assert_eq!(game(player).falling().at.x, 12);
}

#[test]
fn the_cut_delay_holds_a_slide_back_after_a_lock() {
    for (cut, ticks, x) in [(0, 0, 0), (100, 5, 7), (100, 6, 0)] {
        let mut player = with_settings(&format!("repeat-rate 0\ncut-delay-ms {cut}"), dot(RuleSet::Modern));
        hold(&mut player, Key::Left, 20);
        player.tap(Key::Space);
        player.wait(ticks);
        assert_eq!(game(player).falling().at.x, x, "{cut} {ticks}");
    }
}

#[test]
fn a_held_soft_drop_can_carry_on() {
    let mut player = with_settings("keep-soft-drop on", dot(RuleSet::Modern));
    hold(&mut player, Key::Down, 150);
    assert_eq!(game(player).pieces_locked(), 2);
}

#[test]
fn a_direction_held_through_a_countdown_or_a_pause_is_charged() {
    let Start::Play(setup) = dot(RuleSet::Modern) else {
        unreachable!()
    };
    let sprint = Setup {
        mode: kostky::blocks::Mode::Sprint,
        ..setup.clone()
    };
    let versus = || {
        Start::Versus(
            setup.clone(),
            vec![kostky::play::player::Player::Human; 2],
            Default::default(),
        )
    };
    for (start, pauses, ticks) in [
        (Start::Play(sprint), false, COUNTDOWN),
        (dot(RuleSet::Modern), true, 0),
        (versus(), false, 181),
        (versus(), true, 181),
    ] {
        let mut player = with_settings("repeat-rate 0", start);
        hold(&mut player, Key::A, 0);
        if pauses {
            player.keys("P P");
        }
        player.wait(ticks + 1);
        let game = game(player);
        assert_eq!((game.falling().at.x, game.ticks()), (0, 1));
    }
}

#[test]
fn a_gamepads_direction_is_charged_in_a_pause_and_does_not_stick() {
    let mut player = Player::new(dot(RuleSet::Modern));
    player.tap(Key::Joy1Start);
    hold(&mut player, Key::Joy1Left, 0);
    player.tap(Key::Joy1A);
    player.wait(3);
    player.send(Input::KeyUp(Key::Joy1Left));
    player.wait(30);
    assert_eq!(game(player).falling().at.x, 5);
}

#[test]
fn a_key_let_go_in_the_settings_does_not_stick() {
    let mut player = Player::new(dot(RuleSet::Modern));
    hold(&mut player, Key::A, 0);
    player.tap(Key::P);
    player.click("Settings");
    player.send(Input::KeyUp(Key::A));
    player.keys("Backspace P");
    player.wait(30);
    assert_eq!(game(player).falling().at.x, 6);
}

#[test]
fn a_delay_steps_by_a_millisecond_and_faster_while_the_key_is_held() {
    let mut player = with_settings("repeat-delay 7", Start::Menu);
    player.keys("S Right Down Left");
    assert_eq!(player.value_of("Repeat delay (DAS)"), "116 ms");
    player.send(Input::KeyDown(Key::Left));
    for _ in 0..20 {
        player.send(Input::KeyRepeat(Key::Left));
    }
    let mut player = player.restart(Start::Menu);
    player.keys("S Right");
    assert_eq!(player.value_of("Repeat delay (DAS)"), "55 ms");
}

#[test]
fn a_held_drop_key_drops_one_piece() {
    for (set, key) in [
        (RuleSet::Modern, Key::Space),
        (RuleSet::Original, Key::Down),
        (RuleSet::Modern, Key::Down),
    ] {
        let mut player = Player::new(dot(set));
        hold(&mut player, key, 0);
        for _ in 0..150 {
            player.send(Input::KeyRepeat(key));
            player.wait(1);
        }
        let game = game(player);
        assert!(
            game.pieces_locked() == 1 && game.falling().at.y >= 15,
            "{set:?} {key:?}"
        );
    }
}

#[test]
fn soft_drop_has_its_own_speed() {
    for (settings, y) in [
        ("", 12),
        ("soft-drop 6", 16),
        ("soft-drop 0", 0),
        ("soft-drop-ms 12", 2),
    ] {
        let mut player = with_settings(settings, dot(RuleSet::Classic));
        hold(&mut player, Key::Down, 12);
        assert_eq!(game(player).falling().at.y, y);
    }
}

#[test]
fn a_hard_drop_just_after_a_piece_locks_by_itself_is_ignored() {
    for (late, locked) in [(2, 1), (12, 2)] {
        let mut player = Player::new(dot(RuleSet::Modern));
        for _ in 0..19 {
            player.tap(Key::Down);
        }
        player.wait(30 + late);
        player.tap(Key::Space);
        assert_eq!(game(player).pieces_locked(), locked);
    }
    let mut quick = Player::new(dot(RuleSet::Modern));
    quick.keys("Space Space Space");
    assert_eq!(game(quick).pieces_locked(), 3);
}

#[test]
fn space_turns_where_there_is_no_hard_drop() {
    let turns = |keys| {
        let mut player = Player::new(dot(RuleSet::Original));
        player.keys(keys);
        game(player).falling().at.rotation
    };
    assert_eq!(turns("Space"), turns("Up"));
    assert_eq!(turns("Space"), (turns("Left Z") + 1) % 4);
}

#[test]
fn losing_focus_pauses_and_no_key_sticks() {
    let mut player = Player::new(dot(RuleSet::Modern));
    hold(&mut player, Key::Left, 1);
    player.send(Input::FocusLost);
    player.expect("Paused");
    player.tap(Key::P);
    player.wait(40);
    assert_eq!(game(player).falling().at.x, 6);
}

#[test]
fn nothing_moves_or_runs_in_a_pause() {
    let mut player = Player::new(dot(RuleSet::Modern));
    player.keys("Left Right P Left A Down C");
    player.wait_until("rest", |player| player.app.pace() == Pace::Resting);
    player.app.take_changed();
    for _ in 0..100 {
        player.app.tick();
    }
    assert!(!player.app.take_changed());
    let game = game(player);
    assert_eq!(
        (game.ticks(), game.falling().at.x, game.falling().at.y, game.held()),
        (0, 7, 19, None)
    );
}

#[test]
fn a_game_draws_only_when_something_changes() {
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Modern, 2)));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut shown = Vec::new();
    let mut frames = 0;
    for _ in 0..600 {
        if rng.u32(..30) == 0 {
            player.tap([Key::Left, Key::Right, Key::Up, Key::Space][rng.usize(..4)]);
        }
        player.wait(1);
        if player.app.take_changed() {
            shown = player.pixels();
            frames += 1;
        }
        assert!(shown == player.pixels(), "the picture changed unannounced");
    }
    assert!(frames < 100, "{frames} frames");
}

#[test]
fn games_under_uneven_frames_replay_to_what_was_on_screen() {
    let mut rng = fastrand::Rng::with_seed(4);
    let keys = [Key::Left, Key::Right, Key::Down, Key::Up, Key::Z, Key::C, Key::Space];
    for set in RuleSet::ALL.repeat(5) {
        let mut player = Player::new(Start::Play(Setup::standard(set, rng.u64(..))));
        while !player.sees("Game Over") {
            for _ in 0..20 {
                let key = keys[rng.usize(..keys.len())];
                player.send(if rng.bool() {
                    Input::KeyDown(key)
                } else {
                    Input::KeyUp(key)
                });
                player.wait(rng.u32(..2));
            }
            player.wait(rng.u32(..7));
        }
        let score = player.value_of("Score");
        // Reading it plays it again and compares the checksums.
        let replay = stored_game(&mut player, "replays");
        assert!(replay.boards[0].game().is_over() && replay.boards[0].game().score().to_string() == score);
    }
}

#[test]
fn a_direction_held_through_the_countdown_works_and_a_drop_does_not() {
    let Start::Play(setup) = dot(RuleSet::Modern) else {
        unreachable!()
    };
    let mut player = Player::new(Start::Versus(
        setup,
        vec![kostky::play::player::Player::Human; 2],
        Default::default(),
    ));
    player.tap(Key::Space);
    hold(&mut player, Key::A, 180 + 30);
    let game = game(player);
    assert_eq!((game.falling().at.x, game.pieces_locked()), (0, 0));
}

#[test]
fn the_half_turn_has_its_default_key_unless_stored_keys_use_it() {
    for (stored, rotation, has_held) in [
        ("", 2, false),
        ("keys 0 hold V - -", 0, true),
        ("keys 0 pause V - -", 0, false),
    ] {
        let mut player = with_settings(stored, Start::Play(Setup::standard(RuleSet::Modern, 1)));
        player.keys("Left V");
        let mut player = player.restart(Start::Menu);
        let replay = stored_game(&mut player, "unfinished");
        let game = replay.boards[0].game();
        assert_eq!(
            (game.falling().at.rotation, game.held().is_some()),
            (rotation, has_held),
            "{stored}"
        );
    }
}
