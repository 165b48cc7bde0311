//! The network's games against itself, a piece each in turn, and the examples that they give.
//!
//! The boards are bare fields, as keys and ticks would cost more than the search.
//! A well's target is a mix of what the search made of it and of how the game went on.

use fastrand::Rng;
use kostky::blocks::bot::field::{Field, below};
use kostky::blocks::bot::inputs::{IN_SIGHT, Situation, WIDTH};
use kostky::blocks::bot::moves::Gravity;
use kostky::blocks::bot::network::{ATTACK_SCORE, Network, PATIENCE};
use kostky::blocks::bot::search::Search;
use kostky::blocks::bot::weights::LEARNED;
use kostky::blocks::bot::{Plan, View};
use kostky::blocks::game::Dealt;
use kostky::blocks::piece::Tetromino;
use kostky::blocks::score::Streak;
use kostky::blocks::{Game, RuleSet, Setup};

/// All values are in rows of garbage. This one is a lost game's.
const LOST: f32 = -40.0;
/// Taken off each piece's attack, to keep the values of ordinary wells near 0.
const USUAL_ATTACK: f32 = 0.8;
const DISCOUNT: f32 = PATIENCE as f32 / (PATIENCE + 1) as f32;
/// The share of a target that comes from the game. The rest is the search's, which is steadier but sees no new garbage.
const GAME_SHARE: f32 = 0.6;
/// The share of moves that are picked at random from the likely ones.
const CARELESS: f32 = 0.02;
/// The chances for each game: that waiting garbage is hidden, as in TBP, and that pieces fall at once.
const BLIND: f32 = 0.5;
const FAST: f32 = 0.12;

/// A well just after a move, before any garbage rises.
#[derive(Clone, Copy)]
pub struct Example {
    pub field: Field,
    pub situation: Situation,
    pub is_fast: bool,
    /// The pieces that came last, then those in sight.
    pub pieces: [Tetromino; 2 * IN_SIGHT],
    pub target: f32,
}

impl Example {
    /// The same position in a mirror, which is worth nearly the same.
    pub fn mirrored(mut self) -> Example {
        use Tetromino::*;
        let mirrored = |piece: Tetromino| [I, O, T, Z, S, L, J][piece as usize];
        self.field.columns[..WIDTH].reverse();
        self.situation.held = mirrored(self.situation.held);
        self.pieces = self.pieces.map(mirrored);
        self
    }
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub beam: usize,
    pub depth: usize,
}

#[derive(Default)]
pub struct Totals {
    pub pieces: u32,
    pub attack: u32,
    pub losses: u32,
}

struct Board {
    /// The position after the last move.
    last: Example,
    field: Field,
    bag: Vec<Tetromino>,
    waiting: Vec<u32>,
    is_blind: bool,
    /// The examples whose games go on, each with the attack of its move, unless that was careless.
    open: Vec<(Example, Option<u32>)>,
}

pub struct Duel {
    boards: [Board; 2],
    view: View,
}

impl Duel {
    pub fn new(rng: &mut Rng) -> Duel {
        Duel {
            boards: [Board::new(rng), Board::new(rng)],
            view: View::new(&Game::new(Setup::standard(RuleSet::Modern, 0).into())),
        }
    }

    /// Plays `pieces` pieces on the two boards together. A board that loses starts again.
    pub fn play(&mut self, network: &Network, effort: Effort, pieces: u32, rng: &mut Rng) -> (Vec<Example>, Totals) {
        let (mut examples, mut totals) = (Vec::new(), Totals::default());
        for turn in 0..pieces as usize {
            let board = &mut self.boards[turn % 2];
            totals.pieces += 1;
            let Some(attack) = board.play_piece(&mut self.view, network, effort, rng) else {
                totals.losses += 1;
                board.close(&mut examples);
                *board = Board::new(rng);
                continue;
            };
            totals.attack += attack;
            let sent = board.settle(attack, rng);
            self.boards[1 - turn % 2].waiting.push(sent);
        }
        for board in &mut self.boards {
            board.close(&mut examples);
        }
        (examples, totals)
    }
}

impl Board {
    fn new(rng: &mut Rng) -> Board {
        let field = Field::empty(WIDTH);
        let mut board = Board {
            last: Example {
                field,
                situation: Situation {
                    held: Tetromino::ALL[rng.usize(..7)],
                    streak: Streak::default(),
                    threat: 0,
                    lift: 0,
                },
                is_fast: rng.f32() < FAST,
                pieces: [Tetromino::O; 2 * IN_SIGHT],
                target: 0.0,
            },
            field,
            bag: Vec::new(),
            waiting: Vec::new(),
            is_blind: rng.f32() < BLIND,
            open: Vec::new(),
        };
        for _ in 0..2 * IN_SIGHT + 1 {
            board.deal(rng);
        }
        board
    }

    fn deal(&mut self, rng: &mut Rng) {
        if self.bag.is_empty() {
            self.bag.extend(Tetromino::ALL);
        }
        self.last.pieces[0] = self.bag.swap_remove(rng.usize(..self.bag.len()));
        self.last.pieces.rotate_left(1);
    }

    fn threat(&self) -> u32 {
        if self.is_blind { 0 } else { self.waiting.iter().sum() }
    }

    /// The answer is the move's attack, or `None` if the game is lost.
    fn play_piece(&mut self, view: &mut View, network: &Network, effort: Effort, rng: &mut Rng) -> Option<u32> {
        let Example { situation, pieces, .. } = self.last;
        // The built-in set is in the order of `Tetromino`.
        let dealt = |&piece: &Tetromino| Dealt {
            piece: piece as usize,
            rotation: 0,
        };
        view.grid.rows = self.field.grid().rows;
        view.piece = pieces[IN_SIGHT] as usize;
        view.previews = pieces[IN_SIGHT + 1..].iter().map(dealt).collect();
        view.held = Some(situation.held as usize);
        view.streak = situation.streak;
        view.threat = self.threat();
        let fall = if self.last.is_fast { 20 } else { 0 };
        let gravity = Gravity {
            before_first_key: fall,
            per_key: fall,
            sticks: false,
        };
        let mut search = Search::new(view, &LEARNED, Some(network), gravity);
        let (target, first_moves) = think(&mut search, effort);
        let example = Example { target, ..self.last };
        if first_moves.is_empty() {
            self.open.push((example, None));
            return None;
        }
        let is_careless = rng.f32() < CARELESS;
        let plan = if is_careless {
            first_moves[rng.usize(..first_moves.len())]
        } else {
            search.outlook(0, false).plan
        };

        let shape = &search.pieces[if plan.hold { IN_SIGHT } else { 0 }].shape;
        let cleared = self.field.lock(shape.outline(plan.target.rotation), plan.target);
        let situation = &mut self.last.situation;
        if plan.hold {
            situation.held = pieces[IN_SIGHT];
        }
        let is_empty = self.field == Field::empty(WIDTH);
        let clear = (situation.streak).advance(RuleSet::Modern, cleared.count_ones(), plan.target.spin, is_empty);
        let attack = if cleared == 0 { 0 } else { clear.attack(RuleSet::Modern) };
        self.open.push((example, (!is_careless).then_some(attack)));
        self.deal(rng);
        Some(attack)
    }

    /// Cancels waiting garbage, and raises the rest unless rows were cleared. The answer is the attack that is left.
    fn settle(&mut self, mut attack: u32, rng: &mut Rng) -> u32 {
        for rows in &mut self.waiting {
            let cancelled = attack.min(*rows);
            *rows -= cancelled;
            attack -= cancelled;
        }
        self.last.field = self.field;
        self.last.situation.threat = self.threat();
        self.last.situation.lift = self.threat();
        if self.last.situation.streak.clears == 0 {
            for rows in self.waiting.drain(..) {
                let hole = rng.usize(..WIDTH);
                for (x, column) in self.field.columns[..WIDTH].iter_mut().enumerate() {
                    *column = *column << rows | if x == hole { 0 } else { below(rows) };
                }
            }
        }
        attack
    }

    /// Works the targets out, from the last move backwards.
    fn close(&mut self, examples: &mut Vec<Example>) {
        let mut later = None;
        while let Some((mut example, attack)) = self.open.pop() {
            if let (Some(attack), Some(later)) = (attack, later) {
                let played = DISCOUNT * (attack as f32 - USUAL_ATTACK + later);
                example.target += GAME_SHARE * (played - example.target);
            }
            later = Some(example.target);
            examples.push(example);
        }
    }
}

/// The position's value, and the moves that looked best at first. The best move is left in the search's beam.
fn think(search: &mut Search, effort: Effort) -> (f32, Vec<Plan>) {
    let (mut found, mut first_moves) = (Vec::new(), Vec::new());
    let (mut discount, mut usual) = (1.0, 0.0);
    for round in 0..effort.depth {
        search.start_round(round);
        for parent in 0..search.beam.len() {
            search.expand(parent, &mut found);
        }
        if !search.keep_best(effort.beam) {
            return (LOST, first_moves);
        }
        if round == 0 {
            first_moves.extend((0..search.beam.len()).map(|place| search.outlook(place, false).plan));
        }
        discount *= DISCOUNT;
        usual += discount * USUAL_ATTACK;
    }
    let score = search.outlook(0, false).score as f32 / f32::from(ATTACK_SCORE);
    ((discount * score - usual).max(LOST), first_moves)
}
