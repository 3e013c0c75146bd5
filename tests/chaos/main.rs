//! Kills and damages at random across launches, `unpack`, `train`, `deploy` and `reload`, adds agents,
//! and copies and moves trained folders. Whatever was not killed must work, and give the answer of the versions that it was asked to run.
//!
//! The seed fixes what is done. Where a kill lands also depends on the machine.

#[expect(unused, reason = "the other tests use the rest")]
#[path = "../faults/fixtures.rs"]
mod fixtures;
mod project;
#[expect(unused, reason = "the other tests use the rest")]
#[path = "../support/mod.rs"]
mod support;
mod world;

use std::env;

use world::World;

fn setting(variable: &str, default: u64) -> u64 {
    env::var(variable).map_or(default, |text| text.parse().unwrap())
}

#[test]
fn no_fault_gives_a_wrong_answer_or_a_hang() {
    let mut world = World::new(setting("PANDORA_CHAOS_SEED", 1));
    let actions = [
        World::launch,
        World::launch,
        World::unpack,
        World::train,
        World::deploy,
        World::reload,
        World::carry_folder,
    ];
    for round in 0..setting("PANDORA_CHAOS_ROUNDS", 150) {
        println!("round {round}");
        for _ in 0..world.rng.usize(..5) {
            world.damage();
        }
        if world.rng.usize(..15) == 0 {
            world.sandbox.pandora("cache prune").ok();
        }
        actions[world.rng.usize(..actions.len())](&mut world);
        world.ask_host();
    }
    support::jdks::say(&format!("{:?}", world.tally));
    assert!(world.tally["kills"] > 0 && world.tally["damaged files"] > 0);
}
