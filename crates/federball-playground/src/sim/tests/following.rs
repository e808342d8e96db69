use super::*;
use crate::protocol::Track;

fn following(parts: &[&str]) -> Player {
    let mut player = Player::open(parts);
    player.playback.is_following = true;
    player
}

fn track(player: &Player) -> &Track {
    player.status.lanes[0].track.as_ref().unwrap()
}

#[test]
fn a_followed_bob_swings_as_a_cosine_and_leaves_a_trail() {
    let spring = "[[spring]]\nballs = [0, 1]\nlength = 1\nfrequency = 1\n";
    let mut player = following(&[FLOATING, BOX, &ball(1.0, 2.0), "pinned = true\n", &ball(2.3, 2.0), spring]);
    player.run(90);
    let omega = f64::from(player.world().springs().next().unwrap().1.stiffness / player.world().masses()[1]).sqrt();
    assert!(track(&player).ball == 1 && track(&player).points.len() >= 90);
    for point in &track(&player).points {
        assert!((f64::from(point.position[0]) - 2.0 - 0.3 * (omega * point.time).cos()).abs() < 3e-3, "{point:?}");
    }
    let overlay =
        |player: &mut Player| player.ask(Vec::new(), 1.0 / 60.0, f32::INFINITY).pictures[0].layers[3].lines.len();
    let with_trail = overlay(&mut player);
    player.playback.is_following = false;
    assert!(with_trail - overlay(&mut player) >= 89 * size_of::<federball_draw::Line>());
    assert!(player.status.lanes[0].track.is_none());
}

#[test]
fn a_tap_chooses_the_ball_and_a_new_future_replaces_the_old_track() {
    let mut player = following(&[FLOATING, BOX, &ball(1.0, 2.0), &ball(3.0, 2.0)]);
    player.tap(Tool::Grab, [1.0, 2.0]);
    player.run(60);
    assert!(track(&player).ball == 0 && track(&player).points.iter().all(|point| point.position[0] < 1.1));
    player.command(Command::Seek(0.5));
    player.run(10);
    let times = Vec::from_iter(track(&player).points.iter().map(|point| point.time));
    assert!(times.is_sorted() && times.last() == Some(&player.world().time()), "{times:?}");
}
