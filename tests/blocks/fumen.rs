//! Fumen codes, in and out.

use super::*;
use kostky::blocks::RecordedGame;
use kostky::blocks::fumen::{self, Page};
use kostky::blocks::piece::Tetromino;

const SLOT: &str = "v115@HhD8FeC8CeH8AeE8JeFLJvhAAAA";

#[test]
fn known_codes_are_read_and_written() {
    assert_eq!(
        fumen::encode(&[Page::of_map(&Bitmap::empty(10, 20)).unwrap()]),
        "v115@vhAAgH"
    );
    let pages = fumen::decode(SLOT).unwrap();
    let map = setup(RuleSet::Modern, T, &["####......", "###...####", "####.#####"]).map;
    assert_eq!(Some(pages[0].map()), map);
    assert_eq!(pages[0].piece().unwrap().0, Tetromino::T);
    assert_eq!(pages[1].well().cells().count(), 4);
    assert_eq!(fumen::encode(&pages), SLOT);
}

#[test]
fn a_code_is_found_as_people_paste_it() {
    let forms = [
        "https://example.org/?m115@HhD8FeC8?CeH8AeE8JeFLJvhAAAA#top",
        "https://example.org/#?d=v115%40HhD8FeC8%3FCeH8AeE8JeFLJvhAAAA&lang=en",
        " d115@HhD8FeC8Ce\r\nH8AeE8 JeFLJvhAAAA\n",
    ];
    for form in forms {
        assert_eq!(fumen::decode(form), fumen::decode(SLOT), "{form}");
    }
}

#[test]
fn a_bad_code_names_its_fault() {
    let many_pages = format!("v115@{}", format!("vh/{}", "AAA".repeat(64)).repeat(200));
    let huge = format!("v115@{}", "A".repeat(2 << 20));
    let table = [
        ("hello", "no fumen code"),
        ("v110@7eAA4G", "v115@"),
        ("v115@", "cut short"),
        ("v115@vhAAg", "cut short"),
        ("v115@vhBAgH", "cut short"),
        ("v115@vhAAgW//", "cut short"),
        ("v115@vhAAgH!", "'!'"),
        ("v115@AAAAAA", "damaged"),
        ("v115@vhABAA", "damaged"),
        (&many_pages, "10,000 pages"),
        (&huge, "1 MiB"),
    ];
    for (code, cause) in table {
        let error = fumen::decode(code).unwrap_err().to_string();
        assert!(error.contains(cause), "{code:.20}: {error}");
    }
    assert!(Page::of_map(&Bitmap::empty(16, 20)).is_err());
    assert!(Page::of_map(&bitmap(&["#........."; 24].join("/"))).is_err());
    let tall = bitmap(&["#........."; 23].join("/"));
    assert_eq!(Page::of_map(&tall).unwrap().map(), tall);
}

#[test]
fn random_games_come_back_page_for_page() {
    let mut rng = Rng::with_seed(115);
    let mut written = 0;
    for _ in 0..200 {
        let setup = Setup {
            map: Some(Bitmap::empty(10, 12)),
            ..random_setup(&mut rng)
        };
        let mut board = RecordedGame::new(setup.into());
        for _ in 0..300 {
            board.apply(random_input(&mut rng));
        }
        // A large piece may not fit fumen's field.
        let Ok(pages) = fumen::pages_of(&board) else { continue };
        assert_eq!(pages.len(), board.game().pieces_locked().max(1) as usize);
        assert_eq!(fumen::decode(&fumen::encode(&pages)), Ok(pages));
        written += 1;
    }
    assert!(written > 150);
}

#[test]
fn random_input_is_refused_or_read_consistently() {
    let check = |code: &str| {
        if let Ok(pages) = fumen::decode(code) {
            assert!([20, 23].contains(&pages[0].map().height()));
            assert_eq!(fumen::decode(&fumen::encode(&pages)), Ok(pages), "{code}");
        }
    };
    for_each_mutation(SLOT, check);
    let mut rng = Rng::with_seed(5);
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 5000) {
        let start = ["v115@", "v115@vhA", "v115@vhC", "v115@HhD8FeC8CeH8AeE8Je"][rng.usize(..4)];
        let rest: String = (0..3 * rng.usize(..5)).map(|_| rng.alphanumeric()).collect();
        check(&format!("{start}{rest}"));
    }
}
