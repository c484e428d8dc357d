//! Benchmarks of Periapse, alone and beside its peers.
