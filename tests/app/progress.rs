//! Splits against the best game, live figures, and the graph of results.

use super::*;
use kostky::blocks::Mode;
use kostky::text::Language;

/// Every piece clears a row.
fn rows(mode: Mode) -> Start {
    Start::Play(Setup {
        mode,
        ..only(RuleSet::Modern, "##########")
    })
}

fn clear(player: &mut Player, rows: u32, ticks_each: u32) {
    for _ in 0..rows {
        player.wait(ticks_each);
        player.tap(Key::Space);
    }
}

#[test]
fn a_sprint_is_compared_with_the_best_one() {
    for &language in Language::ALL {
        let mut first = Player::speaking(language, rows(Mode::Sprint20));
        first.wait(COUNTDOWN);
        clear(&mut first, 20, 6);
        let mut player = first.restart(rows(Mode::Sprint20));
        player.check_every_size("solo-countdown");
        player.wait(COUNTDOWN);
        clear(&mut player, 10, 3);
        let point = if language == Language::ENGLISH { "." } else { "," };
        player.expect(&format!("-0{point}50"));
        player.check_every_size("split");
        clear(&mut player, 10, 12);
        player.wait(60);
        player.check_every_size("sprint-result");
        player.choose("Splits");
        player.expect(&format!(
            "10\n0:00{point}50\n-0{point}50\n20\n0:02{point}50\n+0{point}50"
        ));
        player.check_every_size("splits");
        player.choose("Progress");
        player.expect(&format!("0:02{point}25"));
        player.check_every_size("progress");
    }
}

#[test]
fn speed_and_faults_show_only_when_asked_for() {
    let start = || Start::Play(Setup::standard(RuleSet::Modern, 1));
    let screen = Player::new(start()).screen();
    assert!(!screen.contains("Faults") && !screen.contains("Pieces/s"));
    let mut player = with_settings("live-statistics on", start());
    player.keys("Left Right Space");
    assert_eq!([player.value_of("Faults"), player.value_of("Pieces/s")], ["2", "1.00"]);
}

#[test]
fn a_marathon_is_compared_by_score() {
    let mut first = with_settings("live-statistics on", rows(Mode::Marathon));
    clear(&mut first, 150, 0);
    let mut player = first.restart(rows(Mode::Marathon));
    // A row of soft drop scores one point less than a row of hard drop.
    player.keys("Down Space");
    assert_eq!(player.value_of("To best"), "-1");
    player.check_every_size("marathon");
    clear(&mut player, 149, 0);
    player.wait(60);
    player.click("Splits");
    player.expect("\n150\n");
    player.check_every_size("marathon-splits");
}

#[test]
fn the_graph_counts_old_names_and_reads_no_file_with_a_new_one() {
    let mut first = Player::new(Start::Play(Setup::standard(RuleSet::Modern, 1)));
    lose(&mut first);
    let mut player = first.restart(Start::Menu);
    let played = files_in(&player, "replays").remove(0);
    let folder = played.parent().unwrap();
    fs::copy(&played, folder.join("1000-0-modern-endless-1-0.txt")).unwrap();
    let name = played.file_name().unwrap().to_str().unwrap();
    let table = name.split('-').skip(9).take(2).collect::<Vec<_>>().join("-");
    let add = |millis: u32, score: u32, table: &str, help: &str| {
        let name = format!("{millis}-0-modern-endless-1-0-{score}-60-9-{table}-ended-{help}.txt");
        fs::write(folder.join(name), "").unwrap();
    };
    for game in 0..100 {
        add(1100 + game, 500 + 20 * game + game * 7919 % 600, &table, "alone");
    }
    add(1300, 99_999, &table, "helped");
    add(1301, 99_999, "1-1", "alone");
    player.open_more("High Scores");
    player.click("Progress");
    player.expect("Game 102 of 102");
    assert!(!player.sees("99999"));
    player.check_every_size("progress-long");
    player.keys("Right");
    player.expect("Game 1 of 102");
    player.click("Watch Replay");
    player.expect("Faster");
}
