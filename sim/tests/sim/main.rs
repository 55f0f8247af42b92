//! Tests of the simulator through its public interface.

mod lanes;
