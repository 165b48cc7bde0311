//! The five-in-a-row engine, checked against plain counting on the board.

use fastrand::Rng;
use kostky::five::board::{Board, Cell, Rule, Side};
use kostky::five::engine::cells::{cell_of, spot_of};
use kostky::five::engine::patterns::{FIVE, FOUR, OPEN_FOUR};
use kostky::five::engine::search::think;
use kostky::five::engine::search_state::SearchState;
use kostky::five::engine::{Analysis, Engine, Score, WEIGHTS};
use kostky::vector::{Kernel, Lanes, Processor, Vector};

const MEMORY: usize = 5 << 20;
const RULES: [Rule; 2] = [Rule::FiveOrMore, Rule::ExactlyFive];

fn free(board: &Board) -> Vec<Cell> {
    board.cells().filter(|&cell| board.get(cell).is_none()).collect()
}

fn with(board: &Board, cell: Cell, side: Side) -> Board {
    let mut board = board.clone();
    board.set(cell, Some(side));
    board
}

fn makes_five(board: &Board, cell: Cell, side: Side) -> bool {
    let run = |across: i8, down: i8| {
        let at = |step: i8| Cell {
            x: cell.x.wrapping_add_signed(step * across),
            y: cell.y.wrapping_add_signed(step * down),
        };
        (1..)
            .map(at)
            .take_while(|&next| next.x.max(next.y) < board.size() && board.get(next) == Some(side))
            .count()
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(across, down)| {
        let length = 1 + run(across, down) + run(-across, -down);
        length == 5 || length > 5 && board.rule() == Rule::FiveOrMore
    })
}

fn fives(board: &Board, side: Side) -> Vec<Cell> {
    free(board)
        .into_iter()
        .filter(|&cell| makes_five(board, cell, side))
        .collect()
}

fn has_open_three(board: &Board, side: Side) -> bool {
    free(board)
        .into_iter()
        .any(|cell| fives(&with(board, cell, side), side).len() > 1)
}

/// Any arrangement, with fives and sixes that a game would have ended on.
fn scatter(rng: &mut Rng, size: u8, percent: u8) -> Board {
    let mut board = Board::new(size, RULES[rng.usize(..2)]);
    let share_of_o = rng.u8(30..=70);
    for cell in board.cells() {
        if rng.u8(..100) < percent {
            board.set(cell, Some(if rng.u8(..100) < share_of_o { Side::O } else { Side::X }));
        }
    }
    board
}

fn picture(rows: &[&str], rule: Rule) -> Board {
    let mut board = Board::new(15, rule);
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let stone = Side::BOTH.into_iter().find(|side| side.letter() == letter);
            board.set(Cell { x, y }, stone);
        }
    }
    board
}

fn search(engine: &mut Engine, board: &Board, side: Side, level: u8, nodes: u64) -> Analysis {
    engine
        .search(board, side, level, &mut |searched| searched >= nodes)
        .expect("the board is not full")
}

/// Returns the moves and the winner. O begins.
fn play(levels: [u8; 2], rule: Rule, seed: u64, nodes: u64) -> (Vec<Cell>, Option<Side>) {
    let mut engines = [0, 1].map(|player| Engine::new(MEMORY, 2 * seed + player));
    let mut board = Board::new(15, rule);
    let mut side = Side::O;
    let mut moves = Vec::new();
    while !free(&board).is_empty() {
        let cell = search(&mut engines[side as usize], &board, side, levels[side as usize], nodes).line[0];
        assert_eq!(board.get(cell), None);
        moves.push(cell);
        if makes_five(&board, cell, side) {
            return (moves, Some(side));
        }
        board.set(cell, Some(side));
        side = side.other();
    }
    (moves, None)
}

#[test]
fn threats_agree_with_counting() {
    let mut rng = Rng::with_seed(1);
    let mut state = SearchState::new(&WEIGHTS, 0, Processor::fastest());
    // Fours, open fours and fives.
    let mut seen = [0; 3];
    for round in 0..120 {
        let board = scatter(&mut rng, 5 + round % 16, 20 + round % 7 * 10);
        state.set_up(&board);
        for side in [Side::O, Side::X] {
            let present = fives(&board, side);
            let found: Vec<Cell> = state.position.threats(side as usize, FIVE).map(cell_of).collect();
            assert_eq!(found, present, "{board:?}");
            seen[2] += present.len();
            if !present.is_empty() {
                continue;
            }
            for cell in free(&board) {
                let completions = fives(&with(&board, cell, side), side).len();
                let threat = state.position.threat(side as usize, spot_of(cell));
                assert_eq!(
                    (threat >= FOUR, threat >= OPEN_FOUR),
                    (completions > 0, completions > 1),
                    "{cell:?} {board:?}"
                );
                seen[0] += usize::from(completions > 0);
                seen[1] += usize::from(completions > 1);
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn no_defence_against_an_open_three_is_missed() {
    let mut rng = Rng::with_seed(2);
    let mut state = SearchState::new(&WEIGHTS, 0, Processor::fastest());
    let mut checked = 0;
    while checked < 40 {
        let board = scatter(&mut rng, 8, 35);
        if !fives(&board, Side::O).is_empty() || !fives(&board, Side::X).is_empty() || !has_open_three(&board, Side::X)
        {
            continue;
        }
        let defends = |after: Board| !fives(&after, Side::O).is_empty() || !has_open_three(&after, Side::X);
        let expected: Vec<Cell> = free(&board)
            .into_iter()
            .filter(|&cell| defends(with(&board, cell, Side::O)))
            .collect();
        state.set_up(&board);
        assert_eq!(
            state.position.moves(Side::O as usize).map(cell_of).collect::<Vec<_>>(),
            expected,
            "{board:?}"
        );
        checked += 1;
    }
}

#[test]
fn a_search_leaves_the_network_as_it_found_it() {
    let mut rng = Rng::with_seed(3);
    let [mut searched, mut fresh] = [(); 2].map(|()| SearchState::new(&WEIGHTS, 1 << 16, Processor::fastest()));
    for size in 10..=20 {
        let board = scatter(&mut rng, size, 8);
        searched.set_up(&board);
        think(&mut searched, 0, &mut |effort| effort.nodes > 500);
        // Further stones bring out what each cell holds, and not only the sums.
        for cell in free(&board).into_iter().step_by(5) {
            searched.position.play(spot_of(cell), 0);
            fresh.set_up(&with(&board, cell, Side::O));
            let [found, expected] = [&mut searched, &mut fresh].map(|state| {
                let favourite = state.top_ranked_move(1, state.position.empty());
                (favourite, state.network.evaluate(&state.position, 1).score)
            });
            assert_eq!(found, expected, "{cell:?} {board:?}");
            searched.undo();
        }
    }
}

#[test]
fn every_instruction_set_searches_alike() {
    let results = |processor: Processor| {
        let mut rng = Rng::with_seed(4);
        let mut state = SearchState::new(&WEIGHTS, 1 << 16, processor);
        [5, 9, 15, 19, 20].map(|size| {
            state.set_up(&scatter(&mut rng, size, 10));
            let result = think(&mut state, 1, &mut |effort| effort.nodes > 600);
            (result.best, result.score, result.nodes)
        })
    };
    let all: Vec<_> = Processor::available().into_iter().map(results).collect();
    assert!(all[0].iter().any(|result| result.2 > 600));
    assert!(all.iter().all(|results| *results == all[0]), "{all:?}");
    // No processor has every set, so all are held to one record. New weights or a changed search need a new one.
    assert_eq!(all[0].map(|(_, score, _)| score), [-131, 424, 29977, -207, 29953]);
}

/// The lanes are compared on their own too, as no search is sure to reach a large threat or an overflow.
#[test]
fn every_instruction_set_calculates_alike_at_the_extremes() {
    #[derive(Clone, Copy)]
    struct Exercise {
        numbers: [Vector; 2],
        bytes: [u8; 64],
        least: u8,
    }
    impl Kernel for Exercise {
        type Output = ([Vector; 7], i32, u64);

        #[inline(always)]
        fn run<L: Lanes>(self) -> Self::Output {
            let mut vectors = [Vector::default(); 7];
            let mut products = L::zero();
            for part in 0..L::PARTS {
                let (a, b) = (L::load(&self.numbers[0], part), L::load(&self.numbers[1], part));
                let small = L::widen(&std::array::from_fn(|lane| self.bytes[lane] as i8), part);
                let narrowed = L::narrow(L::zero().add_products(a, b), L::zero().add_products(a, small));
                let results = [
                    a.add(b).quarter(),
                    a.sub(b).relu(),
                    a.add_saturating(b),
                    a.max(b),
                    a.beyond(b.relu()),
                    small.scale(b),
                    narrowed,
                ];
                for (result, vector) in results.into_iter().zip(&mut vectors) {
                    result.store(vector, part);
                }
                products = products.add_products(a, b);
            }
            (vectors, products.total(), L::at_least(&self.bytes, self.least))
        }
    }
    let mut rng = Rng::with_seed(6);
    for least in 0..=128 {
        let mut number = |_| [i16::MIN, i16::MAX, rng.i16(..), rng.i16(..)][rng.usize(..4)];
        let exercise = Exercise {
            numbers: [(); 2].map(|()| Vector(std::array::from_fn(&mut number))),
            bytes: std::array::from_fn(|_| rng.u8(..)),
            least,
        };
        let reaching = (0..64).filter(|&index| exercise.bytes[index] >= least);
        let expected = Processor::available()[0].run(exercise);
        assert_eq!(expected.2, reaching.map(|index| 1 << index).sum());
        for processor in Processor::available() {
            assert_eq!(processor.run(exercise), expected, "{}", processor.name());
        }
    }
}

#[test]
fn any_position_gets_a_legal_line_and_no_five_is_missed() {
    let mut rng = Rng::with_seed(5);
    let mut engine = Engine::new(0, 5);
    for round in 0..800 {
        let size = rng.u8(5..=20);
        let percent = rng.u8(..=100);
        let level = rng.u8(1..=5);
        let board = scatter(&mut rng, size, percent);
        let side = Side::BOTH[round % 2];
        let limit = [0, 300][rng.usize(..2)];
        let Some(analysis) = engine.search(&board, side, level, &mut |nodes| nodes >= limit) else {
            assert!(free(&board).is_empty());
            continue;
        };
        let mut later = board.clone();
        for &cell in &analysis.line {
            assert!(free(&later).contains(&cell), "{cell:?} {later:?}");
            later.set(cell, Some(side));
        }
        let (own, other) = (fives(&board, side), fives(&board, side.other()));
        if !own.is_empty() {
            assert!(
                own.contains(&analysis.line[0]) && analysis.score == Score::WinsIn(1),
                "{board:?}"
            );
        } else if level > 2 && !other.is_empty() {
            assert!(other.contains(&analysis.line[0]), "{board:?}");
        }
    }
}

#[test]
fn only_the_two_lowest_levels_overlook_an_open_three() {
    let board = picture(
        &["", "", "", "", ".....XXX", "", "......O", ".........O"],
        Rule::FiveOrMore,
    );
    for level in 1..=5 {
        let mut engine = Engine::new(MEMORY, 6);
        let mut overlooks = |nodes| {
            let cell = search(&mut engine, &board, Side::O, level, nodes).line[0];
            has_open_three(&with(&board, cell, Side::O), Side::X)
        };
        assert_eq!(
            (0..150).any(|round| overlooks(round % 3 * 100)),
            level <= 2,
            "level {level}"
        );
    }
}

#[test]
fn a_six_wins_only_under_its_rule() {
    let rows = ["OOO.OO", "", "..X.X", "X"];
    let gap = Cell { x: 3, y: 0 };
    let mut engine = Engine::new(MEMORY, 7);
    let [free_style, exact] = RULES.map(|rule| search(&mut engine, &picture(&rows, rule), Side::O, 5, 2000));
    assert_eq!((free_style.line, free_style.score), (vec![gap], Score::WinsIn(1)));
    assert_ne!(exact.score, Score::WinsIn(1));
}

#[test]
fn a_double_three_is_seen_to_its_end() {
    let board = picture(
        &[
            "",
            "",
            "",
            "",
            "......O",
            "......O",
            "....OO",
            "",
            "",
            "",
            "",
            "",
            "X...X....X....X",
        ],
        Rule::FiveOrMore,
    );
    let analysis = search(&mut Engine::new(MEMORY, 8), &board, Side::O, 5, 50_000);
    assert!(matches!(analysis.score, Score::WinsIn(5..)), "{analysis:?}");
    let (last, before) = analysis.line.split_last().unwrap();
    let sides = [Side::O, Side::X].into_iter().cycle();
    let end = before
        .iter()
        .zip(sides)
        .fold(board, |board, (&cell, side)| with(&board, cell, side));
    assert!(
        before.len() % 2 == 0 && makes_five(&end, *last, Side::O),
        "{analysis:?}"
    );
}

#[test]
fn an_announced_win_is_won_against_a_deeper_search() {
    let mut announced = 0;
    for seed in 0..12 {
        let mut board = scatter(&mut Rng::with_seed(seed), 15, 6);
        let mut engines = [0, 1].map(|_| Engine::new(MEMORY, seed));
        let mut side = Side::O;
        let mut promised = false;
        for _ in 0..free(&board).len().min(80) {
            let nodes = if side == Side::X && promised { 10_000 } else { 1000 };
            let analysis = search(&mut engines[side as usize], &board, side, 5, nodes);
            promised |= side == Side::O && matches!(analysis.score, Score::WinsIn(_));
            if makes_five(&board, analysis.line[0], side) {
                assert!(!promised || side == Side::O, "seed {seed}");
                announced += u32::from(promised);
                promised = false;
                break;
            }
            board.set(analysis.line[0], Some(side));
            side = side.other();
        }
        assert!(!promised, "seed {seed}");
    }
    assert!(announced >= 3);
}

#[test]
fn it_stops_within_a_few_hundred_nodes() {
    let mut rng = Rng::with_seed(9);
    let mut engine = Engine::new(MEMORY, 9);
    for limit in (0..3000).step_by(100) {
        let analysis = search(&mut engine, &scatter(&mut rng, 19, 8), Side::O, 5, limit);
        assert!(analysis.nodes < limit + 500, "{} for {limit}", analysis.nodes);
    }
}

#[test]
fn each_quick_level_beats_the_one_below() {
    for level in 2..=4 {
        let wins = (0..12).filter(|&seed| {
            let (levels, stronger) = [([level, level - 1], Side::O), ([level - 1, level], Side::X)][seed as usize % 2];
            play(levels, RULES[seed as usize / 6], seed, u64::MAX).1 == Some(stronger)
        });
        assert!(wins.count() >= 8, "level {level}");
    }
}

#[test]
fn only_the_top_level_takes_all_of_its_time() {
    let board = picture(&["", "", "", "", ".....X", "......O"], Rule::FiveOrMore);
    let nodes = [1, 2, 3, 4, 5].map(|level| search(&mut Engine::new(MEMORY, 10), &board, Side::O, level, 30_000).nodes);
    assert!(
        nodes.is_sorted() && nodes[3] < 10_000 && nodes[4] >= 30_000,
        "{nodes:?}"
    );
}

#[test]
fn no_level_repeats_its_game() {
    for level in 1..=5 {
        // Seen from the first stone, so that a game that has only moved counts as the same.
        let shape = |seed| {
            let moves = play([level; 2], Rule::FiveOrMore, seed, 300).0;
            moves
                .iter()
                .map(|cell| (cell.x.abs_diff(moves[0].x), cell.y.abs_diff(moves[0].y)))
                .collect::<Vec<_>>()
        };
        let games = [1, 2, 3].map(shape);
        assert!(
            games[0] != games[1] && games[1] != games[2] && games[0] != games[2],
            "level {level}"
        );
    }
}
