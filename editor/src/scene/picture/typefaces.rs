//! Finds a typeface for each part of a text: the built-in one where it can, and else one of the system's.

use std::sync::LazyLock;

use egui_system_font_provider::SystemFontProvider;
use epaint::text::{FallbackRequest, FontData, FontFamily, FontProvider};
use skrifa::{FontRef, MetadataProvider};

static SYSTEM: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);

pub(super) fn runs(text: &str) -> Vec<(FontData, String)> {
    runs_with(text, &|request: &FallbackRequest| SYSTEM.font_for(request))
}

/// Spaces and signs go with the letters before them, so that the words of a right-to-left name stay in one run.
fn runs_with(text: &str, others: &impl FontProvider) -> Vec<(FontData, String)> {
    let own = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    let mut runs: Vec<(FontData, String)> = Vec::new();
    for character in text.chars() {
        let is_own = covers(&own, character);
        let is_own_letter = is_own && character.is_alphanumeric();
        let continues = |face: &FontData| {
            if is_own_letter { face.bytes().as_ptr() == own.bytes().as_ptr() } else { covers(face, character) }
        };
        match runs.last_mut() {
            Some((face, run)) if continues(face) => run.push(character),
            _ => {
                let cluster = character.to_string();
                let request = FallbackRequest { cluster: &cluster, family: &FontFamily::Proportional };
                let other = if is_own { None } else { others.font_for(&request) };
                runs.push((other.map_or_else(|| own.clone(), |other| other.data), cluster));
            }
        }
    }
    runs
}

fn covers(face: &FontData, character: char) -> bool {
    FontRef::from_index(face.bytes(), face.index).is_ok_and(|font| font.charmap().map(character).is_some())
}

#[cfg(test)]
mod tests {
    use epaint::text::FontInsert;

    use super::*;

    #[test]
    fn only_what_the_built_in_typeface_lacks_is_set_in_another() {
        let hack = FontData::from_static(epaint_default_fonts::HACK_REGULAR);
        let others = |request: &FallbackRequest| {
            let has_it = request.cluster.chars().all(|character| covers(&hack, character));
            has_it.then(|| FontInsert::new("other", hack.clone(), Vec::new()))
        };
        let runs = runs_with("Köln ⇒ ⇐2 港", &others);
        let runs: Vec<_> = runs.iter().map(|(face, run)| (face.bytes() == hack.bytes(), run.as_str())).collect();
        assert_eq!(runs, [(false, "Köln "), (true, "⇒ ⇐"), (false, "2 "), (false, "港")]);
    }
}
