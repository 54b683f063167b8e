//! The sequential test behind racing: a wager that a child's games will total less than a goal.
//!
//! Before each game, drawn at random from those that are left, the test works out the mean that they would need to
//! reach the goal. It then stakes part of its wealth on the game falling short of that mean, at fair odds. If the
//! child would in truth reach the goal, no such bet gains on average. So by Ville's inequality, the chance that a
//! wealth of `risk` ever grows to 1 is at most `risk`, however the stakes are chosen and however often anyone looks.
//!
//! It uses only +, −, × and ÷, whose results are the same on every machine.

/// The stakes start as if the child had scored this share of its points in so many games.
const PRIOR_SCORE: f64 = 0.22;
const PRIOR_GAMES: f64 = 12.0;
/// The most of its wealth that one game can cost the test.
const MOST_AT_STAKE: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wager {
    played: u32,
    left: u32,
    half_points: u32,
    wealth: f64,
}

impl Wager {
    /// A wager on so many games, which is wrongly won with a chance of at most `risk`.
    pub fn new(games: u32, risk: f64) -> Wager {
        Wager { played: 0, left: games, half_points: 0, wealth: risk }
    }

    pub fn played(&self) -> u32 {
        self.played
    }

    /// Takes a game that was chosen and not drawn, and so carries no bet.
    pub fn count(&mut self, half_points: u32) {
        (self.played, self.left) = (self.played + 1, self.left - 1);
        self.half_points += half_points;
    }

    /// Takes a game that was drawn at random. The goal may change from game to game: the bound holds for a child
    /// who would reach every one of them, provided that each was set before its game was drawn.
    pub fn bet(&mut self, half_points: u32, goal: u32) {
        let (needed, score) = (self.needed(goal), self.score());
        if self.wealth < 1.0 && score < needed && needed < 1.0 {
            // Kelly's stake, which makes the wealth grow fastest if `score` is right.
            let stake = (1.0 - score / needed).min(MOST_AT_STAKE);
            self.wealth *= 1.0 + stake * (needed - f64::from(half_points) / 2.0) / (1.0 - needed);
        }
        self.count(half_points);
    }

    /// Whether the total is below the goal, for certain or but for the risk.
    pub fn is_won(&self, goal: u32) -> bool {
        self.half_points + 2 * self.left < goal || (self.wealth >= 1.0 && self.half_points < goal)
    }

    /// The games that it would take to win if the child went on as it has, or `most` if that is fewer.
    pub fn games_to_win(mut self, goal: u32, most: u32) -> u32 {
        let (score, most, mut owed) = (self.score(), most.min(self.left), 0.5);
        for games in 0..most {
            if self.is_won(goal) {
                return games;
            }
            owed += score;
            let wins = u32::from(owed >= 1.0);
            owed -= f64::from(wins);
            self.bet(2 * wins, goal);
        }
        most
    }

    /// The mean points that the games that are left need to reach the goal.
    fn needed(&self, goal: u32) -> f64 {
        f64::from(goal.saturating_sub(self.half_points)) / f64::from(2 * self.left)
    }

    /// A guess at the child's mean points.
    fn score(&self) -> f64 {
        (f64::from(self.half_points) / 2.0 + PRIOR_SCORE * PRIOR_GAMES) / (f64::from(self.played) + PRIOR_GAMES)
    }
}
