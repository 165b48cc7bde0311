//! Piece files and map files.

use super::*;
use kostky::blocks::format::{map_text, parse_map, parse_pieces, pieces_text};
use kostky::text::ParseError;

const PIECES: &str = "% Two pieces.\n2\n\n3 2\n.#.\n###\n\n1 1\n#\n";
const MAP: &str = "% size 4 4\n....\n....\n#..#\n##.#\n";

#[track_caller]
fn assert_refused<T>(result: Result<T, ParseError>, place: (usize, usize), cause: &str) {
    let error = result.err().expect("it loaded");
    assert!(
        (error.line, error.column) == place && error.cause.to_string().contains(cause),
        "{}:{}: {}",
        error.line,
        error.column,
        error.cause
    );
}

fn as_people_save_it(clean: &str) -> Vec<String> {
    let in_windows_1250 = String::from_utf8_lossy(b"% D\xedlky \x9e\x9a\n");
    vec![
        clean.replace('\n', "\r\n"),
        clean.replacen('\n', "\r\n", 3),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n"),
        format!("\u{feff}{clean}"),
        format!("{in_windows_1250}\n \n{clean}\n%\n\n"),
        clean.trim_end().into(),
        clean.replace("\n\n", "\n"),
        clean
            .replace("3 2", " 3\t 2")
            .replace("\n2\n", "\n\t2\n")
            .replace("size 4", " size\t4 "),
    ]
}

#[test]
fn a_file_as_people_save_it_loads_like_the_clean_one() {
    for text in as_people_save_it(PIECES).iter() {
        assert_eq!(pieces_text(&parse_pieces(text).unwrap()), PIECES[14..]);
    }
    for text in as_people_save_it(MAP).iter() {
        assert_eq!(map_text(&parse_map(text).unwrap()), MAP);
    }
}

#[test]
fn a_bad_piece_file_is_refused_with_its_place_and_cause() {
    let table = [
        ("", (1, 1), "number of pieces is missing"),
        (" % note\n1\n1 1\n#", (1, 2), "indented"),
        ("1\n1 2\n#\n% note\n#", (4, 1), "comment inside"),
        ("1\n1 2\n#\n\n#", (4, 1), "blank line inside"),
        ("1\n1 1\n\n#", (3, 1), "blank line inside"),
        ("1\n3 1\n#x#", (3, 2), "'x'"),
        ("1\n3 1\n ###", (3, 1), "a space"),
        ("1\n3 1\n#ž#", (3, 2), "'ž'"),
        ("1\n3 1\n#\u{fffd}#", (3, 2), "UTF-8"),
        ("1\0\n\0", (1, 2), "UTF-8"),
        ("1\n3 1\n##", (3, 3), "length is 2"),
        ("1\n3 1\n####", (3, 4), "length is 4"),
        ("1\n1 1\n#\n#", (4, 1), "more rows"),
        ("1\n1 2\n#", (3, 1), "too few rows"),
        ("2\n1 2\n#\n\n1 1\n#", (4, 1), "too few rows"),
        ("2\n1 2\n#\n1 1\n#", (4, 1), "too few rows"),
        ("1\n1 1\n#\n1 1\n#", (4, 1), "more pieces"),
        ("% note\n2\n1 1\n#", (2, 1), "fewer pieces"),
        ("0", (1, 1), "zero"),
        ("1\n1 0", (2, 3), "zero"),
        ("-1", (1, 1), "'-'"),
        ("1\n3x2", (2, 2), "'x'"),
        ("1\n3", (2, 1), "width and height"),
        ("1\n2 1\n..", (2, 1), "no cell"),
        ("4097", (1, 1), "4096"),
        ("99999999999999999999999", (1, 1), "4096"),
        ("1\n17 1", (2, 1), "16"),
        (MAP, (2, 1), "looks like a map"),
    ];
    for (text, place, cause) in table {
        assert_refused(parse_pieces(text), place, cause);
    }
}

#[test]
fn a_bad_map_is_refused_with_its_place_and_cause() {
    let rows = |count| "................\n".repeat(count);
    let table = [
        ("% empty".into(), (1, 1), "no map"),
        (PIECES.into(), (2, 1), "piece file"),
        (format!("16 20\n{}", rows(20)), (1, 1), "no size line"),
        (rows(19), (19, 1), "too few rows"),
        (rows(21), (21, 1), "more rows"),
        (rows(5000), (21, 1), "more rows"),
        (format!("{}\n{}", rows(10), rows(10)), (11, 1), "blank line inside"),
        (format!("{}%\n{}", rows(10), rows(10)), (11, 1), "comment inside"),
        (format!("{} %", rows(20)), (21, 2), "indented"),
        (format!("{}.\n{}", rows(3), rows(16)), (4, 2), "length is 1"),
        (format!(".{}", rows(20)), (1, 17), "length is 17"),
        (format!("{}O", rows(19)), (20, 1), "'O'"),
        (MAP[11..].into(), (1, 5), "% size 4 4"),
        (MAP.replace("4 4", "4 5"), (5, 1), "too few rows"),
        (MAP.replace("4 4", "5 4"), (2, 5), "width is 5"),
        ("% size 3 4\n...\n...\n...\n...".into(), (1, 1), "4 to 16"),
        (format!("% size 16 41\n{}", rows(41)), (1, 1), "4 to 40"),
    ];
    for (text, place, cause) in table {
        assert_refused(parse_map(&text), place, cause);
    }
    assert_eq!(
        parse_map(&format!("% size 99 2\n{}", rows(20))),
        Ok(Bitmap::empty(16, 20))
    );
}

#[test]
fn any_pieces_and_map_survive_their_plainest_form() {
    let mut rng = Rng::with_seed(2);
    for setup in (0..300).map(|_| random_setup(&mut rng)) {
        assert_eq!(parse_pieces(&pieces_text(&setup.pieces)), Ok(setup.pieces));
        assert_eq!(
            setup.map.as_ref().map(|map| parse_map(&map_text(map)).unwrap()),
            setup.map
        );
    }
    let largest = piece_set((0..4096).map(|_| random_bitmap(&mut rng, 16, 16)).collect());
    assert_eq!(parse_pieces(&pieces_text(&largest)), Ok(largest));
}

#[test]
fn a_damaged_file_is_refused_or_read_cell_for_cell() {
    let cells = |text: &str| {
        let lines = kostky::text::numbered_lines(text).filter(|line| !line.1.starts_with('%'));
        lines.flat_map(|line| line.1.matches(['#', '.'])).collect::<String>()
    };
    for_each_mutation(PIECES, |text| {
        assert!(
            parse_pieces(text)
                .ok()
                .is_none_or(|read| cells(&pieces_text(&read)) == cells(text))
        )
    });
    for_each_mutation(MAP, |text| {
        assert!(
            parse_map(text)
                .ok()
                .is_none_or(|read| cells(&map_text(&read)) == cells(text))
        )
    });
}

#[test]
fn a_piece_that_cannot_enter_is_reported_before_play() {
    let cause = |piece, bottom: &[&str]| setup(RuleSet::Classic, piece, bottom).check().unwrap_err().to_string();
    assert_eq!(cause("###########", &[]), "piece 1 (11x1) cannot enter the 10x20 well");
    assert_eq!(
        cause(O, &["....#....."; 19]),
        "the map leaves no room for piece 1 to enter"
    );
}
