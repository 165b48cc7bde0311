//! Replays, seeking, and the high-score file.

use super::*;
use kostky::blocks::high_scores::{Category, Entry, HighScores, Table};
use kostky::blocks::playback::Playback;
use kostky::blocks::{RecordedGame, Replay};

fn random_replay(rng: &mut Rng) -> Replay {
    let mut boards = vec![RecordedGame::new(random_setup(rng).into()); rng.usize(1..4)];
    for board in &mut boards {
        for _ in 0..rng.usize(..600) {
            let input = random_input(rng);
            let repeats = if input == GameInput::Tick && rng.u8(..) < 4 {
                rng.usize(90..220)
            } else {
                1
            };
            for _ in 0..repeats {
                board.apply(input);
            }
        }
    }
    Replay {
        names: vec!["Žofie K".into(); boards.len()],
        wins: vec![rng.u32(..3); boards.len()],
        terms: Default::default(),
        boards,
        assisted: rng.bool(),
    }
}

#[test]
fn random_games_replay_to_the_same_state() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let replay = random_replay(&mut rng);
        let text = replay.to_text();
        let mailed = format!("\u{feff}{}", text.replace('\n', " \r\n"));
        let read = Replay::parse(mailed.trim_end()).unwrap();
        assert_eq!((read.checksum(), read.to_text()), (replay.checksum(), text));
        let mut playback = Playback::new(read);
        playback.seek(u32::MAX);
        assert!(
            playback
                .games()
                .iter()
                .map(Game::checksum)
                .eq(replay.boards.iter().map(|board| board.game().checksum()))
        );
    }
}

#[test]
fn seeking_gives_what_playing_gives() {
    let mut board = RecordedGame::new(setup(RuleSet::Original, "##########", &[]).into());
    let mut checksums = vec![board.game().checksum()];
    for _ in 0..20_000 {
        board.apply(GameInput::Tick);
        checksums.push(board.game().checksum());
    }
    let mut playback = Playback::new(Replay::solo(board));
    let mut rng = Rng::with_seed(1);
    for tick in (0..200).map(|_| rng.usize(..checksums.len())) {
        playback.seek(tick as u32);
        assert_eq!(playback.games()[0].checksum(), checksums[tick]);
    }
}

#[test]
fn a_cut_or_edited_replay_is_refused() {
    let text = random_replay(&mut Rng::with_seed(6)).to_text();
    for (cut, _) in text.trim_end().char_indices() {
        assert!(Replay::parse(&text[..cut]).is_err(), "cut at {cut}");
    }
    let squeezed = |text: &str| text.replace(kostky::text::is_space, "");
    for_each_mutation(&text, |edited| {
        if let Ok(read) = Replay::parse(edited) {
            assert_eq!(squeezed(&read.to_text()), squeezed(&text), "{edited}");
        }
    });
    let endless = text.replacen("\nchecksum", &format!("\nin {}\nchecksum", "99,".repeat(600_000)), 1);
    assert!(
        Replay::parse(&endless)
            .unwrap_err()
            .cause
            .to_string()
            .contains("240 hours")
    );
    let newer = Replay::parse(&text.replacen("replay 2", "replay 3", 1)).unwrap_err();
    assert!(newer.cause.to_string().contains("newer"));
}

#[test]
fn a_replay_opens_as_mail_delivers_it() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..40 {
        let text = random_replay(&mut rng).to_text();
        let each_line = |change: &dyn Fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect();
        let cut_at = |width: usize, line: &str| {
            let letters: Vec<char> = line.chars().collect();
            letters
                .chunks(width)
                .map(String::from_iter)
                .collect::<Vec<_>>()
                .join("\r\n")
        };
        let forms: [String; 6] = [
            each_line(&|line| cut_at(72, line)),
            each_line(&|line| cut_at(41, line)),
            each_line(&|line| line.replacen(' ', if line.len() > 72 { "\n" } else { " " }, 1)),
            each_line(&|line| format!("> > {line}")),
            each_line(&|line| format!("    {line}\n")),
            format!("Hi,\nkostky replay below.\n\n{text}\n-- \nseal of approval\n"),
        ];
        for form in forms {
            assert_eq!(Replay::parse(&form).expect(&form).to_text(), text);
        }
        let damaged = format!("Hi,\n\n{}", text.replacen("rules ", "rules x", 1));
        assert_eq!(Replay::parse(&damaged).unwrap_err().line, 4);
        let two = Replay::parse(&text.repeat(2)).unwrap_err();
        assert_eq!(two.line, text.lines().count() + 1);
    }
}

fn table(mode: Mode, results: &[u32]) -> Table {
    let entry = |&result: &u32| Entry {
        pieces: None,
        score: result.into(),
        lines: 1,
        ticks: result,
        replay: format!("{result}.txt"),
        name: "Ľubo Š".into(),
    };
    let category = Category::of(&Setup {
        mode,
        ..Setup::standard(RuleSet::Modern, 0)
    });
    Table {
        is_cleared_with_help: false,
        fewest_pieces: None,
        category,
        pieces_name: "my pieces.txt".into(),
        map_name: String::new(),
        entries: results.iter().map(entry).collect(),
    }
}

#[test]
fn a_table_keeps_the_ten_best_scores_or_times() {
    let mut scores = HighScores::default();
    for (mode, best, worst) in [(Mode::Ultra, 99, 1), (Mode::Sprint, 1, 99)] {
        scores.enter(table(mode, &[15, 12, 18, 11, 19, 10, 13, 17, 14, 16]));
        assert_eq!(
            [worst, best, best].map(|result| scores.enter(table(mode, &[result]))),
            [None, Some(0), Some(0)]
        );
    }
    let results = |table: &Table| table.entries.iter().map(|entry| entry.ticks).collect::<Vec<_>>();
    assert_eq!(results(&scores.tables[0]), [99, 19, 18, 17, 16, 15, 14, 13, 12, 11]);
    assert_eq!(results(&scores.tables[1]), [1, 10, 11, 12, 13, 14, 15, 16, 17, 18]);
    assert_eq!(HighScores::parse(&scores.to_text()), Ok(scores.clone()));
    for_each_mutation(&scores.to_text(), |text| {
        if let Ok(read) = HighScores::parse(text) {
            assert_eq!(HighScores::parse(&read.to_text()), Ok(read));
        }
    });
}

#[test]
fn tables_are_kept_apart_by_pieces_and_map_but_not_by_their_files() {
    let standard = Setup::standard(RuleSet::Classic, 0);
    let redrawn = ["###/#..", "###/..#", ".##/##.", "##./.##", "#/#/#/#", O, T].map(bitmap);
    assert_eq!(
        Category::of(&Setup {
            pieces: piece_set(redrawn.into()),
            seed: 1,
            ..standard.clone()
        }),
        Category::of(&standard)
    );
    assert_ne!(
        Category::of(&Setup {
            pieces: piece_set(vec![bitmap(O)]),
            ..standard.clone()
        }),
        Category::of(&standard)
    );
    assert_ne!(
        Category::of(&Setup {
            map: Some(Bitmap::empty(8, 8)),
            ..standard.clone()
        }),
        Category::of(&standard)
    );
}

#[test]
fn the_samples_of_format_2_play_as_they_did() {
    let by_keyboard = include_str!("../stored/2/replays/1798898748111-8fda18f5-modern-dig18-1-0.txt");
    let by_computer = include_str!("../stored/2/replays/1798898760000-5d1c07a2-modern-dig18-1-37.txt");
    let results = [by_keyboard, by_computer].map(|text| {
        let replay = Replay::parse(text).unwrap();
        (replay.checksum(), replay.boards[0].game().rows_to_goal())
    });
    assert_eq!(
        results,
        [(0x6b3d_c5f1_614b_d404, Some(18)), (0xda78_e446_1fab_496b, Some(0))]
    );
}
