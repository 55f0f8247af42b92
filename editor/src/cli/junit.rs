//! A suite's results as JUnit XML, which CI services show as tests.

use std::io;

use quayside_sim::replay::Verdict;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::suite::Judged;

pub fn xml(results: &[Judged]) -> io::Result<Vec<u8>> {
    let tally = |element| results.iter().filter(|judged| fault(judged) == Some(element)).count().to_string();
    let time = format!("{:.3}", results.iter().map(|judged| judged.took.as_secs_f64()).sum::<f64>());
    let (tests, failures, errors) = (results.len().to_string(), tally("failure"), tally("error"));
    let totals =
        [("name", "replays"), ("tests", &tests), ("failures", &failures), ("errors", &errors), ("time", &time)];
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.create_element("testsuites").with_attributes(totals).write_inner_content(|writer| {
        let suite = writer.create_element("testsuite").with_attributes(totals);
        suite.write_inner_content(|writer| results.iter().try_for_each(|judged| write_case(writer, judged))).map(drop)
    })?;
    Ok([writer.into_inner(), vec![b'\n']].concat())
}

fn write_case(writer: &mut Writer<Vec<u8>>, judged: &Judged) -> io::Result<()> {
    let (name, time) = (legible(&judged.path.to_string_lossy()), format!("{:.3}", judged.took.as_secs_f64()));
    let case =
        writer.create_element("testcase").with_attributes([("classname", "replays"), ("name", &name), ("time", &time)]);
    let Some(element) = fault(judged) else { return case.write_empty().map(drop) };
    let text = legible(&judged.text);
    let message = format!("{}: {}", judged.verdict, text.lines().nth(1).unwrap_or_default().trim());
    let attributes = [("type", judged.verdict.name()), ("message", &message)];
    let explain = |writer: &mut Writer<_>| {
        writer.create_element(element).with_attributes(attributes).write_text_content(BytesText::new(&text)).map(drop)
    };
    case.write_inner_content(explain).map(drop)
}

fn fault(judged: &Judged) -> Option<&'static str> {
    match judged.verdict {
        Verdict::Match => None,
        Verdict::Unreadable => Some("error"),
        _ => Some("failure"),
    }
}

/// Without the characters that XML can't hold even when escaped.
fn legible(text: &str) -> String {
    let is_banned = |sign: char| (sign < ' ' && sign != '\n') || matches!(sign, '\u{fffe}' | '\u{ffff}');
    text.replace(is_banned, "\u{fffd}")
}
