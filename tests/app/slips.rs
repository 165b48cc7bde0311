//! No single key or double click destroys anything.

use super::*;
use kostky::blocks::high_scores::HighScores;
use kostky::blocks::library::campaign::{self, Progress};
use kostky::play::player::Player::Human;
use kostky::text::Language;

fn scores(player: &Player) -> HighScores {
    HighScores::parse(&fs::read_to_string(player.home().join("scores.txt")).unwrap()).unwrap()
}

/// Presses the keys in turn for five seconds, each with its letter, as a keyboard sends it.
fn go_on_pressing(player: &mut Player, keys: &[(Key, Option<char>)]) {
    for &(key, letter) in keys.iter().cycle().take(10) {
        player.send(Input::KeyDown(key));
        if let Some(letter) = letter {
            player.send(Input::Char(letter));
        }
        player.send(Input::KeyUp(key));
        player.wait(30);
    }
}

#[test]
fn play_keys_are_ignored_until_they_stop_and_a_name_changes_only_on_enter() {
    let mut player = with_settings("name Eva", Start::Play(Setup::standard(RuleSet::Modern, 1)));
    for _ in 0..40 {
        player.tap(Key::Space);
    }
    // E is no play key, but it lies beside one.
    player.type_text("e");
    go_on_pressing(
        &mut player,
        &[(Key::Up, None), (Key::Space, Some(' ')), (Key::A, Some('a'))],
    );
    player.expect("Game Over");
    player.expect("Eva\n");
    player.wait(60);
    player.type_text("x");
    player.expect("Evax");
    let mut player = player.restart(Start::Menu);
    assert_eq!(scores(&player).tables[0].entries[0].name, "Eva");
    player.keys("F2 Esc");
    assert!(
        fs::read_to_string(player.home().join("settings.txt"))
            .unwrap()
            .contains("name Eva\n")
    );
}

#[test]
fn play_keys_start_no_rematch() {
    let mut player = Player::new(Start::Versus(
        Setup::standard(RuleSet::Classic, 1),
        vec![Human, Human],
        Default::default(),
    ));
    player.wait(200);
    for _ in 0..30 {
        player.tap(Key::Space);
    }
    player.wait(1);
    go_on_pressing(
        &mut player,
        &[(Key::Enter, None), (Key::Up, None), (Key::Space, Some(' '))],
    );
    player.expect("Player 2 wins");
    player.wait(60);
    player.keys("Enter");
    assert!(!player.sees("Player 2 wins"));
}

#[test]
fn giving_up_from_the_list_asks_survives_a_double_click_and_keeps_the_score() {
    let mut player = Player::new(Start::Menu);
    for seed in 0..3 {
        player = player.restart(Start::Play(Setup::standard(RuleSet::Modern, seed)));
        player.keys("Space");
    }
    let mut player = player.restart(Start::Menu);
    player.click("Continue");
    player.click("Give Up");
    // The second click lands on the question's own Give Up.
    player.click("Give Up");
    player.keys("Space");
    player.check_every_size("give-up");
    player.keys("Enter");
    assert_eq!(files_in(&player, "unfinished").len(), 3);
    player.click("Give Up");
    player.wait(30);
    player.click("Give Up");
    player.click("Give Up");
    player.keys("Esc");
    assert_eq!(
        ["unfinished", "replays"].map(|folder| files_in(&player, folder).len()),
        [2, 1]
    );
    assert_eq!(scores(&player).tables[0].entries.len(), 1);
}

#[test]
fn five_in_a_row_keeps_every_game_and_a_means_yes_only_where_it_is_the_word() {
    let between_humans = || Start::Five(Some([Human, Human]));
    for (code, goes_on) in [("en", false), ("cs", true), ("sk", true)] {
        let mut player = Player::speaking(Language::of_locale(code), between_humans());
        player.keys("Space S");
        player.type_text("a");
        assert_eq!(player.sees("000\n"), goes_on, "{code}");
    }
    let mut player = Player::new(between_humans());
    player.keys("Space S Y Space Left Space S");
    let mut player = player.restart(Start::Menu);
    player.click("Continue");
    player.expect("X resigned");
    player.keys("U Up Space Backspace");
    player.click("Continue");
    player.expect("003\n");
    let mut player = player.restart(Start::Five(None));
    player.keys("Delete Enter");
    player.expect("Continue");
    player.keys("Delete");
    player.say_yes();
    let mut player = player.restart(Start::Menu);
    assert!(!player.sees("Continue"));
    player.open_more("Replays");
    assert_eq!(player.screen().matches("Five in a Row").count(), 3);
    player.click("Five in a Row");
    player.expect("Move 1 of 1");
}

#[test]
fn help_on_a_campaign_map_is_asked_about_and_the_clear_opens_the_next() {
    let setup = campaign::setup(0, 1);
    for &language in Language::ALL {
        let mut player = Player::speaking(language, Start::Play(setup.clone()));
        player.keys("H");
        player.check_every_size("help-question");
    }
    let mut player = Player::new(Start::Play(setup.clone()));
    for key in ["H", "F4", "F5"] {
        player.wait(COUNTDOWN);
        player.keys(key);
        player.expect("does not count");
        player.keys("Enter P");
        assert!(!player.sees("Not scored"));
    }
    player.expect("12 pieces");
    player.keys("H");
    player.say_yes();
    assert!(!player.sees("12 pieces"), "three stars are no longer on offer");
    super::library::play_to_the_end(&mut player, setup);
    let mut player = player.restart(Start::Menu);
    assert_eq!(
        campaign::progress(&scores(&player))[..4],
        [
            Progress::ClearedWithHelp,
            Progress::Open,
            Progress::Open,
            Progress::Locked
        ]
    );
    player.click("Campaign");
    player.expect("with help");
}

#[test]
fn help_in_a_long_game_is_asked_about() {
    let mut player = Player::new(Start::Play(only(RuleSet::Classic, "#")));
    player.wait(60 * 60);
    player.keys("H");
    player.expect("does not enter the high scores");
}

#[test]
fn a_double_click_does_not_press_what_the_next_screen_has_in_that_place() {
    let mut player = Player::new(Start::Menu);
    let end = player
        .read()
        .into_iter()
        .find(|written| written.text == "End Game")
        .unwrap()
        .rect;
    player.click("New Game");
    let back = player
        .read()
        .into_iter()
        .find(|written| written.text == "Return")
        .unwrap()
        .rect;
    let spot = (end.x + end.w / 2, (end.y + end.h / 2 + back.y + back.h / 2) / 2);
    player.click_at(spot);
    player.expect("End Game");
    player.send(Input::DoubleClick);
    player.click_at(spot);
    assert!(!player.has_quit());
    player.click_at(spot);
    assert!(player.has_quit(), "a click of its own counts");
}

#[test]
fn quick_clicks_on_one_screen_all_count() {
    let mut player = Player::new(Start::Menu);
    player.click("New Game");
    let value = player
        .read()
        .into_iter()
        .find(|written| written.text == "Computer 3")
        .unwrap()
        .rect;
    player.click_at((value.x, value.y));
    player.send(Input::DoubleClick);
    player.click_at((value.x, value.y));
    player.expect("Computer 1");
    player.expect("beginners");
}
