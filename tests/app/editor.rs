//! The editor, as a player meets it.

use super::library::clear_maps;
use crate::support::player::Player;
use kostky::app::Start;
use kostky::blocks::library::MAPS;
use kostky::game_loop::Pace;
use kostky::game_loop::Program;
use kostky::input::{Button, DialogAnswer, Input, Key};
use kostky::text::Language;
use std::fs;
use std::path::{Path, PathBuf};

/// With a comment in Windows-1250.
const PIECES: &[u8] = b"% d\xedlky\r\n2\r\n\r\n% corner\r\n2 2\r\n#.\r\n##\r\n\r\n% dot\r\n1 1\r\n#\r\n";
const MAP: &str = "% mine\n% size 4 8\n....\n....\n....\n....\n....\n....\n....\n....\n";

fn editing(language: Language, content: impl AsRef<[u8]>) -> (Player, PathBuf) {
    let first = Player::speaking(language, Start::Menu);
    let path = first.file("mine.txt", content);
    (first.another(Start::edit(&path).unwrap()), path)
}

fn holding(player: &mut Player, held: Key, keys: &str) {
    player.send(Input::KeyDown(held));
    for name in keys.split(' ') {
        let key = Key::named(name).unwrap();
        player.send(Input::KeyDown(key));
        if let (Key::Ctrl, Ok(letter)) = (held, name.parse()) {
            player.send(Input::Shortcut(letter));
        }
        player.send(Input::KeyUp(key));
    }
    player.send(Input::KeyUp(held));
}

fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).replace("\r\n", "\n")
}

fn saved(player: &mut Player, path: &Path) -> String {
    holding(player, Key::Ctrl, "S");
    text_of(path)
}

fn settle(player: &mut Player) {
    player.wait_until("rest", |player| player.app.pace() == Pace::Resting);
}

fn drafts(player: &mut Player) -> usize {
    settle(player);
    fs::read_dir(player.home().join("drafts")).map_or(0, Iterator::count)
}

#[test]
fn a_set_is_edited_by_keyboard_and_keeps_its_comments() {
    let (mut player, path) = editing(Language::ENGLISH, PIECES);
    holding(&mut player, Key::Ctrl, "S");
    assert_eq!(fs::read(&path).unwrap(), PIECES);
    holding(&mut player, Key::Shift, "Right");
    player.keys("Up Right");
    holding(&mut player, Key::Space, "Right Down");
    player.keys("K A");
    holding(&mut player, Key::Ctrl, "S");
    player.expect("Piece 3 has no cell");
    player.keys("Space");
    let expected = "3\n\n% dot\n1 1\n#\n\n% corner\n3 2\n###\n###\n\n3 2\n...\n..#\n";
    assert!(saved(&mut player, &path).ends_with(expected), "{}", text_of(&path));
    assert!(fs::read(&path).unwrap().starts_with(b"% d\xedlky\r\n3\r\n"));

    holding(&mut player, Key::Ctrl, "Z Z Z Z Z S");
    assert_eq!(fs::read(&path).unwrap(), PIECES);
    holding(&mut player, Key::Ctrl, "Y Y Y Y Y");
    assert!(saved(&mut player, &path).ends_with(expected));
    player.keys("Home Delete");
    assert!(saved(&mut player, &path).contains("2\n\n% dot\n\n% corner\n"));
    assert_eq!(drafts(&mut player), 0);
}

#[test]
fn undo_and_redo_follow_the_layout_whatever_the_language() {
    for &language in Language::ALL {
        let (mut player, path) = editing(language, MAP);
        player.keys("Space");
        // A Czech keyboard has the two letters in each other's places.
        for (place, letter, last_row) in [(Key::Y, 'Z', "....\n"), (Key::Z, 'Y', "#...\n")] {
            for input in [
                Input::KeyDown(Key::Ctrl),
                Input::KeyDown(place),
                Input::Shortcut(letter),
            ] {
                player.send(input);
            }
            assert!(saved(&mut player, &path).ends_with(last_row));
        }
    }
}

#[test]
fn a_held_key_repeats_in_the_grid_but_not_into_the_next_screen() {
    let (mut player, path) = editing(Language::ENGLISH, MAP);
    for input in [
        Input::KeyDown(Key::Right),
        Input::KeyRepeat(Key::Right),
        Input::KeyUp(Key::Right),
    ] {
        player.send(input);
    }
    player.keys("Space F12");
    player.answer_dialog(DialogAnswer::Unavailable);
    for input in [
        Input::KeyRepeat(Key::A),
        Input::Char('a'),
        Input::KeyRepeat(Key::Down),
        Input::KeyUp(Key::A),
    ] {
        player.send(input);
    }
    let copy = path.with_file_name("copy.txt");
    player.type_text(copy.to_str().unwrap());
    player.keys("Enter");
    assert!(text_of(&copy).ends_with("..#.\n"));
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_one_undo_step() {
    let (mut player, path) = editing(Language::ENGLISH, MAP);
    let drag = |player: &mut Player, button, from, to| {
        player.send(Input::PointerDown(button, from));
        player.send(Input::PointerMove(to));
        player.send(Input::PointerUp(button, to));
        player.send(Input::PointerMove(from));
    };
    drag(&mut player, Button::Left, (190, 300), (470, 300));
    drag(&mut player, Button::Right, (190, 300), (220, 300));
    assert!(saved(&mut player, &path).ends_with("....\n..##\n"));
    player.click("Undo");
    assert!(saved(&mut player, &path).ends_with("....\n####\n"));
    player.click("Undo");
    assert_eq!(saved(&mut player, &path), MAP);
}

#[test]
fn a_draft_outlives_esc_and_a_kill() {
    let (mut player, path) = editing(Language::ENGLISH, PIECES);
    player.keys("A");
    let mut player = player.restart(Start::edit(&path).unwrap());
    player.expect("Piece 2/3");
    player.keys("Space");
    assert_eq!(drafts(&mut player), 1);
    assert_eq!(fs::read(&path).unwrap(), PIECES);

    // The first copy never gets to close.
    let mut player = player.another(Start::Edit(None));
    assert!(saved(&mut player, &path).contains("2 2\n..\n#.\n"));
    assert!(fs::read(&path).unwrap().starts_with(b"% d\xedlky\r\n"));
    assert_eq!(drafts(&mut player), 0);
}

/// The sample was written by the game and must never be changed: players have files like it.
#[test]
fn a_draft_in_format_1_opens() {
    let first = Player::new(Start::Menu);
    let sample = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored/1/drafts")
        .read_dir()
        .unwrap()
        .next();
    let sample = sample.unwrap().unwrap();
    let drafts = first.home().join("drafts");
    fs::create_dir_all(&drafts).unwrap();
    fs::copy(sample.path(), drafts.join(sample.file_name())).unwrap();
    let mut player = first.another(Start::Edit(None));
    let path = first.file("set.txt", "");
    player.keys("Space F12");
    player.choose_file(&path);
    assert_eq!(text_of(&path), "2\n\n3 3\n...\n.#.\n###\n\n3 3\n...\n...\n#..\n");
}

#[test]
fn unsaved_work_is_asked_about_and_other_files_leave_its_draft_alone() {
    let (mut player, path) = editing(Language::ENGLISH, PIECES);
    player.keys("D Backspace");
    player.click("Cancel");
    player.click("Open");
    player.choose_file(&player.file("map.txt", MAP));
    player.click("Keep as a Draft");
    player.keys("Space");
    assert_eq!(drafts(&mut player), 2);
    player.keys("Backspace");
    player.click("Discard");
    assert_eq!(drafts(&mut player), 1);

    player.click("Load Objects");
    player.click("Continue Draft");
    player.keys("Backspace Enter");
    player.expect("Built-in Pieces");
    assert!(text_of(&path).contains("\n3\n"));
    assert_eq!(drafts(&mut player), 0);
}

#[test]
fn nothing_is_replaced_unasked_and_a_failed_save_loses_nothing() {
    let (mut player, path) = editing(Language::ENGLISH, MAP);
    player.keys("Space");
    fs::write(&path, "changed elsewhere").unwrap();
    holding(&mut player, Key::Ctrl, "S");
    player.keys("Enter");
    assert_eq!(text_of(&path), "changed elsewhere");

    for (bad, cause) in [
        (path.with_file_name("nowhere/map.txt"), "no such file"),
        (player.home(), "folder"),
    ] {
        settle(&mut player);
        player.keys("F12");
        player.choose_file(&bad);
        player.expect(cause);
        player.keys("Enter");
        player.expect("Not saved");
    }
    let other = player.file("other.txt", "precious");
    player.keys("F12");
    player.answer_dialog(DialogAnswer::Unavailable);
    player.type_text(other.to_str().unwrap());
    player.keys("Enter");
    assert_eq!(text_of(&other), "precious");
    player.click("Replace");
    assert!(text_of(&other).ends_with("#...\n"));
}

#[test]
fn the_editors_work_brings_return_back_after_a_failed_load() {
    let mut player = Player::new(Start::Menu);
    player.click("Load Map");
    player.keys("Enter");
    player.choose_file(&player.file("bad.txt", "x"));
    assert!(!player.sees("Return"));
    player.click("Edit");
    player.keys("U Backspace");
    player.expect("Continue Draft");
    player.expect("Return");
}

#[test]
fn two_running_copies_keep_each_others_choices() {
    let mut first = Player::new(Start::Menu);
    let mut second = first.another(Start::Menu);
    first.keys("F2");
    first.click("Load Map");
    first.keys("Enter");
    first.choose_file(&first.file("cave.txt", MAP));
    settle(&mut first);
    second.keys("F11");
    second.click("Load Objects");
    second.click("Pentominoes");
    let mut later = second.restart(Start::Menu);
    later.expect("cave.txt");
    later.expect("Pentominoes");
    later.keys("Down");
    assert_eq!(
        later.requests,
        [kostky::input::Request::Fullscreen(true)],
        "muted, so the key makes no sound"
    );
}

#[test]
fn a_missing_file_is_made_and_a_bad_one_is_refused() {
    let first = Player::new(Start::Menu);
    let bad = first.file("bad.txt", "1\n2 1\n#x\n");
    assert!(
        Start::edit(&bad)
            .err()
            .unwrap()
            .text()
            .to_string()
            .ends_with("bad.txt:3:2: expected '#' or '.', found 'x'")
    );
    let path = bad.with_file_name("new.txt");
    let mut player = first.another(Start::edit(&path).unwrap());
    player.click("Map");
    player.keys("Space");
    let mut player = player.restart(Start::edit(&path).unwrap());
    assert_eq!(
        saved(&mut player, &path),
        format!("{}#{}\n", "................\n".repeat(19), ".".repeat(15))
    );
}

#[test]
fn a_document_is_tried_and_used() {
    let (mut player, path) = editing(Language::ENGLISH, PIECES);
    player.keys("D T");
    player.expect("Score");
    player.keys("Backspace U");
    player.expect("Piece 2/3");
    player.keys("Backspace Down Enter");
    assert!(!player.sees("Continue"), "a trial is not kept");
    player.click("Load Objects");
    player.expect("mine.txt (3)");
    // Edit finds the file again, and saving a loaded file loads it anew.
    player.click("Edit");
    player.keys("D");
    assert!(saved(&mut player, &path).contains("% corner"));
    player.keys("Backspace");
    player.expect("mine.txt (4)");
}

#[test]
fn the_largest_set_is_edited() {
    let piece = format!("16 16\n{}", "#.#.#.#.#.#.#.##\n".repeat(16));
    let (mut player, path) = editing(Language::of_locale("sk"), format!("4096\n{}", piece.repeat(4096)));
    player.keys("End A D Space");
    player.expect("4096/4096");
    player.check_every_size("editor-largest");
    let mut player = player.restart(Start::Edit(None));
    assert!(saved(&mut player, &path).ends_with("##\n..#.#.#.#.#.#.##\n"));
}

#[test]
fn every_screen_fits_in_every_language() {
    for &language in Language::ALL {
        let (mut player, path) = editing(language, PIECES);
        player.keys("A Home");
        player.check_every_size("editor-pieces");
        player.keys("Tab Backspace");
        player.check_every_size("editor-unsaved");
        player.keys("Backspace");
        player.check_every_size("editor-buttons");
        holding(&mut player, Key::Ctrl, "Z N");
        player.check_every_size("editor-new");
        player.keys("Down Enter Space");
        player.check_every_size("editor-map");
        holding(&mut player, Key::Ctrl, "O");
        player.choose_file(&player.file("bad.txt", "....\n....\n....\n....\n"));
        player.check_every_size("editor-failed");
        player.keys("Enter F12");
        player.answer_dialog(DialogAnswer::Unavailable);
        player.type_text(path.to_str().unwrap());
        player.keys("Enter");
        player.check_every_size("editor-replace");

        let mut player = player.restart(Start::Menu);
        player.keys("Down Enter Up Enter");
        player.check_every_size("built-in-pieces");
        player.keys("Backspace Down Enter Up Enter");
        player.check_every_size("built-in-maps");
        player.keys("Backspace Down");
        for count in [0, 7, MAPS.len()] {
            clear_maps(&player, count);
            player.keys("Enter");
            player.check_every_size(&format!("campaign-{count}"));
            player.keys("Backspace");
        }
    }
}

#[test]
fn no_input_at_any_size_breaks_the_editor() {
    let keys = "Left Right Up Down Space Shift Ctrl Tab A D Delete J K C PageUp PageDown Home End Enter";
    let keys: Vec<Key> = keys.split(' ').map(|name| Key::named(name).unwrap()).collect();
    for (seed, content) in [PIECES, MAP.as_bytes()].into_iter().enumerate() {
        let (mut player, path) = editing(Language::ENGLISH, content);
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        for step in 0..4000 {
            let key = keys[rng.usize(..keys.len())];
            let point = (rng.i32(-50..700), rng.i32(-50..500));
            player.send(match rng.u8(..20) {
                0 => Input::Resize(rng.i32(0..800), rng.i32(0..600)),
                19 => Input::Shortcut(rng.char('Y'..='Z')),
                1 => Input::PointerDown(Button::Left, point),
                2 => Input::PointerUp(Button::Left, point),
                3 => Input::Wheel(rng.i32(-3..4)),
                4..8 => Input::PointerMove(point),
                8..12 => Input::KeyUp(key),
                _ => Input::KeyDown(key),
            });
            if step % 50 == 49 {
                player.pixels();
                player = player.another(Start::edit(&path).expect("what was saved can be read"));
            }
        }
    }
}
