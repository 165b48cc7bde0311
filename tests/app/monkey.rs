//! Random input on every screen, at every size.

use super::*;
use fastrand::Rng;
use kostky::app::Written;
use kostky::blocks::RecordedGame;
use kostky::input::Button;
use kostky::play::recording::Recording;
use kostky::text::{Language, Text};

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
        "Editor, Versus and More",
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

#[test]
fn random_input_never_panics_and_damages_nothing() {
    let mut rng = Rng::with_seed(9);
    let mut player = Player::new(Start::Menu);
    for round in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000) {
        let files = [
            player.home().with_file_name("pieces"),
            player.home().with_file_name("map"),
            player.home().join("none/none"),
        ];
        if round % 2000 == 0 || player.has_quit() {
            // Esc may ask a question first, or be bound to pause.
            player.send(Input::Close);
            player = player.another(Start::Menu);
            player.file("pieces", "2\n3 3\n###\n#.#\n###\n5 1\n#...#");
            player.file("map", "% size 5 6\n.....\n.....\n.....\n.....\n#####\n#.#.#");
        }
        let input = random_input(&mut rng, &mut player, &files);
        let is_press = matches!(input, Input::KeyDown(_) | Input::PointerDown(..));
        let was_replaced = is_press && choose_on_main_menu(&mut rng, &mut player);
        if !was_replaced {
            player.send(input);
        }
        player.wait(if rng.u8(..) == 0 { 200 } else { rng.u32(..2) });
        if round % 4 == 0 {
            player.app.draw(&mut player.canvas);
        }
        player.requests.retain(|request| *request == Request::Quit);
    }
    player.send(Input::Close);
    let names: Vec<_> = fs::read_dir(player.home())
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert!(
        !names.iter().any(|name| name.to_string_lossy().contains("set-aside")),
        "{names:?}"
    );
    for file in [files_in(&player, "replays"), files_in(&player, "unfinished")].concat() {
        Replay::parse(&fs::read_to_string(file).unwrap()).unwrap();
    }
}

/// The screens that the walk from the first screen seldom reaches.
#[test]
fn random_input_in_review_and_practice_never_panics() {
    let mut rng = Rng::with_seed(16);
    for round in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000).div_ceil(400) {
        let mut board = RecordedGame::new(crate::blocks::random_setup(&mut rng).into());
        for _ in 0..rng.u32(..400) {
            board.apply(crate::blocks::random_input(&mut rng));
        }
        let boards = rng.usize(1..3);
        let replay = Replay::of_match(vec![board; boards], vec![String::new(); boards]);
        let mut player = Player::new(Start::Watch(Recording::Blocks(replay)));
        player.keys(if round % 2 == 0 { "R" } else { "R T" });
        press_at_random(&mut rng, &mut player, 200);
    }
}

#[test]
fn random_input_in_the_review_of_five_in_a_row_never_panics() {
    use kostky::five::{board::Rule, notation, psq::Record};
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
