//! From screen to screen, by keyboard and by mouse.

use super::*;
use kostky::blocks::Mode;
use kostky::blocks::terms::{Handicap, Terms};
use kostky::play::player::Player::{Cpu, Human};

#[test]
fn the_menu_has_the_four_buttons_in_order_and_a_first_run_plays_the_original() {
    let mut player = Player::new(Start::Menu);
    let written = player.read();
    let tops = ["Play", "Load Objects", "Load Map", "End Game"]
        .map(|name| written.iter().find(|text| text.text == name).unwrap().rect.y);
    assert!(tops.is_sorted() && player.app.pace() == Pace::Resting);
    player.keys("Enter");
    player.expect("Original");
    player.keys("Backspace");
    player.click("End Game");
    assert!(player.has_quit());
}

#[test]
fn esc_ends_the_program_from_every_screen() {
    for button in [
        "Play",
        "Load Objects",
        "Load Map",
        "Campaign",
        "Versus",
        "Five in a Row",
        "Practice",
        "High Scores",
        "Replays",
        "Settings",
    ] {
        let mut player = Player::new(Start::Menu);
        if !player.screen().lines().any(|line| line == button) {
            player.click("Editor, Versus, Network and More");
        }
        player.click(button);
        assert!(!player.has_quit());
        player.tap(Key::Esc);
        assert!(player.has_quit());
    }
}

#[test]
fn a_failed_load_shows_its_cause_changes_nothing_and_takes_return_away() {
    let mut player = Player::new(Start::Menu);
    let good = player.file("dílky $(x).txt", "1\n1 1\n#\n");
    let bad = player.file("bad.txt", "1\n3 1\n#o#\n");
    player.keys("Down Enter Enter");
    player.answer_dialog(DialogAnswer::Cancelled);
    player.expect("Return");
    player.keys("Enter");
    player.choose_file(&bad);
    player.keys("Backspace");
    for text in [
        "bad.txt:3:2: expected '#' or '.', found 'o'",
        "#o#",
        "End Game",
        "Tetrominoes",
    ] {
        player.expect(text);
    }
    assert!(!player.sees("Return"));
    player.click("Built-in Pieces");
    player.expect("Return");
    player.click("Load Objects");
    player.choose_file(&player.home().join("missing"));
    player.expect("no such file");
    player.click("Load Objects");
    player.answer_dialog(DialogAnswer::Unavailable);
    player.type_text(good.to_str().unwrap());
    player.keys("Enter");
    player.click("Return");
    fs::remove_file(good).unwrap();
    player.restart(Start::Menu).expect("dílky $(x).txt");
}

#[test]
fn play_after_game_over_starts_on_the_loaded_map_again() {
    let mut player = Player::new(Start::Menu);
    let map = player.file(
        "map",
        "% size 6 8\n......\n......\n......\n......\n......\n......\n#....#\n##.###\n",
    );
    player.keys("Down Down Enter Enter");
    player.choose_file(&map);
    player.keys("Backspace Up Up Enter");
    player.wait(60 * 60);
    for text in ["Game Over", "Retry", "Return"] {
        player.expect(text);
    }
    player.keys("Enter Left Right");
    assert_eq!(
        stored_game(&mut player, "unfinished").boards[0].game().grid().rows[..3],
        [0b111011, 0b100001, 0]
    );
}

#[test]
fn pieces_that_cannot_enter_are_reported_before_play() {
    let mut player = with_settings("rules classic", Start::Menu);
    let wide = player.file("wide", "1\n12 1\n############");
    player.keys("Down Enter Enter");
    player.choose_file(&wide);
    player.keys("Backspace Up Enter");
    player.expect("Cannot start: piece 1 (12x1) cannot enter the 10x22 well");
    player.expect("Load Map");
}

#[test]
fn choices_settings_and_keys_apply_at_once_and_are_remembered() {
    let mut player = Player::new(Start::Menu);
    player.open_more("Game Modes");
    player.keys("Right Down Down Left Down Right Right Backspace");
    player.click("Settings");
    player.keys("Down Down Right");
    player.click("Fullscreen (F11)");
    assert!(player.requests.contains(&Request::Fullscreen(true)));
    player.click("Configure Keys");
    player.click("Space");
    player.keys("A");
    player.expect("Conflict");
    player.click("Reset to Defaults");
    player.say_yes();
    player.click("Space");
    player.keys("F3 F3 Tab");
    assert!(!player.sees("Conflict"));

    let mut player = player.restart(Start::Menu);
    assert!(player.requests.contains(&Request::Fullscreen(true)));
    player.open_more("Game Modes");
    player.expect("in 150 rows");
    player.expect("five previews");
    assert_eq!(player.value_of("Level"), "3");
    player.keys("Enter Space Tab");
    assert!(!player.sees("Next"));
    assert_eq!(
        stored_game(&mut player, "unfinished").boards[0].game().pieces_locked(),
        1
    );
}

#[test]
fn each_look_setting_changes_the_picture() {
    let settings = [
        "",
        "shadow off",
        "shadow bar",
        "animations off",
        "block-size 10",
        "block-size 18",
        "patterns on",
        "language sk",
    ];
    let pictures = settings.map(|line| {
        let mut player = with_settings(line, Start::Play(Setup::standard(RuleSet::Classic, 1)));
        player.send(Input::Resize(640, 480));
        player.tap(Key::Space);
        player.pixels()
    });
    assert!((0..pictures.len()).all(|index| !pictures[..index].contains(&pictures[index])));
}

#[test]
fn sounds_follow_volume_and_mute() {
    let mut player = with_settings("volume 8", Start::Play(Setup::standard(RuleSet::Classic, 1)));
    player.keys("Left F2 Right Space");
    assert_eq!(player.requests, [Request::Play(kostky::sound::Sound::Move, 8)]);
}

#[test]
fn a_failed_sprint_shows_its_time() {
    let mut player = Player::new(Start::Play(Setup {
        mode: Mode::Sprint,
        ..Setup::standard(RuleSet::Modern, 1)
    }));
    player.wait(COUNTDOWN + 150);
    for _ in 0..20 {
        player.tap(Key::Space);
    }
    player.wait_for("Keys a piece");
    assert_eq!(player.value_of("Rows left"), "40");
    assert_eq!(player.value_of("Time"), "0:02");
}

#[test]
fn a_high_score_takes_a_name_and_keeps_its_replay() {
    let mut player = Player::new(Start::Play(Setup {
        mode: Mode::Sprint,
        ..only(RuleSet::Modern, "##########")
    }));
    player.wait(COUNTDOWN);
    player.tap(Key::Space);
    for text in ["Single", "Perfect\nclear"] {
        player.expect(text);
    }
    player.wait(90);
    for _ in 0..45 {
        player.tap(Key::Space);
    }
    player.wait(60);
    player.expect("No. 1!");
    player.type_text("Řehoř Ľx");
    player.keys("Backspace Enter");
    assert!(
        player.sees("Cleared!") && !player.sees("Type your name"),
        "Enter confirms the name and starts no game"
    );
    let mut player = player.restart(Start::Menu);
    player.open_more("High Scores");
    for text in ["Modern · Sprint", "0:01.50"] {
        player.expect(text);
    }
    player.click("Řehoř Ľ");
    let rows_left = |player: &mut Player, keys| {
        player.keys(keys);
        player.wait(30);
        player.value_of("Rows left")
    };
    assert_eq!(
        ["Space", "Space", "End", "Space Space", "Up Up Space"].map(|keys| rows_left(&mut player, keys)),
        ["40", "39", "0", "40", "0"]
    );
    player.click_at((72, 336));
    assert_eq!(player.value_of("Rows left"), "40");
}

#[test]
fn a_hint_or_slow_motion_keeps_a_game_out_of_the_tables() {
    for keys in ["H", "F4 F4", "F5 P P"] {
        let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Modern, 1)));
        player.keys(keys);
        let mut player = player.restart(Start::Menu);
        player.click("Continue");
        player.keys("P");
        lose(&mut player);
        assert!(!player.sees("No. 1") && stored_game(&mut player, "replays").assisted);
    }
}

#[test]
fn the_hint_is_drawn_and_single_steps_move_one_tick() {
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Classic, 1)));
    player.keys("F5 F5 F5 H");
    player.wait_until("white outline", |player| player.pixels().contains(&0xFFFFFF));
    player.expect("Tick 3");
    player.keys("F4");
    assert_eq!(player.app.pace(), Pace::Slowed(8));
}

#[test]
fn the_demo_plays_by_itself_and_stores_nothing() {
    let mut player = with_settings("rules classic", Start::Menu);
    player.open_more("Game Modes");
    player.choose("Demo");
    player.wait_until("cleared row", |player| player.value_of("Rows") != "0");
    player.tap(Key::Esc);
    assert!(files_in(&player, "unfinished").is_empty() && files_in(&player, "replays").is_empty());
}

#[test]
fn two_humans_share_a_keyboard_with_running_wins_and_a_replay() {
    let mut player = Player::new(Start::Versus(
        Setup::standard(RuleSet::Classic, 1),
        vec![Human, Human],
        Default::default(),
    ));
    for (loser, verdict) in [
        (Key::Space, "Player 2 wins"),
        (Key::Enter, "Player 1 wins"),
        (Key::Enter, "Player 1 wins"),
    ] {
        player.wait(200);
        for _ in 0..30 {
            player.tap(loser);
        }
        player.wait(70);
        player.expect(verdict);
        player.click("Rematch");
    }
    let mut player = player.restart(Start::Menu);
    player.click("Continue");
    assert_eq!(
        ["Player 1", "Player 2"].map(|name| player.value_of(name)),
        ["(2)", "(1)"]
    );
    player.keys("Backspace");
    player.open_more("Replays");
    player.click("Classic · Versus ×2");
    for text in ["Player 2", "Faster"] {
        player.expect(text);
    }
    assert_eq!(files_in(&player, "replays").len(), 3);
}

#[test]
fn a_match_keeps_its_terms_through_a_restart_and_ends_with_a_champion() {
    let mut terms = Terms {
        first_to: 2,
        ..Terms::default()
    };
    terms.handicaps[1] = Handicap::new(2).unwrap();
    let top_out = |player: &mut Player| {
        player.wait(200);
        for _ in 0..30 {
            player.tap(Key::Space);
        }
        player.wait(70);
    };
    let mut player = Player::new(Start::Versus(
        Setup::standard(RuleSet::Classic, 1),
        vec![Human, Human],
        terms,
    ));
    top_out(&mut player);
    assert!(!player.sees("champion"));
    player.click("Rematch");
    let mut player = player.restart(Start::Menu);
    player.click("Continue");
    player.keys("P");
    top_out(&mut player);
    player.expect("Player 2 is the champion");
    player.click("Rematch");
    player.wait(200);
    player.tap(Key::Left);
    let next = stored_game(&mut player, "unfinished");
    assert_eq!((next.terms, next.wins), (terms, vec![0, 0]));
}

#[test]
fn a_match_against_the_computer_survives_esc() {
    let mut player = Player::new(Start::Versus(
        Setup::standard(RuleSet::Modern, 1),
        vec![Human, Cpu(3)],
        Default::default(),
    ));
    player.wait(200);
    player.keys("Space");
    let before = stored_game(&mut player, "unfinished");
    let mut player = player.another(Start::Menu);
    player.click("Continue");
    for text in ["Paused", "Computer 3"] {
        player.expect(text);
    }
    assert_eq!(stored_game(&mut player, "unfinished").to_text(), before.to_text());
}

#[test]
fn keys_are_named_as_on_the_players_keyboard() {
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Modern, 1)));
    player.expect("↑Z/V\nTurn");
    player.send(Input::KeyLabels(vec![(Key::Z, 'w'), (Key::H, 'd'), (Key::P, 'з')]));
    for text in ["↑W/V\nTurn", "P\nPause", "D\nHint"] {
        player.expect(text);
    }
}

#[test]
fn all_the_keys_of_modern_are_on_show() {
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Modern, 1)));
    player.expect("←→↓\nMove\n↑Z/V\nTurn\nSpace\nDrop\nC\nHold\nP\nPause\nR\nRestart\nH\nHint\n");
    assert!(!player.sees("F1"));
    player.send(Input::Resize(640, 360));
    for text in ["↓\nDown", "V\nHalf turn"] {
        player.expect(text);
    }
}

#[test]
fn a_larger_block_asks_for_a_larger_window() {
    let mut player = with_settings("block-size 15", Start::Menu);
    player.send(Input::Resize(640, 480));
    player.click("Settings");
    assert_eq!(player.value_of("Block size"), "Fit", "the default of format 1");
    player.click("Block size");
    assert_eq!(player.value_of("Block size"), "24 px");
    assert!(player.requests.contains(&Request::WindowSize(800, 600)));
    assert!(
        player
            .restart(Start::Menu)
            .requests
            .contains(&Request::WindowSize(800, 600))
    );
}

#[test]
fn a_setting_is_explained_and_the_handling_can_be_tried() {
    let mut player = Player::new(Start::Menu);
    player.click("Settings");
    player.keys("Right Down");
    player.expect("before the piece starts to slide");
    player.click("Try It");
    let before = player.pixels();
    player.keys("Left Left");
    assert!(player.pixels() != before && player.value_of("Repeat delay (DAS)") == "167 ms");
    player.keys("Enter");
    assert!(player.sees("Try It") && player.app.pace() == Pace::Resting);
}

#[test]
fn a_match_on_one_machine_has_a_champion_and_a_handicap() {
    let mut player = with_settings("rules classic", Start::Menu);
    player.open_more("Versus");
    player.expect("grey rows of garbage");
    for choice in ["First to", "Handicap", "Handicap", "Play"] {
        player.click(choice);
    }
    player.wait(200);
    for _ in 0..40 {
        player.tap(Key::Space);
    }
    player.wait(70);
    player.expect("0:1\nComputer 2 is the champion");
    let terms = stored_game(&mut player, "replays").terms;
    assert_eq!(
        (terms.first_to, terms.handicaps[0].steps(), terms.handicaps[1].steps()),
        (1, 2, 0)
    );
}
