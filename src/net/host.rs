//! The host: it seats the guests, checks what they play and passes it on.

use super::announcement::{Details, GameSummary};
use super::blocks_round::OnEvent;
use super::fault::Fault;
use super::freeze::FreezeWatch;
use super::link::{FROM_GUEST, FROM_HOST, Link, Pipe, SILENCE};
use super::lobby_seat::{HOST, LobbySeat, Machine};
use super::message::Message;
use super::millis::Millis;
use super::room::{Absence, Room};
use super::round::GameSetup;
use crate::blocks::terms::{Handicap, MAX_FIRST_TO};
use crate::text::Text;
use crate::tr;
use std::net::IpAddr;

/// Connections that have yet to say hello, and as many that are being sent away.
/// A new one pushes out the oldest, so idle strangers keep nobody out.
const MOST_UNSEATED: usize = 32;
/// Hanging up at once could make the peer's system throw away the reason.
const LINGER: Millis = 1000;

pub struct Host {
    pub room: Room,
    capacity: usize,
    peers: Vec<Peer>,
    freezes: FreezeWatch,
    /// Where the guest of five in a row plays from, and so may come back from.
    guest_address: Option<IpAddr>,
    is_setup_unsent: bool,
    /// A setup can be large, so changes made before this time are sent as one.
    next_setup_at: Millis,
}

struct Peer {
    link: Link,
    address: IpAddr,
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
    fn machine(&self) -> Option<Machine> {
        if let PeerState::Seated(machine) = self.state {
            Some(machine)
        } else {
            None
        }
    }

    fn is_leaving(&self) -> bool {
        matches!(self.state, PeerState::Leaving(_))
    }

    fn send_away(&mut self, fault: Fault, now: Millis) {
        self.link.send(&Message::Bye(fault));
        self.state = PeerState::Leaving(now + LINGER);
    }
}

/// What the hosting player decides.
impl Host {
    /// A lobby for at most `capacity` players, the host's own `seats` among them.
    pub fn new(setup: GameSetup, seats: Vec<LobbySeat>, capacity: usize) -> Host {
        Host {
            room: Room {
                seats,
                setup: Some(setup),
                ..Room::default()
            },
            capacity,
            peers: Vec::new(),
            freezes: FreezeWatch::default(),
            guest_address: None,
            is_setup_unsent: false,
            next_setup_at: 0,
        }
    }

    /// Starts a match or a rematch, if the room [can](Room::can_start).
    pub fn start(&mut self, seed: u64, now: Millis) {
        let number = self.room.match_number.wrapping_add(1);
        // After a freeze, the next poll has to find out who is still there.
        if !self.freezes.is_waking(now) && self.room.start(number, seed, now).is_some() {
            self.guest_address = self
                .peers
                .iter()
                .find(|peer| peer.machine().is_some())
                .map(|peer| peer.address);
            self.send_changed_setup(now);
            self.broadcast(&Message::Start(number, seed));
        }
    }

    /// Changes the rules, or the game, between matches. The other game starts a new tally.
    pub fn set_setup(&mut self, setup: GameSetup) -> Result<(), Text> {
        self.refuse_in_play()?;
        if !setup.suits(&self.room.seats) {
            return Err(tr!("Five in a row takes one player at each of two computers."));
        }
        if self.room.setup.as_ref().map(std::mem::discriminant) != Some(std::mem::discriminant(&setup)) {
            self.room.clear_tally();
            self.send_seats();
        }
        self.room.setup = Some(setup);
        self.is_setup_unsent = true;
        Ok(())
    }

    /// Sets the wins to play for, or 0 for no end, between matches. If somebody has as many, a new tally starts.
    pub fn set_first_to(&mut self, wins: u8) -> Result<(), Text> {
        self.refuse_in_play()?;
        self.room.first_to = wins.min(MAX_FIRST_TO);
        if self.room.champion().is_some() {
            self.room.clear_tally();
        }
        self.send_seats();
        Ok(())
    }

    /// Sets anybody's handicap, between matches. Only falling blocks have one.
    pub fn set_handicap(&mut self, seat: usize, handicap: Handicap) -> Result<(), Text> {
        self.refuse_in_play()?;
        if let Some(seat) = self.room.seats.get_mut(seat) {
            seat.handicap = handicap;
        }
        self.send_seats();
        Ok(())
    }

    /// Sends a guest away, or stops waiting for one. In a match, it forfeits.
    pub fn remove(&mut self, machine: Machine, fault: Fault, now: Millis, on_event: OnEvent) {
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.machine() == Some(machine)) {
            peer.send_away(fault, now);
        }
        if machine != HOST && self.room.seats.iter().any(|seat| seat.machine == machine) {
            self.unseat(machine, fault, on_event);
        }
    }

    /// Says goodbye, so that no guest waits to come back.
    pub fn close(&mut self, now: Millis) {
        self.relay(now);
        self.broadcast(&Message::Bye(Fault::Closed));
        self.flush(now);
    }

    fn refuse_in_play(&self) -> Result<(), Text> {
        if self.room.is_playing() {
            Err(Fault::InProgress.text())
        } else {
            Ok(())
        }
    }
}

/// For the network's side.
impl Host {
    /// Takes a new connection, which has a short time to say hello.
    pub fn admit(&mut self, pipe: Box<dyn Pipe>, address: IpAddr, now: Millis) {
        self.make_room(|peer| peer.state == PeerState::Unseated);
        self.add_peer(pipe, address, now);
    }

    /// Tells a new connection why it may not join. Nothing that it sends is read as a message,
    /// and a flood of such pushes no real guest out.
    pub fn refuse(&mut self, pipe: Box<dyn Pipe>, address: IpAddr, fault: Fault, now: Millis) {
        let index = self.add_peer(pipe, address, now);
        self.peers[index].send_away(fault, now);
    }

    /// This machine has lost one of its networks, as by a pulled cable. A guest who now falls silent is not to blame.
    pub fn note_outage(&mut self, now: Millis) {
        self.freezes.note_outage(now);
    }

    /// What the lobby announces.
    pub fn details(&self) -> Option<Details> {
        let setup = self.room.setup.as_ref()?;
        Some(Details {
            free_seats: self.free_seats() as u8,
            is_playing: self.room.is_playing(),
            awaits_return: self.room.absence.is_some(),
            game: match setup {
                GameSetup::Blocks(setup) => GameSummary::Blocks(setup.rules.set),
                GameSetup::Five(setup) => GameSummary::Five(*setup),
            },
        })
    }

    /// Reads, checks and writes whatever can be without waiting.
    pub fn poll(&mut self, now: Millis, on_event: OnEvent) {
        self.call_off_if_frozen(now);
        self.room.run_clock(now);
        for index in 0..self.peers.len() {
            if let Err(fault) = self.listen_to(index, now, on_event) {
                self.dismiss(index, fault, now, on_event);
            }
        }
        if let Some((machine, fault)) = self.room.playing().and_then(|round| round.find_late_machine(now)) {
            self.remove(machine, fault, now, on_event);
        }
        if let Some(absence) = self.room.absence
            && absence.millis_left(now) == 0
        {
            self.unseat(absence.machine, absence.fault, on_event);
        }
        if now >= self.next_setup_at {
            self.send_changed_setup(now);
        }
        self.relay(now);
        if let Some((outcome, checksum)) = self.room.playing().and_then(|round| round.decide()) {
            self.room.finish(outcome, checksum);
            self.broadcast(&Message::End(checksum));
        }
        self.flush(now);
    }

    fn add_peer(&mut self, pipe: Box<dyn Pipe>, address: IpAddr, now: Millis) -> usize {
        self.make_room(Peer::is_leaving);
        self.peers.push(Peer {
            link: Link::new(pipe, &FROM_GUEST, now),
            address,
            state: PeerState::Unseated,
        });
        self.peers.len() - 1
    }

    fn make_room(&mut self, is_of_the_kind: fn(&Peer) -> bool) {
        if self.peers.iter().filter(|peer| is_of_the_kind(peer)).count() >= MOST_UNSEATED
            && let Some(oldest) = self.peers.iter().position(is_of_the_kind)
        {
            self.peers.remove(oldest);
        }
    }

    fn free_seats(&self) -> usize {
        let most = self.room.setup.as_ref().map_or(0, GameSetup::most_seats);
        self.capacity.min(most).saturating_sub(self.room.seats.len())
    }

    /// Blocks cannot wait. The guests may have given this host up by now, and it must not win by their leaving.
    fn call_off_if_frozen(&mut self, now: Millis) {
        let has_woken = self.freezes.poll(now);
        let has_guests = self.peers.iter().any(|peer| peer.machine().is_some());
        let is_behind = self
            .room
            .blocks()
            .is_some_and(|round| has_woken || round.is_far_behind(now));
        if self.room.is_playing() && has_guests && is_behind {
            self.room.call_off();
            self.broadcast(&Message::CallOff);
        }
    }

    fn listen_to(&mut self, index: usize, now: Millis, on_event: OnEvent) -> Result<(), Fault> {
        self.peers[index].link.fill(now);
        loop {
            let Peer { link, state, .. } = &mut self.peers[index];
            if let PeerState::Leaving(_) = state {
                return Ok(());
            }
            let number = self.room.match_number;
            match (link.next()?, *state) {
                (None, PeerState::Unseated) if now >= link.opened_at + SILENCE => return Err(Fault::Silent),
                (None, _) => return Ok(()),
                (Some(Message::Ping), _) => {}
                (Some(Message::Bye(fault)), _) => return Err(fault),
                (Some(Message::Hello(seats)), PeerState::Unseated) => {
                    // A guest that was started anew does not know that it is coming back.
                    if self.room.absence.is_none() || self.seat_again(index, &seats, now).is_none() {
                        self.seat(index, seats)?;
                    }
                }
                (Some(Message::Return(seats)), PeerState::Unseated) => {
                    self.seat_again(index, &seats, now).ok_or(Fault::TooLate)?;
                }
                (Some(message), PeerState::Seated(machine)) => match self.room.playing() {
                    Some(round) => round.hear_guest(machine, message, number, now, on_event)?,
                    None if matches!(message, Message::Moves(..)) => {}
                    None => return Err(Fault::Garbled),
                },
                _ => return Err(Fault::Garbled),
            }
        }
    }

    fn seat(&mut self, index: usize, seats: Vec<LobbySeat>) -> Result<(), Fault> {
        if self.room.is_playing() {
            return Err(Fault::InProgress);
        }
        if seats.len() > self.free_seats() {
            return Err(Fault::Full);
        }
        let room = &mut self.room;
        let is_free = |machine: &Machine| room.seats.iter().all(|seat| seat.machine != *machine);
        let machine = (HOST + 1..=Machine::MAX).find(is_free).ok_or(Fault::Full)?;
        for mut seat in seats {
            seat.machine = machine;
            seat.wins = 0;
            room.seats.push(seat);
        }
        self.welcome(index, machine);
        Ok(())
    }

    /// Gives the guest of five in a row its seat and its game back, if this is its name and address.
    fn seat_again(&mut self, index: usize, seats: &[LobbySeat], now: Millis) -> Option<()> {
        let number = self.room.match_number;
        let round = self.room.five_in_play()?;
        let guest = round.seats().last()?;
        let has_its_name = matches!(seats, [seat] if seat.name() == guest.name());
        if !has_its_name || self.guest_address != Some(self.peers[index].address) {
            return None;
        }
        let machine = guest.machine;
        let game = round.catch_up(number);
        // The guest may have given up its old connection before the host has.
        if let Some(old) = self.peers.iter_mut().find(|peer| peer.machine() == Some(machine)) {
            old.send_away(Fault::Silent, now);
        }
        self.room.absence = None;
        self.welcome(index, machine);
        self.peers[index].link.send(&game);
        Some(())
    }

    fn welcome(&mut self, index: usize, machine: Machine) {
        self.peers[index].state = PeerState::Seated(machine);
        self.send_seats();
        if let Some(setup) = &self.room.setup {
            self.peers[index].link.send(&setup.to_message());
        }
    }

    fn dismiss(&mut self, index: usize, fault: Fault, now: Millis, on_event: OnEvent) {
        let machine = self.peers[index].machine();
        self.peers[index].send_away(fault, now);
        let Some(machine) = machine else { return };
        if fault.is_lost_connection() && self.room.five_in_play().is_some() {
            self.room.absence = Some(Absence {
                machine,
                fault,
                since: now,
            });
            return;
        }
        if fault == Fault::Silent && self.room.is_playing() && self.freezes.explains(now) {
            self.room.call_off();
            self.broadcast(&Message::CallOff);
        }
        self.unseat(machine, fault, on_event);
    }

    fn unseat(&mut self, machine: Machine, fault: Fault, on_event: OnEvent) {
        let absence = self.room.absence.take();
        let is_own_fault = absence.is_some_and(|absence| self.freezes.explains(absence.since));
        if is_own_fault && self.room.five_in_play().is_some_and(|round| !round.game().is_over()) {
            self.room.call_off();
        }
        self.room.unseat(machine, fault);
        self.broadcast(&Message::Left(machine, fault));
        if let Some(round) = self.room.playing() {
            round.forfeit(machine, on_event);
        }
    }

    /// Sends each guest what the host has accepted from everybody else.
    fn relay(&mut self, now: Millis) {
        let number = self.room.match_number;
        let Some(round) = self.room.playing() else { return };
        let Some(message) = round.take_message(true, number, now) else {
            return;
        };
        for peer in &mut self.peers {
            if let Some(part) = peer.machine().and_then(|machine| round.relayed_to(machine, &message)) {
                peer.link.send(&part);
            }
        }
    }

    fn send_changed_setup(&mut self, now: Millis) {
        if std::mem::take(&mut self.is_setup_unsent)
            && let Some(message) = self.room.setup.as_ref().map(GameSetup::to_message)
        {
            // At half the rate that a guest allows.
            self.next_setup_at = now + 2 * FROM_HOST.time_for(message.to_frame().len());
            self.broadcast(&message);
        }
    }

    fn send_seats(&mut self) {
        for peer in &mut self.peers {
            if let Some(machine) = peer.machine() {
                peer.link
                    .send(&Message::Seats(machine, self.room.first_to, self.room.seats.clone()));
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

    fn flush(&mut self, now: Millis) {
        self.peers.retain_mut(|peer| {
            peer.link.flush(now);
            match peer.state {
                PeerState::Leaving(until) => peer.link.discard() && now < until,
                _ => true,
            }
        });
    }
}
