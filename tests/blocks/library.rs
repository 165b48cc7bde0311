//! The built-in content, and the editor's documents.

use fastrand::Rng;
use kostky::blocks::bot::{Driver, Level};
use kostky::blocks::library::document::{Document, Kind};
use kostky::blocks::library::editing::{Editing, UNDO_STEPS};
use kostky::blocks::library::{self, MAPS, PIECE_SETS, campaign};
use kostky::blocks::{Bitmap, Ending, RecordedGame, RuleSet, Setup, format, piece};
use kostky::record::{Reader, Writer};

#[test]
fn every_built_in_set_can_be_played_on_every_built_in_map() {
    for set in &PIECE_SETS {
        let pieces = format::parse_pieces(set.text).unwrap();
        let maps = MAPS.iter().map(|map| Some(format::parse_map(map.text).unwrap()));
        for (map, rules) in maps
            .chain([None])
            .flat_map(|map| RuleSet::ALL.map(|rules| (map.clone(), rules)))
        {
            assert_eq!(
                Setup {
                    pieces: pieces.clone(),
                    map,
                    ..Setup::standard(rules, 0)
                }
                .check(),
                Ok(())
            );
        }
        let setup = Setup {
            pieces,
            ..Setup::standard(RuleSet::Modern, 0)
        };
        assert_eq!(library::name_of(setup.pieces_hash()), Some(set.name));
    }
    assert_eq!(PIECE_SETS[0].pieces(), piece::tetrominoes());
    for (index, map) in MAPS.iter().enumerate() {
        assert_eq!(library::name_of(campaign::setup(index, 0).map_hash()), Some(map.name));
    }
}

#[test]
fn the_pentominoes_are_all_eighteen() {
    let pieces = PIECE_SETS[2].pieces();
    assert_eq!(pieces.len(), 18);
    for (index, piece) in pieces.iter().enumerate() {
        assert_eq!(piece.form(0).cells().count(), 5);
        let mut earlier = pieces[..index].iter().flat_map(|other| &other.forms);
        assert!(
            earlier.all(|form| form.rows() != piece.form(0).rows()),
            "piece {index} is there twice"
        );
    }
}

/// With `--nocapture`, it prints the pieces that each map took.
#[test]
fn the_computer_player_clears_every_map() {
    for (index, map) in MAPS.iter().enumerate() {
        let pieces = [1, 2, 3].map(|seed| {
            let mut board = RecordedGame::new(campaign::setup(index, seed).into());
            let mut driver = Driver::new(Level::new(4), seed);
            while !board.game().is_over() && board.game().pieces_locked() < 1000 {
                driver.play_piece(&mut board, &|| false);
            }
            assert_eq!(
                board.game().ending(),
                Some(Ending::Finished),
                "{} with seed {seed}",
                map.title
            );
            board.game().pieces_locked()
        });
        println!("{}: {pieces:?}", map.title);
    }
}

fn random_bitmap(kind: Kind, rng: &mut Rng) -> Bitmap {
    let (widths, heights) = kind.sizes();
    let (width, height) = if kind == Kind::Map && rng.bool() {
        (16, 20)
    } else {
        (rng.usize(widths), rng.usize(heights))
    };
    Bitmap {
        width,
        rows: (0..height).map(|_| rng.u32(1..1 << width) as u16).collect(),
    }
}

/// A file with blank lines, and comments of any bytes, wherever the format allows them.
fn random_file(rng: &mut Rng) -> Vec<u8> {
    let kind = Kind::ALL[rng.usize(..2)];
    let count = if kind == Kind::Map { 1 } else { rng.usize(1..6) };
    let bitmaps: Vec<Bitmap> = (0..count).map(|_| random_bitmap(kind, rng)).collect();
    let mut blocks = Vec::new();
    match (kind, bitmaps[0].width, bitmaps[0].height()) {
        (Kind::Pieces, ..) => blocks.push(format!("{count}\n")),
        (_, 16, 20) if rng.bool() => {}
        (_, width, height) => blocks.push(format!("% size {width} {height}{}\n", ["", " or so"][rng.usize(..2)])),
    }
    for bitmap in bitmaps {
        let size = if kind == Kind::Map {
            String::new()
        } else {
            format!("{} {}\n", bitmap.width, bitmap.height())
        };
        blocks.push(size + &bitmap.to_text('\n') + "\n");
    }
    let mut file = if rng.u8(..4) == 0 {
        "\u{feff}".into()
    } else {
        Vec::new()
    };
    for block in blocks.iter().map(String::as_str).chain([""]) {
        for _ in 0..rng.usize(..4) {
            if rng.bool() {
                file.extend(b"%!");
                file.extend(
                    (0..rng.usize(..12))
                        .map(|_| rng.u8(..))
                        .filter(|byte| !b"\r\n".contains(byte)),
                );
            }
            file.push(b'\n');
        }
        file.extend(block.bytes());
    }
    let line_end: &[u8] = if rng.bool() { b"\r\n" } else { b"\n" };
    file.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end)
}

fn random_edit(editing: &mut Editing, rng: &mut Rng) {
    editing.select(rng.usize(..editing.count()));
    let cell = (
        rng.usize(..editing.bitmap().width),
        rng.usize(..editing.bitmap().height()),
    );
    match rng.u8(..9) {
        0 => editing.resize(rng.i32(-3..4), rng.i32(-3..4)),
        1 => editing.slide(rng.i32(-1..2), rng.i32(-1..2)),
        2 => editing.add(rng.u8(..8) > 0),
        3 => editing.remove(),
        4 => editing.reorder(rng.bool()),
        5 if rng.u8(..8) == 0 => editing.clear(),
        _ => editing.paint(cell, rng.bool(), editing.version()),
    }
}

/// The comments that [`random_file`] wrote, sorted.
fn comments(file: &[u8]) -> Vec<&[u8]> {
    let lines = file
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(file)
        .split(|&byte| byte == b'\n');
    let mut comments: Vec<&[u8]> = lines.filter(|line| line.starts_with(b"%!")).collect();
    comments.sort_unstable();
    comments
}

fn stored(document: &Document) -> String {
    let mut out = Writer::new("draft");
    document.write(&mut out);
    out.finish()
}

fn restored(text: &str) -> Option<Document> {
    Document::read(&mut Reader::new(text, "draft").ok()?).ok()
}

#[test]
fn files_survive_editing_saving_drafts_and_undo() {
    let mut playable = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let file = random_file(rng);
        let mut editing = Editing::new(Document::parse(&file).unwrap());
        assert_eq!(editing.document().to_bytes(), file, "seed {seed}");
        for _ in 0..rng.usize(..30) {
            random_edit(&mut editing, rng);
        }

        let document = editing.document();
        let saved = editing.document().to_bytes();
        assert_eq!(comments(&saved), comments(&file), "seed {seed}");
        assert_eq!(restored(&stored(document)).unwrap().to_bytes(), saved, "seed {seed}");
        assert_eq!(
            Document::parse(&saved).is_ok(),
            document.blank_piece().is_none(),
            "seed {seed}"
        );
        if let Ok(again) = Document::parse(&saved) {
            assert!(
                again.bitmaps().eq(document.bitmaps()) && again.to_bytes() == saved,
                "seed {seed}"
            );
            playable += 1;
        }
        for _ in 0..30 {
            editing.undo();
        }
        assert_eq!(
            (editing.version(), editing.document().to_bytes()),
            (0, file),
            "seed {seed}"
        );
        for _ in 0..30 {
            editing.redo();
        }
        assert_eq!(editing.document().to_bytes(), saved, "seed {seed}");
    }
    assert!(playable > 200);
}

#[test]
fn damaged_files_and_drafts_are_refused_or_kept_whole() {
    let rounds = crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 2000);
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let file = random_file(rng);
        let draft = stored(&Document::parse(&file).unwrap()).into_bytes();
        let [file, draft] = [file, draft].map(|mut bytes| {
            let at = rng.usize(..bytes.len());
            let end = bytes.len().min(at + rng.usize(..3));
            let noise = ["", "\r", "\n", " ", "%", "#", "=", "/", "0", "\u{feff}", "ž"][rng.usize(..11)];
            bytes.splice(at..end, noise.bytes());
            bytes
        });
        if let Ok(document) = Document::parse(&file) {
            let again = Document::parse(&document.to_bytes()).unwrap();
            assert!(again.bitmaps().eq(document.bitmaps()), "seed {seed}");
        }
        if let Some(document) = restored(&String::from_utf8_lossy(&draft)) {
            let mut editing = Editing::new(document);
            random_edit(&mut editing, rng);
            assert!(restored(&stored(editing.document())).is_some(), "seed {seed}");
        }
    }
}

fn edited(file: &str, edit: fn(&mut Editing)) -> String {
    let mut editing = Editing::new(Document::parse(file.as_bytes()).unwrap());
    edit(&mut editing);
    String::from_utf8(editing.document().to_bytes()).unwrap()
}

#[test]
fn comments_keep_their_places() {
    let pieces = "% set\n2\n% dot\n1 1\n#\n% bar\n2 1\n##\n% end\n";
    assert_eq!(
        edited(pieces, |set| set.reorder(true)),
        "% set\n2\n% bar\n2 1\n##\n% dot\n1 1\n#\n% end\n"
    );
    assert_eq!(
        edited(pieces, Editing::remove),
        "% set\n1\n% dot\n% bar\n2 1\n##\n% end\n"
    );
    let map = "% a\n% size 4 4\n% b\n....\n....\n....\n#..#\n";
    assert_eq!(
        edited(map, |map| map.resize(1, 1)),
        "% a\n% size 5 5\n% b\n.....\n.....\n.....\n.....\n#..#.\n"
    );
    assert_eq!(
        edited(map, |map| map.slide(1, 1)),
        "% a\n% size 4 4\n% b\n##..\n....\n....\n....\n"
    );
}

#[test]
fn a_set_and_its_history_are_bounded() {
    let mut editing = Editing::new(Document::blank(Kind::Pieces));
    for _ in 0..5000 {
        editing.add(true);
    }
    assert_eq!(editing.count(), piece::MAX_PIECES);
    for _ in 0..5000 {
        editing.undo();
    }
    assert!((UNDO_STEPS..=UNDO_STEPS + 1).contains(&(piece::MAX_PIECES - editing.count())));
}

#[test]
fn stars_go_by_the_fewest_pieces_even_of_a_game_too_slow_for_the_table() {
    use kostky::blocks::high_scores::{Entry, HighScores, Table};
    let mut scores = HighScores::default();
    assert_eq!(campaign::earned_stars(0, &scores), 0);
    let mut stars_after = |ticks: u32, pieces: u32| {
        let entry = Entry {
            score: 1,
            lines: 4,
            ticks,
            pieces: Some(pieces),
            replay: format!("r{ticks}.txt"),
            name: String::new(),
        };
        scores.enter(Table {
            entries: vec![entry],
            ..Table::empty(&campaign::setup(0, 0))
        });
        scores = HighScores::parse(&scores.to_text()).unwrap();
        campaign::earned_stars(0, &scores)
    };
    for ticks in 100..110 {
        assert_eq!(stars_after(ticks, 25), 1);
    }
    assert_eq!(
        [stars_after(900, 24), stars_after(901, 12), stars_after(50, 40)],
        [2, 3, 3]
    );
}
