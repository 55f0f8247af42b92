//! The detectors fire: these worlds are broken on purpose, by granting what the rules refuse.

use super::*;
use crate::level::Level;
use crate::observe::Journal;
use crate::templates::{Options, Template};
use crate::traffic::{Scope, Traffic};

/// Runs a template, and after each tick grants every request that `overrule` picks by its obstacle.
fn run_lawless(template: &str, size: Option<u32>, overrule: impl Fn(Obstacle) -> bool) -> (Traffic, Network, Tick) {
    let level: Level = template.parse::<Template>().unwrap().build(Options { size, trucks: Some(200) }).unwrap();
    let (network, mut journal) = (Network::new(&level), Journal::default());
    let scope = &mut Scope { now: Tick::ZERO, level: &level, network: &network, journal: &mut journal };
    let mut traffic = Traffic::new(scope, 1);
    while scope.now < Tick::minutes(20) {
        traffic.step(scope);
        scope.now += Tick(1);
        let trucks = &mut traffic.trucks;
        let asking: Vec<_> =
            trucks.trips.iter().filter(|(_, trip)| trip.refused_since.is_some()).map(|(id, _)| id).collect();
        for id in asking {
            if trucks.obstacle(&network, scope.now, id).is_some_and(&overrule) {
                match trucks.trips[id].stage {
                    Stage::Waiting => trucks.depart(scope, id),
                    _ => trucks.grant(scope, id),
                }
                trucks.wake(id, short(scope.now));
            }
        }
    }
    let now = scope.now;
    (traffic, network, now)
}

#[test]
fn a_ring_filled_against_rule_3_is_reported_as_a_deadlock_with_its_members() {
    let (traffic, network, now) = run_lawless("loop", Some(13), |obstacle| matches!(obstacle, Obstacle::Cycle(_)));
    assert_eq!(traffic.audit(&network, now).unwrap_err().rule, "no cycle of full lanes");
    let deadlock = traffic.deadlock(&network, now).expect("the ring is stuck");
    let [a, b] = deadlock.members[..] else { panic!("the front trucks of the two lanes wait for each other") };
    assert_eq!(deadlock.to_string(), format!("deadlock at 20m: {a} waits for {b} waits for {a}"));
}

#[test]
fn the_same_ring_is_not_stuck_under_the_rules() {
    let (traffic, network, now) = run_lawless("loop", Some(13), |_| false);
    assert_eq!((traffic.audit(&network, now), traffic.deadlock(&network, now)), (Ok(()), None));
}

#[test]
fn the_audit_sees_two_trucks_on_one_conflict() {
    let (mut traffic, network, now) = run_lawless("grid", Some(3), |_| false);
    let (level, mut journal) = (Level::default(), Journal::default());
    let trucks = &mut traffic.trucks;
    let is_crossed = |&id: &TruckId| matches!(trucks.obstacle(&network, now, id), Some(Obstacle::Conflict(_)));
    let id = trucks.on_map().filter(|&id| trucks.trips[id].refused_since.is_some()).find(is_crossed).unwrap();
    trucks.grant(&mut Scope { now, level: &level, network: &network, journal: &mut journal }, id);
    trucks.wake(id, short(now));
    assert_eq!(traffic.audit(&network, now).unwrap_err().rule, "vehicles never share a conflict");
}
