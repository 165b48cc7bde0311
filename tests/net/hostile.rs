//! A real host with a misbehaving mock guest, and a real guest with a misbehaving mock host, in memory.

use super::mock::{Mock, SEED, setup};
use super::wire::{Clock, PEER, Quality, connection};
use fastrand::Rng;
use kostky::blocks::versus::Outcome;
use kostky::blocks::{Action, Ending, GameInput};
use kostky::net::greeting::{GREETING, VERSION};
use kostky::net::message::Message;
use kostky::net::{BlocksRound, Fault, Guest, Host, LobbySeat, Millis, Stage};
use kostky::record::Writer;
use std::io::{Read, Write};

const BEAT: Millis = 50;
const TICKS_PER_BEAT: usize = 3;

fn seats(count: usize) -> Vec<LobbySeat> {
    vec![LobbySeat::new("cpu", false); count]
}

struct Lobby {
    clock: Clock,
    host: Host,
}

impl Lobby {
    fn new(own_boards: usize) -> Lobby {
        Lobby {
            clock: Clock::default(),
            host: Host::new(setup().into(), seats(own_boards), 10),
        }
    }

    fn connect(&mut self) -> Mock {
        let (near, far) = connection(&self.clock, Quality::default(), 0);
        self.host.admit(Box::new(far), PEER, self.clock.get());
        Mock::new(near)
    }

    fn join(&mut self, boards: usize) -> Mock {
        let mut mock = self.connect();
        mock.greet(VERSION);
        mock.send(Message::Hello(seats(boards)));
        self.beat();
        mock
    }

    /// A match in which boards 0 and 1 are the host's, and board 2 is the mock's.
    fn playing() -> (Lobby, Mock) {
        let mut lobby = Lobby::new(2);
        let mock = lobby.join(1);
        lobby.host.start(SEED, lobby.clock.get());
        lobby.beat();
        (lobby, mock)
    }

    fn round(&mut self) -> &mut BlocksRound {
        self.host.room.blocks_mut().unwrap()
    }

    fn beat(&mut self) {
        self.clock.set(self.clock.get() + BEAT);
        self.host.poll(self.clock.get(), &mut |_, _, _| {});
        if let Some(round) = self.host.room.blocks_mut() {
            for _ in 0..round.take_due_ticks(self.clock.get()) {
                for index in round.my_boards() {
                    round.apply(index, GameInput::Tick, &mut |_, _, _| {});
                }
            }
        }
    }

    fn run(&mut self, time: Millis, mut on_beat: impl FnMut()) {
        for _ in 0..time / BEAT {
            on_beat();
            self.beat();
        }
    }

    fn attack_the_mock(&mut self) {
        for action in [Action::Left, Action::HardDrop, Action::Right, Action::HardDrop] {
            self.round().apply(1, GameInput::Act(action), &mut |_, _, _| {});
        }
        assert_eq!(self.round().boards()[1].game().attack(), 1);
    }

    #[track_caller]
    fn assert_dropped(&mut self, mock: &mut Mock, fault: Fault) {
        self.beat();
        assert_eq!(mock.farewell(), Some(fault));
        assert_eq!(self.host.room.departures[0].fault, fault);
        assert_eq!(self.round().boards()[2].game().ending(), Some(Ending::Forfeited));
        assert!(self.host.room.is_playing(), "the match goes on");
    }
}

#[test]
fn a_guest_is_dropped_for_each_kind_of_bad_message() {
    type Misdeed = fn(&mut Mock);
    let misdeeds: [(Fault, Misdeed); 14] = [
        (Fault::Illegal, |mock| mock.play(2, &[GameInput::Act(Action::Hold)])),
        (Fault::Illegal, |mock| mock.play(2, &[GameInput::Act(Action::Left); 3])),
        (Fault::Illegal, |mock| mock.play(2, &[GameInput::Garbage(1)])),
        (Fault::Illegal, |mock| {
            mock.play(2, &[GameInput::Forfeit, GameInput::Tick])
        }),
        (Fault::Illegal, |mock| mock.play(0, &[GameInput::Forfeit])),
        (Fault::Garbled, |mock| mock.play(3, &[GameInput::Tick])),
        (Fault::TooFast, |mock| mock.play(2, &[GameInput::Tick; 400])),
        (Fault::Checksum, |mock| {
            mock.game.apply(GameInput::Act(Action::Left));
            mock.play(2, &[GameInput::Tick]);
        }),
        (Fault::Garbled, |mock| mock.send(Message::End(0))),
        (Fault::Garbled, |mock| mock.send(Message::Hello(seats(1)))),
        (Fault::Garbled, |mock| mock.write(b"\0\0\x01?")),
        (Fault::Flood, |mock| mock.write(b"\x01\0\0")),
        (Fault::Flood, |mock| mock.write(&Message::Ping.to_frame().repeat(3000))),
        (Fault::Flood, |mock| {
            mock.write(&Message::Ping.to_frame().repeat(1 << 20))
        }),
    ];
    for (fault, misdeed) in misdeeds {
        let (mut lobby, mut mock) = Lobby::playing();
        misdeed(&mut mock);
        lobby.assert_dropped(&mut mock, fault);
    }
}

#[test]
fn a_guest_cannot_move_another_guests_board() {
    let mut lobby = Lobby::new(2);
    let mut mock = lobby.join(1);
    let _other = lobby.join(1);
    lobby.host.start(SEED, lobby.clock.get());
    mock.play(3, &[GameInput::Forfeit]);
    lobby.assert_dropped(&mut mock, Fault::Illegal);
    assert!(!lobby.round().boards()[3].game().is_over());
}

#[test]
fn a_silent_guest_forfeits_and_so_does_one_that_only_pings() {
    let (mut lobby, mut mock) = Lobby::playing();
    lobby.run(4000, || {});
    lobby.assert_dropped(&mut mock, Fault::Silent);

    let (mut lobby, mut mock) = Lobby::playing();
    lobby.run(5100, || mock.send(Message::Ping));
    lobby.assert_dropped(&mut mock, Fault::Stalled);
}

#[test]
fn garbage_must_be_taken_once_and_in_full() {
    let taken = [GameInput::Garbage(1), GameInput::Garbage(1)];
    for (garbage, fault) in [
        (&taken[..0], Some(Fault::GarbageLeftOut)),
        (&taken[..1], None),
        (&taken[..2], Some(Fault::Illegal)),
        (&[GameInput::Garbage(2)], Some(Fault::Illegal)),
    ] {
        let (mut lobby, mut mock) = Lobby::playing();
        lobby.attack_the_mock();
        lobby.run(200, || mock.play(2, &[GameInput::Tick; TICKS_PER_BEAT]));
        mock.play(2, garbage);
        lobby.run(6000, || mock.play(2, &[GameInput::Tick; TICKS_PER_BEAT]));
        match fault {
            Some(fault) => lobby.assert_dropped(&mut mock, fault),
            None => assert_eq!(mock.farewell(), None),
        }
    }
}

#[test]
fn a_guest_that_never_reads_is_dropped_before_its_queue_grows() {
    /// Says hello, pings for ever, and takes nothing.
    struct Deaf(Vec<u8>, bool);
    impl Read for Deaf {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.1 = !self.1;
            let mut next = if self.1 {
                std::mem::take(&mut self.0)
            } else {
                Err(std::io::ErrorKind::WouldBlock)?
            };
            next.extend(Message::Ping.to_frame());
            next.as_slice().read(buffer)
        }
    }
    impl Write for Deaf {
        fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::WouldBlock.into())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut lobby = Lobby::new(1);
    let hello = [GREETING, &[VERSION], &Message::Hello(seats(1)).to_frame()].concat();
    lobby.host.admit(Box::new(Deaf(hello, false)), PEER, 0);
    // Each visitor makes the host tell everybody who came and went.
    for _ in 0..30_000 {
        lobby.join(8);
        lobby.beat();
    }
    assert_eq!(lobby.host.room.seats.len(), 1);
}

#[test]
fn strangers_take_no_seat_and_keep_nobody_out() {
    let mut lobby = Lobby::new(1);
    let mut idlers: Vec<Mock> = (0..100).map(|_| lobby.connect()).collect();
    let [mut browser, mut newer, mut chatter] = [(); 3].map(|()| lobby.connect());
    browser.write(b"GET / HTTP/1.1\r\n\r\n");
    newer.greet(VERSION + 1);
    chatter.greet(VERSION);
    let mut friend = lobby.join(1);
    assert_eq!(lobby.host.room.seats.len(), 2);
    let is_closed = |mock: &mut Mock| mock.end.read_to_end(&mut Vec::new()).is_ok();
    assert!(idlers[..70].iter_mut().all(is_closed), "the oldest made room");
    lobby.run(5100, || {
        for mock in [&mut chatter, &mut friend] {
            mock.send(Message::Ping);
        }
    });
    let farewells = [&mut browser, &mut newer, &mut chatter, &mut friend].map(Mock::farewell);
    assert_eq!(
        farewells,
        [
            Some(Fault::Stranger),
            Some(Fault::OtherVersion),
            Some(Fault::Silent),
            None
        ]
    );
    assert!(idlers.iter_mut().all(is_closed) && lobby.host.room.departures.is_empty());
}

#[test]
fn the_door_is_shut_when_the_seats_are_taken_or_a_match_is_on() {
    let mut lobby = Lobby::new(2);
    let mut guest = lobby.join(7);
    assert_eq!(lobby.join(2).farewell(), Some(Fault::Full));
    lobby.host.start(SEED, lobby.clock.get());
    assert_eq!(lobby.join(1).farewell(), Some(Fault::InProgress));
    lobby
        .host
        .remove(1, Fault::Removed, lobby.clock.get(), &mut |_, _, _| {});
    lobby.beat();
    assert_eq!(guest.farewell(), Some(Fault::Removed));

    lobby.round().apply(0, GameInput::Forfeit, &mut |_, _, _| {});
    lobby.run(200, || {});
    assert!(matches!(lobby.host.room.stage, Stage::Decided(Outcome::Winner(1), _)));
    assert_eq!(lobby.join(1).farewell(), None);
    assert_eq!(
        lobby.host.room.seats.iter().map(|seat| seat.wins).collect::<Vec<_>>(),
        [0, 1, 0]
    );
}

/// What a host says to start a match between its board 0 and the guest's board 1.
fn welcome() -> [Message; 3] {
    let mut seats = seats(2);
    seats[1].machine = 1;
    let mut text = Writer::new("setup");
    setup().write(&mut text);
    [
        Message::Seats(1, 0, seats),
        Message::Setup(text.finish()),
        Message::Start(1, SEED),
    ]
}

/// Runs a guest against a mock host, which acts at the start and then pings if asked to. Gives its complaint.
fn complaint(pings: bool, script: impl FnOnce(&mut Mock)) -> String {
    let clock = Clock::default();
    let (near, far) = connection(&clock, Quality::default(), 0);
    let mut guest = Guest::new(Box::new(near), seats(1), 0);
    let mut mock = Mock::new(far);
    script(&mut mock);
    for now in (0..20_000).step_by(500) {
        clock.set(now);
        if let Err(cause) = guest.poll(now, &mut |_, _, _| {}) {
            return cause.to_string();
        }
        if pings {
            mock.send(Message::Ping);
        }
    }
    "none".into()
}

#[test]
fn a_guest_names_what_is_wrong_with_a_host() {
    let cannot_join = |fault: Fault| format!("Cannot join: {}", fault.text());
    assert_eq!(
        complaint(false, |mock| mock.write(b"SSH-2.0\r\n")),
        cannot_join(Fault::Stranger)
    );
    assert_eq!(
        complaint(false, |mock| mock.greet(VERSION + 1)),
        cannot_join(Fault::OtherVersion)
    );
    assert_eq!(complaint(false, |_| {}), cannot_join(Fault::Silent));
    assert_eq!(complaint(true, |mock| mock.greet(VERSION)), cannot_join(Fault::Silent));

    type Misdeed = fn(&mut Mock);
    let misdeeds: [(Fault, Misdeed); 9] = [
        (Fault::Stalled, |_| {}),
        (Fault::Illegal, |mock| mock.play(1, &[GameInput::Forfeit])),
        (Fault::Illegal, |mock| mock.play(0, &[GameInput::Garbage(4)])),
        (Fault::TooFast, |mock| mock.play(0, &[GameInput::Tick; 1000])),
        (Fault::Checksum, |mock| mock.send(Message::End(0))),
        (Fault::Garbled, |mock| mock.send(Message::Start(2, 0))),
        (Fault::Garbled, |mock| mock.send(Message::Seats(1, 0, seats(2)))),
        (Fault::Garbled, |mock| mock.send(Message::Left(1, Fault::Closed))),
        (Fault::Flood, |mock| mock.write(b"\xff\xff\xff")),
    ];
    for (fault, misdeed) in misdeeds {
        let said = complaint(true, |mock| {
            mock.greet(VERSION);
            for message in welcome() {
                mock.send(message);
            }
            misdeed(mock);
        });
        assert_eq!(said, format!("Lost the host: {}", fault.text()));
    }
}

#[test]
fn a_received_setup_is_checked_like_a_file() {
    let [_, Message::Setup(good), _] = welcome() else {
        panic!("no setup")
    };
    for (from, to, cause) in [
        ("piece ##/##", "piece #####", "piece 1 (5x1) cannot enter the 4x40 well"),
        ("level 1", "level 99", "expected a number from 1 to 20"),
        ("mode endless", "mode sprint", "this line is damaged"),
    ] {
        let said = complaint(true, |mock| {
            mock.greet(VERSION);
            mock.send(Message::Setup(good.replace(from, to)));
        });
        assert_eq!(said, format!("The host's game cannot be played: {cause}"));
    }
}

#[test]
fn a_damaged_conversation_always_ends_in_a_complaint() {
    let mut rng = Rng::with_seed(7);
    let played = [
        GameInput::Tick,
        GameInput::Act(Action::Left),
        GameInput::Act(Action::HardDrop),
        GameInput::Tick,
    ];
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000) / 10 {
        let said = complaint(false, |mock| {
            mock.greet(VERSION);
            let moves = mock.moves(0, &played);
            mock.send_damaged(
                &[&welcome()[..], &[moves, Message::Left(0, Fault::Closed)]].concat(),
                &mut rng,
            );
        });
        assert_ne!(said, "none");

        let (mut lobby, mut mock) = Lobby::playing();
        let moves = [mock.moves(2, &played), mock.moves(2, &[GameInput::Tick])];
        mock.send_damaged(&moves, &mut rng);
        lobby.run(4100, || {});
        assert_eq!(lobby.host.room.seats.len(), 2);
    }
}

#[test]
fn a_host_that_froze_does_not_win_by_its_guests_leaving() {
    for (freeze, is_called_off) in [(2000, false), (3000, true), (6000, true)] {
        let (mut lobby, mut mock) = Lobby::playing();
        lobby.round().apply(0, GameInput::Forfeit, &mut |_, _, _| {});
        lobby.clock.set(lobby.clock.get() + freeze);
        mock.send(Message::Bye(Fault::Silent));
        lobby.run(500, || {});
        assert_eq!(lobby.host.room.stage == Stage::CalledOff, is_called_off);
        assert_eq!(lobby.host.room.seats[1].wins, u8::from(!is_called_off));
    }
}

#[test]
fn a_guest_that_slept_blames_itself() {
    let clock = Clock::default();
    let (near, far) = connection(&clock, Quality::default(), 0);
    let mut guest = Guest::new(Box::new(near), seats(1), 0);
    let mut mock = Mock::new(far);
    mock.greet(VERSION);
    for message in welcome() {
        mock.send(message);
    }
    guest.poll(0, &mut |_, _, _| {}).unwrap();
    let said = guest.poll(6000, &mut |_, _, _| {}).unwrap_err().to_string();
    assert_eq!(said, "Dropped by the host: this computer froze or slept for too long");
}

#[test]
fn a_flood_of_refused_peers_is_told_why_and_pushes_no_guest_out() {
    let mut lobby = Lobby::new(1);
    let mut friend = lobby.connect();
    for _ in 0..100 {
        let (near, far) = connection(&lobby.clock, Quality::default(), 0);
        lobby
            .host
            .refuse(Box::new(far), PEER, Fault::NotNearby, lobby.clock.get());
        let mut outsider = Mock::new(near);
        outsider.greet(VERSION);
        outsider.send(Message::Hello(seats(1)));
        lobby.host.poll(0, &mut |_, _, _| {});
        assert_eq!(outsider.farewell(), Some(Fault::NotNearby));
    }
    friend.greet(VERSION);
    friend.send(Message::Hello(seats(1)));
    lobby.beat();
    assert_eq!((friend.farewell(), lobby.host.room.seats.len()), (None, 2));
}

#[test]
fn a_guest_who_falls_silent_forfeits_unless_the_host_has_lost_its_network() {
    for has_outage in [false, true] {
        let (mut lobby, _mock) = Lobby::playing();
        if has_outage {
            lobby.host.note_outage(lobby.clock.get());
        }
        lobby.run(5000, || {});
        assert_eq!(lobby.host.room.departures[0].fault, Fault::Silent);
        assert_eq!(lobby.host.room.stage == Stage::CalledOff, has_outage);
    }
}
