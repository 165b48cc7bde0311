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
        fewest_pieces: None,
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

/// Presses the keys that the computer player would in the game that is on the screen.
pub fn play_to_the_end(player: &mut Player, setup: kostky::blocks::Setup) {
    player.wait(super::COUNTDOWN);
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
}

#[test]
fn clearing_a_map_opens_another() {
    let setup = campaign::setup(0, 1);
    let mut player = Player::new(Start::Play(setup.clone()));
    play_to_the_end(&mut player, setup);
    player.wait(60);
    player.expect("Cleared!");
    player.check_every_size("campaign-cleared");
    player.click("Next Map");
    player.expect("Valley\nDig it out");
    let mut player = player.restart(Start::Menu);
    player.click("Campaign");
    assert!(player.value_of("Steps").starts_with("0:0"));
    assert_eq!(
        [player.value_of("Castle"), player.value_of("Pyramid")],
        ["Play", "Locked"]
    );
    player.click("Pyramid");
    player.expect("Maps cleared: 1/15. Stars: 3/45");
    player.keys("Enter");
    player.expect("Valley\nDig it out");
    player.keys("Backspace Backspace");
    player.open_more("High Scores");
    player.expect("Tetrominoes · Steps");
}

#[test]
fn a_map_cleared_in_format_1_gets_its_stars_from_its_replay() {
    let mut board = RecordedGame::new(campaign::setup(0, 1).into());
    let mut driver = bot::Driver::new(bot::Level::new(5), 1);
    while !board.game().is_over() {
        driver.play_piece(&mut board, &|| false);
    }
    let home = Player::new(Start::Menu);
    // Its entry has no count of pieces, and names this replay.
    clear_maps(&home, 1);
    fs::create_dir(home.home().join("replays")).unwrap();
    fs::write(home.home().join("replays/x"), super::Replay::solo(board).to_text()).unwrap();
    let mut player = home.another(Start::Menu);
    player.click("Campaign");
    player.expect("Stars: 3/45");
}

#[test]
fn the_last_map_to_be_cleared_leads_to_the_ending() {
    for &language in kostky::text::Language::ALL {
        let first = Player::speaking(language, Start::Menu);
        clear_maps(&first, kostky::blocks::library::MAPS.len());
        let file = first.home().join(HighScores::FILE);
        let mut scores = HighScores::parse(&fs::read_to_string(&file).unwrap()).unwrap();
        scores.tables.remove(0);
        fs::write(file, scores.to_text()).unwrap();
        let mut player = first.another(Start::Play(campaign::setup(0, 1)));
        play_to_the_end(&mut player, campaign::setup(0, 1));
        player.wait(60);
        player.check_every_size("campaign-cleared");
        player.choose("Next Map");
        player.expect("17/45");
        player.check_every_size("campaign-end");
    }
}
