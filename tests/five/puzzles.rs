//! The prover, and the puzzles that it has proved.

use kostky::five::board::{Board, Cell, Rule, Side};
use kostky::five::engine::Engine;
use kostky::five::game::{Game, Move};
use kostky::five::notation;
use kostky::five::puzzles::{COUNT, Puzzle, Solved, defend};

pub const STORED: &str = include_str!("../stored/2/puzzles.txt");

fn empty_cells(board: &Board) -> Vec<Cell> {
    board.cells().filter(|&cell| board.get(cell).is_none()).collect()
}

/// Tries every move of both sides, and knows only what a five is.
fn naive_win(board: &mut Board, side: Side, moves: usize) -> bool {
    let cells = empty_cells(board);
    moves > 0
        && cells.iter().any(|&attack| {
            board.set(attack, Some(side));
            let wins = board.winning_line(attack).is_some()
                || moves > 1
                    && cells.len() > 1
                    && cells.iter().filter(|&&cell| cell != attack).all(|&defence| {
                        board.set(defence, Some(side.other()));
                        let fails = board.winning_line(defence).is_none() && naive_win(board, side, moves - 1);
                        board.set(defence, None);
                        fails
                    });
            board.set(attack, None);
            wins
        })
}

#[test]
fn the_prover_agrees_with_trying_everything() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut engine = Engine::new(0, 0);
    // How often the shortest win had each length; 0 for none.
    let mut lengths = [0; 5];
    for _ in 0..400 {
        let mut board = Board::new(7, Rule::FiveOrMore);
        let mut cells = empty_cells(&board);
        rng.shuffle(&mut cells);
        for &cell in &cells[11..] {
            let side = Side::BOTH[usize::from(rng.u8(..5) < 2)];
            board.set(cell, Some(side));
            if board.winning_line(cell).is_some() {
                board.set(cell, Some(side.other()));
            }
        }
        if board.cells().any(|cell| board.winning_line(cell).is_some()) {
            continue;
        }
        for side in Side::BOTH {
            let expected = (1..=4).find(|&moves| naive_win(&mut board, side, moves));
            let mut prover = engine.prover(&board, side);
            assert_eq!((1..=4).find(|&moves| prover.wins_within(moves)), expected, "{board:?}");
            lengths[expected.unwrap_or(0)] += 1;
        }
    }
    assert!(lengths.iter().all(|&count| count > 0), "{lengths:?}");
}

fn after(game: &Game, cell: Cell) -> Game {
    let mut game = game.clone();
    game.play(Move { cell, millis: 0 });
    game
}

fn prove(index: usize) {
    let Puzzle { start, moves, key } = Puzzle::get(index).unwrap();
    let mut engine = Engine::new(0, 0);
    let attacker = start.to_move();
    assert!(
        !engine.prover(start.board(), attacker).wins_within(moves - 1),
        "{index}"
    );
    let game = after(&start, key);
    let any = empty_cells(game.board())[0];
    let defence = engine.prover(game.board(), attacker).longest_defence(any, moves - 1);
    assert_eq!(defence.map(|(_, left)| left), Some(moves - 1), "{index}");
}

#[test]
fn wins_in_up_to_five_are_proved_and_none_is_shorter() {
    (0..48).for_each(prove);
}

#[test]
#[ignore = "takes several seconds"]
fn wins_in_six_are_proved_and_none_is_shorter() {
    (48..COUNT).for_each(prove);
}

#[test]
fn there_are_sixty_different_puzzles() {
    let mut games: Vec<_> = (0..)
        .map_while(Puzzle::get)
        .map(|puzzle| notation::write(&puzzle.start))
        .collect();
    games.sort();
    games.dedup();
    assert_eq!((games.len(), COUNT), (60, 60));
}

#[test]
fn the_defence_makes_the_best_attack_take_all_its_moves() {
    let mut engine = Engine::new(0, 0);
    for index in (0..36).step_by(5) {
        let Puzzle { start, moves, key } = Puzzle::get(index).unwrap();
        let game = after(&start, key);
        let reply = defend(&game, moves - 1).unwrap();
        assert!(reply.still_wins);
        let mut prover = engine.prover(after(&game, reply.cell).board(), start.to_move());
        assert_eq!((1..moves).find(|&left| prover.wins_within(left)), Some(moves - 1));
    }
}

#[test]
fn progress_is_read_back() {
    let solved = Solved::parse(STORED).unwrap();
    assert_eq!(
        (0..COUNT).filter(|&index| solved.has(index)).collect::<Vec<_>>(),
        [0, 1, 13, 59]
    );
    assert_eq!(solved.to_text(), STORED);
    assert!(Solved::parse("kostky puzzles 2\nsolved 61\n").is_err());
}
