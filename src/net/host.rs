//! The host: it seats the guests, checks their streams and passes them on.

use super::Millis;
use super::announcement::{Details, GameSummary};
use super::blocks_round::OnEvent;
use super::fault::Fault;
use super::freeze::FreezeWatch;
use super::link::{FROM_GUEST, Link, Pipe, SILENCE};
use super::message::Message;
use super::room::Room;
use super::seat::{HOST, Machine, Seat};
use crate::blocks::versus::{MAX_BOARDS, Outcome};
use crate::blocks::{Mode, Setup};
use crate::record::Writer;

/// Connections without a seat. A new one pushes out the oldest, so idle strangers keep nobody out.
const MOST_UNSEATED: usize = 32;
/// Hanging up at once could make the peer's system throw away the reason.
const LINGER: Millis = 1000;

pub struct Host {
    pub room: Room,
    capacity: usize,
    peers: Vec<Peer>,
    /// Counts the matches.
    match_number: u8,
    freezes: FreezeWatch,
}

struct Peer {
    link: Link,
    state: PeerState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PeerState {
    /// Has yet to say hello.
    Unseated,
    Seated(Machine),
    /// Has been told why, and is cut off at this time.
    Leaving(Millis),
}

impl Peer {
    fn is_leaving(&self) -> bool {
        matches!(self.state, PeerState::Leaving(_))
    }

    fn machine(&self) -> Option<Machine> {
        if let PeerState::Seated(machine) = self.state {
            Some(machine)
        } else {
            None
        }
    }
}

impl Host {
    /// A lobby for at most `capacity` boards, the host's own `seats` among them.
    pub fn new(setup: Setup, seats: Vec<Seat>, capacity: usize) -> Host {
        // Where a game can be finished, finishing first would lose the match.
        let setup = Some(
            Setup {
                mode: Mode::Endless,
                ..setup
            }
            .into(),
        );
        let room = Room {
            seats,
            setup,
            ..Room::default()
        };
        Host {
            room,
            capacity: capacity.min(MAX_BOARDS),
            peers: Vec::new(),
            match_number: 0,
            freezes: FreezeWatch::default(),
        }
    }

    /// Takes a new connection, which has a short time to say hello.
    pub fn admit(&mut self, pipe: Box<dyn Pipe>, now: Millis) {
        self.make_room(|peer| peer.state == PeerState::Unseated);
        self.make_room(Peer::is_leaving);
        self.peers.push(Peer {
            link: Link::new(pipe, &FROM_GUEST, now),
            state: PeerState::Unseated,
        });
    }

    /// Tells a new connection why it may not join. Nothing that it sends is read as a message.
    pub fn refuse(&mut self, pipe: Box<dyn Pipe>, fault: Fault, now: Millis) {
        self.make_room(Peer::is_leaving);
        let mut link = Link::new(pipe, &FROM_GUEST, now);
        link.send(&Message::Bye(fault));
        let state = PeerState::Leaving(now + LINGER);
        self.peers.push(Peer { link, state });
    }

    /// Those who are refused have room of their own, so that a flood of them pushes no real guest out.
    fn make_room(&mut self, is_of_the_kind: fn(&Peer) -> bool) {
        if self.peers.iter().filter(|peer| is_of_the_kind(peer)).count() >= MOST_UNSEATED
            && let Some(oldest) = self.peers.iter().position(is_of_the_kind)
        {
            self.peers.remove(oldest);
        }
    }

    /// What the lobby announces.
    pub fn details(&self) -> Option<Details> {
        Some(Details {
            free_seats: self.capacity.saturating_sub(self.room.seats.len()) as u8,
            is_playing: self.room.is_playing(),
            game: GameSummary::Blocks(self.room.setup.as_ref()?.rules.set),
        })
    }

    /// Starts a match or a rematch, if the room [can](Room::can_start).
    pub fn start(&mut self, seed: u64, now: Millis) {
        // After a freeze, the next poll has to find out who is still there.
        if !self.freezes.is_waking(now) && self.room.start(seed, now).is_some() {
            self.match_number = self.match_number.wrapping_add(1);
            self.broadcast(&Message::Start(self.match_number, seed));
        }
    }

    /// Sends a guest away; in a match, its boards forfeit.
    pub fn remove(&mut self, machine: Machine, fault: Fault, now: Millis, on_event: OnEvent) {
        if let Some(index) = self.peers.iter().position(|peer| peer.machine() == Some(machine)) {
            self.dismiss(index, fault, now, on_event);
        }
    }

    /// Reads, checks and writes whatever can be without waiting.
    pub fn poll(&mut self, now: Millis, on_event: OnEvent) {
        self.call_off_if_frozen(now);
        for index in 0..self.peers.len() {
            if let Err(fault) = self.listen_to(index, now, on_event) {
                self.dismiss(index, fault, now, on_event);
            }
        }
        if let Some((machine, fault)) = self.room.playing().and_then(|round| round.find_late_board(now)) {
            self.remove(machine, fault, now, on_event);
        }
        self.relay(now);
        self.end_if_decided();
        self.peers.retain_mut(|peer| {
            peer.link.flush(now);
            match peer.state {
                PeerState::Leaving(until) => peer.link.discard() && now < until,
                _ => true,
            }
        });
    }

    /// The guests may have given this host up by now, and it must not win by their leaving.
    fn call_off_if_frozen(&mut self, now: Millis) {
        let has_woken = self.freezes.poll(now);
        let has_guests = self.peers.iter().any(|peer| peer.machine().is_some());
        if let Some(round) = self.room.playing()
            && has_guests
            && (has_woken || round.is_far_behind(now))
        {
            round.call_off();
            self.broadcast(&Message::CallOff);
        }
    }

    fn listen_to(&mut self, index: usize, now: Millis, on_event: OnEvent) -> Result<(), Fault> {
        self.peers[index].link.fill(now);
        loop {
            let Peer { link, state } = &mut self.peers[index];
            if let PeerState::Leaving(_) = state {
                return Ok(());
            }
            match (link.next()?, *state) {
                (None, PeerState::Unseated) if now >= link.opened_at + SILENCE => return Err(Fault::Silent),
                (None, _) => return Ok(()),
                (Some(Message::Hello(seats)), PeerState::Unseated) => self.seat(index, seats)?,
                (Some(Message::Ping), _) => {}
                (Some(Message::Bye(fault)), _) => return Err(fault),
                (Some(Message::Moves(number, chunks)), PeerState::Seated(machine)) => {
                    if number == self.match_number
                        && let Some(round) = self.room.playing()
                    {
                        round.mirror(machine, &chunks, now, on_event)?;
                    }
                }
                _ => return Err(Fault::Garbled),
            }
        }
    }

    fn seat(&mut self, index: usize, seats: Vec<Seat>) -> Result<(), Fault> {
        let room = &mut self.room;
        if room.is_playing() {
            return Err(Fault::InProgress);
        }
        if room.seats.len() + seats.len() > self.capacity {
            return Err(Fault::Full);
        }
        let is_free = |machine: &Machine| room.seats.iter().all(|seat| seat.machine != *machine);
        let machine = (HOST + 1..=Machine::MAX).find(is_free).ok_or(Fault::Full)?;
        for mut seat in seats {
            seat.machine = machine;
            seat.wins = 0;
            room.seats.push(seat);
        }
        self.peers[index].state = PeerState::Seated(machine);
        self.send_seats();
        let mut text = Writer::new("setup");
        if let Some(setup) = &self.room.setup {
            setup.write(&mut text);
        }
        self.peers[index].link.send(&Message::Setup(text.finish()));
        Ok(())
    }

    fn dismiss(&mut self, index: usize, fault: Fault, now: Millis, on_event: OnEvent) {
        let peer = &mut self.peers[index];
        let machine = peer.machine();
        peer.link.send(&Message::Bye(fault));
        peer.state = PeerState::Leaving(now + LINGER);
        let Some(machine) = machine else { return };
        self.room.unseat(machine, fault);
        self.broadcast(&Message::Left(machine, fault));
        if let Some(round) = self.room.playing() {
            round.forfeit(machine, on_event);
        }
    }

    /// Sends each guest the inputs that the host has accepted for everybody else's boards.
    fn relay(&mut self, now: Millis) {
        let Some(round) = self.room.playing() else { return };
        let chunks = round.take_chunks(now);
        for peer in &mut self.peers {
            let Some(machine) = peer.machine() else { continue };
            let mut chunks = chunks.clone();
            chunks.retain(|chunk| round.seats()[chunk.board].machine != machine);
            if !chunks.is_empty() {
                peer.link.send(&Message::Moves(self.match_number, chunks));
            }
        }
    }

    fn end_if_decided(&mut self) {
        let Some(round) = self.room.playing() else { return };
        let Some((outcome, replay)) = round.decided_result() else {
            return;
        };
        let end = Message::End(replay.checksum());
        round.finish((outcome, replay));
        if let Outcome::Winner(winner) = outcome {
            // Others may have left the lobby since the start, but a machine's seats go or stay together.
            let machine = round.seats()[winner].machine;
            let nth = round.seats()[..winner]
                .iter()
                .filter(|seat| seat.machine == machine)
                .count();
            let mut its_seats = self.room.seats.iter_mut().filter(|seat| seat.machine == machine);
            if let Some(seat) = its_seats.nth(nth) {
                seat.wins = seat.wins.saturating_add(1);
            }
        }
        self.send_seats();
        self.broadcast(&end);
    }

    fn send_seats(&mut self) {
        for peer in &mut self.peers {
            if let Some(machine) = peer.machine() {
                peer.link.send(&Message::Seats(machine, self.room.seats.clone()));
            }
        }
    }

    fn broadcast(&mut self, message: &Message) {
        for peer in &mut self.peers {
            if peer.machine().is_some() {
                peer.link.send(message);
            }
        }
    }
}
