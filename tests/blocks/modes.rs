//! The goals of the sprints, the digs and the marathon.

use super::*;
use kostky::blocks::Ending;
use kostky::blocks::bot::{Driver, Level};
use kostky::blocks::{RecordedGame, Replay};

#[test]
fn sprints_and_the_marathon_end_at_their_rows() {
    for (mode, rows) in [
        (Mode::Sprint20, 20),
        (Mode::Sprint, 40),
        (Mode::Sprint100, 100),
        (Mode::Marathon, 150),
    ] {
        let mut game = Game::new(
            Setup {
                mode,
                ..setup(RuleSet::Modern, "##########", &[])
            }
            .into(),
        );
        play(&mut game, &"X".repeat(200));
        assert_eq!((game.ending(), game.lines()), (Some(Ending::Finished), rows));
        assert_eq!(mode.is_race(), mode != Mode::Marathon);
    }
}

#[test]
fn a_dig_refills_until_its_rows_are_gone() {
    for (rows, map) in [(10, [].as_slice()), (18, &[]), (100, &[]), (18, &["####..####"; 12])] {
        let setup = Setup {
            mode: Mode::Dig.with_goal(rows).unwrap(),
            map: setup(RuleSet::Modern, O, map).map,
            ..Setup::standard(RuleSet::Modern, 5)
        };
        let mut board = RecordedGame::new(setup.into());
        let mut driver = Driver::new(Level::new(4), 1);
        let mut left = rows;
        assert_eq!(board.game().rows_to_goal(), Some(rows));
        while !board.game().is_over() {
            let lines = board.game().lines();
            driver.play_piece(&mut board, &|| false);
            let game = board.game();
            let now_left = game.rows_to_goal().unwrap();
            assert!(now_left <= left && left - now_left <= game.lines() - lines);
            left = now_left;
            if game.lines() == lines {
                assert!(game.well().garbage_rows() >= left.min(10));
            }
            assert!(game.well().garbage_rows() <= map.len().max(10) as u32);
        }
        assert_eq!((board.game().ending(), left), (Some(Ending::Finished), 0));
        let replay = Replay::solo(board);
        assert_eq!(Replay::parse(&replay.to_text()).unwrap().checksum(), replay.checksum());
    }
}

#[test]
fn a_dig_does_not_lift_a_map_that_reaches_high() {
    let rows = [["#........."].as_slice(), &[".........."; 17]].concat();
    let mut game = Game::new(
        Setup {
            mode: Mode::Dig18,
            ..setup(RuleSet::Classic, O, &rows)
        }
        .into(),
    );
    let risen = play(&mut game, "X").unwrap().risen;
    assert_eq!(
        (risen, game.grid().stack_height(), game.rows_to_goal()),
        (0, 18, Some(18))
    );
}
