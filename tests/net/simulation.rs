//! Whole matches between the real host and real guests, on an imaginary network.
//! `KOSTKY_NET_MATCHES=1000 cargo test --test main net::simulation -- --nocapture` runs the full number.

use super::wire::{Clock, PEER, Quality, connection};
use fastrand::Rng;
use kostky::blocks::terms::Handicap;
use kostky::blocks::versus::{self, Outcome};
use kostky::blocks::{Action, Bitmap, Event, Game, GameInput, Replay, RuleSet, Setup, format};
use kostky::net::{BlocksRound, Fault, Guest, Host, LobbySeat, Millis, Room, Stage};
use std::cell::Cell;
use std::rc::Rc;

/// Moves that put the piece low and flat. It plays well enough to attack.
fn plan(game: &Game) -> Vec<Action> {
    let mut best = (i32::MAX, Vec::new());
    for turns in 0..4 {
        for shift in -game.grid().width / 2..=game.grid().width / 2 {
            let mut moves = vec![Action::SoftDrop];
            moves.extend([Action::Turn].repeat(turns));
            let sideways = if shift < 0 { Action::Left } else { Action::Right };
            moves.extend([sideways].repeat(shift.unsigned_abs() as usize));
            let mut trial = game.clone();
            let is_possible = moves
                .iter()
                .all(|&action| trial.apply(GameInput::Act(action)).is_some());
            if !is_possible {
                continue;
            }
            let mut grid = *trial.grid();
            grid.place(trial.piece(), grid.landing(trial.piece(), trial.falling().at));
            let cleared = grid.clear_full_rows().count_ones() as i32;
            let holes: u32 = grid.rows.windows(2).map(|rows| (rows[1] & !rows[0]).count_ones()).sum();
            let weight: i32 = (0..).zip(grid.rows).map(|(y, row)| y * row.count_ones() as i32).sum();
            best = best.min((
                weight + 12 * holes as i32 - 10 * cleared * cleared,
                moves.iter().map(|&a| a as u8).collect(),
            ));
        }
    }
    let mut moves: Vec<_> = best.1.iter().map(|&action| Action::ALL[usize::from(action)]).collect();
    moves.push(Action::HardDrop);
    moves
}

/// Plays the ticks that are due on one machine's boards, slipping now and then.
fn play(room: &mut Room, rng: &mut Rng, now: Millis) {
    let Some(round) = room.blocks_mut() else { return };
    for _ in 0..round.take_due_ticks(now) {
        for index in round.my_boards() {
            if round.is_open(index) && rng.u32(..25) == 0 {
                place_a_piece(round, index, rng);
            }
            round.apply(index, GameInput::Tick, &mut |_, _, _| {});
        }
    }
}

fn place_a_piece(round: &mut BlocksRound, index: usize, rng: &mut Rng) {
    let game = round.boards()[index].game();
    let locked = game.pieces_locked();
    let mut moves = plan(game);
    if rng.u32(..1500) < game.ticks().isqrt() * 4 {
        moves.insert(rng.usize(..moves.len()), Action::ALL[rng.usize(..7)]);
    }
    for action in moves.into_iter().chain([Action::SoftDrop; 64]) {
        if round.boards()[index].game().pieces_locked() == locked {
            round.apply(index, GameInput::Act(action), &mut |_, _, _| {});
        }
    }
}

fn random_setup(rng: &mut Rng) -> Setup {
    let mut setup = Setup::standard(RuleSet::ALL[rng.usize(..3)], 0);
    setup.level = rng.u32(1..=8);
    if rng.bool() {
        setup.map = Some(Bitmap::empty(2 * rng.usize(2..=4), rng.usize(10..=20)));
    }
    if rng.bool() {
        setup.pieces = format::parse_pieces("3\n2 2\n##\n##\n1 3\n#\n#\n#\n2 2\n#.\n##\n").unwrap();
    }
    setup
}

struct Visitor {
    /// `None` once it has hung up.
    guest: Option<Guest>,
    is_cut: Rc<Cell<bool>>,
    /// The machine does nothing until then.
    frozen_until: Millis,
}

struct Party {
    rng: Rng,
    clock: Clock,
    host: Host,
    /// The host does nothing until then.
    host_frozen_until: Millis,
    /// The guests that have given the host up since the match began.
    gave_up: usize,
    visitors: Vec<Visitor>,
}

impl Party {
    fn gather(seed: u64) -> Party {
        let mut rng = Rng::with_seed(seed);
        let clock = Clock::default();
        let mut free = rng.usize(2..=10);
        let humans = rng.u32(..3);
        let mut seats = |rng: &mut Rng, spare: usize| -> Vec<LobbySeat> {
            let count = rng.usize(1..=3).min(free - spare);
            free -= count;
            (0..count)
                .map(|_| LobbySeat::new(&format!("Žofie {}", rng.u8(..)), rng.u32(..2) < humans))
                .collect()
        };
        let mut host = Host::new(random_setup(&mut rng).into(), seats(&mut rng, 1), 10);
        let mut visitors = Vec::new();
        while let wanted = seats(&mut rng, 0)
            && !wanted.is_empty()
        {
            let delay = rng.u64(..=300);
            let quality = Quality {
                delay,
                jitter: rng.u64(..=100),
                splits: rng.bool(),
            };
            let (near, far) = connection(&clock, quality, rng.u64(..));
            let is_cut = near.is_cut.clone();
            host.admit(Box::new(far), PEER, 0);
            visitors.push(Visitor {
                guest: Some(Guest::new(Box::new(near), wanted, 0)),
                is_cut,
                frozen_until: 0,
            });
        }
        let mut party = Party {
            rng,
            clock,
            host,
            host_frozen_until: 0,
            gave_up: 0,
            visitors,
        };
        party.run_until(|party| party.clock.get() > 1500);
        party
    }

    fn run_until(&mut self, is_done: impl Fn(&Party) -> bool) {
        let limit = self.clock.get() + 600_000;
        while !is_done(self) {
            let now = self.clock.get() + self.rng.u64(16..=17);
            assert!(now < limit, "the match never ended");
            self.clock.set(now);
            if now >= self.host_frozen_until {
                self.host.poll(now, &mut |_, _, _| {});
                play(&mut self.host.room, &mut self.rng, now);
                if self.host.room.is_playing() && !self.visitors.is_empty() && self.rng.u32(..6000) == 0 {
                    self.host_frozen_until = now + self.rng.u64(..8000);
                }
            }
            for visitor in self.visitors.iter_mut().filter(|visitor| now >= visitor.frozen_until) {
                let Some(guest) = &mut visitor.guest else { continue };
                if let Err(cause) = guest.poll(now, &mut |_, _, _| {}) {
                    let cause = cause.to_string();
                    let is_host_frozen = now < self.host_frozen_until + 500;
                    let is_cut = visitor.is_cut.get();
                    let was_frozen = cause.ends_with("this computer froze or slept for too long");
                    assert!(
                        is_cut || is_host_frozen || was_frozen,
                        "an honest guest was dropped: {cause}"
                    );
                    self.gave_up += usize::from(!is_cut && !was_frozen);
                    visitor.guest = None;
                    continue;
                }
                play(&mut guest.room, &mut self.rng, now);
                match self.rng.u32(..20_000) {
                    _ if !guest.room.is_playing() => {}
                    0 => visitor.guest = None,
                    1 => visitor.is_cut.set(true),
                    // A second freeze before it has caught up would be a stall, and rightly dropped.
                    2..10 if now > visitor.frozen_until + 2000 => visitor.frozen_until = now + self.rng.u64(..2000),
                    10 => visitor.frozen_until = now + self.rng.u64(6000..9000),
                    _ => {}
                }
            }
        }
    }

    fn guests(&self) -> impl Iterator<Item = &Guest> {
        self.visitors
            .iter()
            .filter(|visitor| !visitor.is_cut.get())
            .filter_map(|visitor| visitor.guest.as_ref())
    }

    /// Plays a match, and checks that everyone who stayed has the same winner and replay, or none.
    fn play_match(&mut self) -> Option<(Outcome, Replay)> {
        self.gave_up = 0;
        if self.host.room.round.is_some() && self.rng.bool() {
            self.host.set_setup(random_setup(&mut self.rng).into()).unwrap();
            let seat = self.rng.usize(..self.host.room.seats.len());
            self.host
                .set_handicap(seat, Handicap::new(self.rng.u8(..=5)).unwrap())
                .unwrap();
        }
        self.host.start(self.rng.u64(..), self.clock.get());
        let number = self.host.room.match_number;
        let is_over = |room: &Room| room.match_number == number && !room.is_playing();
        self.run_until(|party| is_over(&party.host.room) && party.guests().all(|guest| is_over(&guest.room)));
        let result = |room: &Room| match room.stage {
            Stage::Decided(outcome, _) => Some((outcome, room.round.as_ref()?.to_text())),
            _ => None,
        };
        let at_host = result(&self.host.room);
        for guest in self.guests() {
            assert_eq!(result(&guest.room), at_host);
            let own_wins = |room: &Room| -> Vec<u8> {
                let own = room.seats.iter().filter(|seat| seat.machine == guest.room.me);
                own.map(|seat| seat.wins).collect()
            };
            let is_seated = !own_wins(&self.host.room).is_empty();
            assert!(
                !is_seated || own_wins(&guest.room) == own_wins(&self.host.room),
                "the tallies differ"
            );
        }
        let (outcome, text) = at_host?;
        assert_eq!(
            self.gave_up, 0,
            "the host has a result, though a guest was told that it had lost the host"
        );
        let replay = Replay::parse(&text).unwrap();
        assert_eq!(versus::outcome(&replay.boards), Some(outcome));
        Some((outcome, replay))
    }
}

/// Works out from the replay alone what each board was sent, compares that with what it took, and counts the rows.
fn check_garbage(replay: &Replay) -> u32 {
    let lasted: Vec<u32> = replay.boards.iter().map(|board| board.game().ticks()).collect();
    let count = lasted.len();
    let mut sent = vec![0; count];
    let mut overdue = vec![0; count];
    let mut taken = vec![0; count];
    for (index, board) in replay.boards.iter().enumerate() {
        let mut game = Game::new(replay.setup().clone());
        let handicap = replay.terms.handicaps[index];
        for input in board.stream().inputs() {
            if let GameInput::Garbage(rows) = input {
                taken[index] += u32::from(rows);
            }
            let event = game.apply(input);
            if input == GameInput::Tick && handicap.brings_a_row(&game) {
                sent[index] += 1;
                overdue[index] += u32::from(lasted[index] > game.ticks());
            }
            let Some(Event::Locked(lock)) = event else { continue };
            let rows = u32::from(handicap.attack(&game, &lock));
            let mut ring = (index + 1..count).chain(0..index);
            if let Some(victim) = ring.find(|&other| lasted[other] > game.ticks()) {
                sent[victim] += rows;
                // A silent neighbour holds an attack up for four seconds, and freezes and delays add to that.
                overdue[victim] += if lasted[victim] > game.ticks() + 13 * 60 {
                    rows
                } else {
                    0
                };
            }
        }
    }
    for index in 0..count {
        assert!(
            (overdue[index]..=sent[index]).contains(&taken[index]),
            "{overdue:?} {taken:?} {sent:?}"
        );
    }
    taken.iter().sum()
}

#[test]
fn every_machine_agrees_on_every_match() {
    let wanted = crate::support::rounds("KOSTKY_NET_MATCHES", 40);
    let mut matches = 0;
    let mut rematches = 0;
    let mut draws = 0;
    let mut called_off = 0;
    let mut forfeits = 0;
    let mut overtimes = 0;
    let mut rows = 0;
    for seed in 0.. {
        let mut party = Party::gather(seed);
        for number in 0..3 {
            if matches == wanted || party.guests().count() == 0 {
                break;
            }
            matches += 1;
            let Some((outcome, replay)) = party.play_match() else {
                called_off += 1;
                // Those who gave the host up must leave the lobby before the next match.
                let settled = party.clock.get() + 1000;
                party.run_until(|party| party.clock.get() > settled);
                continue;
            };
            let is_overtime = party.host.room.blocks().unwrap().is_overtime();
            rows += if is_overtime { 0 } else { check_garbage(&replay) };
            rematches += u32::from(number > 0);
            draws += u32::from(outcome == Outcome::Draw);
            overtimes += u32::from(is_overtime);
            forfeits += replay
                .boards
                .iter()
                .filter(|board| board.stream().inputs().last() == Some(GameInput::Forfeit))
                .count();
        }
        for gone in &party.host.room.departures {
            assert!(
                [Fault::Closed, Fault::Silent, Fault::Stalled].contains(&gone.fault),
                "seed {seed}: {}",
                gone.fault.text()
            );
        }
        if matches == wanted {
            break;
        }
    }
    println!(
        "{matches} matches: {rematches} rematches, {draws} draws, {overtimes} in overtime, {called_off} called off"
    );
    println!("{forfeits} boards forfeited, {rows} rows of garbage traced to their attacks");
    assert!(
        rematches > 0 && called_off > 0 && forfeits > 0 && overtimes > 0 && rows > 100,
        "the simulation misses what it is for"
    );
}

#[test]
fn overtime_ends_a_match_between_players_who_never_lose() {
    // With single cells in a narrow well, nobody attacks and nobody makes a hole.
    let pieces = format::parse_pieces("1\n1 1\n#\n").unwrap();
    let setup = Setup {
        pieces,
        map: Some(Bitmap::empty(4, 40)),
        ..Setup::standard(RuleSet::Classic, 1)
    };
    let host = Host::new(setup.into(), vec![LobbySeat::new("cpu", false); 2], 2);
    let mut party = Party {
        rng: Rng::with_seed(1),
        clock: Clock::default(),
        host,
        host_frozen_until: 0,
        gave_up: 0,
        visitors: Vec::new(),
    };
    party.play_match();
    assert!(party.host.room.blocks().unwrap().is_overtime());
    assert!(
        (20_000..90_000).contains(&party.clock.get()),
        "{} ms",
        party.clock.get()
    );
}
