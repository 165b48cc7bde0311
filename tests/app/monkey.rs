//! Random input on every screen, at every size.

use super::*;
use fastrand::Rng;
use kostky::app::{NetStart, Written};
use kostky::blocks::RecordedGame;
use kostky::blocks::library::{MAPS, campaign};
use kostky::five::{board::Rule, notation, psq::Record};
use kostky::input::Button;
use kostky::net::{FiveSetup, GameSetup};
use kostky::os::{address::Address, listener::Listen};
use kostky::play::five::series::Series;
use kostky::play::player::Player::Human;
use kostky::play::recording::Recording;
use kostky::text::{Language, Text};
use std::any::TypeId;
use std::collections::HashMap;
use std::io::BufRead;
use std::process::Command;
use std::time::Duration;

const FUMEN: &str = "v115@9gI8AeI8AeI8AeI8KeAgH";

fn random_input(rng: &mut Rng, player: &mut Player, files: &[PathBuf]) -> Input {
    let width = player.canvas.width();
    let height = player.canvas.height();
    let point = (rng.i32(-20..width + 20), rng.i32(-20..height + 20));
    let common = [
        Key::Enter,
        Key::Enter,
        Key::Down,
        Key::Down,
        Key::Up,
        Key::Left,
        Key::Right,
        Key::Space,
        Key::Tab,
    ];
    let keys = if rng.bool() { &common } else { Key::ALL };
    let key = *rng.choice(keys).unwrap();
    let button = if rng.u8(..5) == 0 { Button::Right } else { Button::Left };
    match rng.u32(..200) {
        0 => Input::Resize(rng.i32(1..60), rng.i32(1..60)),
        1 => Input::Resize(rng.i32(1..900), rng.i32(1..700)),
        2..5 => Input::Resize(480, 360),
        5 => Input::FocusLost,
        6..8 => Input::KeyDown(Key::Backspace),
        8..14 => Input::Dialog(DialogAnswer::Chosen(rng.choice(files).unwrap().clone())),
        14..16 => Input::Dialog(DialogAnswer::Cancelled),
        16..22 => Input::Char(*rng.choice(&['a', 'Ž', ' ', '{', '\u{1f}', '\n', '漢']).unwrap()),
        22..26 => Input::Wheel(rng.i32(-3..=3)),
        26..44 => Input::PointerMove(point),
        44..60 => Input::PointerDown(button, point),
        60..72 => Input::PointerUp(button, point),
        72..82 => Input::KeyRepeat(key),
        82..87 => Input::Shortcut(*rng.choice(&['Z', 'Z', 'Y', 'R', 'N', 'G', 'P', 'E', 'C', 'V']).unwrap()),
        87 => Input::Paste(FUMEN[..rng.usize(..2 * FUMEN.len()).min(FUMEN.len())].into()),
        88..120 => Input::KeyUp(key),
        _ if key == Key::Esc => Input::KeyUp(key),
        _ => Input::KeyDown(key),
    }
}

/// On a screen that offers Host and Join, clicks something else: random input must not reach a network.
/// Returns whether such a screen was showing.
fn choose_on_main_menu(rng: &mut Rng, player: &mut Player) -> bool {
    const OFFLINE: [&str; 16] = [
        "Classic",
        "Modern",
        "Play",
        "Continue",
        "Load Objects",
        "Load Map",
        "Campaign",
        "Five in a Row",
        "Editor, Versus, Network and More",
        "Game Modes",
        "Editor",
        "Practice",
        "Versus",
        "High Scores",
        "Replays",
        "Settings",
    ];
    let says = |written: &Written, english| {
        Language::ALL
            .iter()
            .any(|&language| Text::message(english).get(language) == written.text)
    };
    if !player.read().iter().any(|written| says(written, "Host")) {
        return false;
    }
    player.send(Input::Resize(480, 360));
    let mut choices = player.read();
    choices.retain(|written| OFFLINE.iter().chain(&["Return"]).any(|&english| says(written, english)));
    let rect = rng.choice(&choices).unwrap().rect;
    player.click_at((rect.x + 1, rect.y + 1));
    true
}

/// The inputs of one run of the program, before it is started again.
const INPUTS_PER_RUN: u64 = 2000;

/// Presses at random, and remembers where that has led.
struct Monkey {
    rng: Rng,
    may_use_the_network: bool,
    /// How many inputs each kind of screen got, and its first words.
    screens: HashMap<TypeId, (u64, String)>,
}

impl Monkey {
    fn new(seed: u64, may_use_the_network: bool) -> Monkey {
        Monkey {
            rng: Rng::with_seed(seed),
            may_use_the_network,
            screens: HashMap::new(),
        }
    }

    fn act(&mut self, player: &mut Player) {
        let rng = &mut self.rng;
        let kind = player.app.screen_kind();
        let mut first_words = || player.screen().lines().take(3).collect::<Vec<_>>().join(" | ");
        self.screens.entry(kind).or_insert_with(|| (0, first_words())).0 += 1;
        let files = ["pieces", "map", "none/none"].map(|name| player.home().with_file_name(name));
        let mut input = random_input(rng, player, &files);
        // Blind clicks would seldom hit a small button.
        if let Input::PointerDown(_, point) = &mut input
            && rng.bool()
            && let Some(Written { rect, .. }) = rng.choice(player.read())
        {
            *point = (rect.x + rect.w / 2, rect.y + rect.h / 2);
        }
        let is_press = matches!(input, Input::KeyDown(_) | Input::PointerDown(..));
        let was_replaced = is_press && !self.may_use_the_network && choose_on_main_menu(rng, player);
        if !was_replaced {
            player.send(input);
        }
        player.wait(if rng.u8(..) == 0 { 200 } else { rng.u32(..2) });
        if rng.u8(..4) == 0 {
            player.app.draw(&mut player.canvas);
        }
        player.requests.retain(|request| *request == Request::Quit);
    }

    /// Gives the players inputs in turn, ends them, and checks what they have stored. Says how many inputs that was.
    fn run(&mut self, players: &mut [Player]) -> u64 {
        players[0].file("pieces", "2\n3 3\n###\n#.#\n###\n5 1\n#...#");
        players[0].file("map", "% size 5 6\n.....\n.....\n.....\n.....\n#####\n#.#.#");
        let mut inputs = 0;
        while inputs < INPUTS_PER_RUN && !players.iter().any(Player::has_quit) {
            self.act(&mut players[inputs as usize % players.len()]);
            inputs += 1;
        }
        for player in players {
            // Esc may ask a question first, or be bound to pause.
            player.send(Input::Close);
            assert_nothing_is_damaged(player);
        }
        inputs
    }
}

fn assert_nothing_is_damaged(player: &Player) {
    for folder in ["", "replays", "unfinished", "five-games", "drafts", "practice"] {
        for entry in fs::read_dir(player.home().join(folder)).into_iter().flatten() {
            let path = entry.unwrap().path();
            assert!(!path.to_string_lossy().contains("set-aside"), "{path:?}");
            match folder {
                "replays" | "unfinished" => drop(Recording::load(&path).unwrap()),
                "five-games" => drop(Series::parse(&fs::read_to_string(path).unwrap()).unwrap()),
                _ => {}
            }
        }
    }
}

#[test]
fn random_input_never_panics_and_damages_nothing() {
    let mut monkey = Monkey::new(9, false);
    let home = Player::new(Start::Menu);
    let mut inputs = 0;
    while inputs < crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000) {
        inputs += monkey.run(&mut [home.another(Start::Menu)]);
    }
}

/// A host and a guest in a match that has begun.
fn network_match(setup: GameSetup) -> Vec<Player> {
    let listener = Listen::parse("127.0.0.1").unwrap().bind(0).unwrap();
    let address = Address::parse(&format!("127.0.0.1:{}", listener.port())).unwrap();
    let starts = [
        NetStart::Host(listener, setup, vec![Human], Default::default()),
        NetStart::Join(address, vec![Human], Default::default()),
    ];
    let [mut host, mut guest] = starts.map(|start| Player::new(Start::Network(start)));
    host.wait_until("the guest", |host| {
        guest.wait(1);
        host.sees("Player 2")
    });
    host.click("Start");
    // The countdown runs in real time.
    for _ in 0..35 {
        host.wait(1);
        guest.wait(1);
        std::thread::sleep(Duration::from_millis(100));
    }
    vec![host, guest]
}

/// Where a run begins, if not on the first screen: where a walk from there seldom gets.
const ROUTES: &[&[&str]] = &[
    &["Five in a Row", "Puzzles"],
    &["Five in a Row", "Analysis"],
    &["Campaign"],
    &["Editor, Versus, Network and More", "High Scores"],
    &["Editor, Versus, Network and More", "Game Modes", "Demo"],
    &["Editor, Versus, Network and More", "Replays"],
];

/// Host and Join are pressed too, so it runs itself again where there is nothing but loopback.
#[test]
#[ignore = "needs root, for a network namespace"]
fn random_input_reaches_every_screen() {
    const IS_CLOSED_OFF: &str = "KOSTKY_IN_NAMESPACE";
    if std::env::var_os(IS_CLOSED_OFF).is_none() {
        let mut command = Command::new("unshare");
        command.args(["--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh"]);
        command.arg(std::env::current_exe().unwrap()).env(IS_CLOSED_OFF, "1");
        command.args(["random_input_reaches_every_screen", "--ignored", "--nocapture"]);
        return assert!(command.status().unwrap().success());
    }
    assert_eq!(kostky::os::interfaces::subnets(), []);

    let mut monkey = Monkey::new(10, true);
    let mut home = Player::new(Start::Menu);
    let (mut run, mut inputs) = (0, 0);
    while inputs < crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 200_000) {
        let mut players = match run % 16 {
            0 => {
                home = Player::new(Start::Menu);
                super::library::clear_maps(&home, if run % 32 == 0 { MAPS.len() } else { 3 });
                vec![home.another(Start::Menu)]
            }
            route if route <= ROUTES.len() => {
                // The language may have been changed by now.
                fs::write(home.home().join("settings.txt"), "kostky settings 2").unwrap();
                let mut player = home.another(Start::Menu);
                ROUTES[route - 1].iter().for_each(|button| player.click(button));
                vec![player]
            }
            7 => network_match(Setup::standard(RuleSet::Modern, 1).into()),
            8 => network_match(GameSetup::Five(FiveSetup {
                size: 5,
                rule: Rule::FiveOrMore,
                swap2: run % 32 < 16,
                clock: None,
            })),
            9 => {
                let home = Player::speaking(Language::of_locale("cs"), Start::Menu);
                vec![home.another(Start::Menu), home]
            }
            10 => vec![in_review(&mut monkey.rng, "R")],
            11 if run < 32 => vec![at_the_campaigns_end()],
            _ => vec![home.another(Start::Menu)],
        };
        inputs += monkey.run(&mut players);
        run += 1;
    }
    for (inputs, words) in monkey.screens.values() {
        println!("{inputs:>7} {words}");
    }
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/src/app");
    let found = Command::new("grep").args(["-r", "^impl Screen for", sources]).output();
    assert_eq!(monkey.screens.len(), found.unwrap().stdout.lines().count());
}

fn at_the_campaigns_end() -> Player {
    let (home, last) = (Player::new(Start::Menu), MAPS.len() - 1);
    super::library::clear_maps(&home, last);
    let mut player = home.another(Start::Play(campaign::setup(last, 1)));
    super::library::play_to_the_end(&mut player, campaign::setup(last, 1));
    player.wait(60);
    player.click("Next Map");
    player
}

/// A random game, watched, after these keys.
fn in_review(rng: &mut Rng, keys: &str) -> Player {
    let mut board = RecordedGame::new(crate::blocks::random_setup(rng).into());
    for _ in 0..rng.u32(..400) {
        board.apply(crate::blocks::random_input(rng));
    }
    let boards = rng.usize(1..3);
    let replay = Replay::of_match(vec![board; boards], vec![String::new(); boards]);
    let mut player = Player::new(Start::Watch(Recording::Blocks(replay)));
    player.keys(keys);
    player
}

/// The screens that the walk from the first screen seldom reaches.
#[test]
fn random_input_in_review_and_practice_never_panics() {
    let mut rng = Rng::with_seed(16);
    for round in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000).div_ceil(400) {
        let mut player = in_review(&mut rng, if round % 2 == 0 { "R" } else { "R T" });
        press_at_random(&mut rng, &mut player, 200);
    }
}

#[test]
fn random_input_in_the_review_of_five_in_a_row_never_panics() {
    let mut rng = Rng::with_seed(17);
    for round in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 4000).div_ceil(400) as usize {
        let game = notation::parse("a1 a2 b1 b2 c1 c2 d1 d2", rng.u8(5..=20), Rule::ALL[round % 4]).unwrap();
        let names = Default::default();
        let mut player = Player::new(Start::Watch(Recording::Five(Record { game, names })));
        player.keys(["Left", "V", "E"][round % 3]);
        press_at_random(&mut rng, &mut player, 400);
    }
}

/// Ends early on the first screen, which has a test of its own.
fn press_at_random(rng: &mut Rng, player: &mut Player, inputs: usize) {
    let files = [player.home().join("none")];
    for _ in 0..inputs {
        let input = random_input(rng, player, &files);
        let is_press = matches!(input, Input::KeyDown(_) | Input::PointerDown(..));
        if is_press && choose_on_main_menu(rng, player) {
            break;
        }
        player.send(input);
        player.wait(1);
        player.app.draw(&mut player.canvas);
    }
}
