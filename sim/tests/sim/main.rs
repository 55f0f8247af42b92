//! Tests of the simulator through its public interface.

mod edit;
mod lanes;
mod level_text;
mod port;
mod replay;
mod roads;

/// The size of a test: quick, unless an environment variable asks for more.
#[expect(clippy::disallowed_methods, reason = "it only sizes a test")]
fn setting(variable: &str, quick: u64) -> u64 {
    std::env::var(variable).map_or(quick, |value| value.parse().unwrap())
}
