//! Every block screen in every language: its words exist, have glyphs and fit. A few are golden pictures.

mod player;

use kostky::app::Start;
use kostky::blocks::{RuleSet, Setup};
use kostky::gfx::font;
use kostky::host::player::Player::{Cpu, Human};
use kostky::input::{DialogAnswer, Input, Key};
use kostky::text::Language;
use player::Player;

fn in_every_language(start: fn() -> Start, tour: fn(&mut Player)) {
    Language::ALL.into_iter().for_each(|language| tour(&mut Player::speaking(language, start())));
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
            player.keys("Right");
            for _ in 0..3 {
                for _ in 0..4 {
                    player.check_look("menu");
                    player.keys("Down Right Up");
                }
                player.keys("Right");
            }
            player.keys("Up Up Up Enter");
            for row in 0..12 {
                for _ in 0..if row == 11 { 4 } else { 6 } {
                    player.check_look("settings");
                    player.keys("Right");
                }
                player.keys("Down");
            }
            player.keys("Enter Down Enter");
            player.check_look("keys-listening");
            player.keys("Space");
            player.check_look("keys-conflict");
            player.keys("Up");
            for _ in 0..4 {
                player.keys("Right");
                player.check_look("keys");
            }
        },
    );
}

#[test]
fn load_screens_fit() {
    in_every_language(
        || Start::Menu,
        |player| {
            for (name, bad) in [("load-pieces", "1\n3 2\n.#.\n#x#\n"), ("load-map", "....\n....\n....\n....\n")] {
                player.keys("Down Enter");
                player.check_look(name);
                player.keys("Enter");
                player.check_look("dialog");
                player.answer_dialog(DialogAnswer::Unavailable);
                player.type_text(player.file("mine.txt", bad).to_str().unwrap());
                player.check_look("typed-path");
                player.keys("Enter");
                player.check_look(&format!("{name}-failed"));
                player.keys("Down Down Enter Backspace");
            }
        },
    );
}

#[test]
fn solo_screens_fit() {
    for language in Language::ALL {
        for set in RuleSet::ALL {
            let mut player = Player::speaking(language, Start::Play(Setup::standard(set, 5)));
            build_a_stack(&mut player);
            player.check_look(set.name());
            player.keys("P");
            player.check_look("paused");
            player.keys("P F3");
            player.check_look("loop-stats");
            player.keys("F3");
            (0..2000).for_each(|_| player.tap(Key::Down));
            player.wait(60 * 60);
            player.type_text("Žofie");
            player.check_look("game-over");
            player.keys("Down Enter");
            player.wait(30);
            player.check_look("watch");
            player.keys("Backspace Down Enter");
            player.check_look("scores");
            let mut player = player.restart(Start::Menu);
            player.keys("Up Up Up Enter");
            player.check_look("replays");
        }
    }
}

#[test]
fn versus_screens_fit() {
    in_every_language(
        || Start::Menu,
        |player| {
            player.keys("Down Down Down Down Enter");
            player.check_look("versus-setup");
            player.keys("Enter");
            player.check_look("countdown");
            player.keys("Backspace Backspace Down Down Down Enter");
            player.check_look("demo");
        },
    );
    let lineups = [vec![Human, Cpu(1)], vec![Human, Human, Cpu(5)], vec![Human; 4]];
    for (language, lineup) in
        Language::ALL.into_iter().flat_map(|language| lineups.clone().map(|lineup| (language, lineup)))
    {
        let name = format!("versus-{}", lineup.len());
        let mut player = Player::speaking(language, Start::Versus(Setup::standard(RuleSet::Modern, 5), lineup));
        player.wait(200);
        build_a_stack(&mut player);
        player.check_look(&name);
        (0..30).for_each(|_| player.keys("Space Enter M"));
        player.wait(60);
        player.check_look("versus-over");
    }
}

/// Rare messages are not on the tours above, so the source is searched for them.
#[test]
fn every_translation_has_its_glyphs_and_its_values() {
    let mut paths = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    let mut count = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap().replace("\\\"", "'");
            for call in source.split("tr!(").skip(1) {
                let versions: Vec<&str> = call.split('"').skip(1).step_by(2).take(3).collect();
                for version in &versions {
                    assert!(!version.is_empty() && version.chars().all(font::has), "{version:?} in {path:?}");
                    assert_eq!(version.matches("{}").count(), versions[0].matches("{}").count(), "{version:?}");
                }
                count += 1;
            }
        }
    }
    assert!(count > 200, "only {count} messages were found");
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
