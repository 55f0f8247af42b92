//! End-to-end tests of the editor's window, driven by mouse and keys with no display.

mod building;
mod files;
mod habits;
mod monkey;
mod running;
mod window;
