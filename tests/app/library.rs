//! The built-in content on the Load screens, and the campaign.

use crate::support::player::Player;
use kostky::app::Start;
use kostky::blocks::high_scores::{Category, Entry, HighScores, Table};
use kostky::blocks::library::{MAPS, campaign};
use kostky::blocks::{Action, GameInput, RecordedGame, bot};
use std::fs;

#[test]
fn built_ins_are_picked_and_remembered() {
    let mut player = Player::new(Start::Menu);
    player.click("Load Objects");
    player.click("Pentominoes");
    player.expect("Pentominoes (18)");
    player.keys("Backspace Down Enter Down Down Down Down Right Enter");
    player.expect("Valley");
    let mut player = player.restart(Start::Menu);
    player.expect("Pentominoes\nValley");
}

/// Stores scores that show the first `count` maps as cleared.
pub fn clear_maps(player: &Player, count: usize) {
    let table = |map| Table {
        is_cleared_with_help: false,
        category: Category::of(&campaign::setup(map, 0)),
        pieces_name: String::new(),
        map_name: MAPS[map].name.into(),
        entries: vec![Entry {
            pieces: None,
            score: 1,
            lines: 1,
            ticks: 1234 * (map as u32 + 1),
            replay: "x".into(),
            name: String::new(),
        }],
    };
    fs::create_dir_all(player.home()).unwrap();
    fs::write(
        player.home().join("scores.txt"),
        HighScores {
            tables: (0..count).map(table).collect(),
        }
        .to_text(),
    )
    .unwrap();
}

#[test]
fn clearing_a_map_opens_another() {
    let setup = campaign::setup(0, 1);
    let mut player = Player::new(Start::Play(setup.clone()));
    let mut board = RecordedGame::new(setup.into());
    let mut driver = bot::Driver::new(bot::Level::new(5), 1);
    while !board.game().is_over() {
        while let Some(action) = driver.next_action(board.game(), &|| false) {
            board.apply(GameInput::Act(action));
            player.keys(match action {
                Action::Left | Action::RepeatLeft => "Left",
                Action::Right | Action::RepeatRight => "Right",
                Action::Turn => "Up",
                Action::TurnBack => "Z",
                Action::SoftDrop => "Down",
                Action::HardDrop => "Space",
                Action::Hold => "C",
                Action::HalfTurn => "V",
            });
        }
        board.apply(GameInput::Tick);
        player.wait(1);
    }
    player.expect("Cleared!");
    let mut player = player.restart(Start::Menu);
    player.click("Campaign");
    assert!(player.value_of("1. Steps").starts_with("✓ 0:0"));
    assert_eq!(
        [player.value_of("3. Castle"), player.value_of("4. Pyramid")],
        ["Play", "Locked"]
    );
    player.click("4. Pyramid");
    player.expect("Maps cleared: 1/15");
    player.keys("Enter");
    player.expect("Valley\nDig it out");
    player.keys("Backspace Backspace");
    player.open_more("High Scores");
    player.expect("Tetrominoes · Steps");
}
