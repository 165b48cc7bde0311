//! Stored data: nothing is lost, whatever happens.

use super::*;
use kostky::os::autosave::Autosave;
use kostky::os::store::Store;
use std::path::Path;
use std::process::{Command, Stdio};

fn modern(seed: u64) -> Start {
    Start::Play(Setup::standard(RuleSet::Modern, seed))
}

#[test]
fn continue_is_paused_exactly_where_the_game_was() {
    for leave in [Input::KeyDown(Key::Esc), Input::Close] {
        let mut player = Player::new(modern(1));
        player.keys("Left Space C Up Right");
        player.wait(100);
        let picture = player.pixels();
        player.send(leave);
        let mut player = player.another(Start::Menu);
        player.click("Continue");
        player.expect("Paused");
        player.keys("Enter");
        assert!(player.pixels() == picture);
        lose(&mut player);
        assert!(!player.restart(Start::Menu).sees("Continue"));
    }
}

#[test]
fn a_kill_loses_at_most_three_seconds() {
    let mut player = Player::new(modern(1));
    player.tap(Key::Left);
    player.wait(400);
    // Dropping the app finishes the writes under way, but saves nothing more.
    let mut after = player.another(Start::Menu);
    drop(player);
    assert_eq!(stored_game(&mut after, "unfinished").boards[0].game().ticks(), 360);
}

#[test]
fn starting_another_game_keeps_the_unfinished_one() {
    let mut player = Player::new(modern(1));
    player.tap(Key::Left);
    let mut player = player.restart(Start::Menu);
    player.keys("Enter Left Backspace");
    player.click("Continue");
    player.click("Modern · Endless");
    player.expect("Hold");
    player.keys("Backspace");
    player.click("Give Up");
    player.say_yes();
    assert_eq!(
        (
            files_in(&player, "unfinished").len(),
            files_in(&player, "replays").len()
        ),
        (1, 1)
    );
}

#[test]
fn two_copies_saving_at_once_keep_each_others_scores() {
    let mut first = Player::new(Start::Menu);
    std::thread::scope(|scope| {
        for name in ["A", "B"] {
            let home = first.home();
            scope.spawn(move || {
                for round in 0..5 {
                    let mut app = kostky::app::App::new(modern(round), home.clone(), kostky::text::Language::ENGLISH);
                    for _ in 0..40 {
                        app.handle(Input::KeyDown(Key::Space));
                    }
                    for _ in 0..60 {
                        app.tick();
                    }
                    for _ in 0..20 {
                        app.handle(Input::KeyDown(Key::Backspace));
                    }
                    for letter in format!("{name}{round}").chars() {
                        app.handle(Input::Char(letter));
                    }
                    app.handle(Input::KeyDown(Key::Enter));
                    app.handle(Input::Close);
                }
            });
        }
    });
    first.open_more("High Scores");
    for name in ["A0", "A1", "A2", "A3", "A4", "B0", "B1", "B2", "B3", "B4"] {
        first.expect(name);
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_the_player_is_told() {
    let table = [
        ("settings.txt", "kostky settings 3"),
        ("content.txt", "\0\0"),
        ("scores.txt", "kostky scores 9\n"),
    ];
    for (name, text) in table {
        let first = Player::new(Start::Menu);
        fs::create_dir_all(first.home()).unwrap();
        fs::write(first.home().join(name), text).unwrap();
        let mut player = first.another(modern(1));
        lose(&mut player);
        player.expect("could not be read");
        player.keys("F2 Esc");
        assert_eq!(
            fs::read_to_string(player.home().join(name).with_extension("set-aside-1")).unwrap(),
            text
        );
    }
}

#[test]
fn what_cannot_be_written_is_kept_shown_and_saved_once_it_can_be() {
    let first = Player::new(Start::Menu);
    // Unlike missing permissions, a file in the folder's place stops root too.
    fs::write(first.home(), "").unwrap();
    let mut player = first.another(modern(1));
    player.keys("Left P");
    player.wait_for("Not saved yet, but you can play on");
    player.keys("P F2");
    lose(&mut player);
    player.wait(500);
    assert!(player.sees("Not saved yet\n") && !player.sees("play on"));
    player.keys("Esc Esc Enter");
    assert!(!player.has_quit());

    fs::remove_file(player.home()).unwrap();
    player.wait_for("Everything is saved now.");
    assert!(!player.sees("Not saved"));
    let mut after = player.another(Start::Menu);
    assert!(!after.sees("Continue"));
    after.open_more("High Scores");
    after.click("1.");
    after.expect("Faster");
    assert!(
        fs::read_to_string(player.home().join("settings.txt"))
            .unwrap()
            .contains("muted on")
    );
}

/// The test runs itself as the process to be killed.
#[test]
fn a_process_killed_while_saving_leaves_one_whole_file() {
    let text = |round: u32| format!("{}\n", round % 10).repeat(100_000);
    if let Some(home) = std::env::var_os("KOSTKY_SAVE_UNTIL_KILLED") {
        let mut store = Store::new(home.into());
        let autosave = Autosave::default();
        for round in 0..100_000 {
            autosave.save(&mut store, format!("{round}.txt"), move || text(round));
            store.flush();
        }
    }
    for millis in 0..12 {
        let player = Player::new(Start::Menu);
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .arg("a_process_killed_while_saving")
            .env("KOSTKY_SAVE_UNTIL_KILLED", player.home());
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while files_in(&player, "").is_empty() {
            assert_eq!(child.try_wait().unwrap(), None);
        }
        std::thread::sleep(std::time::Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();
        let [file] = &files_in(&player, "")[..] else {
            panic!("not just one file")
        };
        assert!((0..10).any(|round| fs::read_to_string(file).unwrap() == text(round)));
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

pub fn on_format(version: u32) -> Player {
    let first = Player::new(Start::Menu);
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/{version}")),
        &first.home(),
    );
    first.another(Start::Menu)
}

/// The samples were written by the game and must never be changed: players have files like them.
#[test]
fn data_stored_in_format_1_opens_whole() {
    let mut player = on_format(1);
    player.open_more("Game Modes");
    player.expect("in 2 minutes");
    player.expect("five previews");
    assert_eq!(player.value_of("Level"), "4");
    for name in ["corners.txt", "steps.txt"] {
        player.expect(name);
    }
    player.keys("Backspace");
    player.click("High Scores");
    player.click("Žofie");
    player.keys("End");
    assert_eq!(player.value_of("Score"), "46");
    player.keys("Backspace Backspace Backspace");
    player.click("Continue");
    player.click("Modern · Ultra");
    assert_eq!(player.value_of("Score"), "5");
    player.keys("Backspace");
    player.click("Five in a Row");
    player.expect("006");
    player.keys("Backspace Backspace");
    for file in [files_in(&player, "replays"), files_in(&player, "unfinished")].concat() {
        Replay::parse(&fs::read_to_string(file).unwrap()).unwrap();
    }
    player.click("Settings");
    assert_eq!(player.value_of("Show shadow"), "Bar");
    assert_eq!(player.value_of("Block size"), "Fit");
    player.click("Configure Keys");
    player.expect("Tab");
}

#[test]
fn data_stored_in_format_2_opens_whole() {
    let mut player = on_format(2);
    player.click("Continue");
    player.click("Classic · Endless");
    assert_eq!(player.value_of("Score"), "36");
    player.keys("Backspace");
    player.click("0:1");
    player.expect("001\n");
    player.keys("Backspace Backspace");
    player.open_more("High Scores");
    player.click("Eva");
    player.keys("End");
    assert_eq!(player.value_of("Score"), "222");
    let mut player = player.another(Start::Menu);
    player.open_more("Replays");
    player.click("0:1");
    player.expect("Move 2 of 2 · X wins");
    let mut settings = player.another(Start::Menu);
    settings.keys("S Right");
    let handling = ["Repeat delay (DAS)", "Repeat rate (ARR)", "Cut delay (DCD)"];
    assert_eq!(
        handling.map(|label| settings.value_of(label)),
        ["110 ms", "7 ms", "20 ms"]
    );
    player.another(Start::Edit(None)).expect("Your unsaved draft is back.");
    player.another(Start::Five(None)).expect("Human 0:1 Human");
    let is_set_aside = |entry: fs::DirEntry| entry.file_name().to_string_lossy().contains("set-aside");
    assert!(!player.home().read_dir().unwrap().flatten().any(is_set_aside));
}

#[test]
fn damaged_settings_and_content_never_stop_the_game() {
    let mut rng = fastrand::Rng::with_seed(7);
    let first = on_format(1);
    let files = ["settings.txt", "content.txt"]
        .map(|name| (first.home().join(name), fs::read(first.home().join(name)).unwrap()));
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 100) {
        for (path, bytes) in &files {
            let mut bytes = bytes.clone();
            let at = rng.usize(..bytes.len());
            bytes[at] = *rng.choice(b"0123456789#./ \n-A\xff").unwrap();
            fs::write(path, bytes).unwrap();
        }
        first.another(Start::Menu).expect("End Game");
        for (path, _) in &files {
            let set_aside = path.with_extension("set-aside-1");
            if set_aside.exists() {
                fs::remove_file(set_aside).unwrap();
            }
        }
    }
}

#[test]
fn giving_up_ends_a_game_for_good_and_keeps_its_score() {
    let mut player = Player::new(modern(1));
    player.keys("Space P");
    player.click("Give Up");
    player.say_yes();
    player.expect("No. 1!");
    assert!(!player.restart(Start::Menu).sees("Continue"));
}

#[test]
fn a_last_write_that_fails_leaves_the_game_to_be_continued() {
    let player = Player::new(Start::Menu);
    // A folder in the file's place cannot be written over.
    fs::create_dir_all(player.home().join("unfinished/a.txt/b")).unwrap();
    let mut store = Store::new(player.home());
    Autosave::of("unfinished/a.txt".into()).save(&mut store, "replays/a.txt".into(), || "text".into());
    assert_eq!(store.flush().len(), 1);
    assert_eq!(
        (
            files_in(&player, "unfinished").len(),
            files_in(&player, "replays").len()
        ),
        (1, 0)
    );
}
