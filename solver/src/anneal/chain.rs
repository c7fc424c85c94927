//! One chain of annealing: a finished game, and tries at a better order of its moves.

use playproof_engine::{Chance, Dice, Game, Input, Made, Reorder};

// These were tuned in pairs on dealt boards of SameGame, as `docs/solver.md` tells.

/// The percentages of edits that add a random move, and that shift a move later rather than earlier.
const ADDING: u32 = 15;
const LATER: u32 = 52;
/// The percentage of shifts that may go anywhere. The others are mostly short.
const FAR: u32 = 12;
/// The percentage of edits that another follows, at most so many moves away.
const AGAIN: u32 = 18;
const NEARBY: usize = 3;
const MOST_EDITS: usize = 8;
/// A try is given up when more moves than this are waiting.
const MOST_WAITING: usize = 6;
/// A try may fall behind by this many first temperatures, times up to [`PATIENCE`].
const SLACK: f32 = 1.0;
const PATIENCE: u32 = 16;

/// How far annealing has come.
#[derive(Clone, Copy)]
pub struct Heat {
    pub temperature: f32,
    /// From 0 to 1.
    pub cooled: f32,
}

#[derive(Clone)]
struct Step<P, M> {
    after: P,
    made: M,
    points: i64,
}

/// A try: the moves made since it left the old line, and those that wait.
#[derive(Clone)]
struct Try<P, M> {
    steps: Vec<Step<P, M>>,
    waiting: Vec<M>,
    points: i64,
}

pub struct Chain<G: Game, R: Reorder<G>> {
    start: R::Position,
    steps: Vec<Step<R::Position, R::Move>>,
    /// The points of all the steps.
    points: i64,
    /// What the last position is worth to annealing.
    end: i64,
    /// So many of the first moves stay as they are.
    fixed: usize,
    /// The order of a try, by index into `steps` and then `added`. Between tries it is `0..steps.len()`.
    order: Vec<u32>,
    added: Vec<R::Move>,
    tried: Try<R::Position, R::Move>,
    dice: Dice,
    /// The moves that it has made.
    pub moves: u64,
}

/// The part of a chain's order that a try has changed.
struct Edited {
    from: usize,
    /// The last place, in the new order.
    to: usize,
}

impl<P: Clone, M: Copy> Try<P, M> {
    #[inline(always)]
    fn clear(&mut self) {
        self.steps.clear();
        self.waiting.clear();
        self.points = 0;
    }

    #[inline(always)]
    fn push(&mut self, position: &P, made: M, points: i64) {
        self.steps.push(Step { after: position.clone(), made, points });
        self.points += points;
    }

    /// Makes as much of a move as can be made, and then the waiting moves that it has freed.
    #[inline(always)]
    fn play<G: Game, R: Reorder<G, Position = P, Move = M>>(
        &mut self,
        names: &R,
        position: &mut P,
        named: &M,
        dice: &mut Dice,
    ) {
        let before = self.steps.len();
        loop {
            let mut part = *named;
            match names.make(position, &mut part, dice) {
                Made::Whole(points) => break self.push(position, part, points),
                Made::Part(points) => self.push(position, part, points),
                Made::Later => break self.waiting.push(part),
                Made::Never => break,
            }
        }
        let mut next = if self.steps.len() > before { 0 } else { usize::MAX };
        while let Some(waiter) = self.waiting.get_mut(next) {
            match names.make(position, waiter, dice) {
                Made::Later => next += 1,
                Made::Never => _ = self.waiting.swap_remove(next),
                Made::Whole(points) | Made::Part(points) => {
                    let made = self.waiting.swap_remove(std::mem::take(&mut next));
                    self.push(position, made, points);
                }
            }
        }
    }

    /// Ends the game by random moves.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn finish<G: Game, R: Reorder<G, Position = P, Move = M>>(
        &mut self,
        names: &R,
        position: &mut P,
        dice: &mut Dice,
    ) {
        while let Some(mut named) = names.random(position, dice)
            && let Made::Whole(points) | Made::Part(points) = names.make(position, &mut named, dice)
        {
            self.push(position, named, points);
        }
    }
}

impl<G: Game, R: Reorder<G>> Chain<G, R> {
    /// The chain of a game's inputs. If `first` is given, that input is made before them, and stays first.
    pub fn new(names: &R, first: Option<G::Input>, inputs: &[G::Input], mut dice: Dice) -> Self {
        let mut tried = Try { steps: Vec::new(), waiting: Vec::new(), points: 0 };
        let mut position = names.start();
        for &input in inputs {
            let named = names.name(&position, input);
            tried.play(names, &mut position, &named, &mut dice);
        }
        if let Some(first) = first.filter(|first| inputs.first() != Some(first)) {
            let line: Vec<R::Move> = tried.steps.iter().map(|step| step.made).collect();
            tried.clear();
            position = names.start();
            for named in [names.name(&position, first)].iter().chain(&line) {
                tried.play(names, &mut position, named, &mut dice);
            }
        }
        tried.finish(names, &mut position, &mut dice);
        Self {
            start: names.start(),
            order: (0..tried.steps.len() as u32).collect(),
            moves: tried.steps.len() as u64,
            steps: std::mem::take(&mut tried.steps),
            points: tried.points,
            end: 0,
            fixed: first.is_some().into(),
            added: Vec::new(),
            tried,
            dice,
        }
    }

    /// Takes another chain's game, and keeps its own generator.
    pub fn follow(&mut self, other: &Self) {
        self.steps.clone_from(&other.steps);
        self.order.clone_from(&other.order);
        (self.points, self.end) = (other.points, other.end);
    }

    /// The memory that a chain takes for each move of its game.
    pub const BYTES_A_MOVE: u64 = 4 * size_of::<Step<R::Position, R::Move>>() as u64 + 8;

    /// Whether it has a move that may be changed.
    pub fn is_free(&self) -> bool {
        self.steps.len() > self.fixed
    }

    #[inline(always)]
    fn before(&self, index: usize) -> &R::Position {
        index.checked_sub(1).map_or(&self.start, |last| &self.steps[last].after)
    }

    /// The points that its game gains.
    #[inline(always)]
    pub fn gain(&self, names: &R) -> i64 {
        self.points + names.ending(self.before(self.steps.len()))
    }

    /// The same in annealing's eyes, as of the last [`warm`](Self::warm).
    #[inline(always)]
    pub fn worth(&self) -> i64 {
        self.points + self.end
    }

    /// Prepares for tries at this heat.
    #[inline(always)]
    pub fn warm(&mut self, names: &R, heat: Heat) {
        self.end = soft_ending(names, self.before(self.steps.len()), heat);
    }

    pub fn codes(&self, names: &R) -> Vec<u16> {
        let steps = self.steps.iter().enumerate();
        steps.map(|(index, step)| names.input(self.before(index), &step.made).code()).collect()
    }

    /// Changes the order a little, and keeps the change by Metropolis's rule. Gives whether it did.
    #[inline(always)]
    pub fn try_once(&mut self, names: &R, heat: Heat) -> bool {
        let edited = self.edit(names);
        let chance = (self.dice.below(1 << 24) + 1) as f32 / (1 << 24) as f32;
        let least = (heat.temperature * libm::logf(chance)) as i64;
        let kept = self.play_edited(names, &edited, least, heat);
        self.moves += self.tried.steps.len() as u64 + 1;

        let (length, old) = (self.steps.len(), self.order.len());
        self.order.resize(length, 0);
        let last = if self.added.is_empty() && length == old { edited.to + 1 } else { length };
        for (index, place) in self.order.iter_mut().enumerate().take(last).skip(edited.from) {
            *place = index as u32;
        }
        kept
    }

    /// Shifts a move or adds one, perhaps several times.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn edit(&mut self, names: &R) -> Edited {
        let (first, last) = (self.fixed, self.steps.len() - 1);
        let count = last + 1 - first;
        let mut dice = self.dice.clone();
        let mut place = first + below(&mut dice, count);
        let mut edited = Edited { from: place, to: place };
        self.added.clear();
        for _ in 0..MOST_EDITS {
            let mut target = place;
            if dice.below(100) < ADDING {
                if let Some(added) = names.random(self.before(place), &mut dice) {
                    self.order.insert(place, (last + 1 + self.added.len()) as u32);
                    self.added.push(added);
                    edited.to += usize::from(place <= edited.to);
                }
            } else {
                let reach =
                    if dice.below(100) < FAR { 2 * count } else { below(&mut dice, count * 4 / 3) };
                let distance = 1 + below(&mut dice, reach + 1);
                let shifted = self.order[place];
                if dice.below(100) < LATER {
                    target = last.min(place + distance);
                    self.order.copy_within(place + 1..=target, place);
                } else {
                    target = first.max(place.saturating_sub(distance));
                    self.order.copy_within(target..place, target + 1);
                }
                self.order[target] = shifted;
            }
            edited.from = edited.from.min(place).min(target);
            edited.to = edited.to.max(place).max(target);
            if dice.below(100) >= AGAIN {
                break;
            }
            place = (place + below(&mut dice, 2 * NEARBY + 1))
                .saturating_sub(NEARBY)
                .clamp(first, last);
        }
        self.dice = dice;
        edited
    }

    /// Plays the new order until it meets the old line, and keeps it if it gains at least `least`.
    #[inline(always)]
    fn play_edited(&mut self, names: &R, edited: &Edited, least: i64, heat: Heat) -> bool {
        let (length, added) = (self.steps.len(), self.added.len());
        let (mut position, mut dice) = (self.before(edited.from).clone(), self.dice.clone());
        let slack = SLACK * names.temperature() as f32 * PATIENCE as f32;
        let hopeless = least - (slack / (1 + dice.below(PATIENCE)) as f32) as i64;
        // The old line has made its moves before `old`, for these points, which the new order has tried too.
        let (mut old, mut old_points) = (edited.from, 0);
        self.tried.clear();
        let met = 'line: {
            for (place, &index) in self.order.iter().enumerate().skip(edited.from) {
                let named = match self.steps.get(index as usize) {
                    Some(step) => &step.made,
                    None => &self.added[index as usize - length],
                };
                self.tried.play(names, &mut position, named, &mut dice);
                if self.tried.waiting.len() > MOST_WAITING {
                    break 'line None;
                }
                if place >= edited.to {
                    while old + added <= place {
                        old_points += self.steps[old].points;
                        old += 1;
                    }
                    let (beside, lead) = (self.before(old), self.tried.points - old_points);
                    if position == *beside {
                        break 'line Some((lead, self.end));
                    }
                    if lead + names.promise(&position) - names.promise(beside) < hopeless {
                        break 'line None;
                    }
                }
            }
            self.tried.finish(names, &mut position, &mut dice);
            Some((self.tried.points - old_points, soft_ending(names, &position, heat)))
        };
        self.dice = dice;

        let Some((lead, end)) = met.filter(|(lead, end)| lead + end - self.end >= least) else {
            return false;
        };
        if self.tried.steps.len() == old - edited.from {
            self.steps[edited.from..old].clone_from_slice(&self.tried.steps);
        } else {
            self.steps.splice(edited.from..old, self.tried.steps.iter().cloned());
        }
        (self.points, self.end) = (self.points + lead, end);
        true
    }
}

#[inline(always)]
fn soft_ending<G: Game, R: Reorder<G>>(names: &R, position: &R::Position, heat: Heat) -> i64 {
    names.ending(position) + names.near_miss(position, heat.cooled)
}

#[inline(always)]
fn below(dice: &mut Dice, count: usize) -> usize {
    dice.below(count as u32) as usize
}
