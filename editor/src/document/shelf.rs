//! The user's own blueprints: a folder of levels, each named after its file.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quayside_sim::level::Level;

use crate::files;

const ENDING: &str = ".port.json";

pub struct Shelf {
    folder: PathBuf,
    names: Vec<String>,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Shelf {
        let files = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(ENDING)?.to_owned())).collect();
        names.sort();
        Shelf { folder, names }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn read(&self, name: &str) -> Result<Level> {
        Ok(files::read_level(&self.path(name))?)
    }

    /// Says why a new blueprint can't have this name, if it can't.
    pub fn check_name(&self, name: &str) -> Result<()> {
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        ensure!((1..=40).contains(&name.chars().count()), "A name has 1 to 40 characters.");
        ensure!(name.chars().all(is_plain), "A name is made of letters, digits, spaces, - and _.");
        ensure!(!self.path(name).exists(), "You already have a blueprint of that name.");
        Ok(())
    }

    pub fn keep(&mut self, name: &str, level_text: &str) -> Result<()> {
        self.check_name(name)?;
        std::fs::create_dir_all(&self.folder).with_context(|| format!("{} can't be made", self.folder.display()))?;
        files::save(&self.path(name), level_text)?;
        *self = Shelf::new(self.folder.clone());
        Ok(())
    }

    pub fn forget(&mut self, name: &str) -> Result<()> {
        std::fs::remove_file(self.path(name)).with_context(|| format!("the blueprint {name} can't be deleted"))?;
        self.names.retain(|other| other != name);
        Ok(())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{ENDING}"))
    }
}
