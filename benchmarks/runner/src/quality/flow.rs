//! Beads in a drum and in a hopper, judged while they flow.

use bench_protocol::{FRAME, Fixture, Scene, State};

use super::geometry::pair_overlap;
use super::{Agreement, MOST_OVERLAP, Quality};

const MOST_SLOPE_ERROR: f64 = 2.0;
const MOST_FLOW_ERROR: f64 = 0.03;
/// The shares of the beads left in a hopper between which its flow is steady.
const STEADY_FLOW: [f64; 2] = [0.8, 0.2];

fn mean(states: &[State], measure: impl Fn(&State) -> f64) -> f64 {
    states.iter().map(measure).sum::<f64>() / states.len() as f64
}

fn flowing(states: &[State], figure: String, agreement: Agreement) -> Quality {
    let overlap = mean(states, |state| pair_overlap(&state.balls));
    let figures = format!("overlap {:.2}%, {figure}", 100.0 * overlap);
    Quality { holds: overlap <= MOST_OVERLAP, figures, agreement: Some(agreement) }
}

pub fn drum(scene: &Scene, states: &[State]) -> Quality {
    let Some(Fixture::Drum { radius, length, .. }) = scene.fixture else { return Quality::missed("no drum") };
    let is_inside = |[x, y, z]: [f32; 3]| x.hypot(y) < radius && (0.0..length).contains(&z);
    if !states.iter().flat_map(|state| &state.balls).all(|ball| is_inside(ball.position)) {
        return Quality::missed("balls lost");
    }
    let slope = mean(states, lean);
    flowing(states, format!("slope {slope:.1}°"), Agreement { value: slope, tolerance: MOST_SLOPE_ERROR })
}

/// How far the centre of mass has risen around the axis, in degrees. A flat surface slopes by just as much.
fn lean(state: &State) -> f64 {
    let moment = |axis: usize| state.balls.iter().map(|ball| ball.radius.powi(3) * ball.position[axis]).sum::<f32>();
    moment(0).atan2(-moment(1)).to_degrees().into()
}

/// Needs a state for every frame.
pub fn hopper(scene: &Scene, states: &[State]) -> Quality {
    let above_outlet = |state: &State| state.balls.iter().filter(|ball| ball.position[1] > 0.0).count() as f64;
    let left: Vec<_> = states.iter().map(above_outlet).collect();
    let [more, fewer] = STEADY_FLOW.map(|share| share * scene.balls.len() as f64);
    let frame_with = |count: f64| {
        let frame = left.windows(2).position(|pair| pair[0] >= count && pair[1] < count)?;
        Some(frame as f64 + (left[frame] - count) / (left[frame] - left[frame + 1]))
    };
    let Some((start, end)) = frame_with(more).zip(frame_with(fewer)) else { return Quality::missed("not drained") };
    let flow = (more - fewer) / ((end - start) * f64::from(FRAME));
    let agreement = Agreement { value: flow, tolerance: MOST_FLOW_ERROR * flow };
    flowing(&states[start as usize..=end as usize], format!("{flow:.0} beads a second"), agreement)
}

#[cfg(test)]
mod tests {
    use bench_protocol::Ball;

    use super::*;

    /// A column of 100 separate beads that sinks through the outlet.
    fn drained(beads_a_frame: usize) -> Quality {
        let bead = |place: usize| Ball { position: [0.0, 1.0 + place as f32, 0.0], radius: 0.4, ..Ball::default() };
        let column = |frame: usize| (0..100usize.saturating_sub(frame * beads_a_frame)).map(bead).collect();
        let states: Vec<_> = (0..50).map(|frame| State { balls: column(frame), bodies: Vec::new() }).collect();
        hopper(&Scene { balls: column(0), ..Scene::default() }, &states)
    }

    #[test]
    fn a_hopper_must_drain_and_at_the_rate_of_the_peer() {
        assert_eq!(drained(7).to_string(), "overlap 0.00%, 420 beads a second");
        assert!(drained(7).beside(&drained(7)).holds);
        assert!(!drained(7).beside(&drained(8)).holds);
        assert!(!drained(1).holds);
    }

    #[test]
    fn a_bed_leans_by_its_centre_of_mass() {
        let balls = vec![Ball { position: [0.5, -(0.75_f32.sqrt()), 0.0], radius: 0.1, ..Ball::default() }];
        assert!((lean(&State { balls, bodies: Vec::new() }) - 30.0).abs() < 1e-3);
    }
}
