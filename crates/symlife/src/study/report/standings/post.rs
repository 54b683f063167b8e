//! A tournament as a post for a forum.

use super::{Cup, MOST_IN_MATRIX, MOST_PLACES};
use crate::formats::forum::Forum;
use crate::formats::text::with_commas;
use crate::model::tournament::Place;

/// phpBB takes posts of 60,000 characters, and GitHub a few more.
const MOST_CHARACTERS: usize = 60_000;
/// Room for the words around the duels.
const SPARE: usize = 300;

impl Cup<'_> {
    /// The rules, the standings and, with an arena, as many of the duels as a post holds.
    pub fn post(&self, forum: Forum) -> String {
        let (places, (order, command)) = (self.first(MOST_PLACES), self.repetition());
        let notes = [Some(self.ranking.verdict()), self.caveat(), self.extent(places.len())];
        let watch = self.final_link().map(|link| format!(" {}.", forum.link("Watch the final", Some(&link))));
        let mut blocks = vec![
            forum.heading(1, &forum.text(&self.heading())),
            self.introduction(),
            self.facts().join(" · "),
            forum.heading(2, "Standings"),
            self.standings(forum, places),
            Vec::from_iter(notes.into_iter().flatten()).join(" "),
            format!("In the final, {}.{}", forum.text(&self.final_result()), watch.unwrap_or_default()),
        ];
        let ending = [forum.heading(2, "Repeating it"), forum.text(&order), forum.code(&command)];
        let used: usize = blocks.iter().chain(&ending).map(String::len).sum();
        blocks.extend(self.duels(forum, MOST_CHARACTERS.saturating_sub(used + SPARE)));
        blocks.extend(ending);
        blocks.join("\n\n") + "\n"
    }

    fn standings(&self, forum: Forum, places: &[Place]) -> String {
        let line = |&Place { rank, index, score, interval: (low, high), wins, ties, losses, .. }| {
            let (billing, [wins, ties, losses]) = (&self.billings[index], [wins, ties, losses].map(with_commas));
            let (title, author) = (forum.text(&billing.title), billing.author.as_deref().map(|name| forum.text(name)));
            match forum {
                Forum::Markdown => {
                    let author = author.unwrap_or_default();
                    format!(
                        "| {rank} | {title} | {author} | {score:.3} | {low:.3}–{high:.3} | {wins} | {ties} | {losses} |"
                    )
                }
                Forum::BbCode => {
                    let (title, by) =
                        (forum.bold(&title), author.map(|name| format!(", by {name}")).unwrap_or_default());
                    format!(
                        "{rank}. {title}{by}: {score:.3} ({low:.3}–{high:.3}); won {wins}, tied {ties}, lost {losses}"
                    )
                }
            }
        };
        let header = match forum {
            Forum::Markdown => {
                "| Rank | Pattern | Author | Score | 95% interval | Wins | Ties | Losses |\n|--:|---|---|--:|--:|--:|--:|--:|"
            }
            Forum::BbCode => "A score is mean points a game, with its 95% interval.",
        };
        Vec::from_iter(std::iter::once(header.into()).chain(places.iter().map(line))).join("\n")
    }

    /// The blocks that link to the duels among as many of the first places as fit `room` characters.
    fn duels(&self, forum: Forum, mut room: usize) -> Vec<String> {
        let (places, mut rows) = (self.first(MOST_IN_MATRIX), Vec::<Vec<String>>::new());
        let title = |place: &Place| forum.text(&self.billings[place.index].title);
        let opening = |place: &Place| format!("Number {}, {}, takes ", place.rank, forum.bold(&title(place)));
        // Each further place adds a duel to every row above it.
        for (count, last) in places.iter().enumerate().skip(1).filter(|_| self.site.is_some()) {
            let column = Vec::from_iter(places[..count].iter().map(|place| {
                let words = format!("{:.0}% from {}", 100.0 * self.played.score(place.index, last.index), title(last));
                forum.link(&words, self.link(place.index, last.index).as_deref())
            }));
            let length =
                column.iter().map(|duel| duel.len() + 2).sum::<usize>() + opening(&places[count - 1]).len() + 5;
            let Some(left) = room.checked_sub(length) else { break };
            room = left;
            rows.push(Vec::new());
            rows.iter_mut().zip(column).for_each(|(row, duel)| row.push(duel));
        }
        if rows.is_empty() {
            return Vec::new();
        }
        let extent = self.extent(rows.len() + 1).map(|extent| format!(" {extent}")).unwrap_or_default();
        let items = places.iter().zip(&rows).map(|(place, row)| format!("{}{}.", opening(place), row.join(", ")));
        vec![
            forum.heading(2, "Duels"),
            format!("Each link plays that pair's own games in a browser.{extent}"),
            forum.list(items),
        ]
    }
}
