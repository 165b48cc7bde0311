//! What club players use, through `App`: swap2, clocks, names, draws, redo and the clipboard.

use super::screens::{FOUR_EACH, between, point_of, status};
use crate::support::looks::WINDOWS;
use crate::support::player::Player;
use crate::support::programs::{folder, named, stand_in};
use kostky::app::Start;
use kostky::five::match_game::Clock;
use kostky::game_loop::{Pace, Program as _};
use kostky::input::Key;
use kostky::input::{Input, Request};
use kostky::play::five::series::SeriesOptions;
use kostky::play::five::series_options::TOURNAMENT;
use kostky::play::player::Player::{self as Who, Cpu, Human, Program};
use kostky::text::Language;
use std::time::{Duration, Instant};

/// Long enough for the keys that placed a stone to count as stopped.
const PAUSE_TICKS: u32 = 60;

fn new_game(language: Language, options: &SeriesOptions) -> Player {
    let first = Player::speaking(language, Start::Menu);
    std::fs::create_dir_all(first.home()).unwrap();
    std::fs::write(first.home().join("five.txt"), options.to_text()).unwrap();
    let mut player = first.another(Start::Five(None));
    player.choose("New Game");
    player
}

fn tournament(players: [Who; 2]) -> SeriesOptions {
    SeriesOptions {
        players,
        names: ["Eva", "Jan"].map(String::from),
        move_millis: 100,
        ..SeriesOptions::default().with_setup(TOURNAMENT)
    }
}

/// Clicks cells such as `H8 I9`.
pub fn click_cells(player: &mut Player, cells: &str) {
    for cell in cells.split(' ') {
        let point = point_of(player, &cell[..1], &cell[1..]);
        player.click_at(point);
    }
}

#[test]
fn the_tournament_preset_is_one_choice_away_and_names_are_kept() {
    let mut player = Player::new(Start::Five(None));
    player.keys("Down Right");
    let values = ["Rules", "Board", "Winning row", "Opening", "Clock"].map(|label| player.value_of(label));
    assert_eq!(values, ["Tournament", "15×15", "Exactly five", "Swap2", "10:00 +5 s"]);
    player.keys("Down Down Down Down Down Down Right Enter");
    player.type_text("Eva");
    player.keys("Enter");
    let mut player = player.restart(Start::Five(None));
    assert_eq!(
        [player.value_of("Rules"), player.value_of("Player 1 (O)")],
        ["Tournament", "Eva"]
    );
    player.keys("Down Down Down Down Down Down Down Right Enter Backspace Backspace Backspace Enter");
    assert_eq!(player.value_of("Player 1 (O)"), "Human");
}

#[test]
fn two_people_are_led_through_swap2_by_keyboard() {
    for &language in Language::ALL {
        let mut player = new_game(language, &tournament([Human, Human]));
        player.expect("O, X, O");
        player.check_every_size("swap2-three");
        // The last Space is one too many, and must not pick a side.
        player.keys("Space Right Space Up Up Space Space");
        player.wait(PAUSE_TICKS);
        player.check_every_size("swap2-choice");
        player.keys("Down Down Enter");
        player.expect("X, O");
        player.keys("Left Space Left Space");
        player.wait(PAUSE_TICKS);
        player.check_every_size("swap2-final");
        player.keys("Down Enter Down Space");
        assert_eq!(status(&mut player), "006 00 O ← X 00");
        player.check_every_size("swap2-play");
        // Eva opened and took X, so it is Jan who resigns.
        player.keys("S");
        player.wait(2 * PAUSE_TICKS);
        player.expect("X Eva");
        player.expect("1:0");
    }
}

#[test]
fn every_level_and_a_brain_play_both_roles_of_swap2_against_the_mouse() {
    let folder = folder();
    let brain = Program(named(env!("CARGO_BIN_EXE_kostky").as_ref(), &folder, "pbrain-kostky"));
    for computer in (1..=5).map(Cpu).chain([brain]) {
        let mut player = new_game(Language::ENGLISH, &tournament([computer.clone(), Human]));
        player.wait_for("Pick the side");
        player.click("Play as O");
        player.wait_until("the fourth stone", |player| status(player) == "004 00 O ← X 00");
        player.expect("You play as O.");

        let mut player = new_game(Language::ENGLISH, &tournament([Human, computer]));
        click_cells(&mut player, "H8 I9 M3");
        player.wait_until("a choice", |player| {
            player.sees("You play as") || player.sees("Pick the side")
        });
    }
}

#[test]
fn a_clock_runs_out_with_nobody_touching_a_key() {
    let clock = Some(Clock {
        millis: 50,
        increment_millis: 0,
    });
    let mut player = new_game(
        Language::ENGLISH,
        &SeriesOptions {
            clock,
            ..tournament([Human, Human])
        },
    );
    player.wait_for("Jan wins");
    player.expect("O is too late");
    player.wait_until("rest", |player| player.app.pace() == Pace::Resting);
}

/// By the first player of a tournament game.
fn seconds_used(player: &mut Player) -> u64 {
    let screen = player.screen();
    let (minutes, seconds) = screen.lines().find_map(|line| line.split_once(':')).unwrap();
    600 - 60 * minutes.parse::<u64>().unwrap() - seconds.parse::<u64>().unwrap()
}

#[test]
fn quitting_gives_no_time_back() {
    let mut player = new_game(Language::ENGLISH, &tournament([Human, Human]));
    click_cells(&mut player, "H8");
    let used = seconds_used(&mut player) + 2;
    player.wait_until("the clock to run", |player| seconds_used(player) >= used);
    let mut player = player.restart(Start::Five(None));
    player.choose("Continue");
    let continued = seconds_used(&mut player);
    assert!(continued >= used, "{continued} of {used} s");
    player.wait_until("the clock to run again", |player| seconds_used(player) > continued);
}

#[test]
fn the_clock_stands_still_during_a_review() {
    assert_clock_waits("R", |player| player.keys("Backspace"));
}

#[test]
fn the_clock_stands_still_until_a_hint_is_shown() {
    assert_clock_waits("H", |player| player.wait_for("Try "));
}

fn assert_clock_waits(key: &str, finish: fn(&mut Player)) {
    let options = SeriesOptions {
        swap2: false,
        ..tournament([Human, Human])
    };
    let mut player = new_game(Language::ENGLISH, &options);
    let pause = Duration::from_secs(2);
    let began = Instant::now();
    let before = seconds_used(&mut player);
    player.keys(key);
    std::thread::sleep(pause);
    finish(&mut player);
    let used = seconds_used(&mut player) - before;
    assert!(used <= (began.elapsed() - pause).as_secs() + 1, "{used} s");
    player.wait_until("the clock to run again", |player| seconds_used(player) > before + used);
}

#[test]
fn a_double_click_on_rematch_places_no_stone() {
    let mut player = new_game(Language::ENGLISH, &tournament([Human, Human]));
    player.keys("S");
    player.wait_for("Rematch");
    let rematch = player.read().into_iter().find(|written| written.text == "Rematch");
    let rect = rematch.unwrap().rect;
    for stones in ["000", "000", "001"] {
        player.click_at((rect.x, rect.y));
        assert!(status(&mut player).starts_with(stones));
    }
}

#[test]
fn a_double_click_on_a_puzzle_does_not_answer_it() {
    let mut player = Player::new(Start::Five(None));
    player.click("Puzzles");
    let tile = player.read().into_iter().find(|written| written.text == "17");
    let rect = tile.unwrap().rect;
    player.click_at((rect.x, rect.y));
    player.click_at((rect.x + 1, rect.y));
    player.expect("Make five in a row");
}

#[test]
fn a_draw_is_offered_declined_and_agreed() {
    let mut player = Player::new(between(Human, Human));
    player.keys("Space D Enter");
    player.expect("offers a draw");
    player.click("No");
    player.expect("declines the draw");
    player.keys("Left Space D");
    player.click("Yes");
    assert_eq!(status(&mut player), "002 00 O   X 00");

    let mut player = Player::new(between(Human, Cpu(1)));
    player.keys("D");
    player.expect("Computer 1 declines the draw.");
}

#[test]
fn moves_are_redone_copied_and_pasted() {
    let mut player = Player::new(between(Human, Human));
    player.keys("Space Up Space Right Space U U I");
    assert_eq!(player.copy(), "j10j11");
    player.send(Input::Shortcut('V'));
    assert!(player.requests.contains(&Request::Paste));
    player.send(Input::Paste("h8 h8".into()));
    player.expect("move 2: h8: the cell is taken");
    player.send(Input::Paste("1. H8 I9 2. J7".into()));
    assert_eq!(copied_after_cancel(&mut player), "j10j11");
    player.send(Input::Paste("1. H8 I9 2. J7".into()));
    player.say_yes();
    assert_eq!(player.copy(), "h8i9j7");
    player.send(Input::Paste("a1b1a2b2a3b3a4b4a5".into()));
    player.expect("Move 9 of 9");
    let player = player.restart(Start::Menu);
    assert_eq!(
        player.home().join("replays").read_dir().unwrap().count(),
        1,
        "the replaced game is kept"
    );
}

fn copied_after_cancel(player: &mut Player) -> String {
    player.keys("Enter");
    player.copy()
}

#[test]
fn a_brains_message_and_its_last_words_are_shown() {
    let folder = folder();
    let mut player = Player::new(between(Program(stand_in(&folder, "pbrain-talking")), Human));
    player.wait_for("depth 3");
    player.keys("Backspace");
    let mut player = Player::new(between(Program(stand_in(&folder, "pbrain-fail")), Human));
    player.wait_for("weights");
    player.check_every_size("five-crash");
    player.wait_for("Rematch");
    player.expect("weights");
    player.check_every_size("five-crash-result");
}

#[test]
fn the_board_takes_four_fifths_of_the_height() {
    for size in [15, 19, 20] {
        let options = SeriesOptions {
            size,
            ..SeriesOptions::default()
        };
        let mut player = new_game(Language::ENGLISH, &options);
        let judged = WINDOWS.map(|(width, height, zoom)| (width / zoom, height / zoom));
        for (width, height) in (301..=600).map(|height| (height * 4 / 3, height)).chain(judged) {
            player.send(Input::Resize(width, height));
            let pitch = point_of(&mut player, "A", "1").1 - point_of(&mut player, "A", "2").1;
            assert!(pitch * i32::from(size) * 5 >= height * 4, "{size} at {width}x{height}");
        }
    }
}

#[test]
fn a_double_click_on_the_winning_cell_does_not_hide_the_five() {
    let mut player = Player::new(between(Human, Human));
    player.keys(FOUR_EACH);
    let point = point_of(&mut player, "N", "10");
    player.click_at(point);
    player.wait(10);
    player.click_at(point);
    player.expect("O wins");
    assert!(!player.sees("Rematch"));
}

#[test]
fn a_letter_with_ctrl_does_not_press_the_plain_key() {
    let mut player = Player::new(Start::Five(Some([Who::Human, Who::Human])));
    let with_ctrl = |player: &mut Player, key: Key, letter: char| {
        for input in [
            Input::KeyDown(Key::Ctrl),
            Input::KeyDown(key),
            Input::Shortcut(letter),
            Input::KeyUp(key),
            Input::KeyUp(Key::Ctrl),
        ] {
            player.send(input);
        }
    };
    click_cells(&mut player, "H8");
    with_ctrl(&mut player, Key::S, 'S');
    player.expect("X to move");
    player.keys("S");
    player.wait_for("Rematch");
    // A Czech keyboard has Z where Y would start the next game.
    with_ctrl(&mut player, Key::Y, 'Z');
    player.expect("X to move");
    player.expect("001");
}
