//! Five in a row, played through `App` with no window.

use crate::support::player::Player;
use crate::support::programs::{await_end, family, folder, log, stand_in};
use kostky::app::Start;
use kostky::five::psq;
use kostky::game_loop::Pace;
use kostky::game_loop::Program as _;
use kostky::input::{Button, DialogAnswer, Input, Key, Request};
use kostky::play::five::series::{Series, SeriesOptions};
use kostky::play::player::Player::{self as Seat, Cpu, Human, Program};
use kostky::play::recording::Recording;
use kostky::sound::Sound;
use kostky::text::Language;

/// From the centre, each side builds a row. Both have four, and the cursor is on the starter's fifth.
pub const FOUR_EACH: &str =
    "Space Down Space Up Right Space Down Space Up Right Space Down Space Up Right Space Down Space Up Right";

pub fn between(o: Seat, x: Seat) -> Start {
    Start::Five(Some([o, x]))
}

/// Pisq's status line, without its message.
pub fn status(player: &mut Player) -> String {
    player.screen().lines().take(6).collect::<Vec<_>>().join(" ")
}

fn await_status(player: &mut Player, expected: &str) {
    player.wait_until(expected, |player| status(player) == expected);
}

/// The middle of a cell, found by its coordinates on the screen.
pub fn point_of(player: &mut Player, column: &str, row: &str) -> (i32, i32) {
    // The keys along the bottom are single letters too.
    let footer_top = player.canvas.height() - 16;
    let mut written = player.read();
    written.retain(|written| written.rect.y < footer_top);
    let rect = |text: &str| written.iter().rfind(|written| written.text == text).unwrap().rect;
    (rect(column).x + 2, rect(row).y + 6)
}

#[test]
fn wins_add_up_and_the_starter_alternates() {
    let mut player = Player::new(between(Human, Human));
    assert_eq!(status(&mut player), "000 00 O ← X 00");
    player.keys(FOUR_EACH);
    player.keys("Enter Enter Space");
    assert_eq!(status(&mut player), "009 01 O ← X 00");
    player.expect("Again (y/n)?");
    assert!(
        player
            .requests
            .iter()
            .any(|request| matches!(request, Request::Play(Sound::Win, _)))
    );
    player.wait(60);
    player.check_golden("five-won");
    player.wait_until("rest", |player| player.app.pace() == Pace::Resting);
    player.expect("Rematch");
    assert_eq!(status(&mut player), "009 01 O ← X 00");

    player.keys("Y");
    assert_eq!(status(&mut player), "000 01 O → X 00");
    player.keys("Space Space S");
    assert_eq!(status(&mut player), "001 01 O → X 01");
    player.expect("O resigned");
    player.keys("U");
    assert_eq!(status(&mut player), "001 01 O ← X 00");
    // On a Czech keyboard.
    player.keys("S Z");
    player.type_text("y");
    assert_eq!(status(&mut player), "000 01 O ← X 01");
    player.keys("S N");
    assert!(player.has_quit());
}

#[test]
fn from_the_menu_no_returns_to_the_menu() {
    let mut player = Player::new(Start::Menu);
    player.click("Five in a Row");
    player.click("New Game");
    player.click("Resign");
    player.wait_for("Rematch");
    player.click("Leave");
    player.expect("Load Map");
    assert!(!player.has_quit());
}

#[test]
fn a_full_board_is_a_draw_with_no_arrow() {
    let player = Player::new(Start::Menu);
    std::fs::create_dir_all(player.home()).unwrap();
    let options = SeriesOptions {
        players: [Human, Human],
        size: 5,
        ..SeriesOptions::default()
    };
    std::fs::write(player.home().join("five.txt"), options.to_text()).unwrap();
    let mut player = player.another(Start::Five(None));
    player.keys("Enter");
    for row in ["1", "3", "2", "4", "5"] {
        for column in ["A", "B", "C", "D", "E"] {
            let point = point_of(&mut player, column, row);
            player.click_at(point);
        }
    }
    assert_eq!(status(&mut player), "025 00 O   X 00");
    player.expect("Draw");
    player.check_every_size("five-draw");
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let mut player = Player::new(between(Human, Cpu(3)));
    let corner = point_of(&mut player, "A", "19");
    player.click_at(corner);
    player.expect("A19");
    player.keys("Up Space U");
    assert_eq!(status(&mut player), "000 00 O ← X 00");
    player.keys("Space");
    await_status(&mut player, "002 00 O ← X 00");
    player.keys("U U");
    assert_eq!(status(&mut player), "000 00 O ← X 00");
}

#[test]
fn the_hint_finds_the_five() {
    let mut player = Player::new(between(Human, Human));
    player.keys(FOUR_EACH);
    player.keys("Up Up H");
    player.wait_for("Try ");
    player.keys("Space");
    player.expect("O wins");
}

#[test]
fn games_survive_esc_a_kill_and_each_other() {
    let mut player = Player::new(between(Human, Human));
    player.keys("S Y");
    player.keys(FOUR_EACH);
    let mut player = player.restart(between(Human, Human));
    player.keys("Space");
    // Nothing tells this copy that it ends.
    player.wait_until("the save", |player| player.app.pace() == Pace::Resting);

    let mut later = player.another(Start::Five(None));
    later.expect("1/2");
    later.check_every_size("five-unfinished");
    later.keys("Delete");
    later.say_yes();
    later.keys("Enter");
    assert_eq!(status(&mut later), "008 00 O → X 01");
    later.keys("Left Space");
    later.expect("X wins");
    let mut later = later.restart(Start::Five(None));
    later.click("Continue");
    assert_eq!(
        status(&mut later),
        "009 00 O → X 02",
        "Esc between games keeps the score"
    );
    later.keys("N");
    assert!(later.has_quit());
    assert!(!later.another(Start::Five(None)).sees("Continue"));
}

#[test]
fn files_stored_in_format_1_open() {
    let options = SeriesOptions::parse(include_str!("../stored/1/five.txt")).unwrap();
    assert_eq!(
        (&options.players, options.move_millis, options.size),
        (&[Human, Cpu(3)], 2000, 19)
    );
    let series = Series::parse(include_str!("../stored/1/five-games/1798867947020-956402301.txt")).unwrap();
    assert_eq!((series.options(), series.game().moves().len()), (&options, 6));
    assert!(series.awaits_human());
}

#[test]
fn a_damaged_unfinished_game_is_set_aside() {
    let mut player = Player::new(between(Human, Human));
    player.keys(FOUR_EACH);
    player.tap(Key::Esc);
    let file = player
        .home()
        .join("five-games")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let text = std::fs::read_to_string(&file).unwrap();
    for end in 0..text.len() - 1 {
        assert!(Series::parse(&text[..end]).is_err(), "cut short at {end}");
    }
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 2000) {
        let mut bytes = text.clone().into_bytes();
        bytes[rng.usize(..text.len())] = text.as_bytes()[rng.usize(..text.len())];
        if let Ok(series) = Series::parse(&String::from_utf8_lossy(&bytes)) {
            assert_eq!(Series::parse(&series.to_text()).unwrap().game(), series.game());
        }
    }
    std::fs::write(&file, &text[..100]).unwrap();
    let mut player = player.another(Start::Five(None));
    player.expect("could not be read");
    assert!(!player.sees("Continue") && file.with_extension("set-aside-1").exists());
}

#[test]
fn a_saved_game_opens_steps_and_is_analysed() {
    let mut player = Player::new(between(Human, Human));
    player.keys(FOUR_EACH);
    player.keys("Space W");
    let path = player.home().with_file_name("má hra");
    player.choose_file(&path);
    player.keys("Backspace");
    player.click("Five in a Row");
    player.click("Open a .psq Game");
    let bad = player.file("bad.psq", "Piskvorky 19x19\n1,1\n1,1\n");
    player.choose_file(&bad);
    player.expect("bad.psq:3:1: 1,1: the cell is taken");
    player.click("Open a .psq Game");
    player.choose_file(&path.with_extension("psq"));
    player.expect("Move 9 of 9 · O wins");
    player.keys("Left");
    player.wait_for("O wins in 1");
    assert!(player.sees("100% I10") || player.sees("100% N10"), "either end wins");
    player.keys("Home Right");
    player.send(Input::Wheel(1));
    player.expect("Move 2 of 9 · O to move");
    player.wait_for("%  X ");
    player.keys("A");
    assert!(!player.sees("%  X "));
}

#[test]
fn saving_replaces_no_file_unasked() {
    let mut player = Player::new(between(Human, Human));
    let path = player.file("precious.psq", "precious");
    let save = |player: &mut Player, keys| {
        player.keys("W");
        player.answer_dialog(DialogAnswer::Unavailable);
        player.type_text(path.to_str().unwrap());
        player.keys(keys);
        std::fs::read_to_string(&path).unwrap()
    };
    assert_eq!(save(&mut player, "Enter Enter"), "precious");
    assert!(save(&mut player, "Enter Up Enter").starts_with("Piskvorky"));

    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    player.keys("Space");
    assert!(!save(&mut player, "Enter Up Enter").contains("10,10"));
    player.expect("permission denied");
}

#[test]
fn a_picked_program_plays_and_its_forfeit_is_explained() {
    let folder = folder();
    let brain = stand_in(&folder, "pbrain-taken");
    let mut player = Player::new(Start::Five(None));
    player.click("Program as X…");
    player.choose_file(&brain);
    let mut player = player.restart(Start::Five(None));
    player.click("New Game");
    player.keys("Space");
    await_status(&mut player, "002 00 O ← X 00");
    player.keys("U Up Space");
    await_status(&mut player, "002 00 O ← X 00");
    let received = log(&brain);
    assert!(
        received.contains("TURN 9,9\nRESTART\n") && received.ends_with("TURN 9,8\n"),
        "{received}"
    );
    player.keys("Up Space");
    await_status(&mut player, "003 01 O ← X 00");
    player.expect("X: played 0,0: the cell is taken");
    player.check_every_size("five-forfeit");
}

#[test]
fn a_slow_program_from_the_command_line_is_waited_for_even_after_a_restart() {
    let folder = folder();
    let first = Player::new(Start::Menu);
    std::fs::create_dir_all(first.home()).unwrap();
    std::fs::write(
        first.home().join("five.txt"),
        SeriesOptions {
            move_millis: 100,
            ..SeriesOptions::default()
        }
        .to_text(),
    )
    .unwrap();
    let mut player = first.another(between(Human, Program(stand_in(&folder, "pole-slow"))));
    player.keys("Space");
    let mut player = player.restart(Start::Five(None));
    player.click("Continue");
    player.wait_until("an answer", |player| !player.sees("Thinking"));
    assert_eq!(status(&mut player), "002 00 O ← X 00");
}

#[test]
fn the_window_lives_while_a_program_hangs_and_leaving_ends_it() {
    let folder = folder();
    let brain = stand_in(&folder, "pbrain-parent");
    let mut player = Player::new(between(Program(brain.clone()), Human));
    let family = family(&brain);
    let before = player.pixels();
    player.keys("Left");
    assert!(player.pixels() != before);
    player.keys("Backspace");
    await_end(&family[..2]);
}

#[test]
fn every_screen_fits_in_every_language() {
    for &language in Language::ALL {
        let mut player = Player::speaking(language, Start::Five(None));
        player.check_every_size("five-setup");
        for _ in 0..12 {
            player.keys("Tab");
            player.check_every_size("five-setup-explained");
        }
        player.choose("New Game");
        player.check_every_size("five-empty");
        let mut player = player.another(between(Human, Human));
        player.keys(FOUR_EACH);
        player.keys("H");
        player.check_every_size("five-thinking");
        player.wait_until("the hint", |player| player.app.pace() == Pace::Resting);
        player.check_every_size("five-hint");
        player.keys("D");
        player.check_every_size("five-draw-offer");
        player.keys("S");
        player.check_every_size("five-resigned");
        player.wait_until("the result", |player| player.app.pace() == Pace::Resting);
        player.check_every_size("five-result");
        player
            .another(Start::Five(None))
            .check_every_size("five-setup-unfinished");
        player.keys("R");
        for (keys, name) in [("End", "five-proof"), ("Home Right Right Right", "five-analysis")] {
            player.keys(keys);
            player.wait_until("the analysis", |player| player.sees("% "));
            player.wait(30);
            player.check_every_size(name);
        }
        let mut player = player.another(between(Program("absent".into()), Human));
        player.wait_for("absent: ");
        player.check_every_size("five-cannot-start");
        assert_eq!(status(&mut player), "000 00 O ← X 00", "nobody wins");
    }
}

#[test]
fn no_size_or_input_panics() {
    let mut rng = fastrand::Rng::with_seed(5);
    let record = psq::parse("Piskvorky 5x5\n1,1\n5,5").unwrap();
    let keys = [
        Key::Left,
        Key::Right,
        Key::Up,
        Key::Down,
        Key::Space,
        Key::S,
        Key::U,
        Key::Y,
        Key::D,
        Key::I,
        Key::Enter,
        Key::Home,
        Key::End,
    ];
    for start in [
        Start::Five(None),
        between(Human, Human),
        Start::Watch(Recording::Five(record)),
    ] {
        let mut player = Player::new(start);
        for (width, height) in [(0, 0), (1, 700), (700, 1), (200, 150), (960, 540), (480, 360)] {
            player.send(Input::Resize(width, height));
            for _ in 0..20 {
                player.send(Input::PointerDown(Button::Right, (rng.i32(..), rng.i32(..))));
                player.send(Input::PointerMove((rng.i32(0..=width), rng.i32(0..=height))));
                player.tap(keys[rng.usize(..keys.len())]);
                assert_eq!(player.pixels().len() as i32, width * height);
            }
        }
    }
}

/// A game of 23 moves that O wins on a diagonal.
const WON: &str = "j10 k11 k9 i11 j11 j9 l10 k10 l11 i8 h7 l9 m8 i12 h13 i10 i9 h11 m11 j12 n12 k13 j8";

#[test]
fn the_board_is_large_and_legible_on_paper_and_on_the_blackboard() {
    let game = kostky::five::notation::parse(WON, 19, kostky::five::board::Rule::FiveOrMore).unwrap();
    let names = ["Human", "Computer 3"].map(String::from);
    let record = psq::Record { game, names };
    for (name, settings) in [
        ("five-paper", ""),
        ("five-dark", "dark-board on"),
        ("five-numbers", "move-numbers on"),
    ] {
        let first = Player::new(Start::Menu);
        std::fs::create_dir_all(first.home()).unwrap();
        std::fs::write(
            first.home().join("settings.txt"),
            format!("kostky settings 2\n{settings}\n"),
        )
        .unwrap();
        let mut player = first.another(Start::Watch(Recording::Five(record.clone())));
        player.check_every_size(name);
    }
}
