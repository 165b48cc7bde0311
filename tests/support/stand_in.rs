//! An external program that misbehaves as its own file name says, such as
//! `pbrain-crash` or `pole-two`. The tests compile it on its own.
//! With nothing else to do, it plays the first free cell.

use std::io::{BufRead, Write, stdin, stdout};
use std::path::Path;
use std::process::{Command, abort, exit, id};
use std::time::Duration;
use std::{env, fs, thread};

fn main() {
    let path = env::current_exe().unwrap();
    let name = path.file_stem().unwrap().to_str().unwrap();
    let (kind, habit) = name.split_once('-').unwrap();
    match (kind, env::args().nth(1).as_deref()) {
        (_, Some("sleep")) => hang(),
        // Like a real brain under the wrong name, it ignores its argument.
        ("misnamed", _) => brain(&path, habit),
        ("pole", Some(player)) => pole(&path, habit, player.parse().unwrap()),
        ("bot", _) => bot(&path, habit),
        _ => brain(&path, habit),
    }
}

fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    exit(0)
}

fn log(program: &Path, line: &str) {
    let mut file = fs::File::options()
        .create(true)
        .append(true)
        .open(program.with_extension("log"))
        .unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// The habits that both kinds share.
fn misbehave(program: &Path, habit: &str) {
    match habit {
        "crash" => abort(),
        "fail" => {
            eprint!("loading\nno \x1b[2Jweights");
            exit(3)
        }
        "steady" => thread::sleep(Duration::from_millis(300)),
        "talking" => {
            println!("MESSAGE depth 3");
            hang()
        }
        "quit" => exit(0),
        "hang" => hang(),
        "slow" => thread::sleep(Duration::from_millis(1500)),
        "flood" => loop {
            stdout().write_all(&[b'x'; 1 << 16]).unwrap();
        },
        "chatty" => {
            for line in 0..2000 {
                println!("MESSAGE \x07\x1b[0m {line},{line} {}", "é".repeat(200));
                eprintln!("1,1 {}", "e".repeat(100));
            }
        }
        "parent" => {
            let child = Command::new(program).arg("sleep").spawn().unwrap();
            log(
                program,
                &format!("pids {} {} {}", id(), child.id(), env::current_dir().unwrap().display()),
            );
            hang()
        }
        _ => {}
    }
}

fn pole(program: &Path, habit: &str, player: u8) {
    misbehave(program, habit);
    let mut cells = fs::read("pole.dat").unwrap();
    let free = cells.iter().position(|&cell| cell == 0).unwrap();
    cells[free] = player;
    match habit {
        "two" => cells[360] = player,
        "theirs" => cells[free] = 3 - player,
        "steal" => {
            for cell in cells.iter_mut().filter(|cell| **cell != 0) {
                *cell = player;
            }
        }
        "digit" => cells[free] = b'0' + player,
        "reading" => assert_eq!(fs::read("data/book.txt").unwrap(), b"book"),
        "writing" => {
            assert_eq!(fs::read("notes.txt").unwrap(), b"mine");
            assert_eq!(fs::read("weights.bin").unwrap().len(), 2 << 20);
            fs::write("notes.txt", "scratch").unwrap();
        }
        "short" => cells.truncate(100),
        "delete" => return fs::remove_file("pole.dat").unwrap(),
        _ => {}
    }
    fs::write("pole.dat", cells).unwrap();
    match habit {
        "void" => exit(17),
        "dying" => abort(),
        _ => {}
    }
}

/// A TBP bot. With nothing else to do, it suggests whichever piece it has at the left wall, on the floor.
fn bot(program: &Path, habit: &str) {
    println!("starting up\n{{\"type\":\"unheard of\"}}\n{{ \"type\": \"info\" }}");
    let mut asked = 0;
    for line in stdin().lock().lines().map(Result::unwrap) {
        log(program, &line);
        match (line.split('"').nth(3).unwrap(), habit) {
            ("rules", "picky") => println!(r#"{{"type":"error","reason":"unsupported_rules\u001b"}}"#),
            ("rules", _) => println!(r#"{{"type":"ready"}}"#),
            ("suggest", _) => {
                misbehave(program, habit);
                asked += 1;
                let step = |piece: char, y: i32| {
                    let x = if piece == 'O' { 0 } else { 1 };
                    format!(r#"{{"location":{{"type":"{piece}","orientation":"north","x":{x},"y":{y}}},"spin":"none"}}"#)
                };
                let all = |y| "IOTSZJL".chars().map(|piece| step(piece, y)).collect::<Vec<_>>().join(",");
                let moves = match habit {
                    "floating" => all(9),
                    "babble" => "7".into(),
                    "empty" => String::new(),
                    "waking" if asked < 3 => String::new(),
                    _ => all(0),
                };
                println!(r#"{{"type":"suggestion","moves":[{moves}]}}"#);
            }
            ("quit", _) => return,
            _ => {}
        }
    }
}

fn brain(program: &Path, habit: &str) {
    log(
        program,
        &format!("launched {} in {}", id(), env::current_dir().unwrap().display()),
    );
    let mut taken: Vec<String> = Vec::new();
    for line in stdin().lock().lines().map(Result::unwrap) {
        log(program, &line);
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match (word, habit) {
            ("START", "picky") => println!("ERROR only 20"),
            ("RESTART", "old") | ("INFO", "old") => println!("UNKNOWN"),
            ("START" | "RESTART", _) => {
                taken.clear();
                println!("DEBUG \0ready\r\n\rOK\r");
            }
            ("END", "stubborn") => hang(),
            ("END", _) => return,
            ("SWAP2BOARD", "old") => println!("UNKNOWN"),
            (_, "owners") if line.matches(',').count() == 1 && rest.is_empty() => println!("ERROR whose stone?"),
            ("PLAY", _) => println!("{rest}"),
            ("BEGIN" | "TURN" | "DONE", _) => {
                misbehave(program, habit);
                taken.push(rest.into());
                let mut cells = (0..361).map(|index| format!("{},{}", index % 19, index / 19));
                let free = cells.find(|cell| !taken.contains(cell)).unwrap();
                match habit {
                    "taken" => println!("0,0"),
                    "outside" => println!("19,-1"),
                    "babble" => println!("your move"),
                    "error" => println!("ERROR no idea"),
                    "old" => print!("SUGGEST {free}\r"),
                    _ => println!("{free}"),
                }
                stdout().flush().unwrap();
                taken.push(free);
            }
            _ => taken.extend(line.rsplit_once(',').map(|(cell, _)| cell.into())),
        }
    }
}
