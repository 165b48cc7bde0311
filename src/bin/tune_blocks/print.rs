//! Weights as the source text of `src/blocks/bot/weights.rs`.

use kostky::blocks::bot::feature::*;

/// Every feature, in order. Its entries run up to the next one.
const FEATURES: &[(&str, usize)] = &[
    ("BASE", BASE),
    ("HOLE", HOLE),
    ("HOLE_ROOF", HOLE_ROOF),
    ("HOLE_WALL", HOLE_WALL),
    ("HOLE_OPEN", HOLE_OPEN),
    ("HOLE_ROW", HOLE_ROW),
    ("HOLE_COVER", HOLE_COVER),
    ("HOLE_DIG", HOLE_DIG),
    ("HOLE_TOP", HOLE_TOP),
    ("STEP", STEP),
    ("EDGE", EDGE),
    ("CLIFF", CLIFF),
    ("PIT", PIT),
    ("PITS", PITS),
    ("FLATS", FLATS),
    ("SEATS", SEATS),
    ("HEIGHT", HEIGHT),
    ("FLOOR", FLOOR),
    ("HEADROOM", HEADROOM),
    ("PEAK", PEAK),
    ("ENTRY_HEIGHT", ENTRY_HEIGHT),
    ("ATTACK", ATTACK),
    ("CLEAR", CLEAR),
    ("READY_ROW", READY_ROW),
    ("SHAFT", SHAFT),
];

pub fn source_text(weights: &Weights) -> String {
    let mut text = String::from("by_feature(&[\n");
    for (place, &(name, start)) in FEATURES.iter().enumerate() {
        let end = FEATURES.get(place + 1).map_or(COUNT, |&(_, next)| next);
        let entries = &weights[start..end];
        if entries.iter().any(|&weight| weight != 0) {
            text += &format!("    ({name}, &{entries:?}),\n");
        }
    }
    text + "])"
}

#[test]
fn each_set_prints_as_it_stands_in_the_source() {
    use kostky::blocks::bot::weights::{STACK, SURVIVE};
    let source = include_str!("../../blocks/bot/weights.rs").replace("\r\n", "\n");
    for weights in [SURVIVE, STACK] {
        assert!(source.contains(&source_text(&weights)));
    }
}
