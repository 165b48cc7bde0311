//! Announcements, the list of lobbies and its bounds, and finding a lobby on loopback.

use super::five::SETUP;
use super::mock::mutate;
use crate::support::wait::wait_until;
use fastrand::Rng;
use kostky::blocks::{RuleSet, Setup};
use kostky::net::announcement::{Announcement, Details, GameSummary, SIZE_LIMIT};
use kostky::net::greeting::{GREETING, VERSION};
use kostky::net::lobby_list::{LobbyList, MOST_FROM_ONE_ADDRESS, MOST_LOBBIES};
use kostky::net::{Fault, Host, LobbySeat};
use kostky::os::listener::Listen;
use kostky::play::finder::Finder;
use kostky::play::network::Session;
use std::net::IpAddr;

fn sample(number: u16) -> Announcement {
    Announcement {
        port: 4000 + number,
        id: number.into(),
        host: "Žofie".into(),
        details: Some(Details {
            free_seats: 9,
            is_playing: false,
            awaits_return: false,
            game: [GameSummary::Blocks(RuleSet::Modern), GameSummary::Five(SETUP)][usize::from(number % 2)],
        }),
    }
}

/// Only ever a value in memory.
fn sender(number: u8) -> IpAddr {
    [127, 0, 0, number].into()
}

#[test]
fn another_version_is_listed_with_the_reason() {
    let mut bytes = sample(1).to_bytes();
    assert_eq!(Announcement::parse(&bytes), Some(sample(1)));
    assert_eq!(sample(1).obstacle(), None);
    bytes[GREETING.len()] = VERSION + 1;
    bytes.resize(SIZE_LIMIT, 0xff);
    let newer = Announcement::parse(&bytes).unwrap();
    assert_eq!((&*newer.host, newer.obstacle()), ("Žofie", Some(Fault::OtherVersion)));
    bytes.push(0);
    assert_eq!(Announcement::parse(&bytes), None);
}

#[test]
fn any_bytes_are_refused_or_are_a_short_plain_announcement() {
    let mut rng = Rng::with_seed(8);
    let mut list = LobbyList::default();
    for now in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 50_000) {
        let mut bytes = sample(rng.u16(..100)).to_bytes();
        if rng.u32(..4) == 0 {
            bytes.truncate(rng.usize(..20));
            bytes.extend((0..rng.usize(..200)).map(|_| rng.u8(..)));
        } else {
            mutate(&mut bytes, &mut rng);
        }
        list.hear(&bytes, sender(rng.u8(..20)), now);
        list.expire(now);
        assert!(list.lobbies().len() <= MOST_LOBBIES);
        if let Some(Announcement { host, .. }) = Announcement::parse(&bytes) {
            assert!(host.chars().count() <= LobbySeat::NAME_LIMIT && !host.contains(char::is_control));
        }
    }
    assert!(!list.lobbies().is_empty());
}

#[test]
fn a_flood_neither_fills_the_list_from_one_address_nor_pushes_a_lobby_out() {
    let mut list = LobbyList::default();
    assert!(list.hear(&sample(0).to_bytes(), sender(1), 0));
    for number in 1..500 {
        list.hear(&sample(number).to_bytes(), sender(2), 0);
    }
    assert_eq!(list.lobbies().len(), 1 + MOST_FROM_ONE_ADDRESS);
    for number in 500..1000 {
        list.hear(&sample(number).to_bytes(), sender(number as u8), 0);
    }
    assert_eq!(list.lobbies().len(), MOST_LOBBIES);
    assert_eq!(list.lobbies()[0].announcement, sample(0));
}

#[test]
fn a_lobby_is_listed_once_changes_slowly_and_is_forgotten() {
    let mut list = LobbyList::default();
    let renamed = Announcement {
        host: "Jan".into(),
        ..sample(0)
    }
    .to_bytes();
    assert!(list.hear(&sample(0).to_bytes(), sender(1), 0));
    assert!(!list.hear(&renamed, sender(2), 900), "the same lobby by another route");
    assert!(!list.hear(&renamed, sender(1), 100), "too soon");
    assert!(list.hear(&renamed, sender(1), 1000));
    assert!(!list.hear(&renamed, sender(1), 2000), "nothing new");
    assert!(!list.expire(5000));
    assert_eq!(list.lobbies()[0].address.to_string(), "127.0.0.1:4000");
    assert!(list.expire(5500) && list.lobbies().is_empty());
}

#[test]
fn several_finders_see_a_lobby_on_this_computer_until_it_closes() {
    let listener = Listen::ThisMachine.bind(0).unwrap();
    let port = listener.port();
    let setup = Setup::standard(RuleSet::Classic, 1);
    let mut session = Session::host(
        listener,
        Host::new(setup.into(), vec![LobbySeat::new("Žofie", true)], 4),
    );
    let mut finders = [Finder::open().unwrap(), Finder::open().unwrap()];
    // Other tests' lobbies are heard too.
    let find = |finder: &mut Finder| {
        finder.poll();
        let ours = finder.lobbies().iter().find(|lobby| lobby.address.port() == port);
        ours.map(|lobby| {
            (
                lobby.announcement.host.clone(),
                lobby.announcement.details.unwrap().free_seats,
            )
        })
    };
    wait_until("both finders to list the lobby", || {
        session.poll(&mut |_, _, _| {}).unwrap();
        finders.each_mut().map(find) == [Some(("Žofie".into(), 3)), Some(("Žofie".into(), 3))]
    });
    drop(session);
    wait_until("the lobby to be forgotten", || find(&mut finders[0]).is_none());
}
