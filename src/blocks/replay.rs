//! A recorded game or match: its setup, and each board's stream. An unfinished game is one too.

use super::recorded_game::RecordedGame;
use super::setup::Setup;
use super::stream::Stream;
use super::terms::{MAX_BOARDS, Terms};
use crate::record::{self, Reader, Writer, split_word};
use crate::text::{ParseError, is_space, numbered_lines};
use crate::tr;
use std::sync::Arc;

/// In bytes. A day of fast play takes about 2 MiB.
pub const SIZE_LIMIT: u64 = 64 << 20;
/// Over all the boards. A few bytes can stand for many ticks, and each has to be played.
const HOURS_LIMIT: u64 = 240;
const TICKS_LIMIT: u64 = HOURS_LIMIT * 60 * 60 * crate::game_loop::TICKS_PER_SECOND as u64;

#[derive(Clone, Debug)]
pub struct Replay {
    /// One or more, all with the same setup.
    pub boards: Vec<RecordedGame>,
    /// A player's name for each board; it may be empty.
    pub names: Vec<String>,
    /// Each board's running wins.
    pub wins: Vec<u32>,
    pub terms: Terms,
    /// A hint or slow motion was used, so the game enters no score table.
    pub assisted: bool,
}

impl Replay {
    pub fn solo(board: RecordedGame) -> Replay {
        Replay::of_match(vec![board], vec![String::new()])
    }

    pub fn of_match(boards: Vec<RecordedGame>, names: Vec<String>) -> Replay {
        Replay {
            wins: vec![0; boards.len()],
            boards,
            names,
            terms: Terms::default(),
            assisted: false,
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.boards[0].game().setup()
    }

    /// Of the final state of every board.
    pub fn checksum(&self) -> u64 {
        record::hash(self.boards.iter().map(|board| board.game().checksum()))
    }

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("replay");
        self.setup().write(&mut out);
        out.field("assisted", &u32::from(self.assisted));
        self.terms.write(&mut out);
        for ((board, name), wins) in self.boards.iter().zip(&self.names).zip(&self.wins) {
            out.field("board", name);
            if *wins > 0 {
                out.field("wins", wins);
            }
            for line in board.stream().lines() {
                out.field("in", &line);
            }
        }
        out.field("checksum", &hex(self.checksum()));
        out.field("seal", &hex(seal(out.text())));
        out.finish()
    }

    /// Reads a replay, alone or in a mail, and plays it to its end.
    pub fn parse(mail: &str) -> Result<Replay, ParseError> {
        let text = &cut_out(mail)?;
        let mut reader = Reader::new(text, "replay")?;
        let setup = Arc::new(Setup::read(&mut reader)?);
        let assisted = reader.number("assisted", 0..=1)? == 1;
        let terms = Terms::read(&mut reader)?;
        let mut names = Vec::new();
        let mut wins = Vec::new();
        let mut streams = Vec::new();
        let mut next = Some(reader.field("board")?);
        while let Some(name) = next {
            names.push(reader.unwrapped(name, is_wrapped_part));
            let won = reader.optional("wins").unwrap_or("0");
            wins.push(reader.number_in(won, 0..=i32::MAX as u64)? as u32);
            let mut stream = Stream::default();
            while let Some(start) = reader.optional("in") {
                let line = reader.unwrapped(start, is_wrapped_part);
                stream.push_line(&line).ok_or_else(|| reader.unreadable())?;
            }
            streams.push(stream);
            next = if names.len() < MAX_BOARDS {
                reader.optional("board")
            } else {
                None
            };
        }
        if streams.iter().map(Stream::ticks).sum::<u64>() > TICKS_LIMIT {
            return Err(reader.error(tr!("the replay is over the limit of {} hours";
                HOURS_LIMIT
            )));
        }
        let checksum = reader.field("checksum")?;
        let stated_seal = reader.field("seal")?;
        reader.finish()?;
        let sealed_text = &text[..text.rfind("seal").unwrap_or(0)];
        if stated_seal != hex(seal(sealed_text)) {
            return Err(reader.error(tr!("the replay was edited or damaged: its seal does not match")));
        }
        let boards = streams.iter().map(|stream| play(&setup, stream)).collect();
        let replay = Replay {
            boards,
            names,
            wins,
            terms,
            assisted,
        };
        if checksum != hex(replay.checksum()) {
            return Err(reader.error(tr!("the replay does not play to its checksum")));
        }
        Ok(replay)
    }
}

/// The lines from the header to the seal, without a reply's `>` marks. A greeting
/// becomes blank lines, so that an error has the line number that it has in the file.
fn cut_out(mail: &str) -> Result<String, ParseError> {
    let mut lines = unquoted_lines(mail);
    let Some((first, header)) = lines.find(|(_, line)| is_header(line)) else {
        return Err(ParseError::new(1, 1, tr!("this is not a Kostky {} file"; "replay")));
    };
    let mut text = "\n".repeat(first - 1) + header;
    for (_, line) in lines.by_ref() {
        text.push('\n');
        text.push_str(line);
        if split_word(line).0 == "seal" {
            break;
        }
    }
    match lines.find(|(_, line)| is_header(line)) {
        Some((second, _)) => Err(ParseError::new(
            second,
            1,
            tr!("a second replay starts here: keep each in its own file"),
        )),
        None => Ok(text),
    }
}

/// Whether a text holds a replay, whole or damaged.
pub fn is_in(mail: &str) -> bool {
    unquoted_lines(mail).any(|(_, line)| is_header(line))
}

fn unquoted_lines(mail: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_quote_mark = |letter| letter == '>' || is_space(letter);
    numbered_lines(mail).map(move |(number, line)| (number, line.trim_start_matches(is_quote_mark)))
}

fn is_header(line: &str) -> bool {
    let (program, rest) = split_word(line);
    let (kind, version) = split_word(rest);
    program == "kostky" && kind == "replay" && version.parse::<u64>().is_ok()
}

/// A line that starts with no key is the rest of the line before it. Keys are in lower case, as are a stream's `l` and `r`.
fn is_wrapped_part(word: &str) -> bool {
    let is_key = word.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b'-');
    !is_key || word.bytes().all(|letter| b"lr".contains(&letter))
}

/// A checksum as it is stored and printed.
pub fn hex(checksum: u64) -> String {
    format!("{checksum:016x}")
}

fn play(setup: &Arc<Setup>, stream: &Stream) -> RecordedGame {
    let mut board = RecordedGame::new(setup.clone());
    for input in stream.inputs() {
        if board.game().is_over() {
            break;
        }
        board.apply(input);
    }
    board
}

/// Covers the text itself, but not its white space, which mail and editors change.
fn seal(text: &str) -> u64 {
    record::hash(text.chars().filter(|&letter| !is_space(letter)).map(u64::from))
}
