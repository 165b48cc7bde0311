//! A series as the window plays it, without the window.

use crate::support::programs::{folder, stand_in};
use crate::support::wait::wait_until;
use kostky::five::board::{Cell, Side};
use kostky::five::game::Outcome;
use kostky::five::match_game::{Action, Clock, Phase};
use kostky::play::five::series::{Series, SeriesOptions};
use kostky::play::five::series_options::TOURNAMENT;
use kostky::play::player::Player::{self, Cpu, Human, Program};

const SWAP2_SAMPLE: &str = include_str!("../stored/2/five-swap2-series.txt");

fn options(players: [Player; 2]) -> SeriesOptions {
    SeriesOptions {
        players,
        names: ["Žofie".into(), String::new()],
        move_millis: 20,
        ..SeriesOptions::default()
    }
}

fn await_turn(series: &mut Series) {
    series.think();
    wait_until("the turn to end", || series.poll());
}

#[test]
fn names_and_wins_follow_a_player_through_a_swap() {
    let mut series = Series::new(options([Human, Cpu(5)]).with_setup(TOURNAMENT));
    for (x, y) in [(7, 7), (0, 0), (8, 7)] {
        assert!(series.act_as_human(Action::Place(Cell { x, y })));
    }
    assert!(!series.act_as_human(Action::Place(Cell { x: 1, y: 1 })));
    await_turn(&mut series);
    assert_eq!(
        (series.name(Side::X).to_string(), series.to_act()),
        ("Žofie".into(), Side::X)
    );
    assert!(series.act(Side::X, Action::OfferDraw) && series.game().outcome().is_none());
    assert!(series.act_as_human(Action::Resign));
    assert_eq!(Side::BOTH.map(|side| series.wins(side)), [1, 0]);
    assert!(series.undo() && series.undo());
    assert_eq!(series.match_game().phase(), Phase::PlaceThree);
    assert!(series.redo() && series.redo());

    let mut series = Series::parse(&series.to_text()).unwrap();
    series.next_game();
    assert_eq!(Side::BOTH.map(|side| series.wins(side)), [0, 1]);
    await_turn(&mut series);
    assert!(series.match_game().phase() == Phase::FirstChoice && series.awaits_human());
}

#[test]
fn a_person_loses_on_time_without_moving() {
    let clock = Some(Clock {
        millis: 1,
        increment_millis: 0,
    });
    let mut series = Series::new(SeriesOptions {
        clock,
        ..options([Human, Human])
    });
    await_turn(&mut series);
    assert_eq!(series.game().outcome(), Some(&Outcome::OutOfTime(Side::X)));
}

#[test]
fn a_brains_message_and_a_crashs_last_words_can_be_shown() {
    let folder = folder();
    let mut talking = Series::new(options([Program(stand_in(&folder, "pbrain-talking")), Human]));
    talking.think();
    wait_until("the message", || talking.message(Side::O).as_deref() == Some("depth 3"));
    talking.end_programs();
    let mut failing = Series::new(options([Program(stand_in(&folder, "pbrain-fail")), Human]));
    await_turn(&mut failing);
    assert_eq!(failing.game().outcome(), Some(&Outcome::Forfeited(Side::X)));
    assert_eq!(failing.error_lines()[0], "loading");
}

#[test]
fn games_stored_in_format_2_open() {
    let series = Series::parse(SWAP2_SAMPLE).unwrap();
    assert_eq!(series.to_text(), SWAP2_SAMPLE.replace('\r', ""));
    assert_eq!(series.game().outcome(), Some(&Outcome::Draw));
    assert_eq!(
        (series.name(Side::X).to_string(), series.wins(Side::X)),
        ("Žofie".into(), 2)
    );
    assert_eq!(
        Side::BOTH.map(|side| series.millis_left(side)),
        [Some(600_000), Some(603_000)]
    );
    let exported = kostky::five::psq::parse(include_str!("../stored/2/exactly-five.psq")).unwrap();
    assert_eq!(exported.game, *series.game());
}
