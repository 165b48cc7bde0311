//! Every kind of game under failing writes, kills and a second copy.

use super::*;
use fastrand::Rng;
use kostky::app::NetStart;
use kostky::blocks::high_scores::HighScores;
use kostky::os::address::Address;
use kostky::os::listener::Listen;
use kostky::play::five::series::Series;
use kostky::play::player::Player::{Cpu, Human};
use std::path::Path;
use std::time::{Duration, Instant};

/// The mark in the corner, and not the notice that begins with the same words.
const UNSAVED: &str = "Not saved yet\n";

/// Makes every write fail and leaves reading alone, as a full disk does. It stops root too.
fn break_disk(home: &Path) {
    fs::create_dir_all(home).unwrap();
    // A write under way may make the lock's file again.
    while fs::create_dir(home.join(".lock")).is_err() {
        let _ = fs::remove_file(home.join(".lock"));
    }
}

fn mend_disk(home: &Path) {
    fs::remove_dir(home.join(".lock")).unwrap();
}

fn texts_in(player: &Player, folder: &str) -> Vec<String> {
    // A file may be renamed between the listing and the reading.
    let read = |path| fs::read_to_string(path).ok();
    files_in(player, folder).into_iter().filter_map(read).collect()
}

/// Only a draft gets ticks meanwhile, since pieces would go on falling. Any input lets the store move on.
#[track_caller]
fn idle_until(player: &mut Player, kind: Kind, what: &str, holds: impl Fn(&Player) -> bool) {
    let began = Instant::now();
    while !holds(player) {
        assert!(
            began.elapsed() < Duration::from_secs(30),
            "no {what} of {kind:?} in {:?}",
            kind.stored(player)
        );
        player.wait(u32::from(kind == Kind::Draft));
        player.send(Input::KeyUp(Key::F12));
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Something whose progress is a count of steps: pieces dropped, stones placed or cells painted.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Solo,
    Versus,
    Five,
    Draft,
}

impl Kind {
    fn start(self, home: &Player) -> Player {
        let setup = only(RuleSet::Classic, "#");
        let mut player = home.another(match self {
            Kind::Solo => Start::Play(setup),
            Kind::Versus => Start::Versus(setup, vec![Human, Human], Default::default()),
            Kind::Five => Start::Five(Some([Human, Human])),
            Kind::Draft => {
                let file = home.file("pieces.txt", "1\n16 2\n################\n................\n");
                Start::edit(&file).unwrap()
            }
        });
        if self == Kind::Solo {
            // An untouched game is not saved.
            player.keys("Left Right");
        }
        player.wait(200);
        player
    }

    /// Another copy, going on from what is on the disk.
    fn resume(self, home: &Player) -> Player {
        if self == Kind::Draft {
            return self.start(home);
        }
        let mut player = home.another(Start::Menu);
        player.click("Continue");
        self.unpause(&mut player);
        player
    }

    /// It waits no longer than a countdown needs, or a piece would land by itself.
    fn unpause(self, player: &mut Player) {
        if matches!(self, Kind::Solo | Kind::Versus) {
            player.keys("P");
        }
        if self == Kind::Versus {
            player.wait(200);
        }
    }

    /// Takes the next steps, and then lets an autosave fall due.
    fn advance(self, player: &mut Player, steps: &mut u32, more: u32) {
        for _ in 0..more {
            if matches!(self, Kind::Five | Kind::Draft) {
                let keys = "Left Down ".repeat(20) + &"Right ".repeat(*steps as usize);
                player.keys(keys.trim_end());
            }
            player.keys("Space");
            player.wait(1);
            *steps += 1;
        }
        player.wait(200);
    }

    /// The steps in each stored file, in order.
    fn stored(self, home: &Player) -> Vec<u32> {
        let folder = match self {
            Kind::Solo | Kind::Versus => "unfinished",
            Kind::Five => "five-games",
            Kind::Draft => "drafts",
        };
        let steps_in = |text: &String| match self {
            Kind::Solo | Kind::Versus => Replay::parse(text).unwrap().boards[0].game().pieces_locked(),
            Kind::Five => Series::parse(text).unwrap().game().moves().len() as u32,
            Kind::Draft => text.matches('#').count() as u32 - 16,
        };
        let mut steps: Vec<u32> = texts_in(home, folder).iter().map(steps_in).collect();
        steps.sort();
        steps
    }
}

/// Ends a copy in one of the ways that a player or the system can.
fn end(mut player: Player, kind: Kind, steps: u32, rng: &mut Rng) {
    match rng.u32(..3) {
        0 => player.tap(Key::Esc),
        1 => player.send(Input::Close),
        _ => {
            idle_until(&mut player, kind, "autosave", |player| {
                kind.stored(player).contains(&steps)
            });
            // A kill: nothing more runs, not even the store's last try.
            std::mem::forget(player.app);
            return;
        }
    }
    assert!(player.has_quit());
}

#[test]
fn every_kind_survives_failing_writes_kills_and_a_second_copy() {
    for seed in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 32).min(1000) {
        let mut rng = Rng::with_seed(seed);
        let kind = [Kind::Solo, Kind::Versus, Kind::Five, Kind::Draft][seed as usize % 4];
        let mut home = Player::new(Start::Menu);
        let mut first = kind.start(&home);
        let mut steps = 0;
        kind.advance(&mut first, &mut steps, rng.u32(1..3));
        idle_until(&mut first, kind, "first save", |player| kind.stored(player) == [steps]);
        // That save may have yet to rename its file, and holds the lock until it has.
        fs::File::open(home.home().join(".lock")).unwrap().lock().unwrap();
        let mut copies = vec![(first, steps)];
        if rng.bool() {
            copies.push((kind.resume(&home), steps));
        }
        for _ in 0..2 {
            let is_broken = rng.bool();
            if is_broken {
                break_disk(&home.home());
            }
            for (index, (player, steps)) in copies.iter_mut().enumerate() {
                // The second copy at once gets further than the first ever does, so their files can be told apart.
                kind.advance(player, steps, 1 + index as u32 * rng.u32(2..4));
                if is_broken {
                    player.keys("Esc");
                    assert!(
                        player.sees("Quit Anyway") && !player.has_quit(),
                        "seed {seed}, {kind:?}"
                    );
                    player.keys("Backspace");
                    kind.unpause(player);
                }
            }
            if is_broken {
                mend_disk(&home.home());
            }
        }
        let expected: Vec<u32> = copies.iter().map(|(_, steps)| *steps).collect();
        rng.shuffle(&mut copies);
        for (player, steps) in copies {
            end(player, kind, steps, &mut rng);
        }
        let what = format!("{expected:?} with seed {seed}");
        idle_until(&mut home, kind, &what, |home| kind.stored(home) == expected);
    }
}

#[test]
fn a_kill_between_the_steps_of_a_finish_loses_neither_score_nor_replay() {
    for blocked in ["scores.txt", "replays"] {
        let home = Player::new(Start::Menu);
        fs::create_dir_all(home.home()).unwrap();
        // It can be neither replaced nor used as a folder.
        let obstacle = home.home().join(blocked);
        fs::write(&obstacle, HighScores::default().to_text()).unwrap();
        let writable = obstacle.metadata().unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(&obstacle, read_only).unwrap();
        let mut player = home.another(Start::Play(Setup::standard(RuleSet::Modern, 1)));
        lose(&mut player);
        player.wait_for(UNSAVED);
        drop(player);
        fs::set_permissions(&obstacle, writable).unwrap();
        fs::remove_file(obstacle).unwrap();

        let mut player = home.another(Start::Menu);
        player.click("Continue");
        player.wait(60);
        player.expect("No. 1!");
        assert!(!player.restart(Start::Menu).sees("Continue"));
        let scores = HighScores::parse(&fs::read_to_string(home.home().join("scores.txt")).unwrap()).unwrap();
        let [entry] = &scores.tables[0].entries[..] else {
            panic!("not just one entry")
        };
        let replay = fs::read_to_string(home.home().join("replays").join(&entry.replay)).unwrap();
        let replay = Replay::parse(&replay).unwrap();
        let game = replay.boards[0].game();
        assert_eq!((entry.score, entry.pieces), (game.score(), Some(game.pieces_locked())));
    }
}

#[test]
fn a_network_match_is_kept_through_a_broken_disk_a_kill_and_leaving() {
    let listener = Listen::parse("127.0.0.1").unwrap().bind(0).unwrap();
    let address = Address::parse(&format!("127.0.0.1:{}", listener.port())).unwrap();
    let setup = Setup::standard(RuleSet::Modern, 5);
    let mut host = Player::new(Start::Network(NetStart::Host(
        listener,
        setup.into(),
        vec![Cpu(3)],
        Default::default(),
    )));
    let mut guest = Player::new(Start::Network(NetStart::Join(
        address,
        vec![Cpu(2)],
        Default::default(),
    )));
    break_disk(&host.home());
    host.wait_until("the guest", |host| {
        guest.wait(1);
        host.sees("Computer 2")
    });
    host.click("Start");
    let mut play_until = |what: &str, holds: &dyn Fn(&mut Player, &Player) -> bool| {
        host.wait_until(what, |host| {
            guest.wait(1);
            holds(host, &guest)
        });
    };
    // What a kill would leave of the guest's side.
    play_until("an autosave", &|_, guest| !texts_in(guest, "replays").is_empty());
    play_until("the failure", &|host, _| host.sees(UNSAVED));

    host.keys("Backspace");
    host.expect("ends for everyone");
    host.keys("Space Enter");
    assert!(!host.sees("ends for everyone") && host.sees("Computer 2"));
    host.keys("Backspace");
    host.say_yes();
    guest.wait_for("Lost the host");
    mend_disk(&host.home());
    for mut player in [host, guest] {
        assert_eq!(stored_game(&mut player, "replays").boards.len(), 2);
    }
}

#[test]
fn esc_and_closing_the_window_ask_before_anything_is_lost() {
    for way in ["Esc", "the window's button", "a signal"] {
        let mut player = Player::new(Start::Menu);
        assert!(!player.app.objects_to_closing());
        break_disk(&player.home());
        player.keys("F2");
        match way {
            "Esc" => {
                player.keys("Esc");
                player.check_every_size("quit-unsaved");
                player.say_yes();
            }
            "a signal" => player.send(Input::Close),
            _ => {
                assert!(player.app.objects_to_closing());
                player.say_yes();
            }
        }
        assert!(player.has_quit());
    }
}

#[test]
fn ten_thousand_games_are_listed_from_their_names() {
    let home = Player::new(Start::Menu);
    let folder = home.home().join("replays");
    fs::create_dir_all(&folder).unwrap();
    for game in 0..10_000 {
        let name = format!(
            "{game:013}-0-modern-ultra-1-4-{}-7200-30-a-0-cleared-alone.txt",
            500_000 + game
        );
        fs::write(folder.join(name), "").unwrap();
    }
    let mut player = home.another(Start::Menu);
    player.open_more("Replays");
    player.expect("509999");
    assert!(!player.sees("500000"));
    assert_eq!(files_in(&player, "replays").len(), 10_000, "a list sets nothing aside");
}
