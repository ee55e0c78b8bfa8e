//! Prints the hash of the tests' brawl, on a Bevy without `multi_threaded`.

#[path = "../../../tests/app/brawl.rs"]
mod brawl;

fn main() {
    println!("{:016x}", brawl::run(64.0, 0).hash);
}
