use super::*;
use crate::model::contest::Question;

fn founded(acceptance: &str) -> Evolution {
    let tested = format!("immediate_symbiosis_flag=true fusion_acceptance={acceptance}");
    let given = format!("rng_seed=1 pop_size=10 num_generations=8 prob_fusion=0.5 max_area_first=60 {tested}");
    Evolution::new(overrides(&given).setup().unwrap(), &mut engine()).unwrap()
}

/// Answers one question.
fn answer(evolution: &mut Evolution) -> Vec<Birth> {
    let Question { turn, settings, contests, .. } = evolution.ask().unwrap();
    let tallies = engine().play_contests(&settings, &contests).unwrap();
    evolution.tell(turn, &tallies).unwrap()
}

#[test]
fn a_whole_must_be_strictly_fitter() {
    for (parent, partner, whole, passes) in
        [(0.50, 0.52, 0.55, [true, true]), (0.50, 0.60, 0.55, [true, false]), (0.55, 0.40, 0.55, [false, false])]
    {
        let tests = [FusionAcceptance::Published, FusionAcceptance::Strict];
        assert_eq!(tests.map(|test| test.passes(parent, partner, whole)), passes);
    }
}

#[test]
fn a_failed_whole_and_the_second_child_are_one_birth() {
    for (acceptance, is_strict) in [("published", false), ("strict", true)] {
        let (mut evolution, mut next_id, mut verdicts) = (founded(acceptance), 10, [0, 0]);
        while !evolution.is_finished() {
            let (before, count) = (evolution.population(), evolution.births());
            let births = std::iter::repeat_with(|| answer(&mut evolution)).find(|births| !births.is_empty()).unwrap();
            assert!(births.iter().map(|birth| birth.id).eq(next_id..next_id + births.len() as u64));
            assert!(births.iter().all(|birth| birth.generation == Some(1 + count as u32 / 10)));
            next_id += births.len() as u64;
            assert_eq!(evolution.births(), count + 1);

            let whole = &births[0];
            if !whole.operator.as_ref().unwrap().is_fusion() {
                continue;
            }
            let earlier = |id| before.iter().find(|member| Some(member.id) == id).unwrap().fitness;
            let beats = |now: Option<f64>, id| whole.fitness.unwrap() > now.unwrap_or(earlier(id));
            let passes =
                beats(whole.fitness_a, whole.parent_a) && (!is_strict || beats(whole.fitness_b, whole.parent_b));
            assert_eq!((whole.operator == Some(Operator::Fusion), births.len()), (passes, 2 - usize::from(passes)));
            verdicts[usize::from(passes)] += 1;
            if let Some(second) = births.get(1) {
                assert_eq!((second.parent_a, &second.drawn), (whole.parent_a, &Some(Operator::Fusion)));
                let stays = !is_strict && second.replaced != Some(whole.id);
                assert_eq!((whole.replaced.is_none(), evolution.individual(whole.id).is_some()), (is_strict, stays));
                let gone = before.iter().filter(|member| evolution.individual(member.id).is_none());
                assert_eq!(gone.count(), 1 + usize::from(stays));
            }
        }
        assert!(verdicts[0] > 0 && verdicts[1] > 0, "{acceptance}: {verdicts:?}");
        assert_eq!(evolution.games(), evolution.setup().total_games() + verdicts[0] * 18);
    }
}

#[test]
fn a_pause_between_the_two_children_undoes_both() {
    let (mut paused, mut steady, mut pauses) = (founded("published"), founded("published"), 0);
    while !steady.is_finished() {
        let (before, games) = (paused.population(), paused.games());
        if answer(&mut paused).is_empty() {
            assert_eq!(paused.games(), games);
            paused.withdraw();
            assert_eq!(paused.population(), before);
            paused.step(&mut engine()).unwrap();
            pauses += 1;
        }
        steady.step(&mut engine()).unwrap();
        assert_eq!(paused.population(), steady.population());
    }
    assert!(pauses > 0);
}

#[test]
fn no_fusion_goes_untested_in_silence() {
    assert!(overrides("fusion_acceptance=strict").setup().unwrap_err().to_string().contains("no fusion is tested"));
    let mut evolution = founded("strict");
    let whole = |parents: &[u64]| Child::new(genome("OO.OO"), Operator::Fusion, parents).unwrap();
    for children in [vec![whole(&[0])], vec![whole(&[0, 1]); 2]] {
        assert!(evolution.propose(children).unwrap_err().to_string().contains("born alone, of two parents"));
    }
    evolution.propose(vec![whole(&[0, 1])]).unwrap();
}
