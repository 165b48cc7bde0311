//! Every block screen in every language: its words exist, have glyphs and fit. A few are golden pictures.

use super::*;
use kostky::blocks::terms::{Handicap, Terms};
use kostky::play::player::Player::{Cpu, Human};
use kostky::text::{Language, Text};

/// The same keys lead to the same screens in every language, so English shows that the tour is on course.
#[track_caller]
fn look(player: &mut Player, name: &str, in_english: &str) {
    if player.language == Language::ENGLISH {
        player.expect(in_english);
    }
    player.check_every_size(name);
}

fn in_every_language(start: fn() -> Start, tour: fn(&mut Player)) {
    for &language in Language::ALL {
        tour(&mut Player::speaking(language, start()));
    }
}

/// A few pieces spread over the floor.
fn build_a_stack(player: &mut Player) {
    player.keys(
        "Left Left Left Left Space Right Right Right Right Space Up Space C Left Left Space Up Right Right Space",
    );
    player.wait(70);
}

#[test]
fn menus_and_settings_fit() {
    in_every_language(
        || Start::Menu,
        |player| {
            player.keys("Up");
            for _ in 0..3 {
                look(player, "menu", "Load Objects");
                player.keys("Right");
            }
            player.choose("Editor, Versus, Network and More");
            for _ in 0..9 {
                look(player, "more", "High Scores");
                player.keys("Tab");
            }
            player.choose("Game Modes");
            for kind in 0..5 {
                player.keys("Down");
                for _ in 0..3 {
                    look(player, &format!("modes-{kind}"), "Level");
                    player.keys("Right Down Right Up");
                }
                player.keys("Up Right");
            }
            player.keys("Backspace");
            player.choose("Settings");
            for (tab, rows) in [("Picture", 7), ("Handling", 5), ("General", 3)] {
                player.choose(tab);
                for row in 0..rows {
                    player.keys("Down");
                    // The last row is the language, whose four values bring it back to where it began.
                    for _ in 0..4 {
                        look(player, &format!("settings-{tab}-{row}"), "Enter");
                        player.keys("Right");
                    }
                }
            }
            player.choose("Configure Keys");
            for _ in 0..11 {
                player.keys("Down");
                look(player, "keys-solo", "Restart");
            }
            player.keys("Down Down Down Enter");
            look(player, "keys-listening", "Press the new key");
            player.keys("Space");
            look(player, "keys-conflict", "Conflict");
            player.keys("Up");
            for _ in 0..4 {
                player.keys("Right");
                look(player, "keys", "Player 4");
            }
        },
    );
}

#[test]
fn load_screens_fit() {
    in_every_language(
        || Start::Menu,
        |player| {
            for (name, bad) in [
                ("load-pieces", "1\n3 2\n.#.\n#x#\n"),
                ("load-map", "....\n....\n....\n....\n"),
            ] {
                player.keys("Down Enter");
                look(player, name, "Return");
                player.keys("Enter");
                look(player, "dialog", "Choose a file");
                player.answer_dialog(DialogAnswer::Unavailable);
                player.type_text(player.file("mine.txt", bad).to_str().unwrap());
                look(player, "typed-path", "Type the file");
                player.keys("Enter");
                look(player, &format!("{name}-failed"), "mine.txt:");
                player.keys("Down Down Enter Backspace");
            }
        },
    );
}

#[test]
fn solo_screens_fit() {
    for &language in Language::ALL {
        for set in RuleSet::ALL {
            let mut player = Player::speaking(language, Start::Play(Setup::standard(set, 5)));
            build_a_stack(&mut player);
            look(&mut player, set.name(), "Next");
            player.keys("P");
            look(&mut player, "paused", "Paused");
            player.keys("P F3");
            look(&mut player, "loop-stats", "frames");
            player.keys("F3");
            player.wait(60 * 60 * 5);
            player.type_text("Žofie");
            look(&mut player, "game-over", "Game Over");
            if player.sees("Žofie") {
                player.keys("Enter");
                look(&mut player, "named", "No. 1!");
            }
            player.choose("Watch Replay");
            player.wait(30);
            look(&mut player, "watch", "Faster");
            player.keys("Backspace");
            player.choose("High Scores");
            player.wait(30);
            look(&mut player, "scores", "High Scores");
            let mut player = player.restart(Start::Menu);
            player.open_more("Replays");
            player.wait_until("the thumbnails", |player| player.app.pace() == Pace::Resting);
            look(&mut player, "replays", "just now");
        }
    }
}

#[test]
fn versus_screens_fit() {
    in_every_language(
        || Start::Menu,
        |player| {
            player.open_more("Versus");
            look(player, "versus-setup", "Board 4");
            player.keys("Enter");
            look(player, "countdown", "Computer 2");
            player.keys("Backspace Backspace");
            player.choose("Game Modes");
            player.choose("Demo");
            look(player, "demo", "New game");
        },
    );
    let lineups = [vec![Human, Cpu(1)], vec![Human, Human, Cpu(5)], vec![Human; 4]];
    for &language in Language::ALL {
        for lineup in lineups.clone() {
            let name = format!("versus-{}", lineup.len());
            let mut player = Player::speaking(
                language,
                Start::Versus(Setup::standard(RuleSet::Modern, 5), lineup, Default::default()),
            );
            player.wait(200);
            build_a_stack(&mut player);
            look(&mut player, &name, "Player 1");
            for _ in 0..30 {
                player.keys("Space Enter M");
            }
            player.wait(10);
            look(&mut player, "versus-ending", " wins");
            player.wait(60);
            look(&mut player, "versus-over", "Rematch");
        }
    }
}

#[test]
fn a_match_shows_its_handicaps_and_tells_equal_names_apart() {
    let start = || {
        let mut terms = Terms::default();
        terms.handicaps[1] = Handicap::new(3).unwrap();
        Start::Versus(Setup::standard(RuleSet::Modern, 5), vec![Human, Cpu(1), Cpu(1)], terms)
    };
    in_every_language(start, |player| {
        player.wait(200);
        look(player, "versus-handicap", "↓3");
        player.keys("P");
        player.choose("Give Up");
        player.say_yes();
        look(player, "versus-handicap-over", "Computer 1 A ↓3");
        look(player, "versus-handicap-over", "Computer 1 B");
    });
}

#[test]
fn f1_turns_a_full_line_of_keys_until_each_was_shown() {
    in_every_language(
        || Start::Play(Setup::standard(RuleSet::Modern, 5)),
        |player| {
            player.send(Input::Resize(400, 301));
            let first_page = player.screen();
            let mut all_pages = first_page.clone();
            for _ in 0..4 {
                player.click("F1");
                all_pages += &player.screen();
            }
            for label in ["Move", "Drop", "Pause", "Restart", "Hint", "Back", "Quit"] {
                let label = Text::message(label).get(player.language).into_owned();
                assert!(all_pages.lines().any(|line| line == label), "no {label} in {all_pages}");
            }
            for label in ["Back", "Quit"] {
                let label = Text::message(label).get(player.language).into_owned();
                assert!(
                    first_page.contains(&label) && player.sees(&label),
                    "{label} is on every page"
                );
            }
            look(player, "more-keys", "Quit");
            let comes_round = (0..4).any(|_| {
                player.keys("F1");
                player.screen() == first_page
            });
            assert!(comes_round);
        },
    );
}

#[test]
fn the_pause_key_says_what_it_will_do() {
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Original, 5)));
    player.expect("P\nPause\n");
    player.keys("P");
    player.expect("P\nResume\n");
}

#[test]
fn golden_pictures() {
    Player::new(Start::Menu).check_golden("menu");
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Modern, 5)));
    build_a_stack(&mut player);
    player.check_golden("modern");
    let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Original, 5)));
    player.send(Input::Resize(640, 480));
    player.wait(1500);
    player.keys("P");
    player.check_golden("original-paused");
}

#[test]
fn a_pause_hides_the_well_and_the_queue() {
    let paused = |seed| {
        let mut player = Player::new(Start::Play(Setup::standard(RuleSet::Modern, seed)));
        player.keys("C P");
        player.pixels()
    };
    assert!(paused(1) == paused(2));
    let paused_match = |seed, keys| {
        let mut player = Player::new(Start::Versus(
            Setup::standard(RuleSet::Modern, seed),
            vec![Human, Human],
            Default::default(),
        ));
        player.wait(200);
        player.keys(keys);
        player.pixels()
    };
    assert!(paused_match(1, "Space P") == paused_match(2, "Enter P"));
}

#[test]
fn the_well_takes_four_fifths_of_every_window() {
    const WELL: u32 = 0x0F1122;
    const GRID: u32 = 0x1A1D34;
    for set in RuleSet::ALL {
        let mut player = Player::new(Start::Play(Setup::standard(set, 1)));
        // Every height that a canvas can have, at 4:3.
        for height in 301..=600 {
            let width = (height * 4 + 2) / 3;
            player.send(Input::Resize(width, height));
            let pixels = player.pixels();
            // Left of the middle, clear of the piece. The row in which pieces enter does not count.
            let column = pixels
                .iter()
                .skip((width / 2 - height / 7) as usize)
                .step_by(width as usize);
            let inside = column.filter(|&&color| color == WELL || color == GRID).count() as i32;
            let well = if set == RuleSet::Modern {
                (inside + 1) * 20 / 21
            } else {
                inside
            };
            assert!(well * 5 >= height * 4, "{set:?}: {well} of {height}");
        }
    }
}

#[test]
fn no_effect_covers_a_cell_and_none_moves_with_animations_off() {
    let four_rows = || {
        Start::Play(only(
            RuleSet::Modern,
            "##########/##########/##########/##########/#.........",
        ))
    };
    let mut player = Player::new(four_rows());
    player.tap(Key::Space);
    player.expect("Quad");
    // The falling piece and the one cell that stays are all in one colour.
    let face = player.pixels()[40 * 480 + 232];
    let piece_pixels = |player: &mut Player| {
        let pixels = player.pixels();
        let in_well = |&(at, _): &(usize, &u32)| (162..318).contains(&(at % 480));
        pixels
            .iter()
            .enumerate()
            .filter(in_well)
            .filter(|(_, color)| **color == face)
            .count()
    };
    // After the lock's own gleam.
    player.wait(5);
    let mut counts = Vec::new();
    for _ in 0..30 {
        counts.push(piece_pixels(&mut player));
        player.wait(1);
    }
    assert!(
        counts[0] > 2000 && counts.iter().all(|&count| count == counts[0]),
        "{counts:?}"
    );

    let mut still = with_settings("animations off", four_rows());
    still.tap(Key::Space);
    let first = still.pixels();
    still.wait(30);
    assert!(still.pixels() == first);
}
