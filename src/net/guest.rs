//! A guest: it sends its own streams to the host, and trusts the host no further than it can check.

use super::Millis;
use super::blocks_round::OnEvent;
use super::fault::Fault;
use super::freeze::FreezeWatch;
use super::link::{FROM_HOST, Link, Pipe, SILENCE};
use super::message::Message;
use super::room::Room;
use super::seat::{HOST, Seat};
use crate::blocks::{Mode, Setup};
use crate::record::Reader;
use crate::text::{ParseError, Text};
use crate::tr;

pub struct Guest {
    pub room: Room,
    link: Link,
    /// The number of seats asked for.
    wanted: usize,
    match_number: u8,
    freezes: FreezeWatch,
}

/// Why the guest stops.
enum Disconnect {
    Told(Fault),
    Found(Fault),
    BadSetup(Text),
}

impl From<Fault> for Disconnect {
    fn from(fault: Fault) -> Disconnect {
        Disconnect::Found(fault)
    }
}

impl Guest {
    pub fn new(pipe: Box<dyn Pipe>, seats: Vec<Seat>, now: Millis) -> Guest {
        let mut link = Link::new(pipe, &FROM_HOST, now);
        let wanted = seats.len();
        link.send(&Message::Hello(seats));
        Guest {
            room: Room::default(),
            link,
            wanted,
            match_number: 0,
            freezes: FreezeWatch::default(),
        }
    }

    pub fn bytes_sent(&self) -> u64 {
        self.link.bytes_sent
    }

    /// Reads and writes whatever can be without waiting. An error is final.
    pub fn poll(&mut self, now: Millis, on_event: OnEvent) -> Result<(), Text> {
        self.freezes.poll(now);
        let disconnect = self.exchange(now, on_event);
        if let Err(Disconnect::Found(fault)) = disconnect {
            self.link.send(&Message::Bye(fault));
        }
        self.link.flush(now);
        disconnect.map_err(|disconnect| match disconnect {
            Disconnect::BadSetup(cause) => tr!("The host's game cannot be played: {}";
                cause
            ),
            Disconnect::Told(fault) | Disconnect::Found(fault) if self.room.seats.is_empty() => {
                cannot_join(fault.text())
            }
            // The host's farewell may have been lost while this machine slept.
            Disconnect::Told(Fault::Silent | Fault::Stalled) | Disconnect::Found(Fault::Silent | Fault::Closed)
                if self.freezes.explains(now) =>
            {
                tr!("Dropped by the host: {}"; Fault::Frozen.text())
            }
            Disconnect::Told(fault) => {
                tr!("Dropped by the host: {}"; fault.text())
            }
            Disconnect::Found(fault) => {
                tr!("Lost the host: {}"; fault.text())
            }
        })
    }

    fn exchange(&mut self, now: Millis, on_event: OnEvent) -> Result<(), Disconnect> {
        self.link.fill(now);
        while let Some(message) = self.link.next()? {
            let was_playing = self.room.is_playing();
            self.receive(message, now, on_event)?;
            if was_playing != self.room.is_playing() {
                // The caller gets to see every start and every result before the next message.
                return Ok(());
            }
        }
        // Twice the silence, because the hello has to get there first.
        if self.room.seats.is_empty() && now >= self.link.opened_at + 2 * SILENCE {
            return Err(Fault::Silent.into());
        }
        let Some(round) = self.room.playing() else {
            return Ok(());
        };
        let chunks = round.take_chunks(now);
        if !chunks.is_empty() {
            self.link.send(&Message::Moves(self.match_number, chunks));
        }
        match round.find_late_board(now) {
            Some((_, fault)) => Err(fault.into()),
            None => Ok(()),
        }
    }

    fn receive(&mut self, message: Message, now: Millis, on_event: OnEvent) -> Result<(), Disconnect> {
        let room = &mut self.room;
        match message {
            Message::Ping => {}
            Message::Bye(fault) => return Err(Disconnect::Told(fault)),
            Message::Seats(me, seats) if me != HOST && (room.seats.is_empty() || me == room.me) => {
                // As many seats as were asked for, side by side.
                let mut groups = seats
                    .chunk_by(|a, b| a.machine == b.machine)
                    .filter(|group| group[0].machine == me);
                if groups.next().map(<[Seat]>::len) != Some(self.wanted) || groups.next().is_some() {
                    return Err(Fault::Garbled.into());
                }
                room.me = me;
                room.seats = seats;
            }
            Message::Setup(text) => {
                let setup = read_setup(&text).map_err(|error| Disconnect::BadSetup(error.cause))?;
                room.setup = Some(setup.into());
            }
            Message::Start(number, seed) => {
                room.start(seed, now).ok_or(Fault::Garbled)?;
                self.match_number = number;
            }
            Message::Moves(_, chunks) => {
                let round = room.playing().ok_or(Fault::Garbled)?;
                round.mirror(HOST, &chunks, now, on_event)?;
            }
            Message::End(checksum) => {
                let round = room.playing().ok_or(Fault::Garbled)?;
                let (outcome, replay) = round.decided_result().ok_or(Fault::Checksum)?;
                if replay.checksum() != checksum {
                    return Err(Fault::Checksum.into());
                }
                round.finish((outcome, replay));
            }
            Message::CallOff => room.playing().ok_or(Fault::Garbled)?.call_off(),
            Message::Left(machine, fault) if machine != room.me => room.unseat(machine, fault),
            _ => return Err(Fault::Garbled.into()),
        }
        Ok(())
    }
}

pub fn cannot_join(cause: Text) -> Text {
    tr!("Cannot join: {}"; cause)
}

fn read_setup(text: &str) -> Result<Setup, ParseError> {
    let mut reader = Reader::new(text, "setup")?;
    let setup = Setup::read(&mut reader)?;
    reader.finish()?;
    if setup.mode == Mode::Endless {
        Ok(setup)
    } else {
        Err(reader.unreadable())
    }
}
