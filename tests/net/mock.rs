//! A peer that says whatever a test tells it to.

use super::wire::End;
use fastrand::Rng;
use kostky::blocks::{Bitmap, Game, GameInput, RuleSet, Setup, Stream, format};
use kostky::net::Fault;
use kostky::net::greeting::GREETING;
use kostky::net::message::{Chunk, LENGTH_BYTES, Message, frame_length};
use std::io::{Read, Write};

pub const SEED: u64 = 5;

/// Changes, drops or adds a few bytes.
pub fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.u32(1..4) {
        let place = rng.usize(..=bytes.len());
        let gone = place..bytes.len().min(place + rng.usize(..3));
        let new: Vec<u8> = (0..rng.usize(..3))
            .map(|_| if rng.bool() { rng.u8(..12) } else { rng.u8(..) })
            .collect();
        bytes.splice(gone, new);
    }
}

/// Squares in a narrow well: every second piece attacks.
pub fn setup() -> Setup {
    let pieces = format::parse_pieces("1\n2 2\n##\n##\n").unwrap();
    Setup {
        pieces,
        map: Some(Bitmap::empty(4, 40)),
        ..Setup::standard(RuleSet::Classic, SEED)
    }
}

/// The far end of a connection, worked by the test.
pub struct Mock {
    pub end: End,
    pub game: Game,
}

impl Mock {
    pub fn new(end: End) -> Mock {
        Mock {
            end,
            game: Game::new(setup().into()),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.end.write_all(bytes).unwrap();
    }

    pub fn greet(&mut self, version: u8) {
        self.write(&[GREETING, &[version]].concat());
    }

    pub fn send(&mut self, message: Message) {
        self.write(&message.to_frame());
    }

    /// Sends the messages in whole frames, with a few bytes of one changed.
    pub fn send_damaged(&mut self, messages: &[Message], rng: &mut Rng) {
        let victim = rng.usize(..messages.len());
        for (index, mut frame) in messages.iter().map(Message::to_frame).enumerate() {
            let mut body = frame.split_off(LENGTH_BYTES);
            if index == victim {
                mutate(&mut body, rng);
            }
            self.write(&[&(body.len() as u32).to_be_bytes()[1..], &body].concat());
        }
    }

    /// Plays inputs and gives them with a true checksum.
    pub fn moves(&mut self, board: usize, played: &[GameInput]) -> Message {
        let mut inputs = Stream::default();
        for &input in played {
            self.game.apply(input);
            inputs.push(input);
        }
        Message::Moves(
            1,
            vec![Chunk {
                board,
                inputs,
                checksum: self.game.checksum() as u32,
            }],
        )
    }

    pub fn play(&mut self, board: usize, played: &[GameInput]) {
        let moves = self.moves(board, played);
        self.send(moves);
    }

    /// Why the other end hung up, if it has.
    pub fn farewell(&mut self) -> Option<Fault> {
        let mut bytes = Vec::new();
        // An open connection ends the read with `WouldBlock`, after what has come.
        let _ = self.end.read_to_end(&mut bytes);
        let mut rest = bytes.get(GREETING.len() + 1..)?;
        while let Some(length) = frame_length(rest) {
            let frame = rest.split_off(..LENGTH_BYTES + length)?;
            if let Some(Message::Bye(fault)) = Message::parse(&frame[LENGTH_BYTES..]) {
                return Some(fault);
            }
        }
        None
    }
}
