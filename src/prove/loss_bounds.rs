//! Finds where a lost game went wrong.

/// What is proved about a game that can no longer be won. A position is the number of moves that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LossBounds {
    /// The last position from which a win has been found.
    pub last_winnable: Option<usize>,
    /// The first from which one has been ruled out.
    pub first_lost: usize,
}

impl LossBounds {
    pub fn lost_after(lost: usize) -> LossBounds {
        LossBounds { last_winnable: None, first_lost: lost }
    }

    /// The number of the move that lost the game, counting from 1.
    pub fn fatal_move(self) -> Option<usize> {
        self.last_winnable.map(|last| last + 1).filter(|&next| next == self.first_lost)
    }

    /// Whether the fatal move is known, or the start is lost.
    pub fn is_exact(self) -> bool {
        self.first_open() == self.first_lost
    }

    fn first_open(self) -> usize {
        self.last_winnable.map_or(0, |last| last + 1)
    }

    /// Every position after a lost one is lost too, so this bisects. Where `can_win` has no answer, it closes in on
    /// those positions from each side.
    pub fn narrow(&mut self, mut can_win: impl FnMut(usize) -> Option<bool>) {
        let mut unknown: Vec<usize> = Vec::new();
        // The fatal move is most often the last one.
        let mut next = (!self.is_exact()).then(|| self.first_lost - 1);
        while let Some(position) = next {
            match can_win(position) {
                Some(true) => self.last_winnable = Some(position),
                Some(false) => self.first_lost = position,
                None => unknown.push(position),
            }
            let open = self.first_open()..self.first_lost;
            unknown.retain(|position| open.contains(position));
            let below = open.start..unknown.iter().copied().min().unwrap_or(open.end);
            let above = unknown.iter().max().map_or(open.end, |last| last + 1)..open.end;
            next =
                [below, above].into_iter().find(|gap| !gap.is_empty()).map(|gap| gap.start + gap.len() / 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_close_in_on_whatever_has_no_answer() {
        for (open, lost) in (0..=20).flat_map(|lost| (0..=lost).map(move |open| (open, lost))) {
            let (mut loss_bounds, mut asked) = (LossBounds::lost_after(20), 0);
            loss_bounds.narrow(|position| {
                asked += 1;
                (!(open..lost).contains(&position)).then_some(position < open)
            });
            assert_eq!(loss_bounds, LossBounds { last_winnable: open.checked_sub(1), first_lost: lost });
            assert_eq!(loss_bounds.fatal_move(), (open == lost && lost > 0).then_some(lost));
            assert!(asked <= 11, "{asked} questions for {open}..{lost}");
        }
    }
}
