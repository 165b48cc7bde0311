//! Practice, the coach's review, and fumen codes on the clipboard.

use super::*;
use kostky::blocks::bot::coach::Coach;
use kostky::blocks::bot::{Driver, Level};
use kostky::blocks::{RecordedGame, fumen};
use kostky::input::Button;
use kostky::play::recording::Recording;
use kostky::text::Language;

/// Four grey rows, open at the right.
const FOUR_ROWS: &str = "v115@9gI8AeI8AeI8AeI8KeAgH";

/// A weak player's game, which has mistakes.
fn weak_game(set: RuleSet, seed: u64) -> RecordedGame {
    let mut board = RecordedGame::new(Setup::standard(set, seed).into());
    let mut driver = Driver::new(Level::new(1), 0);
    for _ in 0..24 {
        driver.play_piece(&mut board, &|| false);
    }
    board
}

fn reviewing(language: Language, replay: Replay) -> Player {
    let mut player = Player::speaking(language, Start::Watch(Recording::Blocks(replay)));
    player.choose("Review");
    player.wait_until("verdicts", |player| player.app.pace() == Pace::Resting);
    player
}

fn practising(settings: &str) -> Player {
    let mut player = with_settings(settings, Start::Menu);
    player.open_more("Practice");
    player
}

/// As the platform sends it: the keys, and then the letter.
fn ctrl(player: &mut Player, letter: char) {
    let key = Key::named(&letter.to_string()).unwrap();
    player.send(Input::KeyDown(Key::Ctrl));
    player.send(Input::KeyDown(key));
    player.send(Input::Shortcut(letter));
    player.send(Input::KeyUp(key));
    player.send(Input::KeyUp(Key::Ctrl));
}

fn paste(player: &mut Player, text: &str) {
    player.requests.clear();
    ctrl(player, 'V');
    assert!(player.requests.contains(&Request::Paste));
    player.send(Input::Paste(text.into()));
}

fn copied(player: &mut Player) -> fumen::Page {
    player.requests.clear();
    ctrl(player, 'C');
    let code = player.requests.iter().find_map(|request| match request {
        Request::Copy(code) => Some(code),
        _ => None,
    });
    fumen::decode(code.expect("nothing was copied")).unwrap().remove(0)
}

fn cells(player: &mut Player) -> usize {
    copied(player).well().cells().count()
}

#[test]
fn the_review_finds_each_mistake_and_practice_takes_over_there() {
    let board = weak_game(RuleSet::Modern, 1);
    let replay = Replay::solo(board.clone());
    let mistakes: Vec<_> = Coach::new(&replay, 0)
        .filter(|verdict| verdict.mistake().is_some())
        .collect();
    assert!(mistakes.len() > 1);
    let mut player = reviewing(Language::ENGLISH, replay);
    player.expect(&format!("Mistakes: {}", mistakes.len()));
    for verdict in mistakes.iter().filter(|verdict| verdict.index > 0) {
        player.tap(Key::N);
        player.expect(&format!("Piece {}/24", verdict.index + 1));
        player.expect(&verdict.mistake().unwrap().reason.text().to_string());
    }
    player.tap(Key::P);
    let index = mistakes[mistakes.len() - 2].index;
    player.tap(Key::T);
    assert_eq!(player.value_of("Pieces"), index.to_string());
    let position = fumen::Page::of_game(&board.before_piece(index as u32)).unwrap();
    assert_eq!(copied(&mut player), position);

    player.tap(Key::Backspace);
    for (keys, piece) in [("End Right", 24), ("PageUp Left", 13), ("Home Left PageDown", 11)] {
        player.keys(keys);
        player.expect(&format!("Piece {piece}/24"));
    }
    player.send(Input::Wheel(2));
    player.expect("Piece 13/24");
    player.tap(Key::S);
    assert_eq!(player.value_of("Pieces"), "24");
}

#[test]
fn a_match_is_reviewed_from_its_first_person_and_an_empty_game_opens_too() {
    let empty = RecordedGame::new(Setup::standard(RuleSet::Modern, 1).into());
    let boards = vec![empty, weak_game(RuleSet::Modern, 1)];
    let mut player = reviewing(
        Language::ENGLISH,
        Replay::of_match(boards, vec!["cpu:3".into(), "Eva".into()]),
    );
    player.expect("Eva");
    player.expect("Piece 1/24");
    player.keys("B End N");
    player.expect("Piece 0/0");
    player.tap(Key::T);
    player.expect("Practice");
}

#[test]
fn practice_undoes_everything_and_stores_nothing() {
    let mut player = practising("rules modern\n");
    let start = copied(&mut player);
    assert_eq!(copied(&mut player), start, "Ctrl+C held the piece");
    player.keys("Space Space Space");
    let three = copied(&mut player);
    for letter in ['Z', 'R', 'N'] {
        ctrl(&mut player, letter);
        assert_ne!(copied(&mut player), three);
        ctrl(&mut player, if letter == 'Z' { 'Y' } else { 'Z' });
        assert_eq!(copied(&mut player), three);
    }
    player.click("Same Again");
    assert_eq!(copied(&mut player), start);
    for _ in 0..40 {
        player.tap(Key::Space);
    }
    player.expect("No room");
    player.tap(Key::Esc);
    player.say_yes();
    assert!(player.has_quit());
    assert!(files_in(&player, "replays").is_empty() && files_in(&player, "unfinished").is_empty());
}

#[test]
fn without_gravity_practice_rests_and_every_rule_set_can_lock_a_piece() {
    for rules in ["original", "classic", "modern"] {
        let mut player = practising(&format!("rules {rules}\n"));
        player.wait(600);
        assert_eq!(player.app.pace(), Pace::Resting);
        player.send(Input::KeyDown(Key::Down));
        player.wait(300);
        player.send(Input::KeyUp(Key::Down));
        if rules == "modern" {
            player.tap(Key::Space);
        }
        player.wait(600);
        assert_eq!(
            (&*player.value_of("Pieces"), player.app.pace()),
            ("1", Pace::Resting),
            "{rules}"
        );
        ctrl(&mut player, 'G');
        player.wait(3000);
        assert_ne!(player.value_of("Pieces"), "1");
    }
}

#[test]
fn a_painted_position_with_a_typed_queue_can_be_tried_again() {
    let mut player = practising("rules modern\n");
    ctrl(&mut player, 'P');
    player.send(Input::KeyDown(Key::Space));
    player.keys("Right Right");
    player.send(Input::KeyUp(Key::Space));
    ctrl(&mut player, 'P');
    assert_eq!(cells(&mut player), 3);
    player.send(Input::PointerDown(Button::Left, (150, 300)));
    player.send(Input::PointerMove((-50, 300)));
    player.send(Input::PointerUp(Button::Left, (-50, 300)));
    assert!(cells(&mut player) > 5);
    ctrl(&mut player, 'Z');
    assert_eq!(cells(&mut player), 3);

    ctrl(&mut player, 'E');
    player.type_text("OX");
    player.tap(Key::Enter);
    player.expect("there is no piece 'X'");
    ctrl(&mut player, 'E');
    player.keys("Backspace Enter");
    let set_up = copied(&mut player);
    assert_eq!(set_up.piece().unwrap().0.letter(), 'O');
    player.keys("Space Space");
    ctrl(&mut player, 'R');
    assert_eq!(copied(&mut player), set_up);

    player.keys("Backspace Enter Esc Enter");
    assert!(!player.has_quit());
    assert_eq!(copied(&mut player), set_up);
    player.keys("P Enter P");
    assert_eq!(player.value_of("Pieces"), "2", "Undo by the buttons");
}

#[test]
fn fumen_goes_in_and_out_and_a_bad_code_changes_nothing() {
    let mut editor = Player::new(Start::Menu);
    editor.open_more("Editor");
    editor.click("Map");
    let review = reviewing(Language::ENGLISH, Replay::solo(weak_game(RuleSet::Classic, 1)));
    for mut player in [practising(""), review, editor] {
        paste(&mut player, &format!("https://example.org/?{FOUR_ROWS}\n"));
        assert_eq!(cells(&mut player), 36);
        let long = FOUR_ROWS.to_owned() + &" ".repeat(200_000);
        for (text, cause) in [
            ("", "no fumen code"),
            (&FOUR_ROWS[..12], "cut short"),
            (&long, "longer than 200 KB"),
        ] {
            paste(&mut player, text);
            player.expect(cause);
            assert_eq!(cells(&mut player), 36);
        }
    }
    let mut wide = practising("rules original\n");
    ctrl(&mut wide, 'C');
    wide.expect("fumen needs a well 10 wide");
}

#[test]
fn review_and_practice_fit_every_window_and_language() {
    for &language in Language::ALL {
        for set in RuleSet::ALL {
            let board = weak_game(set, 2);
            let boards = vec![board; if set == RuleSet::Modern { 2 } else { 1 }];
            let names = vec![String::new(); boards.len()];
            let mut player = reviewing(language, Replay::of_match(boards, names));
            for step in 0..2 {
                player.check_every_size(&format!("review-{set:?}-{step}"));
                player.tap(Key::N);
            }
            player.tap(Key::S);
            player.check_every_size(&format!("review-statistics-{set:?}"));
            player.keys("Backspace T");
            player.check_every_size(&format!("practice-{set:?}"));
            ctrl(&mut player, 'P');
            player.check_every_size(&format!("practice-paint-{set:?}"));
            ctrl(&mut player, 'E');
            player.check_every_size("practice-queue");
            player.choose("Cancel");
            player.keys("Backspace Backspace");
            player.check_every_size(&format!("watch-{set:?}"));
        }
    }
}
