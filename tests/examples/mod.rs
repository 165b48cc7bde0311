//! The lesson's two programs, played with no window.

// Their `main` functions are not called here.
#[allow(dead_code)]
#[path = "../../docs/examples/snake.rs"]
mod snake;
#[allow(dead_code)]
#[path = "../../docs/examples/square.rs"]
mod square;

use kostky::{Canvas, Input, Key, Pace, Program, Request, Sound};
use snake::Snake;
use square::Square;

/// As in the real loop, no tick runs while the program rests.
fn wait(program: &mut impl Program, ticks: u32) {
    for _ in 0..ticks {
        if program.pace() != Pace::Resting {
            program.tick();
        }
    }
}

/// The top left of the first amber thing in the picture.
fn find_amber(program: &impl Program) -> (usize, usize) {
    let mut canvas = Canvas::new(480, 360);
    program.draw(&mut canvas);
    let index = canvas.pixels().iter().position(|&color| color == 0xFFC857).unwrap();
    (index % 480, index / 480)
}

#[test]
fn the_square_moves_by_ticks_stops_and_wraps_round() {
    let mut square = Square::default();
    assert_eq!(find_amber(&square), (230, 170));
    square.handle(Input::KeyDown(Key::Right));
    assert_eq!(find_amber(&square), (230, 170));
    wait(&mut square, 30);
    assert_eq!(find_amber(&square), (290, 170));
    square.handle(Input::KeyDown(Key::Up));
    wait(&mut square, 100);
    square.handle(Input::KeyDown(Key::Space));
    wait(&mut square, 100);
    assert_eq!(find_amber(&square), (290, 330));
}

#[test]
fn the_snake_waits_for_a_key_hits_the_wall_and_starts_again() {
    let mut snake = Snake::new(1);
    let start = find_amber(&snake);
    wait(&mut snake, 600);
    assert_eq!(find_amber(&snake), start);
    snake.handle(Input::KeyDown(Key::Up));
    wait(&mut snake, 600);
    assert!(snake.is_over && snake.pace() == Pace::Resting);
    assert_eq!(snake.body[0], (4, 0));
    snake.handle(Input::KeyDown(Key::Enter));
    assert_eq!((snake.is_over, find_amber(&snake)), (false, start));
    snake.handle(Input::KeyDown(Key::Esc));
    assert_eq!(snake.take_requests(), [Request::Quit]);
}

#[test]
fn the_snake_grows_by_food_and_dies_of_its_own_body() {
    let mut snake = Snake::new(1);
    snake.handle(Input::KeyDown(Key::Right));
    for column in [5, 6] {
        snake.food = Some((column, 9));
        wait(&mut snake, 6);
    }
    assert_eq!(snake.body.len(), 5);
    assert!(snake.food.is_some_and(|food| !snake.body.contains(&food)));
    assert_eq!(snake.take_requests(), vec![Request::Play(Sound::Clear, 5); 2]);
    for key in [Key::Up, Key::Left, Key::Down] {
        assert!(!snake.is_over);
        snake.handle(Input::KeyDown(key));
        wait(&mut snake, 6);
    }
    assert!(snake.is_over);
}

#[test]
fn the_snake_takes_two_quick_turns_but_never_reverses() {
    let mut snake = Snake::new(1);
    for key in [Key::Left, Key::Up, Key::Left] {
        snake.handle(Input::KeyDown(key));
    }
    wait(&mut snake, 12);
    assert_eq!((snake.body[0], snake.is_over), ((3, 8), false));
}

#[test]
fn the_lessons_excerpts_are_the_snakes_own_lines() {
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    let snake = squeezed(include_str!("../../docs/examples/snake.rs"));
    let excerpts: Vec<_> = include_str!("../../docs/programming/game-loop.md")
        .split("```rs")
        .skip(1)
        .collect();
    assert!(!excerpts.is_empty());
    for excerpt in excerpts {
        let (code, _) = excerpt.split_once("```").unwrap();
        assert!(snake.contains(&squeezed(code)), "{code}");
    }
}
