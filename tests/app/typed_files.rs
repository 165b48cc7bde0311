//! The stored files as people save and type them.

use super::storage::on_format;
use super::*;
use kostky::blocks::high_scores::HighScores;

type Form = fn(&str) -> String;

const FILES: [&str; 5] = ["settings.txt", "scores.txt", "content.txt", "five.txt", "network.txt"];

/// The text of the screens that show what those files hold, with no notices.
fn tour(home: &Player) -> String {
    let mut player = home.another(Start::Menu);
    let mut seen = String::new();
    for key in ["", "Five in a Row", "High Scores", "Settings", "Join"] {
        match key {
            "" => {}
            "Five in a Row" => player = home.another(Start::Five(None)),
            _ => {
                player = home.another(Start::Menu);
                player.open_more(key);
            }
        }
        player.wait(10 * 60);
        seen += &player.screen();
    }
    seen
}

#[test]
fn every_form_of_the_small_files_reads_like_the_clean_one() {
    let clean = tour(&on_format(1));
    // Each with whether it has an odd line.
    let forms: [(Form, bool); 9] = [
        (|text| text.replace('\n', "\r\n"), false),
        (|text| text.replace('\n', "\r"), false),
        (|text| format!("\u{feff}{text}"), false),
        (|text| text.trim_end().into(), false),
        (|text| text.replace('\n', " \t\n\n  "), false),
        (|text| text.replacen('\n', "\n# my notes\n", 1), true),
        (|text| text.replacen('\n', "\ncolour blue\nsound loud\n", 1), true),
        (|text| format!("My copy\n{text}"), true),
        (|text| format!("{text}ke"), true),
    ];
    for (number, (form, has_odd_line)) in forms.into_iter().enumerate() {
        let home = on_format(1);
        let mut typed = Vec::new();
        for name in FILES {
            let path = home.home().join(name);
            typed.push(form(&fs::read_to_string(&path).unwrap()));
            fs::write(path, typed.last().unwrap()).unwrap();
        }
        assert_eq!(tour(&home), clean, "form {number}");
        for (name, typed) in FILES.into_iter().zip(typed) {
            let path = home.home().join(name);
            let original = fs::read_to_string(path.with_extension("set-aside-1")).or(fs::read_to_string(&path));
            assert_eq!(original.unwrap(), typed, "form {number} of {name}");
            assert!(!path.with_extension("set-aside-2").exists());
            assert!(has_odd_line || !path.with_extension("set-aside-1").exists());
        }
    }
}

#[test]
fn a_setting_may_be_typed_in_any_case_and_an_odd_line_is_named() {
    let mut player = with_settings(
        "Muted On\nvolume=8\nshadow purple\nlevel: 3\nRULES = Modern\n",
        Start::Menu,
    );
    player.expect("Line 4 of settings.txt was left out");
    player.keys("F11 Esc");
    let saved = fs::read_to_string(player.home().join("settings.txt")).unwrap();
    for line in ["muted on", "volume 8", "level 3", "rules modern", "shadow ghost"] {
        assert!(saved.contains(line), "{line}");
    }
}

#[test]
fn every_odd_line_is_named() {
    with_settings("colour red\nvolume 8\n\n# mine\nlevel 99\n", Start::Menu).expect("Lines 2, 5, 6 of settings.txt");
}

#[test]
fn a_damaged_line_of_the_scores_never_moves_an_entry_to_another_table() {
    let home = Player::new(Start::Menu);
    super::library::clear_maps(&home, 3);
    let path = home.home().join("scores.txt");
    let text = fs::read_to_string(&path).unwrap();
    let whole = HighScores::parse(&text).unwrap().tables;
    for damaged in 1..text.lines().count() {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[damaged] = "?";
        fs::write(&path, lines.join("\n")).unwrap();
        let screen = home.another(Start::Menu).screen();
        let notices = [format!("Line {} of", damaged + 1), format!("Lines {},", damaged + 1)];
        assert!(notices.iter().any(|notice| screen.contains(notice)), "{screen}");
        let kept = HighScores::parse(&fs::read_to_string(&path).unwrap()).unwrap().tables;
        assert!(
            kept.len() == 2 && kept.iter().all(|table| whole.contains(table)),
            "line {damaged}"
        );
    }
}
