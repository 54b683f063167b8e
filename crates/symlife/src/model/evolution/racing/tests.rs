use super::rounds::Rounds;
use crate::model::random::Stream;

/// The half-points of each game against each opponent: so many wins, then so many ties, and losses for the rest.
fn made_up(opponents: usize, trials: usize, wins: usize, ties: usize) -> Vec<Vec<u16>> {
    let games =
        Vec::from_iter((0..opponents * trials).map(|game| u16::from(game < wins) + u16::from(game < wins + ties)));
    games.chunks(trials).map(Vec::from).collect()
}

/// The games after which a child of these scores is dismissed, if it is. `goal` is told each opponent's unplayed games.
fn dismissal(scores: &[Vec<u16>], goal: impl Fn(&[u16]) -> u32, risk: f64, order: Stream) -> Option<u32> {
    let mut rounds = Rounds::new(scores.iter().map(|contest| contest.len() as u16).collect(), order, risk);
    while !rounds.is_over() {
        let goal = goal(&rounds.unplayed);
        if rounds.wager.is_won(goal) {
            return Some(rounds.wager.played());
        }
        // As with parents, it has to meet two opponents. These are among those that it loses to.
        rounds.choose(|opponent| scores.len() > 2 && opponent >= scores.len() - 2);
        rounds.draw(goal);
        let results = Vec::from_iter(rounds.present.iter().map(|game| scores[game.opponent][usize::from(game.trial)]));
        rounds.close(results.into_iter(), goal);
    }
    None
}

#[test]
fn wrong_dismissals_stay_within_the_risk() {
    const CHILDREN: u64 = 2000;
    // Each child ties with the weakest of the others, which is as near to being last as it can be without it.
    for (case, (opponents, trials, wins, ties, risk)) in
        (0..).zip([(199, 2, 179, 0, 0.1), (199, 2, 179, 0, 0.02), (199, 2, 140, 78, 0.1), (1, 300, 210, 0, 0.1)])
    {
        let scores = made_up(opponents, trials, wins, ties);
        // Its total comes to light as the child meets it.
        let goal = |unplayed: &[u16]| (2 * wins + ties) as u32 - u32::from(unplayed[unplayed.len() / 2].min(2));
        let orders = (0..CHILDREN).map(|child| Stream::from_seed(case).at(child));
        let wrong = orders.filter_map(|order| dismissal(&scores, goal, risk, order)).count();
        let share = wrong as f64 / CHILDREN as f64;
        assert!(wrong > 0 && share <= risk, "case {case}: {share} of the children were dismissed");
    }
}

#[test]
fn the_weaker_a_child_the_sooner_it_is_dismissed() {
    let mean_games = |wins| {
        let scores = made_up(199, 2, wins, 0);
        let games = |child| dismissal(&scores, |_| 358, super::RISK, Stream::from_seed(1).at(child)).unwrap();
        (0..100).map(games).sum::<u32>() / 100
    };
    let [hopeless, weak, poor] = [0, 48, 92].map(mean_games);
    assert!(hopeless < 398 / 8 && hopeless < weak && weak < poor && poor < 398 / 3, "{hopeless}, {weak}, {poor}");
}
