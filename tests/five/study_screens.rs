//! The review and the puzzles, played through `App` with no window.

use super::{puzzles::STORED, review::SLIPS};
use crate::support::player::Player;
use kostky::app::Start;
use kostky::five::board::Rule;
use kostky::five::game::Game;
use kostky::five::notation;
use kostky::five::psq::{self, Record};
use kostky::game_loop::{Pace, Program as _};
use kostky::input::Input;
use kostky::play::five::series::SeriesOptions;
use kostky::play::five::series_options::TOURNAMENT;
use kostky::play::recording::Recording;
use kostky::text::Language;

fn reviewing(language: Language, moves: &str, size: u8, rule: Rule) -> Player {
    let (game, names) = (notation::parse(moves, size, rule).unwrap(), Default::default());
    Player::speaking(language, Start::Watch(Recording::Five(Record { game, names })))
}

fn rest(player: &mut Player) {
    player.wait_until("rest", |player| player.app.pace() == Pace::Resting);
}

fn kept_games(player: &Player) -> Vec<Game> {
    let files = player.home().join("replays").read_dir().unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    texts.map(|text| psq::parse(&text).unwrap().game).collect()
}

/// Finds the cell by the coordinates on the screen.
fn click_cell(player: &mut Player, name: &str) {
    let written = player.read();
    let with = |text: String| {
        written
            .iter()
            .filter(move |written| written.text == text)
            .map(|written| written.rect)
    };
    let column = with(name[..1].to_uppercase()).max_by_key(|rect| rect.y).unwrap();
    let letter_a = with("A".into()).min_by_key(|rect| rect.x).unwrap();
    let row = with(name[1..].into())
        .filter(|rect| rect.x < letter_a.x)
        .max_by_key(|rect| rect.x);
    player.click_at((column.x + 2, row.unwrap().y + 6));
}

#[test]
fn a_mistake_is_visited_a_variation_tried_and_the_game_played_on() {
    let mut player = reviewing(Language::ENGLISH, SLIPS, 15, Rule::FiveOrMore);
    player.wait_for("Mistakes: ");
    player.keys("P");
    player.expect("Move 6 of 10");
    player.expect("Played A1: 0%.");
    player.wait_for("O wins in 2");
    click_cell(&mut player, "g8");
    player.keys("Left Space");
    assert_eq!(player.copy(), "h8h6i8i6j8j6g8f8");
    player.keys("U U");
    player.expect("Move 6 of 10");
    player.wait_for("O wins in 2");
    player.keys("1");
    player.expect("Variation · X to move");
    player.keys("Backspace");
    player.expect("Move 6 of 10");

    player.keys("T");
    player.wait_for("Opponent");
    player.keys("Down Right Up Enter");
    player.wait_until("the computer's open four", |player| player.screen().starts_with("007"));
    player.keys("Backspace End");
    player.expect("Move 10 of 10");
    click_cell(&mut player, "i8");
    player.expect("Move 3 of 10");
    player.send(Input::Paste("1. H8 I9 2. J7".into()));
    player.expect("Move 3 of 3");
}

#[test]
fn a_long_variation_is_kept_among_the_replays_and_a_short_one_is_not() {
    let mut player = reviewing(Language::ENGLISH, "h8", 15, Rule::FiveOrMore);
    click_cell(&mut player, "a1");
    player.keys("Backspace");
    for cell in ["b2", "d2", "f2", "h2", "j2", "l2", "b5", "d5", "f5"] {
        click_cell(&mut player, cell);
    }
    player.keys("Backspace");
    player.expect("Move 1 of 1");

    let kept = kept_games(&player.restart(Start::Menu));
    assert_eq!(kept.len(), 1);
    assert_eq!(notation::write(&kept[0]), "h8b2d2f2h2j2l2b5d5f5");
}

#[test]
fn a_set_up_position_outlives_clearing_the_board_and_quitting() {
    let mut player = reviewing(Language::ENGLISH, "h8", 15, Rule::FiveOrMore);
    player.keys("E");
    for row in [2, 4] {
        player.keys("Delete");
        // One click makes an O, and two make an X.
        for column in "abbcddeffghh".chars() {
            click_cell(&mut player, &format!("{column}{row}"));
        }
    }
    let kept = kept_games(&player.restart(Start::Menu));
    assert_eq!(kept.len(), 2);
    for row in ['2', '4'] {
        assert!(kept.iter().any(|game| notation::write(game).matches(row).count() == 8));
    }
}

#[test]
fn whoever_takes_over_as_x_keeps_the_name_and_has_no_clock() {
    let mut player = reviewing(Language::ENGLISH, "h8", 15, Rule::FiveOrMore);
    let options = SeriesOptions {
        names: ["Žofie".into(), String::new()],
        ..SeriesOptions::default().with_setup(TOURNAMENT)
    };
    std::fs::create_dir_all(player.home()).unwrap();
    std::fs::write(player.home().join("five.txt"), options.to_text()).unwrap();
    player.keys("End T");
    player.wait_for("Opponent");
    player.check_every_size("five-play-on");
    player.keys("Enter");
    player.expect("Computer 3\nŽofie");
    assert!(!player.sees("10:00"));
}

#[test]
fn a_position_is_set_up_in_any_order() {
    let mut player = reviewing(Language::ENGLISH, "h8", 15, Rule::FiveOrMore);
    player.keys("E Delete Space Right Space Right Space E");
    player.expect("two stones more");
    player.keys("Down Space Space Down Space Space Right Space Space V E");
    player.expect("Variation · O to move");
    player.wait_for("O wins in 2");
}

#[test]
fn renju_is_shown_but_not_judged() {
    let mut player = reviewing(Language::ENGLISH, SLIPS, 15, Rule::Renju);
    player.keys("Left Left");
    rest(&mut player);
    player.expect("does not know the rules of Renju");
    assert!(!player.sees("%") && !player.sees("wins in"));
}

#[test]
fn a_puzzle_is_failed_solved_and_remembered() {
    let mut player = Player::new(Start::Five(None));
    player.choose("Puzzles");
    player.wait_for("Puzzles 0/60");
    player.keys("Enter");
    click_cell(&mut player, "a1");
    player.wait_for("Not this way");
    player.keys("H Space");
    player.wait_for("That wins");
    player.keys("R");
    player.wait_for("wins in 1");
    let screen = player.screen();
    let five = screen.lines().find_map(|line| line.strip_prefix("100% ")).unwrap();
    player.keys("Backspace");
    click_cell(&mut player, five);
    player.expect("Solved!");
    let mut player = player.restart(Start::Five(None));
    player.choose("Puzzles");
    player.wait_for("Puzzles 1/60");
    player.keys("Enter");
    player.expect("Puzzle 2/60");
}

#[test]
fn review_and_puzzles_fit_every_window_and_language() {
    for &language in Language::ALL {
        let mut player = reviewing(language, SLIPS, 20, Rule::ExactlyFive);
        rest(&mut player);
        for (keys, name) in [
            ("P", "missed-win"),
            ("Home Right Right", "best-moves"),
            ("1", "variation"),
            ("E", "set-up"),
            ("E T", "play-on"),
        ] {
            player.keys(keys);
            player.wait_until("the analysis", |player| {
                player.sees("% ") || player.app.pace() == Pace::Resting
            });
            player.check_every_size(&format!("five-review-{name}"));
        }
        reviewing(language, SLIPS, 15, Rule::Renju).check_every_size("five-review-renju");

        let mut player = Player::speaking(language, Start::Five(None));
        std::fs::create_dir_all(player.home()).unwrap();
        std::fs::write(player.home().join("puzzles.txt"), STORED).unwrap();
        player.choose("Puzzles");
        player.wait_for(" 4/60");
        player.check_every_size("five-puzzles");
        player.keys("Down Enter");
        player.check_every_size("five-puzzle");
        click_cell(&mut player, "a1");
        rest(&mut player);
        player.check_every_size("five-puzzle-failed");
    }
}

#[test]
fn an_empty_board_has_no_chances_until_its_first_stone() {
    for &language in Language::ALL {
        let mut player = Player::speaking(language, Start::Five(None));
        player.choose("Analysis");
        rest(&mut player);
        assert!(!player.sees("%"), "{}", player.screen());
        player.check_every_size("five-empty-review");
        if language == Language::ENGLISH {
            click_cell(&mut player, "j10");
            player.wait_for("%");
        }
    }
}
