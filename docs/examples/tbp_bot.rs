//! A TBP bot in one file, with no crates: `rustc --edition 2024 tbp_bot.rs`.
//! It drops each piece where it leaves the stack lowest and with the fewest holes.
//!
//! To stay short it picks what it needs out of Kostky's lines. A real bot should use a JSON library.

use std::io::stdin;

const WIDTH: i32 = 10;
const FULL_ROW: u16 = (1 << WIDTH) - 1;
const HOLE_COST: i32 = 12;

/// From the floor up, with a bit for each cell.
type Rows = Vec<u16>;
type Cells = [(i32, i32); 4];

/// A piece's cells around its centre, when it faces north.
fn cells(piece: char) -> Cells {
    match piece {
        'I' => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        'O' => [(0, 0), (1, 0), (0, 1), (1, 1)],
        'T' => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        'S' => [(-1, 0), (0, 0), (0, 1), (1, 1)],
        'Z' => [(-1, 1), (0, 1), (0, 0), (1, 0)],
        'J' => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        _ => [(-1, 0), (0, 0), (1, 0), (1, 1)],
    }
}

fn is_free(rows: &Rows, x: i32, y: i32) -> bool {
    (0..WIDTH).contains(&x) && rows.get(y as usize).is_some_and(|row| row >> x & 1 == 0)
}

/// The best move as JSON, and the rows after it.
fn best_move(rows: &Rows, piece: char) -> Option<(String, Rows)> {
    let mut options = Vec::new();
    let mut shape = cells(piece);
    for orientation in ["north", "east", "south", "west"] {
        for x in 0..WIDTH {
            let fits = |y: &i32| shape.iter().all(|(dx, dy)| is_free(rows, x + dx, y + dy));
            let Some(y) = (0..20).rev().take_while(fits).last() else {
                continue;
            };
            let mut after = rows.clone();
            let mut cost = 0;
            for (dx, dy) in shape {
                after[(y + dy) as usize] |= 1 << (x + dx);
            }
            for (dx, dy) in shape {
                cost += 2 * (y + dy) + HOLE_COST * i32::from(is_free(&after, x + dx, y + dy - 1));
            }
            after.retain(|&row| row != FULL_ROW);
            after.resize(rows.len(), 0);
            let location = format!(r#"{{"type":"{piece}","orientation":"{orientation}","x":{x},"y":{y}}}"#);
            options.push((cost, format!(r#"{{"location":{location},"spin":"none"}}"#), after));
        }
        shape = shape.map(|(x, y)| (y, -x));
    }
    let (_, json, after) = options.into_iter().min()?;
    Some((json, after))
}

/// What stands between a member's name and `end`.
fn member<'a>(line: &'a str, name: &str, end: &str) -> &'a str {
    let (_, rest) = line.split_once(&format!("\"{name}\":")).unwrap_or_default();
    rest.split(end).next().unwrap_or_default()
}

fn read_row(row: &str) -> u16 {
    let cells = row.split(',').enumerate();
    cells.map(|(x, cell)| u16::from(!cell.contains("null")) << x).sum()
}

fn main() {
    println!(r#"{{"type":"info","name":"Example","version":"1","author":"You","features":[]}}"#);
    let (mut rows, mut queue) = (Rows::new(), String::new());
    for line in stdin().lines().map_while(Result::ok) {
        let letters = |name, end| member(&line, name, end).replace(['"', '[', ','], "");
        match line.split('"').nth(3).unwrap_or_default() {
            "rules" => println!(r#"{{"type":"ready"}}"#),
            "start" => {
                rows = member(&line, "board", "]]").split("],").map(read_row).collect();
                queue = letters("queue", "]");
            }
            "new_piece" => queue += &letters("piece", "}"),
            "suggest" => {
                let best = queue.chars().next().and_then(|piece| best_move(&rows, piece));
                let json = best.map(|(json, _)| json).unwrap_or_default();
                println!(r#"{{"type":"suggestion","moves":[{json}]}}"#);
            }
            // This bot names only one move, so that is the one that was played.
            "play" => rows = best_move(&rows, queue.remove(0)).map_or(rows, |(_, after)| after),
            "quit" => break,
            _ => {}
        }
    }
}
