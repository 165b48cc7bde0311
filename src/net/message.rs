//! The messages and their bytes.
//!
//! After the [greeting](super::greeting) come frames: three bytes of length, a kind, and its fields.
//! Numbers are big-endian, and a list runs to the end of its frame.

use super::fault::Fault;
use super::fields::{Fields, put, put_name};
use super::five_log::{Act, Entry, FiveSetup};
use super::lobby_seat::{LobbySeat, Machine};
use crate::blocks::Stream;
use crate::blocks::terms::{Handicap, MAX_BOARDS};

pub const LENGTH_BYTES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// Only breaks the silence.
    Ping,
    /// A guest asks for these seats.
    Hello(Vec<LobbySeat>),
    /// A guest who has dropped out of five in a row asks for its seat again.
    Return(Vec<LobbySeat>),
    /// The sender is about to hang up.
    Bye(Fault),
    /// Which machine the receiver is, the wins played for, and who is in the lobby.
    Seats(Machine, u8, Vec<LobbySeat>),
    /// The next match is of falling blocks, with this setup in the text form that replays use.
    Setup(String),
    /// The next match is of five in a row.
    FiveSetup(FiveSetup),
    /// A match starts for everyone in the lobby, with this number and seed.
    Start(u8, u64),
    /// The match's number, and more of its streams. The number keeps late moves of one match out of the next.
    Moves(u8, Vec<Chunk>),
    /// The guest of five in a row has seen this many entries of the log, and asks for an act.
    Request(u32, Act),
    /// More of the log.
    Entries(Vec<Entry>),
    /// For a guest who is back: the match's number, the time since the last move, and the whole log.
    Resume(u8, u32, Vec<Entry>),
    /// The match is decided, with this checksum. In five in a row the guest says so first.
    End(u64),
    /// The host has frozen, so the match ends with no result.
    CallOff,
    /// Another guest is gone.
    Left(Machine, Fault),
}

/// The next part of one board's stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub board: usize,
    pub inputs: Stream,
    /// The low half of the game's checksum after these inputs.
    pub checksum: u32,
}

impl Message {
    pub fn to_frame(&self) -> Vec<u8> {
        let mut out = vec![0; LENGTH_BYTES];
        match self {
            Message::Ping => out.push(b'P'),
            Message::Hello(seats) => {
                out.push(b'H');
                put_seats(&mut out, seats);
            }
            Message::Return(seats) => {
                out.push(b'A');
                put_seats(&mut out, seats);
            }
            Message::Bye(fault) => put(&mut out, &[b'B', *fault as u8]),
            Message::Seats(you, first_to, seats) => {
                put(&mut out, &[b'W', *you, *first_to]);
                put_seats(&mut out, seats);
            }
            Message::Setup(text) => {
                out.push(b'R');
                put(&mut out, text.as_bytes());
            }
            Message::Start(number, seed) => {
                put(&mut out, &[b'S', *number]);
                put(&mut out, &seed.to_be_bytes());
            }
            Message::Moves(number, chunks) => {
                put(&mut out, &[b'M', *number]);
                for chunk in chunks {
                    out.push(chunk.board as u8);
                    put(&mut out, &chunk.checksum.to_be_bytes());
                    put(&mut out, &length(chunk.inputs.bytes().len()));
                    put(&mut out, chunk.inputs.bytes());
                }
            }
            Message::FiveSetup(setup) => {
                out.push(b'F');
                setup.write(&mut out);
            }
            Message::Request(seen, act) => {
                out.push(b'Q');
                put(&mut out, &seen.to_be_bytes());
                act.write(&mut out);
            }
            Message::Entries(entries) => {
                out.push(b'N');
                Entry::write_all(entries, &mut out);
            }
            Message::Resume(number, elapsed, log) => {
                put(&mut out, &[b'U', *number]);
                put(&mut out, &elapsed.to_be_bytes());
                Entry::write_all(log, &mut out);
            }
            Message::End(checksum) => {
                out.push(b'E');
                put(&mut out, &checksum.to_be_bytes());
            }
            Message::CallOff => out.push(b'O'),
            Message::Left(machine, fault) => put(&mut out, &[b'L', *machine, *fault as u8]),
        }
        let length = length(out.len() - LENGTH_BYTES);
        out[..LENGTH_BYTES].copy_from_slice(&length);
        out
    }

    /// Reads a frame without its length; `None` if it is no message.
    pub fn parse(body: &[u8]) -> Option<Message> {
        let mut fields = Fields(body);
        let message = match fields.byte()? {
            b'P' => Message::Ping,
            b'H' => Message::Hello(fields.seats()?),
            b'B' => Message::Bye(fields.one_of(&Fault::ALL)?),
            b'W' => Message::Seats(fields.byte()?, fields.byte()?, fields.seats()?),
            b'R' => Message::Setup(fields.text(body.len() - 1)?.into()),
            b'S' => Message::Start(fields.byte()?, fields.number(size_of::<u64>())?),
            b'M' => Message::Moves(fields.byte()?, fields.chunks()?),
            b'A' => Message::Return(fields.seats()?),
            b'F' => Message::FiveSetup(FiveSetup::read(&mut fields)?),
            b'Q' => Message::Request(fields.u32()?, Act::read(&mut fields)?),
            b'N' => Message::Entries(Entry::read_all(&mut fields)?),
            b'U' => Message::Resume(fields.byte()?, fields.u32()?, Entry::read_all(&mut fields)?),
            b'E' => Message::End(fields.number(size_of::<u64>())?),
            b'O' => Message::CallOff,
            b'L' => Message::Left(fields.byte()?, fields.one_of(&Fault::ALL)?),
            _ => return None,
        };
        if fields.0.is_empty() { Some(message) } else { None }
    }
}

/// The length of the frame that starts here, once enough of it has come to tell.
pub fn frame_length(bytes: &[u8]) -> Option<usize> {
    Fields(bytes).length()
}

fn length(length: usize) -> [u8; LENGTH_BYTES] {
    let [_, low @ ..] = (length as u32).to_be_bytes();
    low
}

fn put_seats(out: &mut Vec<u8>, seats: &[LobbySeat]) {
    for seat in seats {
        put(
            out,
            &[seat.machine, seat.is_human.into(), seat.wins, seat.handicap.steps()],
        );
        put_name(out, seat.name());
    }
}

impl Fields<'_> {
    fn length(&mut self) -> Option<usize> {
        Some(self.number(LENGTH_BYTES)? as usize)
    }

    fn seats(&mut self) -> Option<Vec<LobbySeat>> {
        let mut seats = Vec::new();
        while seats.is_empty() || (seats.len() < MAX_BOARDS && !self.0.is_empty()) {
            let &[machine, is_human, wins, handicap] = self.bytes(4)? else {
                return None;
            };
            let mut seat = LobbySeat::new(self.name()?, is_human != 0);
            seat.machine = machine;
            seat.wins = wins;
            seat.handicap = Handicap::new(handicap)?;
            seats.push(seat);
        }
        Some(seats)
    }

    fn chunks(&mut self) -> Option<Vec<Chunk>> {
        let mut chunks = Vec::new();
        while let Some(board) = self.byte() {
            let checksum = self.u32()?;
            let length = self.length()?;
            chunks.push(Chunk {
                board: board.into(),
                inputs: Stream::from_bytes(self.bytes(length)?)?,
                checksum,
            });
        }
        Some(chunks)
    }
}
