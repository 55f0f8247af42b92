//! The rules for links, one by one.

use quayside_sim::lanes::{Arrows, Fleet, LaneRef, route};

use super::{check, check_for, junction};

#[test]
fn a_plain_crossroads() {
    check("all: BBFF LS,SR", "3>west.2 3>west.1+ 3>north.2 4>north.1 4>east.1 4>east.2+");
}

#[test]
fn a_continuous_flow_intersection() {
    check("all: B[FFBB]FFF L,L,S,S,R", "2>west.5 3>west.4 6>north.5 7>north.4 8>east.1");
}

#[test]
fn a_continuous_flow_crossover() {
    check("south: BBFFF S,S,S; north: BBB[FFBB]F", "3>north.3 3>north.6* 3>north.7* 4>north.2 5>north.1");
}

#[test]
fn a_turnaround() {
    check(
        "south: FFF L,LS,SR; west: FBBFFB; north: BBB; east: BF",
        "1>west.6 2>west.3 2>west.2+ 2>north.2 2>north.3+ 3>north.1 3>east.1",
    );
}

#[test]
fn express_and_service_lanes_merge_without_crossing() {
    check("south: B|BB|FF|F S,S,S; north: BBFF", "4>north.2 5>north.2 6>north.1");
}

#[test]
fn a_fork() {
    check("south: FFFF S,S,S,S; north: B; north: BBB", "1>north2.3 2>north2.2 3>north2.1 4>north.1");
}

#[test]
fn two_arms_lead_straight_into_each_other_whatever_their_sides_and_arrows() {
    check("south: BF R; west: BBF", "2>west.1 2>west.2+");
    check("south: BF; south: BF", "2>south2.1 south2.2>south.1");
    let arrows = route(&junction("south: BF R; west: BF"), Fleet::Local).arrows;
    assert_eq!(arrows.into_values().collect::<Vec<_>>(), [Arrows::STRAIGHT; 2]);
}

#[test]
fn one_arm_is_a_turning_place() {
    check("south: BBFF", "3>south.2 4>south.1");
    check("south: FBBFFB", "1>south.6 4>south.3 5>south.2");
}

#[test]
fn other_u_turns_need_an_explicit_link() {
    check("south: F LSR; south: B; north: B", "1>north.1");
    check("south: BFF; north: BF; south.2>south.1", "2>south.1! 3>north.1");
}

#[test]
fn a_lane_with_explicit_links_has_no_others_and_their_targets_stay_available() {
    check("all: BBFF LS,SR; south.3>north.1; south.3>north.1", "3>north.1! 4>north.1 4>north.2+ 4>east.1 4>east.2+");
}

#[test]
fn settings_that_do_not_fit_are_passed_over() {
    let mut odd = junction("all: B|FF L; south.1>north.1; south.2>north.2");
    odd.explicit.push((LaneRef { arm: 9, cell: 0 }, LaneRef { arm: 0, cell: 1 }));
    odd.explicit.push((LaneRef { arm: 0, cell: 2 }, LaneRef { arm: 1, cell: 99 }));
    assert_eq!(route(&odd, Fleet::Local), route(&junction("all: B|FF"), Fleet::Local));
}

#[test]
fn groups_with_the_same_targets_are_shared_out_as_one() {
    check("south: F|F S,S; north: B; north: B", "1>north2.1 2>north.1");
}

#[test]
fn a_far_turn_enters_outer_lanes_only_on_the_next_arm_with_entering_lanes() {
    check("south: F L; west: BFB; west: BFB", "1>west2.3 1>west2.1 1>west.1");
    check("south: F L; west: BFB; west: B", "1>west2.1 1>west.3 1>west.1");
    check("south: F -; south: F L; west: BFB", "south2.1>west.1");
    check("south: F L; south: F -; west: BFB", "1>west.3 1>west.1");
}

#[test]
fn a_far_turn_keeps_to_exclusive_inner_lanes() {
    check("south: F L; west: BF[B]F; east: F", "1>west.3");
    for not_exclusive in ["B[F]BF", "BF[b]F"] {
        check(&format!("south: F L; west: {not_exclusive}; east: F"), "1>west.3 1>west.1");
    }
    check("south: F L; west: BF[B]FBF; east: F", "1>west.5 1>west.3+ 1>west.1");
}

#[test]
fn a_near_turn_avoids_exclusive_inner_lanes_and_outer_ones() {
    check("south: F R; east: BF[B]FB; west: F", "1>east.1");
    check("south: F R; east: BFBFB; west: F", "1>east.3 1>east.1");
}

#[test]
fn a_turn_takes_express_and_standard_lanes_as_one_target() {
    check("south: FF L,R; west: B|BB; east: B|BB", "1>west.3 1>west.2+ 1>west.1+ 2>east.1 2>east.2+ 2>east.3+");
}

#[test]
fn the_continuous_flow_rule_needs_exclusive_lanes_at_both_ends_and_a_far_turn() {
    check("south: B[FB]F S,S; north: B[FB]F; west: B", "2>north.3 4>north.3 4>north.1*");
    check("south: B[FB]F S,S; north: B[FB]F; west: F", "2>north.3 4>north.1");
    check("south: BF[B]F S,S; north: B[FB]F; west: B", "2>north.3 4>north.1");
    check("south: B[FB]F S,S; north: B[F]BF; west: B", "2>north.3 4>north.1");
}

#[test]
fn straight_on_a_group_keeps_its_kind() {
    check("south: FBFBF|F; north: B|BFBFB", "1>north.6 3>north.4 5>north.2 6>north.1");
}

#[test]
fn straight_on_a_group_falls_back_in_order() {
    check("south: FBF; north: BFBF", "1>north.3 3>north.1");
    check("south: FBF; north: B|B", "1>north.2 3>north.1");
    check("south: FBF; north: BB", "1>north.2 3>north.1");
    check("south: BFBF; north: B|B", "2>north.2 4>north.1");
    check("south: BFBF; north: BB", "2>north.2 4>north.1");
    check("south: FF|F; north: BBFBF", "1>north.4 2>north.2 3>north.1");
}

#[test]
fn spare_lanes_go_to_the_neediest_target_and_the_rightmost_on_a_tie() {
    check("south: FFF S,S,S; north: BB; north: BB", "1>north2.1 1>north2.2+ 2>north.2 3>north.1");
    check("south: FFF S,S,S; north: B; north: BB", "1>north2.2 2>north2.1 3>north.1");
    check("south: FF S,S; north: B; north: BBB", "1>north2.1 1>north2.2+ 1>north2.3+ 2>north.1");
}

#[test]
fn too_few_lanes_take_even_runs_of_targets_with_the_leftmost_cuts_on_a_tie() {
    check("south: FF S,S; north: B; north: B; north: B", "1>north3.1 2>north2.1 2>north.1");
    check("south: FF S,S; north: BB; north: B; north: B", "1>north3.1 1>north2.1 2>north.1 2>north.2+");
    check(
        "south: FFF S,S,S; north: B; north: B; north: B; north: B; north: B",
        "1>north5.1 2>north4.1 2>north3.1 3>north2.1 3>north.1",
    );
}

#[test]
fn too_many_lanes_merge_evenly() {
    check("south: FFFFF; north: BBB", "1>north.3 2>north.3 3>north.2 4>north.2 5>north.1");
}

#[test]
fn lanes_pair_from_the_left_only_for_a_far_turn() {
    check("south: FF L,L; west: BBB; east: F", "1>west.3 2>west.2 2>west.1+");
    check("south: FF R,R; east: BBB; west: F", "2>east.1 1>east.2 1>east.3+");
}

#[test]
fn repair_starts_where_the_nearest_straight_link_does() {
    check("south: FF; north: B|B", "1>north.1 2>north.1 1>north.2*");
    check("south: F -; south: F S; north: B|B", "south2.1>north.1 south2.1>north.2*");
    check("south: F S; south: F S; north: B|B", "1>north.1 south2.1>north.1 1>north.2*");
}

#[test]
fn repair_counts_medians_and_takes_the_left_on_a_tie() {
    check("south: FBF; north: BFBFB", "1>north.5 3>north.1 1>north.3*");
    check("south: FBF; north: BFB|FB", "1>north.5 3>north.1 3>north.3*");
    check("south: FFBF; north: BFBFB", "1>north.5 2>north.5 4>north.1 2>north.3*");
}

#[test]
fn repair_needs_an_unreached_group_and_a_straight_link() {
    check("south: FF; north: B|BB; south.1>north.3", "1>north.3! 2>north.1");
    check("south: F S; north: B|B; west: F L", "1>north.1");
    check("south: F; north: B|B; south.1>north.1", "1>north.1!");
}

#[test]
fn three_highway_lanes_split_into_two_and_a_ramp_from_the_kerb() {
    check("south: highway:FFF; north: highway:BB; east: highway:B", "1>north.2 2>north.1 3>east.1");
    check("south: FFF; north: BB; east: B", "1>north.2 2>north.1 3>east.1");
}

#[test]
fn a_highway_exit_shares_the_kerb_lane() {
    check(
        "south: highway:FFF L,L,L; north: highway:B; north: highway:BBB",
        "1>north2.3 2>north2.2 3>north2.1 3>north.1",
    );
}

#[test]
fn an_on_ramp_feeds_the_kerb_lane() {
    let main_line = "1>north.3 2>north.2 3>north.1";
    check("south: highway:FFF; south: highway:F; north: highway:BBB", &format!("{main_line} south2.1>north.1"));
    check("south: highway:F; west: highway:FFF; east: highway:BBB", "1>east.1");
    check("south: F; west: FFF; east: BBB", "1>east.1 1>east.2+ 1>east.3+");
}

#[test]
fn highway_rules_drop_the_links_of_explicit_lanes_afterwards() {
    check("south: highway:FFF; north: highway:BB; south.1>north.1", "1>north.1! 2>north.1 3>north.1");
}

#[test]
fn highway_rules_need_one_way_highways_and_a_single_way_in_or_out() {
    check("south: highway:FF; north: highway:BBB", "1>north.3 2>north.2 2>north.1");
    let ordinary = "1>north.2 1>north.3+ 2>north.1";
    check("south: highway:FF; north: BBB", ordinary);
    check("south: highway:FF; north: highway:BBBF", ordinary);
    check("south: highway:FF S,S; north: highway:BBB; west: highway:F; east: highway:B", ordinary);
    check("south: highway:FF", "");
}

#[test]
fn left_hand_traffic_is_the_mirror_image() {
    check("all: FFBB LS,SR; left-hand", "2>east.3 2>east.4+ 2>north.3 1>north.4 1>west.4 1>west.3+");
}

#[test]
fn outside_trucks_are_routed_without_the_reserved_lanes() {
    check("south: FFf; north: bBB", "1>north.3 2>north.2 3>north.1");
    check_for(Fleet::Outside, "south: Ff; north: bBB", "1>north.2 1>north.3+");
    check_for(Fleet::Outside, "south: FF; north: bB; south.2>north.1", "1>north.2");
}

#[test]
fn outside_trucks_keep_the_groups_and_miss_those_left_empty() {
    check_for(Fleet::Outside, "south: FF; north: BfB", "1>north.1 2>north.1 1>north.3*");
    check_for(Fleet::Outside, "south: F|F; north: BB|b", "1>north.2 2>north.1");
    check_for(Fleet::Outside, "south: F L; west: BF[Bb]F; east: F", "1>west.3 1>west.1");
}

#[test]
fn outside_trucks_turn_near_though_the_kerb_lane_is_reserved() {
    check_for(Fleet::Outside, "south: BFFf; west north east: BF", "2>west.1 2>north.1 3>north.1 3>east.1");
}

#[test]
fn stranded_lanes_and_crossing_links_are_problems() {
    let junction = junction("south: FFF S,L,R; west: B; north: BF -; north: B");
    let problems = route(&junction, Fleet::Local).problems;
    assert_eq!(
        problems.iter().map(|problem| problem.describe(&junction)).collect::<Vec<_>>(),
        [
            "south.3 has no way out",
            "north.2 has no way out",
            "south.1 to north.1 crosses south.2 to west.1",
            "south.1 to north2.1 crosses south.2 to west.1",
        ]
    );
    let unreached = super::junction("south: F L; west: B; north: B");
    assert_eq!(route(&unreached, Fleet::Local).problems[0].describe(&unreached), "north.1 has no way in");
}
