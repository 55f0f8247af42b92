//! Tests of the simulator through its public interface.

mod edit;
mod lanes;
mod level_text;
mod port;
mod replay;
mod roads;
