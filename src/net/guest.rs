//! A guest: it sends its own play to the host, and trusts the host no further than it can check.

use super::blocks_round::OnEvent;
use super::fault::Fault;
use super::five_round::FiveRound;
use super::freeze::FreezeWatch;
use super::link::{FROM_HOST, Link, Pipe, SILENCE};
use super::lobby_seat::{HOST, LobbySeat};
use super::message::Message;
use super::millis::Millis;
use super::room::{Absence, Room};
use super::round::GameSetup;
use crate::text::Text;
use crate::tr;

pub struct Guest {
    pub room: Room,
    /// `None` while it waits for a new connection to its game.
    link: Option<Link>,
    /// The seats asked for.
    wanted: Vec<LobbySeat>,
    freezes: FreezeWatch,
}

/// Why a connection ends.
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
    pub fn new(pipe: Box<dyn Pipe>, seats: Vec<LobbySeat>, now: Millis) -> Guest {
        let mut link = Link::new(pipe, &FROM_HOST, now);
        link.send(&Message::Hello(seats.clone()));
        Guest {
            room: Room::default(),
            link: Some(link),
            wanted: seats,
            freezes: FreezeWatch::default(),
        }
    }

    /// Over its present connection.
    pub fn bytes_sent(&self) -> u64 {
        self.link.as_ref().map_or(0, |link| link.bytes_sent)
    }

    /// It has dropped out of five in a row, and wants to [`reconnect`](Guest::reconnect).
    pub fn needs_connection(&self) -> bool {
        self.link.is_none()
    }

    pub fn reconnect(&mut self, pipe: Box<dyn Pipe>, now: Millis) {
        let link = self.link.insert(Link::new(pipe, &FROM_HOST, now));
        link.send(&Message::Return(self.wanted.clone()));
    }

    /// Says that it will not come back, so that the host does not keep its seat.
    pub fn give_up(&mut self, now: Millis) {
        if let Some(mut link) = self.link.take() {
            link.send(&Message::Bye(Fault::GaveUp));
            link.flush(now);
        }
    }

    /// Sends a request that is still waiting, before the connection is dropped.
    pub fn close(&mut self, now: Millis) {
        if let (Some(link), None) = (&mut self.link, self.room.absence)
            && let Some(request) = self.room.five_in_play().and_then(FiveRound::take_request)
        {
            link.send(&request);
            link.flush(now);
        }
    }

    /// Reads and writes whatever can be without waiting. An error is final.
    pub fn poll(&mut self, now: Millis, on_event: OnEvent) -> Result<(), Text> {
        self.freezes.poll(now);
        self.room.run_clock(now);
        let Some(mut link) = self.link.take() else {
            return match self.room.absence {
                Some(absence) if absence.millis_left(now) == 0 => Err(lost_the_host(absence.fault)),
                _ => Ok(()),
            };
        };
        let exchanged = self.exchange(&mut link, now, on_event);
        if let Err(Disconnect::Found(fault)) = exchanged {
            link.send(&Message::Bye(fault));
        }
        link.flush(now);
        match exchanged {
            Err(disconnect) if self.waits_to_return(&disconnect, now) => Ok(()),
            _ => {
                self.link = Some(link);
                exchanged.map_err(|disconnect| self.complaint(disconnect, now))
            }
        }
    }

    /// An unfinished game of five in a row outlasts its connection. A finished one needs no word from the host.
    fn waits_to_return(&mut self, disconnect: &Disconnect, now: Millis) -> bool {
        if self.room.five_in_play().is_none() {
            return false;
        }
        let fault = match *disconnect {
            Disconnect::Found(fault) if fault.is_lost_connection() => fault,
            Disconnect::Told(fault) => fault,
            _ => return false,
        };
        if let Some((outcome, checksum)) = self.room.playing().and_then(|round| round.decide()) {
            self.room.finish(outcome, checksum);
            return false;
        }
        if matches!(disconnect, Disconnect::Told(told) if *told != Fault::Silent) {
            return false;
        }
        let machine = self.room.me;
        let absence = self.room.absence.get_or_insert(Absence {
            machine,
            fault,
            since: now,
        });
        absence.millis_left(now) > 0
    }

    fn complaint(&self, disconnect: Disconnect, now: Millis) -> Text {
        match disconnect {
            Disconnect::BadSetup(cause) => tr!("The host's game cannot be played: {}"; cause),
            Disconnect::Told(fault) | Disconnect::Found(fault) if self.room.seats.is_empty() => {
                cannot_join(fault.text())
            }
            // The host's farewell may have been lost while this machine slept.
            Disconnect::Told(Fault::Silent | Fault::Stalled) | Disconnect::Found(Fault::Silent | Fault::Closed)
                if self.freezes.explains(now) =>
            {
                tr!("Dropped by the host: {}"; Fault::Frozen.text())
            }
            Disconnect::Told(fault @ Fault::Closed) | Disconnect::Found(fault) => lost_the_host(fault),
            Disconnect::Told(fault) => tr!("Dropped by the host: {}"; fault.text()),
        }
    }

    fn exchange(&mut self, link: &mut Link, now: Millis, on_event: OnEvent) -> Result<(), Disconnect> {
        link.fill(now);
        while let Some(message) = link.next()? {
            let was_playing = self.room.is_playing();
            self.receive(message, now, on_event)?;
            if was_playing != self.room.is_playing() {
                // The caller gets to see every start and every result before the next message.
                return Ok(());
            }
        }
        if self.room.seats.is_empty() || self.room.absence.is_some() {
            // Twice the silence, because the hello has to get there first.
            let is_overdue = now >= link.opened_at + 2 * SILENCE;
            return if is_overdue { Err(Fault::Silent.into()) } else { Ok(()) };
        }
        let number = self.room.match_number;
        let Some(round) = self.room.playing() else {
            return Ok(());
        };
        if let Some(message) = round.take_message(false, number, now) {
            link.send(&message);
        }
        match round.find_late_machine(now) {
            Some((_, fault)) => Err(fault.into()),
            None => Ok(()),
        }
    }

    fn receive(&mut self, message: Message, now: Millis, on_event: OnEvent) -> Result<(), Disconnect> {
        let room = &mut self.room;
        match message {
            Message::Ping => {}
            Message::Bye(fault) => return Err(Disconnect::Told(fault)),
            Message::Seats(me, first_to, seats) if me != HOST && (room.seats.is_empty() || me == room.me) => {
                // As many seats as were asked for, side by side, after the host's.
                let mut groups = seats
                    .chunk_by(|a, b| a.machine == b.machine)
                    .filter(|group| group[0].machine == me);
                let is_as_asked = groups.next().map(<[LobbySeat]>::len) == Some(self.wanted.len());
                if !is_as_asked || groups.next().is_some() || seats[0].machine != HOST {
                    return Err(Fault::Garbled.into());
                }
                room.me = me;
                room.first_to = first_to;
                room.seats = seats;
            }
            Message::Setup(text) => {
                room.setup = Some(GameSetup::read_blocks(&text).map_err(|error| Disconnect::BadSetup(error.cause))?);
            }
            Message::FiveSetup(setup) => room.setup = Some(GameSetup::Five(setup)),
            Message::Start(number, seed) => room.start(number, seed, now).ok_or(Fault::Garbled)?,
            Message::Resume(number, elapsed, log) => {
                let is_started_anew = room.round.is_none();
                if is_started_anew {
                    room.start(number, 0, now).ok_or(Fault::Garbled)?;
                } else if room.absence.take().is_none() || number != room.match_number {
                    return Err(Fault::Garbled.into());
                }
                room.five_in_play()
                    .ok_or(Fault::Garbled)?
                    .resume(elapsed, &log, is_started_anew)?;
            }
            Message::End(stated) => match room.playing().ok_or(Fault::Garbled)?.decide() {
                Some((outcome, checksum)) if checksum == stated => room.finish(outcome, checksum),
                _ => return Err(Fault::Checksum.into()),
            },
            Message::CallOff if room.is_playing() => room.call_off(),
            Message::Left(machine, fault) if machine != room.me => room.unseat(machine, fault),
            message => room
                .playing()
                .ok_or(Fault::Garbled)?
                .hear_host(message, now, on_event)?,
        }
        Ok(())
    }
}

pub fn cannot_join(cause: Text) -> Text {
    tr!("Cannot join: {}"; cause)
}

pub fn lost_the_host(fault: Fault) -> Text {
    tr!("Lost the host: {}"; fault.text())
}
