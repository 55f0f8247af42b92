//! Levels as text.

use quayside_sim::level::{Level, TextError};
use quayside_sim::templates::Template;

const LEVEL: &str = r#"{
  "format": 1,
  "settings": {"drive_on":"right"},
  "objects": {
    "Kai 港": {"kind":"dock","length":60,"side":"left","at":[0,-40],"heading":"east"},
    "main street": {"kind":"road","shape":{"straight":20},"lanes":"BF","speed":25,"at":[0,0],"heading":"east"}
  },
  "timetable": {
  },
  "traffic": {
    "trips": {"load":{"fleet":5}}
  }
}
"#;

fn error_after(replaced: &str, by: &str) -> TextError {
    assert!(LEVEL.contains(replaced));
    Level::from_text(&LEVEL.replacen(replaced, by, 1)).unwrap_err()
}

#[test]
fn loading_and_saving_gives_the_same_bytes() {
    assert_eq!(Level::from_text(LEVEL).unwrap().to_text(), LEVEL);
    for template in Template::ALL {
        let text = template.build(Default::default()).unwrap().to_text();
        assert_eq!(Level::from_text(&text).unwrap().to_text(), text, "{template}");
    }
}

#[test]
fn another_tools_layout_is_the_same_level() {
    let pretty = format!("\u{feff}{:#}", LEVEL.parse::<serde_json::Value>().unwrap()).replace('\n', "\r\n");
    assert_eq!(Level::from_text(&pretty).unwrap().to_text(), LEVEL);
}

#[test]
fn whole_numbers_may_have_decimals_of_zero() {
    let level = LEVEL.replace("main street", r#"\"1.0\\"#);
    let decimal = level.replace(": 1,", ": 1.0,").replace("[0,0]", "[0.00,0.0]").replace(":5}", ":5.0}");
    assert_eq!(Level::from_text(&decimal).unwrap().to_text(), level);
    assert!(Level::from_text(&level.replace(":5}", ":5.01}")).is_err());
}

#[test]
fn a_misspelt_word_is_pointed_at_with_the_right_one() {
    for (right, wrong) in
        [("side", "sied"), ("heading", "headng"), ("kind", "Kind"), ("dock", "dok"), ("objects", "object")]
    {
        let error = error_after(&format!("\"{right}\""), &format!("\"{wrong}\""));
        assert!(error.cause.ends_with(&format!("did you mean `{right}`?")), "{error}");
        let line = LEVEL.lines().nth(error.line - 1).unwrap();
        assert!(line.chars().skip(error.column).collect::<String>().starts_with(right), "{error}");
    }
}

#[test]
fn a_name_used_twice_is_refused_with_both_lines() {
    let error = error_after("main street", "Kai 港");
    assert_eq!(error.to_string(), "line 6, column 5: the name \"Kai 港\" is already used on line 5");
}

#[test]
fn a_newer_format_says_so_before_anything_else() {
    assert!(error_after("\"format\": 1,", "\"tides\": [], \"format\": 2,").cause.contains("newer Quayside"));
}

#[test]
fn values_past_the_limits_are_refused_by_name() {
    for (from, to) in [
        ("\"speed\":25", "\"speed\":0"),
        ("[0,0]", "[2147483647,0]"),
        ("{\"straight\":20}", "{\"straight\":-1}"),
        ("{\"straight\":20}", "{\"arc\":{\"turn\":\"left\",\"radius\":1}}"),
        ("{\"straight\":20}", "{\"s_bend\":{\"length\":2,\"shift\":2}}"),
        ("{\"straight\":20}", "{\"s_bend\":{\"length\":9,\"shift\":-2147483648}}"),
    ] {
        let error = error_after(from, to);
        assert!(error.line == 6 && error.cause.starts_with("in \"main street\": "), "{error}");
    }
}

#[test]
fn a_wrong_value_is_pointed_at_in_any_layout() {
    let spread = LEVEL.replace(",\"", ",\n\"");
    for (wrong, pointed_at, cause) in [
        ("\"speed\":0", "\"speed\"", "`speed` must be from 1 to 130, not 0"),
        ("\"speed\":\"fast\"", "\"fast\"", "expected a whole number from 0, of up to nine digits"),
        ("\"speed\":2.5", "2.5", "expected a whole number from 0, of up to nine digits"),
    ] {
        let text = spread.replace("\"speed\":25", wrong);
        let error = Level::from_text(&text).unwrap_err();
        let line = text.lines().nth(error.line - 1).unwrap();
        assert!(line[error.column - 1..].starts_with(pointed_at) && error.cause.ends_with(cause), "{error}");
    }
}

#[test]
fn text_cut_anywhere_is_an_error() {
    for (cut, _) in LEVEL.trim_end().char_indices() {
        assert!(Level::from_text(&LEVEL[..cut]).is_err());
    }
}
