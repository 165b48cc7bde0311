//! `kostky bot` and `kostky perft`, as a user runs them.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kostky"))
        .args(arguments)
        .output()
        .unwrap()
}

fn printed(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn value<'a>(text: &'a str, name: &str) -> &'a str {
    text.lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
        .unwrap()
}

#[test]
fn perft_gives_the_published_counts() {
    for (queue, nodes) in [
        ("I", 17),
        ("IO", 153),
        ("iol", 5266),
        ("IOLJ", 188_374),
        ("IOLJS", 3_497_187),
    ] {
        assert_eq!(printed(&["perft", queue]), format!("nodes: {nodes}\n"));
    }
}

#[test]
fn review_lists_the_mistakes_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let path = path.to_str().unwrap();
    let options = "bot --rules classic --cpu 1 --seed 3 --max-pieces 60 --record";
    printed(&options.split(' ').chain([path]).collect::<Vec<_>>());
    let review = printed(&["review", path]);
    let mistakes = review.lines().filter_map(|line| line.strip_prefix("mistake: "));
    let numbers: Vec<u32> = mistakes
        .map(|line| line.split(' ').next().unwrap().parse().unwrap())
        .collect();
    assert!(numbers.len() > 3 && numbers.is_sorted() && numbers[0] >= 1, "{review}");
    assert_eq!(value(&review, "mistakes"), numbers.len().to_string());
    assert_eq!(value(&review, "pieces"), "60");
    assert_eq!(run(&["review", path, "--board", "2"]).status.code(), Some(2));
    assert_eq!(run(&["review", "no such file"]).status.code(), Some(1));
}

#[test]
fn a_recorded_game_checks_to_the_same_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let path = path.to_str().unwrap();
    let played = printed(&[
        "bot",
        "--rules",
        "modern",
        "--seed",
        "3",
        "--max-pieces",
        "20",
        "--think-ms",
        "2",
        "--record",
        path,
    ]);
    let names: Vec<_> = played.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(
        names[..5],
        [
            "games",
            "topped-out",
            "mean-lines",
            "attack-per-piece",
            "pieces-per-second"
        ]
    );
    assert_eq!(value(&played, "pieces"), "20");
    assert!(played.ends_with(&printed(&["check", "--replay", path])));
}

#[test]
fn a_series_is_its_single_games_with_an_interval() {
    let play = |seed, games| printed(&["bot", "--research", "10x6", "--seed", seed, "--games", games]);
    let [first, second] = ["4", "5"].map(|seed| value(&play(seed, "1"), "mean-lines").parse::<f64>().unwrap());
    let both = play("4", "2");
    let mean = (first + second) / 2.0;
    let margin = 12.71 * (first - second).abs() / 2.0;
    assert_eq!(value(&both, "mean-lines"), format!("{mean:.1}"));
    let highest: f64 = value(&both, "lines-interval")
        .split(' ')
        .next_back()
        .unwrap()
        .parse()
        .unwrap();
    assert!((highest - mean - margin).abs() < 0.1, "{both}");
}

#[test]
fn a_research_trace_obeys_the_research_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.txt");
    let summary = printed(&[
        "bot",
        "--research",
        "10x6",
        "--games",
        "10",
        "--seed",
        "1",
        "--trace",
        path.to_str().unwrap(),
    ]);
    let mut well = vec![0u16; 6];
    let mut lines = 0;
    let mut games = 0;
    for line in std::fs::read_to_string(path).unwrap().lines() {
        if line == "end" {
            well = vec![0; 6];
            games += 1;
            continue;
        }
        let cell = |word: &str| {
            word.split_once(',')
                .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
                .unwrap()
        };
        let cells: Vec<(u32, usize)> = line.split(' ').skip(1).map(cell).collect();
        assert!("IOTSZJL".contains(&line[..1]) && cells.len() == 4, "{line}");
        assert!(
            cells
                .iter()
                .all(|&(x, y)| x < 10 && y < 6 && well[y..].iter().all(|row| row >> x & 1 == 0)),
            "{line} is no drop"
        );
        assert!(
            cells.iter().any(|&(x, y)| y == 0 || well[y - 1] >> x & 1 == 1),
            "{line} floats"
        );
        for &(x, y) in &cells {
            well[y] |= 1 << x;
        }
        well.retain(|&row| row != 0x3ff);
        lines += 6 - well.len();
        well.resize(6, 0);
    }
    assert_eq!((games, value(&summary, "topped-out")), (10, "10"));
    assert_eq!(value(&summary, "mean-lines"), format!("{:.1}", lines as f64 / 10.0));
    assert!(lines > 500, "{lines}");
}

#[test]
fn wrong_usage_and_bad_files_are_named() {
    for (arguments, code, cause) in [
        ("perft", 2, "IOTSZJL"),
        ("perft IOX", 2, "IOX"),
        ("perft IIIIIIIIIIII", 2, "1 to"),
        ("bot --games 0", 2, "--games"),
        ("bot --games 2 --record game.txt", 2, "one game"),
        ("bot --trace trace.txt", 2, "--trace"),
        ("bot --research 10", 2, "4x4 to 16x40"),
        ("bot --research 17x10", 2, "4x4 to 16x40"),
        ("bot --research 10x10 --rules modern", 2, "--rules"),
        ("bot --research 10x6 --trace no/such/folder/trace.txt", 1, "trace.txt"),
        ("bot --pieces no-such-file.txt", 1, "no-such-file.txt"),
    ] {
        let output = run(&arguments.split(' ').collect::<Vec<_>>());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(code) && message.contains(cause),
            "{arguments}: {output:?}"
        );
    }
}
