//! Makes the README's code a doctest.
#![doc = include_str!("../README.md")]
