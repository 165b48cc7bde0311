//! A whole game on Kostky's loop. Run it with `cargo run --example snake`.

use kostky::{Canvas, Color, Input, Key, Pace, Program, Rect, Request, Sound, TICKS_PER_SECOND, Text, run};
use std::collections::VecDeque;

const COLUMNS: i32 = 28;
const ROWS: i32 = 18;
const CELL_PIXELS: i32 = 16;
const TICKS_PER_STEP: u32 = TICKS_PER_SECOND / 10;
const VOLUME: u8 = 5;
const DARK: Color = 0x0C0E1A;
const FIELD: Color = 0x232842;
const RED: Color = 0xF0566A;
const GREEN: Color = 0x62CF6B;
const AMBER: Color = 0xFFC857;

/// A column and a row, or a step from one cell to the next.
type Cell = (i32, i32);

pub struct Snake {
    /// The head comes first.
    pub body: VecDeque<Cell>,
    /// `None` once the snake fills the field.
    pub food: Option<Cell>,
    pub is_over: bool,
    direction: Cell,
    /// Two quick presses within one step are two turns, taken a step apart.
    turns: VecDeque<Cell>,
    is_paused: bool,
    ticks: u32,
    rng: fastrand::Rng,
    requests: Vec<Request>,
}

impl Snake {
    /// The same seed and the same inputs make the same game.
    pub fn new(seed: u64) -> Snake {
        let mut snake = Snake {
            body: [(4, ROWS / 2), (3, ROWS / 2), (2, ROWS / 2)].into(),
            food: None,
            is_over: false,
            direction: (1, 0),
            turns: VecDeque::new(),
            is_paused: true,
            ticks: 0,
            rng: fastrand::Rng::with_seed(seed),
            requests: Vec::new(),
        };
        snake.place_food();
        snake
    }

    fn place_food(&mut self) {
        let all = (0..COLUMNS * ROWS).map(|index| (index % COLUMNS, index / COLUMNS));
        let free: Vec<Cell> = all.filter(|cell| !self.body.contains(cell)).collect();
        self.food = self.rng.choice(free);
    }

    fn steer(&mut self, direction: Cell) {
        let last = self.turns.back().copied().unwrap_or(self.direction);
        let is_sideways = direction != last && direction != (-last.0, -last.1);
        if is_sideways && self.turns.len() < 2 {
            self.turns.push_back(direction);
        }
        self.is_paused = false;
    }

    fn step(&mut self) {
        self.direction = self.turns.pop_front().unwrap_or(self.direction);
        let head = (self.body[0].0 + self.direction.0, self.body[0].1 + self.direction.1);
        // The last cell of the tail moves on in this step, so the head may enter it.
        let bites_itself = self.body.iter().rev().skip(1).any(|&cell| cell == head);
        if bites_itself || !Rect::new(0, 0, COLUMNS, ROWS).contains(head) {
            self.is_over = true;
            self.requests.push(Request::Play(Sound::Lose, VOLUME));
            return;
        }
        self.body.push_front(head);
        if self.food == Some(head) {
            self.place_food();
            self.requests.push(Request::Play(Sound::Clear, VOLUME));
        } else {
            self.body.pop_back();
        }
    }
}

impl Program for Snake {
    fn handle(&mut self, input: Input) {
        match input {
            Input::KeyDown(Key::Left) => self.steer((-1, 0)),
            Input::KeyDown(Key::Right) => self.steer((1, 0)),
            Input::KeyDown(Key::Up) => self.steer((0, -1)),
            Input::KeyDown(Key::Down) => self.steer((0, 1)),
            Input::KeyDown(Key::Enter) if self.is_over => *self = Snake::new(self.rng.u64(..)),
            Input::KeyDown(Key::P) | Input::FocusLost => self.is_paused = true,
            Input::KeyDown(Key::Esc) => self.requests.push(Request::Quit),
            _ => {}
        }
    }

    fn tick(&mut self) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_STEP) {
            self.step();
        }
    }

    fn pace(&self) -> Pace {
        if self.is_paused || self.is_over {
            Pace::Resting
        } else {
            Pace::Normal
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let field = canvas.bounds().centred(COLUMNS * CELL_PIXELS, ROWS * CELL_PIXELS);
        let first_cell = Rect::new(field.x, field.y, CELL_PIXELS, CELL_PIXELS).inset(1);
        let place = |(column, row): Cell| first_cell.moved(column * CELL_PIXELS, row * CELL_PIXELS);
        canvas.fill(canvas.bounds(), DARK);
        canvas.fill(field, FIELD);
        if let Some(food) = self.food {
            canvas.disc(place(food), RED);
        }
        for &cell in &self.body {
            canvas.fill(place(cell), GREEN);
        }
        canvas.fill(place(self.body[0]), AMBER);
        let length = format!("Length {}", self.body.len());
        let help = match (self.is_over, self.is_paused) {
            (true, _) => "Game over. Enter plays again, Esc quits",
            (false, true) => "Press an arrow to go",
            (false, false) => "Arrows steer, P pauses",
        };
        canvas.text(field.x, field.y - CELL_PIXELS, &length, GREEN);
        canvas.text(field.x, field.bottom() + CELL_PIXELS / 4, help, GREEN);
    }
}

fn main() -> Result<(), Text> {
    run("Snake", || Snake::new(fastrand::u64(..)))
}
