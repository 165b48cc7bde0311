//! Practice, the coach's review, and fumen codes on the clipboard.

use super::*;
use crate::support::before_piece;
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
    let position = fumen::Page::of_game(&before_piece(&board, index as u32)).unwrap();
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
fn practice_undoes_everything_and_is_no_stored_game() {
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
    player.tap(Key::R);
    assert_eq!(copied(&mut player), start);
    player.tap(Key::Esc);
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

    player.keys("Backspace Enter");
    assert_eq!(copied(&mut player), set_up);
    player.keys("P Down Enter P");
    assert_eq!(player.value_of("Pieces"), "2", "Undo by the buttons");
}

#[test]
fn a_position_with_work_in_it_outlives_the_program_until_it_is_left() {
    // With no input, the program is killed.
    for leave in [Some(Input::KeyDown(Key::Esc)), Some(Input::Close), None] {
        let mut player = practising("rules modern\n");
        paste(&mut player, FOUR_ROWS);
        ctrl(&mut player, 'E');
        player.type_text("[I] TSZOOOOOOJ");
        player.keys("Enter Space");
        let position = copied(&mut player);
        if let Some(leave) = leave {
            player.send(leave);
            assert!(player.has_quit());
        }
        player.wait_until("the draft", |player| {
            let drafts = files_in(player, "practice");
            drafts
                .iter()
                .any(|file| fs::read_to_string(file).is_ok_and(|text| text.matches("cell ").count() == 40))
        });
        // That save may have yet to rename its file, and holds the lock until it has.
        fs::File::open(player.home().join(".lock")).unwrap().lock().unwrap();
        let mut player = player.another(Start::Menu);
        player.open_more("Practice");
        player.expect("Your last position is back");
        ctrl(&mut player, 'Z');
        assert_eq!(copied(&mut player), position);
        let mut letter_after = |keys| {
            player.keys(keys);
            copied(&mut player).piece().unwrap().0.letter()
        };
        assert_eq!(
            [
                letter_after("C"),
                letter_after("Left Left Left Space Space Space Space Space Space Space Space")
            ],
            ['I', 'J']
        );
        player.tap(Key::Backspace);
        player.say_yes();
        player.tap(Key::Esc);
        assert!(files_in(&player, "practice").is_empty());
    }
}

#[test]
fn a_position_stored_in_format_2_opens() {
    let mut player = Player::new(Start::Menu);
    let drafts = player.home().join("practice");
    fs::create_dir_all(&drafts).unwrap();
    fs::write(drafts.join("1-0.txt"), include_str!("../stored/2/practice.txt")).unwrap();
    player.open_more("Practice");
    let position = copied(&mut player);
    assert_eq!(
        (position.well().cells().count(), position.piece().unwrap().0.letter()),
        (6, 'S')
    );
}

#[test]
fn a_direction_held_through_a_pause_in_practice_is_charged_and_does_not_stick() {
    for (key, pause) in [("Left", "P"), ("Joy1Left", "Joy1Start")] {
        let key = Key::named(key).unwrap();
        let mut player = practising("rules modern\nrepeat-rate 0\n");
        let start = copied(&mut player);
        player.keys(pause);
        player.send(Input::KeyDown(key));
        player.send(Input::KeyUp(key));
        player.keys(pause);
        player.wait(30);
        assert_eq!(copied(&mut player), start);
        player.keys(pause);
        player.send(Input::KeyDown(key));
        player.keys(pause);
        player.wait(2);
        player.send(Input::KeyUp(key));
        player.tap(Key::Space);
        assert!(copied(&mut player).well().cells().any(|(x, _, _)| x == 0));
    }
}

#[test]
fn a_gamepad_plays_pauses_undoes_and_paints() {
    let mut player = practising("rules modern\n");
    player.keys("Joy1B Joy1Up Joy1Up");
    assert_eq!(player.value_of("Pieces"), "2");
    player.keys("Joy1Start Joy1Down Joy1A Joy1Up Joy1Start");
    assert!(player.value_of("Pieces") == "1" && !player.sees("Resume"));
    player.click("Paint");
    player.keys("Joy1A Joy1B Joy1Up");
    assert_eq!(cells(&mut player), 9);
    player.wait(120);
    player.wait_until("rest", |player| player.app.pace() == Pace::Resting);
}

#[test]
fn the_well_takes_four_fifths_of_every_window_in_review_and_practice() {
    const WELL_AND_GRID: [u32; 2] = [0x0F1122, 0x1A1D34];
    for set in RuleSet::ALL {
        let mut player = reviewing(
            Language::ENGLISH,
            Replay::solo(RecordedGame::new(Setup::standard(set, 1).into())),
        );
        for screen in ["review", "practice"] {
            for height in (301..=600).step_by(3) {
                let width = (height * 4 + 2) / 3;
                player.send(Input::Resize(width, height));
                let pixels = player.pixels();
                let inside = |x| {
                    let column = pixels.iter().skip(x).step_by(width as usize);
                    column.filter(|color| WELL_AND_GRID.contains(color)).count() as i32
                };
                let tallest = (0..width as usize / 2).step_by(7).map(inside).max().unwrap();
                // The row in which pieces enter does not count.
                let well = if set == RuleSet::Modern {
                    (tallest + 1) * 20 / 21
                } else {
                    tallest
                };
                assert!(well * 5 >= height * 4, "{screen}, {set:?}: {well} of {height}");
            }
            player.tap(Key::T);
        }
    }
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
            player.tap(Key::P);
            player.check_every_size(&format!("practice-pause-{set:?}"));
            ctrl(&mut player, 'P');
            player.check_every_size(&format!("practice-paint-{set:?}"));
            ctrl(&mut player, 'E');
            player.check_every_size("practice-queue");
            player.choose("Cancel");
            player.keys("Backspace Backspace Backspace");
            player.check_every_size(&format!("watch-{set:?}"));
        }
    }
}
