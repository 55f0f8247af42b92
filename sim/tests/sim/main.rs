//! Tests of the simulator through its public interface.

mod lanes;
mod level_text;
