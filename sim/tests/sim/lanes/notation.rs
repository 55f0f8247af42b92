//! Cross-sections, groups, arrows and names as text.

use quayside_sim::lanes::{Arrows, CrossSection, Group, Hand, LaneRef};

use super::junction;

fn section(text: &str) -> CrossSection {
    text.parse().unwrap()
}

/// A letter a cell: Standard, Express, displaced Inner and Outer.
#[track_caller]
fn check_groups(text: &str, hand: Hand, expected: &str) {
    let letter = |group: &Option<Group>| group.map_or('|', |group| ['S', 'E', 'I', 'O'][group as usize]);
    assert_eq!(section(text).groups(hand).iter().map(letter).collect::<String>(), expected, "{text}");
}

#[test]
fn lanes_fall_into_groups() {
    for (text, groups) in [
        ("BB|FF", "SS|SS"),
        ("FF|BB", "SS|SS"),
        ("B|BB|FF|F", "S|EE|EE|S"),
        ("B[FFBB]FFF", "SIIIISSS"),
        ("FBBFFB", "OSSSSO"),
        ("BB[ff|bb]FF", "SSII|IISS"),
        ("BFBF", "SIIS"),
        ("F|F|FF", "E|E|SS"),
        ("|FF|", "|SS|"),
        ("|F|FBF", "|O|OSS"),
        ("FBFBF|F", "OSIIE|S"),
    ] {
        check_groups(text, Hand::Right, groups);
    }
}

#[test]
fn left_hand_groups_start_from_the_left_kerb() {
    check_groups("F|FF|BB|B", Hand::Left, "S|EE|EE|S");
    check_groups("FFBF", Hand::Left, "SSSO");
}

#[test]
fn a_cross_section_has_one_spelling() {
    for (text, canonical) in [
        (" B [F][F] [BB] F ", "B[FFBB]F"),
        ("BB[ff]|[bb]FF", "BB[ff|bb]FF"),
        ("B[|F|]F[]", "B|[F]|F"),
        (" highway: FF", "highway:FF"),
    ] {
        assert_eq!(section(text).to_string(), canonical);
        assert_eq!(section(canonical), section(text));
    }
    assert_eq!([CrossSection::two_way(), CrossSection::one_way()], [section("BF"), section("F")]);
}

#[test]
fn a_bad_cross_section_is_refused_with_the_place_and_cause() {
    for (text, message) in [
        ("BB xF", "unexpected 'x' at position 4"),
        ("highway:Fé", "unexpected 'é' at position 10"),
        ("B[F[B]]", "the [ at position 4 is inside"),
        ("B[FF", "the [ at position 2 is never closed"),
        ("BF]", "the ] at position 3 has no ["),
        ("", "at least one lane"),
        ("highway:||", "at least one lane"),
        (&"F".repeat(33), "at most 32 cells wide, and this one has 33"),
    ] {
        let error = text.parse::<CrossSection>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    assert_eq!(section(&"F".repeat(32)).width(), 32);
}

#[test]
fn a_cross_section_turns_round_and_mirrors() {
    assert_eq!(section("highway:B|[f]F").reversed(), section("highway:B[b]|F"));
    assert_eq!(section("highway:B|[f]F").mirrored(), section("highway:F[f]|B"));
}

#[test]
fn arrows_are_read_in_any_order_and_written_from_the_left() {
    assert_eq!("rl".parse::<Arrows>().unwrap().to_string(), "LR");
    assert_eq!("-".parse(), Ok(Arrows::NONE));
    assert!("".parse::<Arrows>().is_err());
    assert!("LU".parse::<Arrows>().unwrap_err().to_string().starts_with("'U' is no arrow"));
}

#[test]
fn cross_sections_and_arrows_are_stored_as_strings() {
    let text = r#"["B|[f]F",["LS","-"],"left"]"#;
    let stored: (CrossSection, Vec<Arrows>, Hand) = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&stored).unwrap(), text);
    assert!(serde_json::from_str::<CrossSection>(r#""BX""#).unwrap_err().to_string().contains("position 2"));
}

#[test]
fn lanes_are_named_by_side_arm_and_number_without_medians() {
    let junction = junction("south: BF; north: BF; south: B||FF");
    let lane = LaneRef { arm: 2, cell: 4 };
    assert_eq!(junction.lane_name(lane), "south2.3");
    assert_eq!(junction.find_lane("South2.3"), Ok(lane));
    for (name, message) in [
        ("west.1", "the arms are south, north, south2"),
        ("south.0", "count from 1 to 2"),
        ("south2.4", "count from 1 to 3"),
        ("south", "as in south.3"),
    ] {
        let error = junction.find_lane(name).unwrap_err().to_string();
        assert!(error.contains(message), "{name}: {error}");
    }
}

#[test]
fn settings_that_do_not_fit_are_named() {
    let error = |text| junction(text).validate().unwrap_err().to_string();
    assert_eq!(error("south: BFF L; north: BF"), "south needs one set of arrows for each entering lane: 2, not 1");
    assert!(error("all: BF; south.1>north.1").starts_with("a link cannot start at south.1"));
    assert!(error("all: BF; south.2>north.2").starts_with("a link cannot end at north.2"));
}
